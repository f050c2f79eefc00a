import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "surefoot";
import { assertNear, corridor, floor, islands, run, wall, worldOf } from "./support.js";

const SQUARE = { vertices: new Float32Array([-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1]), indices: [0, 1, 2, 0, 2, 3] };
const [WEST, EAST] = [-8, 8].map((x) => [x, 0, 0]);

test("each shape is where it is put", () => {
  const terrain = { shape: "terrain", columns: 2, heights: [0, 1, 0, 1], size: [4, 8, 4], position: [-1, 0, -1] };
  for (const [solid, height] of [
    [{ shape: "box", size: [2, 2, 2] }, 1],
    [{ shape: "ramp", size: [4, 4, 4], position: [-1, 0, 0], yaw: 90 }, 1],
    [{ shape: "mesh", ...SQUARE, indices: new Uint16Array(SQUARE.indices), position: [0, 3, 0] }, 3],
    [terrain, 2],
  ]) {
    const world = new World();
    const id = world.addSolid(solid);
    const hit = world.raycast([0, 9, 0], [0, -9, 0]);
    assertNear(hit.point, [0, height, 0], 1e-4);
    assert.deepEqual([hit.solid, world.raycast([9, 9, 9], [9, -9, 9])], [id, null]);
  }
});

test("a mask walls off terrain", () => {
  const mask = { columns: 3, open: new Uint8Array([1, 1, 0, 1, 1, 0]) };
  const { world, human } = worldOf({ shape: "terrain", columns: 2, heights: [0, 0, 0, 0], size: [20, 1, 9], mask });
  assert.deepEqual(
    [12, 18].map((x) => world.isReachable(human, [2, 0, 4], [x, 0, 4])),
    [true, false],
  );
});

test("a door that is moved or removed lets an agent through", () => {
  for (const open of [
    (world, door) => world.moveSolid(door, [0, 2, 2], 90),
    (world, door) => world.removeSolid(door),
  ]) {
    const { world, human, solids } = worldOf(floor(-10, 10), wall(0));
    const agent = world.spawn(human, WEST);
    world.setBudget("unlimited");
    world.goTo(agent, EAST);
    assert.deepEqual(run(world, 2), [{ type: "unreachable", agent }]);
    open(world, solids[1]);
    assert.equal(world.isUpToDate, false);
    run(world, 3);
    assertNear(world.pose(agent).position, EAST);
  }
});

test("a path names its actions, and a miss has a reason", () => {
  const { world, human } = islands();
  assert.equal(world.path(human, WEST, EAST).status, "partial");
  assert.match(world.explain(human, WEST, EAST).reason, /\d m/);
  const rope = world.addLink({ kind: "straight", from: [-6, 0, 0], to: [6, 0, 0], label: "rope" });
  run(world, 0.2);
  const { status, length, waypoints } = world.path(human, WEST, EAST);
  assert.deepEqual([status, length, world.explain(human, WEST, EAST)], ["complete", 16, null]);
  assert.deepEqual(waypoints[2], { position: { x: 6, y: 0, z: 0 }, action: "link", label: "rope" });
  assert.equal(world.path(human, WEST, EAST, { spacing: 1, exact: true }).waypoints.length, 6);
  world.setLinkEnabled(rope, false);
  run(world, 0.2);
  assert.equal(world.isReachable(human, WEST, EAST), false);
  world.removeLink(rope);
  assert.throws(() => world.removeLink(rope), /no link has this id/);
});

test("a link or a ladder that cannot be used is a flaw", () => {
  const { world, human } = islands();
  const link = world.addLink({ kind: "jump", from: [-6, 0, 0], to: [6, 0, 0] });
  const ladder = world.addLadder([0, 0, 0], [0, 5, 0]);
  run(world, 0.2);
  assert.deepEqual(
    world.flaws(human).map(({ type, id }) => [type, id]),
    [
      ["link", link],
      ["ladder", ladder],
    ],
  );
  world.removeLadder(ladder);
  run(world, 0.2);
  assert.match(
    world
      .flaws(human)
      .map((flaw) => flaw.reason)
      .join(),
    /^it is further than the body can fly[^.]*stop$/,
  );
});

