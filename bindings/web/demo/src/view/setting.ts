// A game with the models of its level.

import { solidsOf, type Vector } from "surefoot";
import * as THREE from "three";
import type { Game } from "../game/game.js";
import { Islands } from "../game/islands.js";
import { BLOCKS, BRIDGE, LADDER, LIFT, PAD, YARD } from "../game/level.js";
import { visit } from "../game/visit.js";
import { blockModel, scenery } from "./scenery.js";

export interface Setting {
  game: Game;
  model: THREE.Object3D;
  /** Things that are worth a word, with a point on each. */
  signs: Record<string, THREE.Vector3>;
  /** Moves the models that move. Gives the points that the camera has to show. */
  update(player: THREE.Vector3): THREE.Vector3[];
  /** Where a click leads, if it meets something that is no solid. */
  goalOf?(ray: THREE.Ray): Vector | undefined;
  toggleBridge?(): void;
}

/** In metres: room over the level for heads and labels, and round a ladder for a finger. */
const [HEADROOM, LADDER_REACH] = [2.5, 0.6];
/** Of a larger level, the camera shows this many metres round the player. */
const VIEW = new THREE.Vector3(36, 8, 36);

function cornersOf({ min, max }: THREE.Box3): THREE.Vector3[] {
  return Array.from(
    { length: 8 },
    (_, i) => new THREE.Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z),
  );
}

export function islands(): Setting {
  const home = new Islands();
  const { world, player } = home.game;
  const [bridge, lift] = [blockModel(BRIDGE), blockModel(LIFT)];
  const [foot, head] = [new THREE.Vector3(...LADDER[0]), new THREE.Vector3(...LADDER[1])];
  const ladder = new THREE.Box3(foot.clone(), head.clone()).expandByVector(
    new THREE.Vector3(LADDER_REACH, 0, LADDER_REACH / 2),
  );
  const outline = BLOCKS.flatMap(({ position, size }) => {
    const box = new THREE.Box3().setFromCenterAndSize(new THREE.Vector3(...position), new THREE.Vector3(...size));
    return cornersOf(box.expandByPoint(box.max.clone().setY(box.max.y + HEADROOM)));
  });
  return {
    game: home.game,
    model: new THREE.Group().add(scenery(), bridge, lift),
    signs: {
      yard: new THREE.Vector3(...YARD),
      ladder: foot.clone().lerp(head, 0.5),
      lift: lift.position,
      pad: new THREE.Vector3(...PAD.position),
    },
    update() {
      bridge.position.copy(world.solidPlacement(home.bridge).position);
      lift.position.copy(world.machinePlacement(home.lift).position);
      return outline;
    },
    goalOf(ray) {
      const isUp = world.positionOf(player).y > head.y - 1;
      return ray.intersectsBox(ladder)
        ? isUp
          ? foot.clone().setZ(foot.z + 1.5)
          : head.clone().setZ(head.z - 1.5)
        : undefined;
    },
    toggleBridge: () => home.toggleBridge(),
  };
}

/** It throws an error that says why if the file cannot be walked. */
export async function settingOf(file: File): Promise<Setting> {
  const model = await modelOf(file);
  model.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
  const bounds = new THREE.Box3().setFromObject(model);
  bounds.max.y += HEADROOM;
  const size = bounds.getSize(new THREE.Vector3());
  const fits = Math.max(size.x, size.z) <= VIEW.x;
  return {
    game: visit(solidsOf(model)),
    model,
    signs: {},
    update: (player) => cornersOf(fits ? bounds : new THREE.Box3().setFromCenterAndSize(player, VIEW)),
  };
}

async function modelOf(file: File): Promise<THREE.Object3D> {
  if (/\.obj$/i.test(file.name)) {
    const { OBJLoader } = await import("three/addons/loaders/OBJLoader.js");
    return new OBJLoader().parse(await file.text());
  }
  if (/\.glb$/i.test(file.name)) {
    const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
    const { MeshoptDecoder } = await import("three/addons/libs/meshopt_decoder.module.js");
    return (await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(await file.arrayBuffer(), "")).scene;
  }
  throw new Error("this page reads .glb and .obj files");
}
