// All that is drawn of one setting.

import type { Vector } from "surefoot";
import * as THREE from "three";
import type { Role } from "../game/game.js";
import type { Label } from "../page/labels.js";
import { Character } from "./character.js";
import { Overlay } from "./overlay.js";
import type { Setting } from "./setting.js";
import type { Stage } from "./stage.js";

export const COLORS: Record<Role, string> = {
  player: "#2f7de1",
  companion: "#1fa672",
  guard: "#e2483d",
  villager: "#9b7fc9",
};
const SIGN_COLOR = "#1d2b3f99";
/** Over the feet, in metres. */
const LABEL_LIFT = new THREE.Vector3(0, 2.1, 0);

export class Show extends THREE.Group {
  readonly setting: Setting;
  readonly navmesh = new Overlay();
  readonly #plans = new Overlay();
  readonly #figures;
  readonly #goal = new THREE.Mesh(
    new THREE.TorusGeometry(0.45, 0.08, 8, 24).rotateX(Math.PI / 2),
    new THREE.MeshBasicMaterial(),
  );

  constructor(setting: Setting) {
    super();
    this.setting = setting;
    this.#figures = setting.game.cast.map((actor) => ({ ...actor, figure: new Character(COLORS[actor.role]) }));
    this.navmesh.visible = this.#goal.visible = false;
    this.add(setting.model, this.navmesh, this.#plans, this.#goal, ...this.#figures.map(({ figure }) => figure));
  }

  markGoal(goal: Vector): void {
    this.#goal.position.copy(goal);
    this.#goal.visible = true;
  }

  /** The frame is `ahead` seconds later than the last step, and lasts `seconds`. Gives the labels to show. */
  update(stage: Stage, ahead: number, seconds: number): Label[] {
    const { world, human, player } = this.setting.game;
    for (const { agent, figure } of this.#figures) {
      figure.show(world.pose(agent), ahead, seconds);
    }
    const named = this.#figures.filter(({ role }) => role !== "villager");
    const agents = named.map(({ agent }) => agent);
    this.#plans.show(world.draw({ ways: agents, sights: agents }));
    if (this.navmesh.visible) {
      this.navmesh.show(world.draw({ ground: human, links: human }));
    }
    this.#goal.visible &&= world.settings(player).order === "goTo" && world.status(player) !== "arrived";
    this.#goal.material.color.set(world.status(player) === "unreachable" ? COLORS.guard : COLORS.player);
    stage.frame(this.setting.update(new THREE.Vector3().copy(world.pose(player).smoothPosition)));

    const signs = Object.entries(this.setting.signs).map(([id, at]) => ({
      id,
      text: id,
      color: SIGN_COLOR,
      ...stage.inPixels(at),
    }));
    const names = named.map(({ role, agent, figure }) => {
      const doing = world.activity(agent) ?? world.status(agent);
      const text = role === "player" ? "you" : doing;
      const data = { doing, ...world.positionOf(agent) };
      return { id: role, text, color: COLORS[role], data, ...stage.inPixels(figure.position.clone().add(LABEL_LIFT)) };
    });
    return [...signs, ...names];
  }
}
