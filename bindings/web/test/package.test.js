import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { init, World } from "surefoot";

test("a world needs init, which may be tried again after a failure", async () => {
  assert.throws(() => new World(), /await init\(\) first/);
  await assert.rejects(init(new Uint8Array(8)), WebAssembly.CompileError);
  await Promise.all([init(), init()]);
  const world = new World();
  await init();
  assert.equal(world.time, 0);
  world.free();
  assert.throws(() => world.time, Error);
});

test("no declaration has the type any", () => {
  for (const folder of ["dist", "generated", "types"].map((name) => new URL(`../${name}/`, import.meta.url))) {
    const declarations = readdirSync(folder).filter((name) => name.endsWith(".d.ts"));
    assert.notEqual(declarations.length, 0);
    for (const name of declarations) {
      const code = readFileSync(new URL(name, folder), "utf8").replace(/\/\*.*?\*\/|"\w+"/gs, "");
      assert.doesNotMatch(code, /\bany\b/, name);
    }
  }
});
