// A player and a companion in any level. Nothing in this folder knows of three.js.

import type { AgentId, BodyId, Point, Vector, World } from "surefoot";

export type Role = "player" | "companion" | "guard" | "villager";

export interface Actor {
  role: Role;
  agent: AgentId;
  start: Point;
}

const TICK = 1 / 60;
/** In seconds. After a longer frame the game slows down, instead of falling ever further behind. */
const LONGEST_FRAME = 0.25;
/** Whoever falls this many metres below the level starts again. */
const ABYSS = 12;

export class Game {
  readonly world: World;
  readonly human: BodyId;
  readonly player: AgentId;
  readonly cast: Actor[] = [];
  readonly #speed: number;
  readonly #lowest: number;
  #backlog = 0;
  #onUnreachable: (() => void) | undefined;
  #saved: Uint8Array | undefined;

  constructor(world: World, human: BodyId, playerStart: Point, companionStart: Point) {
    this.world = world;
    this.human = human;
    this.#speed = world.body(human).speed;
    this.#lowest = (world.levelSummary().bounds?.min.y ?? 0) - ABYSS;
    this.player = this.add("player", human, playerStart);
    world.setAutoClimb(this.player, true);
    world.setPriority(this.player, 1);
    world.order(this.add("companion", human, companionStart), { type: "follow", target: this.player });
  }

  add(role: Role, body: BodyId, start: Point): AgentId {
    const agent = this.world.spawn(body, start);
    this.cast.push({ role, agent, start });
    return agent;
  }

  /** A stick at rest does not cancel `goTo`. */
  steer(x: number, z: number): void {
    if (x !== 0 || z !== 0 || this.world.settings(this.player).order === "drive") {
      this.world.drive(this.player, x * this.#speed, z * this.#speed);
    }
  }

  jump(): void {
    if (!this.world.letGo(this.player)) {
      this.world.jump(this.player);
    }
  }

  /** Sends the player as near to `goal` as it gets, and tells the reason if that turns out to fall short. */
  goTo(goal: Vector, onMiss: (reason: string) => void): void {
    const { world, human, player } = this;
    world.goTo(player, goal);
    this.#onUnreachable = () =>
      onMiss(world.explain(human, world.positionOf(player), goal)?.reason ?? "it is shut off");
  }

  save(): void {
    this.#saved = this.world.snapshot();
  }

  /** False if nothing has been saved. */
  load(): boolean {
    if (this.#saved) {
      this.world.restore(this.#saved);
    }
    return this.#saved !== undefined;
  }

  /** Takes as many fixed steps as fit, and gives the seconds that are left over. */
  advance(seconds: number): number {
    for (this.#backlog += Math.min(seconds, LONGEST_FRAME); this.#backlog >= TICK; this.#backlog -= TICK) {
      this.world.step(TICK);
      if (this.world.events().some(({ type, agent }) => type === "unreachable" && agent === this.player)) {
        this.#onUnreachable?.();
      }
    }
    for (const { agent, start } of this.cast) {
      if (this.world.positionOf(agent).y < this.#lowest) {
        this.world.warp(agent, start);
      }
    }
    return this.#backlog;
  }
}
