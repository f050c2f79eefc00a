// The renderer, the lights and the camera.

import * as THREE from "three";
import { element } from "../page/messages.js";

const FIELD_OF_VIEW = 30;
/** Toward the camera. On an upright screen it looks down more steeply, so that the level fills that. */
const [WIDE_VIEW, UPRIGHT_VIEW] = [new THREE.Vector3(0, 0.72, 1), new THREE.Vector3(0, 1.8, 1)];
/** The share of the picture that what is framed may take. */
const FILL = 0.96;
const TO_SUN = new THREE.Vector3(-13, 22, 14).normalize();

export class Stage {
  readonly scene = new THREE.Scene();
  readonly #camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  readonly #canvas = element<HTMLCanvasElement>("canvas");
  readonly #renderer = new THREE.WebGLRenderer({ canvas: this.#canvas, antialias: true, alpha: true });
  readonly #sun = new THREE.DirectionalLight("#fff1d8", 2.3);

  constructor() {
    this.#renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    Object.assign(this.#sun.shadow, { normalBias: 0.04, radius: 3 });
    this.scene.add(new THREE.HemisphereLight("#e4f1ff", "#e0c6ac", 1.7), this.#sun, this.#sun.target);
    new ResizeObserver(() => {
      this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.#renderer.setSize(this.#canvas.clientWidth, this.#canvas.clientHeight, false);
    }).observe(this.#canvas);
  }

  /** Stands the camera as near as it can while it sees all of `points`. */
  frame(points: readonly THREE.Vector3[]): void {
    const [camera, aspect] = [this.#camera, this.#canvas.clientWidth / Math.max(this.#canvas.clientHeight, 1)];
    const { center, radius } = new THREE.Sphere().setFromPoints([...points]);
    camera.position.copy(aspect < 1 ? UPRIGHT_VIEW : WIDE_VIEW);
    camera.lookAt(0, 0, 0);
    const seen = points.map((point) => point.clone().applyQuaternion(camera.quaternion.clone().invert()));
    const upward = FILL * Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
    // Along one axis of the picture: where the two sides of the view meet when each touches a point.
    const apex = (axis: "x" | "y", slope: number) => {
      const high = Math.max(...seen.map((point) => point[axis] + slope * point.z));
      const low = Math.min(...seen.map((point) => point[axis] - slope * point.z));
      return { middle: (high + low) / 2, depth: (high - low) / (2 * slope) };
    };
    const [x, y] = [apex("x", upward * aspect), apex("y", upward)];
    camera.position.set(x.middle, y.middle, Math.max(x.depth, y.depth)).applyQuaternion(camera.quaternion);
    const distance = camera.position.distanceTo(center);
    Object.assign(camera, { aspect, near: Math.max(distance - 2 * radius, 1), far: distance + 8 * radius });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();

    this.#sun.target.position.copy(center);
    this.#sun.position.copy(center).addScaledVector(TO_SUN, 2 * radius);
    Object.assign(this.#sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius });
    this.#sun.shadow.camera.updateProjectionMatrix();
  }

  inPixels(point: THREE.Vector3): { left: number; top: number } {
    const { x, y } = point.clone().project(this.#camera);
    return { left: ((1 + x) / 2) * this.#canvas.clientWidth, top: ((1 - y) / 2) * this.#canvas.clientHeight };
  }

  /** Gives the ray under a tap, or a click of the main button. */
  onClick(listener: (ray: THREE.Ray) => void): void {
    this.#canvas.addEventListener("pointerdown", ({ button, ctrlKey, offsetX, offsetY }) => {
      if (button === 0 && !ctrlKey) {
        const [caster, { clientWidth, clientHeight }] = [new THREE.Raycaster(), this.#canvas];
        const pointer = new THREE.Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight);
        caster.setFromCamera(pointer, this.#camera);
        listener(caster.ray);
      }
    });
  }

  onFrame(update: (seconds: number) => void): void {
    let last: number | undefined;
    this.#renderer.setAnimationLoop((now) => {
      update((now - (last ?? now)) / 1000);
      last = now;
      this.#renderer.render(this.scene, this.#camera);
    });
  }
}
