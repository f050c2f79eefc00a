// Builds the demo, serves it on localhost, and plays it in headless Chromium.
// CHROMIUM names the browser, if it is not on the PATH. SCREENSHOT names a file for a picture of the chase.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

const outDir = mkdtempSync(join(tmpdir(), "surefoot-demo-"));
const problems = [];
let server, browser, page;

function findChromium() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("put chromium on the PATH, or set CHROMIUM");
}

/** Waits until the labels over the characters' heads say so. Machines differ, so no test counts frames. */
function until(condition) {
  const labels = `Object.fromEntries([...document.querySelectorAll(".label")].map((one) => [one.id, one.dataset]))`;
  return page.waitForFunction(`(${condition})(${labels})`, null, { timeout: 60_000 }).catch(async (cause) => {
    throw new Error(`the labels say ${await page.evaluate(`JSON.stringify(${labels})`)}`, { cause });
  });
}

async function open(options, prepare) {
  await page?.close();
  page = await browser.newPage(options);
  page.on("pageerror", (error) => problems.push(error));
  if (!process.env.SCREENSHOT) {
    // Drawing in software takes a core, and gives five frames a second. All that leads up to it still runs.
    await page.addInitScript(() => {
      Object.assign(WebGL2RenderingContext.prototype, { drawArrays() {}, drawElements() {} });
    });
  }
  await prepare?.();
  await page.goto(server.resolvedUrls.local[0]);
}

/** The place on the page of what a label names. */
async function pointOf(id) {
  const { left, top } = await page.locator(`#${id}`).evaluate((label) => ({ ...label.dataset }));
  const { x, y } = await page.locator("canvas").boundingBox();
  return [x + Number(left), y + Number(top)];
}

async function holding(key, condition) {
  await page.keyboard.down(key);
  await until(condition);
  await page.keyboard.up(key);
}

function told(words) {
  return page.locator("[role=status]", { hasText: words }).waitFor();
}

before(async () => {
  const config = { root: fileURLToPath(new URL("../demo", import.meta.url)), logLevel: "error", build: { outDir } };
  await build(config);
  server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] });
});

after(async () => {
  await browser?.close();
  await server?.close();
  rmSync(outDir, { recursive: true, force: true });
});

test("the demo is played", async (t) => {
  await open(process.env.SCREENSHOT ? {} : { viewport: { width: 720, height: 480 } });
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));

  await t.test("the player stands, and the guard patrols; there is nothing to load", async () => {
    await until(({ player, guard }) => player?.x < -8 && player.doing === "idle" && guard.doing === "patrol");
    await page.mouse.click(...(await pointOf("lift")), { button: "right" });
    await page.keyboard.press("KeyL");
    await told("Nothing has been saved");
    assert.equal(await page.locator("#player").getAttribute("data-doing"), "idle");
  });

  await t.test("a click on the ladder climbs it, even after a load on the way", async () => {
    await page.mouse.click(...(await pointOf("ladder")));
    await page.keyboard.press("KeyK");
    await told("Saved");
    await until(({ player }) => player.z < 0);
    await page.keyboard.press("KeyL");
    await told("Loaded");
    await until(({ player }) => player.y > 3.5 && player.doing === "arrived");
  });

  await t.test("keys climb it too", async () => {
    await page.mouse.click(...(await pointOf("ladder")));
    await until(({ player, companion }) => player.y < 0.1 && player.doing === "arrived" && companion.y < 0.1);
    await holding("KeyW", ({ player }) => player.y > 1.5);
  });

  await t.test("a click on the sky says so", async () => {
    const { x, y } = await page.locator("canvas").boundingBox();
    await page.mouse.click(x + 2, y + 2);
    await told("no way there");
  });

  await t.test("the guard gives chase, and the player hides from it", async () => {
    await page.mouse.click(...(await pointOf("yard")));
    await until(({ guard }) => guard.doing === "chase");
    if (process.env.SCREENSHOT) {
      await page.screenshot({ path: process.env.SCREENSHOT });
    }
    await page.mouse.click(...(await pointOf("ladder")));
    await until(({ player, guard }) => player.y > 3.5 && guard.doing === "patrol");
  });

  await t.test("a visitor's level is walked, and a bad one is explained", async () => {
    const give = (name, text) =>
      page.setInputFiles("input", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await give("tiny.obj", "v 0 0 0\nv 0 0 .2\nv .2 0 0\nf 1 2 3\n");
    await told("is it in metres");
    await give("yard.obj", "v 90 7 0\nv 90 7 20\nv 110 7 20\nv 110 7 0\nf 1 2 3 4\n");
    await until(({ player }) => player.x > 90);
    await holding("KeyD", ({ player, companion }) => player.x > 104 && companion.y > 6.9);
  });

  assert.deepEqual(problems, []);
});

test("on a phone the stick moves the player, the buttons work, and no label hides another", async () => {
  await open({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await until(({ player }) => player?.doing === "idle");
  const boxes = await page
    .locator(".label")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  assert.ok(!boxes.some((a) => boxes.some((b) => overlap(a, b))));
  await page.getByRole("button", { name: "Save" }).tap();
  await told("Saved");
  const { x, y, width } = await page.locator("#stick").boundingBox();
  await page.mouse.move(x + width - 2, y + width / 2);
  await page.mouse.down();
  await until(({ player }) => player.x > -8);
});

test("a start that fails says so", async () => {
  await open({}, () => page.route("**/*.wasm", (route) => route.abort()));
  await told("could not start");
});
