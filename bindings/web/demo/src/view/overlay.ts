// Surefoot's debug geometry in three.js.

import type { Drawing, Vertices } from "surefoot";
import * as THREE from "three";

/** In metres: the drawing lies on the level, and would flicker there. */
const LIFT = 0.03;
/** The drawing's colours are sRGB, and three.js wants a vertex's to be linear. */
const GAMMA = 2.2;

export class Overlay extends THREE.Group {
  readonly #triangles = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshBasicMaterial({ vertexColors: true, transparent: true, opacity: 0.45, depthWrite: false }),
  );
  readonly #lines = new THREE.LineSegments(
    new THREE.BufferGeometry(),
    new THREE.LineBasicMaterial({ vertexColors: true }),
  );

  constructor() {
    super();
    this.add(this.#triangles, this.#lines).position.y = LIFT;
  }

  show({ triangles, lines }: Drawing): void {
    fill(this.#triangles, triangles);
    fill(this.#lines, lines);
  }
}

function fill(object: { geometry: THREE.BufferGeometry }, { positions, colors }: Vertices): void {
  const linear = Float32Array.from(colors, (byte) => (byte / 255) ** GAMMA);
  object.geometry.dispose();
  object.geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("color", new THREE.BufferAttribute(linear, 3));
}
