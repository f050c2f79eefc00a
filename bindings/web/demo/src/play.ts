import { init } from "surefoot";
import { Controls, onFile } from "./page/controls.js";
import { Labels } from "./page/labels.js";
import { curtain, legend, notice } from "./page/messages.js";
import { islands, settingOf } from "./view/setting.js";
import { COLORS, Show } from "./view/show.js";
import { Stage } from "./view/stage.js";

/** How far a click reaches, in metres. */
const SIGHT = 2000;

export async function play(): Promise<void> {
  await init();
  const [stage, labels] = [new Stage(), new Labels()];
  let show = new Show(islands());
  stage.scene.add(show);
  legend([
    ["you", COLORS.player],
    ["your companion", COLORS.companion],
    ["a guard", COLORS.guard],
    ["villagers", COLORS.villager],
    // The library draws lines in these.
    ["the guard's sight", "#e2b000"],
    ["a walk", "#142048"],
    ["a jump", "#109640"],
    ["a drop", "#e27000"],
    ["a climb", "#8c38d2"],
    ["a ride", "#008494"],
    ["a throw", "#c83c28"],
  ]);

  const pickFile = onFile(async (file) => {
    curtain(`Baking ${file.name}…`);
    // The message has to be painted before the bake holds up the page.
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    try {
      const next = new Show(await settingOf(file));
      stage.scene.remove(show).add(next);
      show.setting.game.world.free();
      show = next;
      show.navmesh.visible = true;
      notice(`This is where a person can go in ${file.name}. It has not left your device.`);
    } catch (error) {
      notice(`${file.name} cannot be walked: ${error instanceof Error ? error.message : error}`);
    }
    curtain("");
  });

  const controls = new Controls({
    Space: () => show.setting.game.jump(),
    KeyB: () => (show.setting.toggleBridge ?? (() => notice("This level has no drawbridge.")))(),
    KeyN: () => (show.navmesh.visible = !show.navmesh.visible),
    KeyO: pickFile,
    KeyK() {
      show.setting.game.save();
      notice("Saved.");
    },
    KeyL: () => notice(show.setting.game.load() ? "Loaded." : "Nothing has been saved yet."),
  });

  stage.onClick((ray) => {
    const { game, goalOf } = show.setting;
    const goal = goalOf?.(ray) ?? game.world.raycast(ray.origin, ray.at(SIGHT, ray.origin.clone()))?.point;
    notice(goal ? "" : "There is no way there: that is the sky.");
    if (goal) {
      game.goTo(goal, (reason) => notice(`There is no way there: ${reason}.`));
      show.markGoal(goal);
    }
  });

  stage.onFrame((seconds) => {
    const { game } = show.setting;
    game.steer(...controls.stick());
    labels.show(show.update(stage, game.advance(seconds), seconds));
  });
}
