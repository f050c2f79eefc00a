// Machines, further moves, tactics and open worlds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ChunkLoader, MOTIONS, Mover, makeChunkIndex, World } from "surefoot";
import { assertNear, corridor, floor, run, wall, worldOf } from "./support.js";

const find = (events, type) => events.find((event) => event.type === type) ?? assert.fail(`there was no ${type}`);

test("a lift carries an agent", () => {
  const { world, human } = worldOf(floor(-10, 10), { shape: "box", size: [4, 1, 4], position: [15, 3.5, 0] });
  const stops = [-0.1, 3.9].map((y) => [11.5, y, 0]);
  const lift = world.addMachine({
    type: "platform",
    solid: { shape: "box", size: [3, 0.2, 3] },
    stops,
    operation: "called",
  });
  const agent = world.spawn(human, [8, 0, 0]);
  world.goTo(agent, [15, 4, 0]);
  assert.deepEqual(find(run(world, 9), "boarded"), { type: "boarded", agent, platform: lift });
  assertNear(world.pose(agent).position, [15, 4, 0]);
  assertNear(world.machinePlacement(lift).position, stops[1]);
  assert.ok(world.connections(human).some(({ action }) => action === "ride"));
});

test("a key opens a door", () => {
  const { world, human } = corridor();
  world.addMachine({ type: "door", solid: wall(0), slide: [0, 4, 0], key: "red" });
  const [agent, from, to] = [world.spawn(human, [-4, 0, 0]), [-4, 0, 0], [4, 0, 0]];
  run(world, 1);
  assert.equal(world.pathFor(agent, from, to).status, "partial");
  assert.equal(world.path(human, from, to, { with: { keys: ["red"] } }).status, "complete");
  world.setCosts(agent, { keys: ["red"] });
  assert.deepEqual(
    [world.pathFor(agent, from, to).status, world.settings(agent).costs],
    ["complete", { "key:red": 1 }],
  );
});

test("a swimmer swims, and a blow throws it into a wall", () => {
  const { world, solids } = worldOf(floor(-10, 10), wall(9));
  const pool = world.addWater({ size: [4, 4, 6] });
  const agent = world.spawn(world.addBody({ swimSpeed: 2 }), [0, 0, 0]);
  run(world, 2);
  assert.deepEqual([world.pose(agent).motion, MOTIONS[world.poses().motions[0]]], ["swim", "swim"]);
  world.removeWater(pool);
  world.warp(agent, [7, 0, 0]);
  assert.ok(world.addImpulse(agent, [8, 3, 0]) && world.isThrown(agent));
  assert.equal(find(run(world, 1), "hitWall").solid, solids[1]);
  assert.equal(world.sweep({ start: [0, 1, 0], radius: 0.75 }, [20, 0, 0]).solid, solids[1]);
});

test("a marker in a team is chased and faced, and places keep from it", () => {
  const { world, human } = corridor();
  const [agent, lure] = [world.spawn(human, [0, 0, 0]), world.addMarker([6, 0, 0])];
  const [refuge] = world.places(agent, { range: 8, threats: [lure], nearest: 9 });
  assert.ok(refuge.position.x <= -3 + 0.5);
  world.setTeam(lure, 1);
  world.setReaction(agent, { type: "chase", team: 1 });
  world.face(agent, { type: "agent", target: lure });
  assert.equal(find(run(world, 2), "inRange").target, lure);
  const { reaction, facing } = world.settings(agent);
  assert.deepEqual([reaction, facing, world.targetOf(agent)], ["chase", { type: "agent", target: lure }, lure]);
});

test("a mover runs and jumps", () => {
  const { world } = corridor();
  const mover = new Mover(world, [0, 0, 0]);
  mover.step(world, 2, 0, 1);
  assertNear(mover.state().position, [2, 0, 0], 0.2);
  assert.ok(mover.jump(world) && mover.state().motion === "jump");
});

test("an agent crosses chunks that a loader names", () => {
  const [{ world: whole }, baker] = [worldOf(floor(2, 42)), { size: 16, bodies: [{}] }];
  const files = whole.chunksToBake(baker).map((chunk) => ({ chunk, bytes: whole.bakeChunk(baker, chunk) }));
  const [world, loader] = [new World(makeChunkIndex(files)), new ChunkLoader(5)];
  const human = world.addBody(world.chunkBodies()[0]);
  const agent = world.spawn(human, [4, 0, 1]);
  loader.follow(agent);
  world.goTo(agent, [40, 0, 1]);
  for (let turn = 0; turn < 60; turn++) {
    for (const { x, z } of loader.update(world)) {
      world.loadChunk({ x, z }, files.find(({ chunk }) => chunk.x === x && chunk.z === z).bytes);
    }
    run(world, 0.2);
  }
  assertNear(world.pose(agent).position, [40, 0, 1]);
  assert.equal(world.longPath(human, [40, 0, 1], [4, 0, 1]).reachability, "likely");
  assert.throws(() => world.loadChunk({ x: 0, z: 0 }, new Uint8Array(9)), /chunk 0_0/);
});
