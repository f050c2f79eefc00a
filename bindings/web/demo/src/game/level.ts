// Three islands, as data that both the world and the renderer read.

export type Triple = [x: number, y: number, z: number];

export interface Block {
  shape: "box" | "ramp";
  size: Triple;
  position: Triple;
  yaw: number;
  look: "grass" | "paving" | "stone" | "wood" | "trunk";
}

/** By the middle of its underside. */
function block(look: Block["look"], [x, y, z]: Triple, size: Triple, yaw = 0): Block {
  return { shape: "box", size, position: [x, y + size[1] / 2, z], yaw, look };
}

function tree(x: number, z: number, height: number): Block {
  return block("trunk", [x, 0, z], [0.4, height, 0.4]);
}

export const BLOCKS: Block[] = [
  block("grass", [-9, -0.6, 0], [12, 0.6, 14]),
  block("paving", [7.25, -0.6, 0], [15.5, 0.6, 16]),

  block("paving", [-1, 3.4, -15], [18, 0.6, 8]),
  block("stone", [-1, 4, -15.5], [2.4, 1.5, 2.4]),

  // A tower with a ladder, and crates to jump down by.
  block("stone", [-12.5, 0, -4.75], [4.5, 3.6, 4]),
  block("wood", [-9.2, 0, -5.4], [1.8, 2, 1.8]),
  block("wood", [-7.2, 0, -5], [1.8, 1, 1.8], 12),
  tree(-14, 5.8, 2.1),
  tree(-4.4, -5.6, 2.4),
  tree(-14.1, 0.2, 2),

  // A terrace, and walls and pillars to hide behind.
  block("stone", [11.5, 0, -5.75], [7, 2, 4.5]),
  { ...block("stone", [5.5, 0, -6.5], [3, 2, 5], 90), shape: "ramp" },
  block("stone", [4, 0, -1.2], [4.5, 2.2, 0.6]),
  block("stone", [9.5, 0, 0], [1, 3, 1]),
  block("stone", [13.5, 0, 0], [1, 3, 1]),
  block("stone", [14.6, 0, 4.5], [0.8, 1.4, 7]),
  block("wood", [12.8, 0, 6.6], [1.5, 1, 1.5], -15),
  block("wood", [1.2, 0, 6.7], [1.4, 0.9, 1.4], 20),
];

/** Without it, the gap takes a jump. */
export const BRIDGE = block("wood", [-1.75, -0.2, 3], [3.3, 0.3, 2.6]);
export const BRIDGE_DRAWN_IN: Triple = [-4.7, -0.3, 3];

/** Both lead up to the square. */
export const LIFT = block("wood", [1.3, -0.3, -9.5], [3, 0.3, 3]);
export const LIFT_TOP: Triple = [1.3, 3.85, -9.5];
export const PAD = {
  position: [-5.6, 0.1, -2],
  size: [1.5, 0.2, 1.5],
  velocity: [0, 11, -6.5],
} satisfies Record<string, Triple>;

export const LADDER: [bottom: Triple, top: Triple] = [
  [-12, 0, -2.75],
  [-12, 3.6, -2.75],
];

export const STARTS = {
  player: [-9, 0, 3],
  companion: [-11, 0, 4],
  guard: [11.5, 0, -2],
} satisfies Record<string, Triple>;

export const SQUARE: Triple = [-1, 4, -13];
/** Between the square and the other islands: one by the pad, and one by the lift. */
export const ERRANDS: Triple[][] = [
  [
    [-6, 4, -16],
    [-6, 0, 1],
  ],
  [
    [5, 4, -17],
    [2.5, 0, -4.5],
  ],
];

/** The guard passes this on its round. */
export const YARD: Triple = [6, 0, 4];
export const ROUND: Triple[] = [
  [11.5, 0, 4],
  [2, 0, 2],
  [1, 0, -3],
  [11.5, 0, -2],
];
