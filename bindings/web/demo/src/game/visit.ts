// A game in a visitor's own level.

import { type MeshShape, World } from "surefoot";
import { Game } from "./game.js";

/** The bake holds up the page, so these are far below the library's limits. The width is in metres. */
const [MOST_TRIANGLES, WIDEST] = [500_000, 1000];

/** The player starts on the largest stretch of ground. It throws an error that says why if there is none. */
export function visit(solids: readonly MeshShape[]): Game {
  const triangles = solids.reduce((sum, solid) => sum + solid.indices.length / 3, 0);
  if (triangles > MOST_TRIANGLES) {
    throw new Error(`it has ${triangles} triangles, and this page takes ${MOST_TRIANGLES}`);
  }
  const world = new World();
  for (const solid of solids) {
    world.addSolid(solid);
  }
  const { bounds } = world.levelSummary();
  if (!bounds) {
    throw new Error("it has no triangles");
  }
  const width = Math.max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
  const advice = `It is ${Number(width.toPrecision(3))} m wide: is it in metres, with Y up?`;
  if (width > WIDEST) {
    throw new Error(`this page takes levels of up to ${WIDEST} m. ${advice}`);
  }
  const human = world.addBody({ mantleHeight: 2 });
  const [largest] = world.regions(human, bounds.min).sort((a, b) => b.area - a.area);
  if (!largest) {
    throw new Error(`it has no ground that a person could stand on. ${advice}`);
  }
  return new Game(world, human, largest.position, world.randomPoint(human, largest.position, 3, 1) ?? largest.position);
}
