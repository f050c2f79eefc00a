// The demo's own level, and who lives there.

import { type MachineId, type SolidId, World } from "surefoot";
import { Game } from "./game.js";
import * as level from "./level.js";

/** They stroll about the square, in two rows at first. */
const CROWD = 16;

function solidOf({ shape, size, position, yaw }: level.Block) {
  return { shape, size, position, yaw };
}

export class Islands {
  readonly game: Game;
  readonly bridge: SolidId;
  readonly lift: MachineId;

  constructor() {
    const world = new World();
    for (const block of level.BLOCKS) {
      world.addSolid(solidOf(block));
    }
    this.bridge = world.addSolid(solidOf(level.BRIDGE));
    world.addLadder(...level.LADDER);
    const stops = [level.LIFT.position, level.LIFT_TOP];
    this.lift = world.addMachine({ type: "platform", solid: solidOf(level.LIFT), stops, operation: "called" });
    world.addMachine({ type: "pad", ...level.PAD });

    this.game = new Game(world, world.addBody(), level.STARTS.player, level.STARTS.companion);
    this.#addGuard();
    this.#addVillagers();
  }

  toggleBridge(): void {
    const isOut = this.game.world.solidPlacement(this.bridge).position.x > level.BRIDGE_DRAWN_IN[0] + 1;
    this.game.world.moveSolid(this.bridge, isOut ? level.BRIDGE_DRAWN_IN : level.BRIDGE.position);
  }

  /** It is slower than the player, soon gives up, and keeps off ladders and machines. */
  #addGuard(): void {
    const { world, player } = this.game;
    const body = world.addBody({ speed: 3.2, climbSpeed: 0, costs: { ride: Infinity, launch: Infinity } });
    const guard = this.game.add("guard", body, level.STARTS.guard);
    world.order(guard, { type: "patrol", points: level.ROUND, pace: 0.6, wait: 0.5 });
    const sight = { range: 6, fieldOfView: 110 };
    world.setReaction(guard, { type: "chase", target: player, sight, loseDistance: 7, searchTime: 2, leash: 16 });
  }

  #addVillagers(): void {
    const { world, human } = this.game;
    const [x, y, z] = level.SQUARE;
    for (let i = 0; i < CROWD; i++) {
      const villager = this.game.add("villager", human, [x - CROWD / 2 + i, y, z - 4.5 * (i % 2)]);
      const points = level.ERRANDS[i];
      const manner = { pace: points ? 1 : 0.3, wait: 1 };
      world.order(villager, points ? { type: "patrol", points, ...manner } : { type: "wander", radius: 3, ...manner });
      if (!points) {
        world.setCosts(villager, { costs: { ride: Infinity, jump: Infinity, drop: Infinity } });
      }
    }
  }
}
