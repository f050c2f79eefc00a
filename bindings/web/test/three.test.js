import assert from "node:assert/strict";
import { test } from "node:test";
import { solidsOf, World } from "surefoot";
import * as THREE from "three";
import { assertNear } from "./support.js";

function worldOf(object) {
  const world = new World();
  for (const solid of solidsOf(object)) {
    world.addSolid(solid);
  }
  return world;
}

test("a quantized mesh keeps its size under its parents", () => {
  const corners = new Int16Array([-1, 0, -1, -1, 0, 1, 1, 0, 1].map((part) => part * 32767));
  const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(corners, 3, true));
  const parent = new THREE.Group().add(new THREE.Mesh(geometry).translateY(0.1));
  parent.scale.setScalar(20);
  const { min, max } = worldOf(parent).levelSummary().bounds;
  assertNear(min, [-20, 2, -20]);
  assertNear(max, [20, 2, 20]);
});

test("a mirrored mesh is not turned inside out", () => {
  const sheet = new THREE.Mesh(new THREE.PlaneGeometry(2, 2).rotateX(-Math.PI / 2));
  sheet.scale.x = -1;
  const [{ vertices, indices }] = solidsOf(sheet);
  const corners = [...indices.slice(0, 3)].map((index) => new THREE.Vector3().fromArray(vertices, 3 * index));
  assertNear(new THREE.Triangle(...corners).getNormal(new THREE.Vector3()), [0, 1, 0]);
});

test("each instance is a solid, and lines are none", () => {
  const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2);
  crates.setMatrixAt(1, new THREE.Matrix4().makeTranslation(9, 0, 0));
  const world = worldOf(new THREE.Group().add(crates.translateY(1), new THREE.AxesHelper()));
  assert.equal(world.levelSummary().triangleCount, 24);
  assertNear(world.raycast([9, 5, 0], [9, 0, 0]).point, [9, 1.5, 0]);
});
