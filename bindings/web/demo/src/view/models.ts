import * as THREE from "three";
import type { Triple } from "../game/level.js";

/** A mesh of one colour that casts and takes shadows. */
export function piece(geometry: THREE.BufferGeometry, color: THREE.ColorRepresentation, at: Triple = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(...at);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export function box(size: Triple, color: THREE.ColorRepresentation, at?: Triple) {
  return piece(new THREE.BoxGeometry(...size), color, at);
}

export function faceted(geometry: THREE.BufferGeometry): THREE.BufferGeometry {
  const loose = geometry.index ? geometry.toNonIndexed() : geometry;
  loose.computeVertexNormals();
  return loose;
}
