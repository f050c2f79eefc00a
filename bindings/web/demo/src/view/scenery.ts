// Models of the level. The numbers here are proportions, in metres.

import * as THREE from "three";
import { BLOCKS, type Block, LADDER, PAD } from "../game/level.js";
import { box, faceted, piece } from "./models.js";

const COLORS = {
  grass: "#86bf5c",
  paving: "#d9c7a5",
  stone: "#aeb4c2",
  wood: "#c58d52",
  trunk: "#7a5438",
  leaves: "#3f9159",
  rock: "#a88a78",
  coping: "#dde0e6",
  pad: "#f2b134",
};
const TILE = 2;

export function scenery(): THREE.Group {
  return new THREE.Group().add(...BLOCKS.map(blockModel), ladder(), box(PAD.size, COLORS.pad, PAD.position));
}

export function blockModel(block: Block): THREE.Group {
  const { shape, size, position, yaw, look } = block;
  const model = new THREE.Group();
  model.add(shape === "ramp" ? piece(wedge(block), COLORS.coping) : box(size, COLORS[look]));
  if (shape === "box") {
    model.add(...TRIMMINGS[look](...size));
  }
  model.position.set(...position);
  model.rotation.y = THREE.MathUtils.degToRad(yaw);
  return model;
}

type Trimming = (width: number, height: number, depth: number) => THREE.Object3D[];

const TRIMMINGS: Record<Block["look"], Trimming> = {
  grass: (...size) => [crag(...size), checks(COLORS.grass, ...size)],
  paving: (...size) => [crag(...size), checks(COLORS.paving, ...size)],
  stone: (width, height, depth) => [box([width + 0.14, 0.2, depth + 0.14], COLORS.coping, [0, height / 2 - 0.095, 0])],
  wood: (width, height, depth) =>
    [-0.5, 0.5].map((side) => box([width + 0.04, height + 0.01, 0.16], COLORS.trunk, [0, 0, side * (depth - 0.12)])),
  trunk: (_, height) =>
    [1.25, 0.95, 0.62].map((radius, tier) =>
      piece(faceted(new THREE.ConeGeometry(radius, 1.4, 7)), COLORS.leaves, [0, height / 2 + 0.5 + 0.7 * tier, 0]),
    ),
};

/** A box whose top edge at -Z is pressed down. */
function wedge({ size }: Block): THREE.BufferGeometry {
  const geometry = new THREE.BoxGeometry(...size);
  const corners = geometry.getAttribute("position");
  for (let i = 0; i < corners.count; i++) {
    corners.setY(i, corners.getZ(i) < 0 ? -size[1] / 2 : corners.getY(i));
  }
  return faceted(geometry);
}

/** The rock that an island rests on. */
function crag(width: number, height: number, depth: number): THREE.Mesh {
  const drop = 6;
  const geometry = new THREE.BoxGeometry(width - 0.3, drop, depth - 0.3, 6, 3, 6).translate(0, -drop / 2, 0);
  const corners = geometry.getAttribute("position");
  for (let i = 0; i < corners.count; i++) {
    const [x, y, z] = [corners.getX(i), corners.getY(i), corners.getZ(i)];
    const rough = y < 0 ? Math.sin(x * 12.9 + y * 4.1 + z * 7.8) : 0;
    const taper = 1 - 0.7 * (y / drop) ** 2 - 0.05 * (1 + rough) * Number(y < 0);
    corners.setXYZ(i, x * taper, y + 0.6 * rough, z * taper);
  }
  return piece(faceted(geometry), COLORS.rock, [0, -height / 2, 0]);
}

/** A faint checker on the ground, by which the eye judges speed. */
function checks(color: string, width: number, height: number, depth: number): THREE.Mesh {
  const map = new THREE.DataTexture(
    new Uint8Array([255, 243, 243, 255].flatMap((grey) => [grey, grey, grey, 255])),
    2,
    2,
  );
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.set(Math.round(width / TILE) / 2, Math.round(depth / TILE) / 2);
  map.needsUpdate = true;
  const top = piece(new THREE.PlaneGeometry(width, depth).rotateX(-Math.PI / 2), color, [0, height / 2 + 0.004, 0]);
  top.material.map = map;
  top.castShadow = false;
  return top;
}

function ladder(): THREE.Group {
  const [[x, bottom, z], [, top]] = LADDER;
  const [rise, pitch] = [top - bottom, 0.4];
  const rails = [-0.35, 0.35].map((side) => box([0.1, rise + 0.5, 0.1], COLORS.trunk, [side, rise / 2 + 0.25, 0]));
  const rungs = Array.from({ length: Math.round(rise / pitch) }, (_, i) =>
    box([0.7, 0.08, 0.08], COLORS.wood, [0, (i + 1) * pitch, 0]),
  );
  const model = new THREE.Group().add(...rails, ...rungs);
  model.position.set(x, bottom, z + 0.1);
  return model;
}
