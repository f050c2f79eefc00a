// A figure that a pose animates.

import type { Pose } from "surefoot";
import * as THREE from "three";
import { box, piece } from "./models.js";

const [SKIN, DARK] = ["#f6d7b8", "#273349"];
/** Radians of the walk cycle for each metre. */
const STRIDE = 2.6;
/** Radians of swing, and of lean, for each m/s. */
const [SWING, LEAN] = [0.18, 0.035];

export class Character extends THREE.Group {
  readonly #legs = [-0.17, 0.17].map((x) => limb(DARK, x, 0.68, 0.12, 0.68));
  readonly #arms: THREE.Object3D[];
  #phase = 0;

  constructor(color: string) {
    super();
    this.#arms = [-0.42, 0.42].map((x) => limb(color, x, 1.2, 0.1, 0.6));
    this.add(
      piece(new THREE.CapsuleGeometry(0.32, 0.2, 6, 16), color, [0, 0.93, 0]),
      piece(new THREE.SphereGeometry(0.28, 16, 12), SKIN, [0, 1.52, 0]),
      piece(new THREE.SphereGeometry(0.3, 16, 6, 0, 2 * Math.PI, 0, 1.2), color, [0, 1.53, 0]),
      box([0.36, 0.09, 0.1], DARK, [0, 1.54, 0.24]),
      ...this.#legs,
      ...this.#arms,
    );
    this.rotation.order = "YXZ";
  }

  /** The frame is `ahead` seconds later than the pose, and lasts `seconds`. */
  show({ smoothPosition, velocity, yaw, yawRate, motion }: Pose, ahead: number, seconds: number): void {
    const isClimbing = motion === "climb" || motion === "mantle";
    const isFlying = motion === "jump" || motion === "fall";
    const speed = isClimbing ? Math.abs(velocity.y) : Math.hypot(velocity.x, velocity.z);
    this.position.copy(velocity).multiplyScalar(ahead).add(smoothPosition);
    this.rotation.set(isClimbing ? 0 : speed * LEAN, THREE.MathUtils.degToRad(yaw + yawRate * ahead), 0);

    this.#phase += speed * seconds * STRIDE;
    const swing = isFlying ? 0.7 : Math.sin(this.#phase) * speed * SWING;
    const reach = isClimbing || isFlying ? -2.3 : 0;
    for (const [side, sign] of [1, -1].entries()) {
      this.#legs[side]?.rotation.set(sign * swing, 0, 0);
      this.#arms[side]?.rotation.set(reach - sign * swing, 0, 0);
    }
  }
}

/** It hangs from a joint at `x` and `y`. */
function limb(color: string, x: number, y: number, radius: number, length: number): THREE.Mesh {
  return piece(new THREE.CapsuleGeometry(radius, length - 2 * radius, 4, 8).translate(0, -length / 2, 0), color, [
    x,
    y,
    0,
  ]);
}