test("areas name the ground, and a body may shun one", () => {
  const { world } = corridor();
  const lava = world.addArea({ name: "lava", shape: "box", size: [9, 2, 9] });
  const moss = world.addArea({ name: "moss", shape: "mesh", ...SQUARE, position: EAST });
  const shy = world.addBody({ costs: { lava: Infinity } });
  assert.deepEqual([world.areaAt(shy, EAST), world.areaAt(shy, WEST)], ["moss", null]);
  assert.equal(world.isReachable(shy, WEST, EAST), false);
  world.moveArea(moss, WEST);
  world.removeArea(lava);
  run(world, 0.5);
  assert.deepEqual([world.areaAt(shy, WEST), world.isReachable(shy, WEST, EAST)], ["moss", true]);
});

test("a body has defaults, presets and measures of its own", () => {
  const { world, human } = corridor();
  assert.deepEqual([world.body(human).speed, world.body(human).airSpeed], [5, null]);
  const measures = {
    ...{ radius: 0.5, height: 2, stepHeight: 0.25, maxSlope: 30, ledgeMargin: 0.125, speed: 3, acceleration: 20 },
    ...{ turnRate: 90, jumpHeight: 1, airSpeed: 4, maxDrop: 6, climbSpeed: 1.5, costs: { mud: 7 } },
    ...{ mantleHeight: 2, crouchHeight: 1, swimSpeed: 2, wallMargin: 0.5, cornerRadius: 1, sidestep: false },
  };
  world.setBody(human, measures);
  assert.deepEqual(world.body(world.bodyOf(world.spawn(human, WEST))), measures);
  const [unity, roblox] = ["unity", "roblox"].map((preset) => world.body(world.addBody({ preset, speed: 2 })));
  assert.ok(unity.speed === 2 && unity.height !== roblox.height);
});

test("the level's settings reach the bake", () => {
  const { world, human } = worldOf(floor(-10, 0), floor(3, 10));
  const isReachableAfter = (change) => {
    change();
    run(world, 0.5);
    return world.isReachable(human, WEST, EAST);
  };
  const changes = [() => world.setAutoLinks(false), () => world.setAutoLinks(true), () => world.setGravity(200)];
  assert.deepEqual(changes.map(isReachableAfter), [false, true, false]);
});

test("points on the ground", () => {
  const { world, human } = corridor();
  assertNear(world.groundAt(human, [1, 0.2, 1]), [1, 0, 1]);
  assertNear(world.nearestPoint(human, [30, 0, 0], Infinity), [9.6, 0, 0]);
  assert.equal(world.nearestPoint(human, [30, 0, 0], 1), null);
  assertNear(world.groundRay(human, WEST, [30, 0, 0]).wallNormal, [-1, 0, 0]);
  assertNear(world.randomPoint(human, EAST, 1, 7), EAST, 1);
  assert.notDeepEqual(world.randomPoint(human, EAST, 1, 7), world.randomPoint(human, EAST, 1, 8));
});

test("a drawing has what is asked for, with a colour for each vertex", () => {
  const { world, human } = worldOf(floor(-10, 0), floor(2, 10));
  world.addLadder([0, 0, 0], [0, 5, 0]);
  const [agent, target] = [WEST, EAST].map((place) => world.spawn(human, place));
  world.goTo(agent, [-2, 0, 0]);
  world.setReaction(agent, { type: "watch", targets: [target] });
  run(world, 0.2);
  const size = ({ triangles, lines }) => triangles.positions.length + lines.positions.length;
  assert.equal(size(world.draw({})), 0);
  const all = { ground: human, links: human, ladders: true, figures: [agent], ways: [agent], sights: [agent] };
  const sizes = Object.entries(all).map(([key, value]) => size(world.draw({ [key]: value })));
  assert.ok(!sizes.includes(0), `${sizes}`);
  const { triangles, lines } = world.draw(all);
  assert.equal(
    triangles.colors.length + lines.colors.length,
    sizes.reduce((sum, one) => sum + one),
  );
  assert.deepEqual([triangles.positions.length % 9, lines.positions.length % 6], [0, 0]);
});
