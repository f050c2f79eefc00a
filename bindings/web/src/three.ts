// Takes what it needs of three.js by shape, so that the package does not depend on it.

import type { MeshShape } from "../types/index.js";

interface Attribute {
  count: number;
  /** It undoes quantization and interleaving, which reading the array would not. */
  getComponent(index: number, component: number): number;
}

/** An `Object3D`. */
export interface ThreeObject {
  children: readonly ThreeObject[];
  matrixWorld: { elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface ThreeMesh extends ThreeObject {
  geometry: { attributes: { position?: Attribute }; index: Attribute | null };
  /** Of an `InstancedMesh`. */
  instanceMatrix?: { array: ArrayLike<number> };
  count: number;
}

type Triple = [number, number, number];
type Transform = (point: Triple) => Triple;

/**
 * The meshes on and under a three.js object, in world space, for `addSolid`. Each instance is a solid. Skins and morphs
 * are not applied.
 */
export function solidsOf(object: ThreeObject): MeshShape[] {
  object.updateWorldMatrix(true, true);
  return meshesOf(object).flatMap((mesh) => {
    const toWorld = transformOf(mesh.matrixWorld.elements, 0);
    const instances = mesh.instanceMatrix?.array;
    return Array.from({ length: instances ? mesh.count : 1 }, (_, instance) => {
      const toMesh: Transform = instances ? transformOf(instances, instance) : (point) => point;
      return shapeOf(mesh, (point) => toWorld(toMesh(point)));
    });
  });
}

function meshesOf(object: ThreeObject): ThreeMesh[] {
  return [...("isMesh" in object ? [object as unknown as ThreeMesh] : []), ...object.children.flatMap(meshesOf)];
}

/** Matrices have 16 numbers each, column after column. */
function transformOf(matrices: ArrayLike<number>, index: number): Transform {
  const at = (column: number, row: number) => matrices[16 * index + 4 * column + row] ?? 0;
  const part = ([x, y, z]: Triple, row: number) => x * at(0, row) + y * at(1, row) + z * at(2, row) + at(3, row);
  return (point) => [part(point, 0), part(point, 1), part(point, 2)];
}

function isMirror(transform: Transform): boolean {
  const origin = transform([0, 0, 0]);
  const axis = (end: Triple) => transform(end).map((part, i) => part - (origin[i] ?? 0)) as Triple;
  const [[a, b, c], [d, e, f], [g, h, i]] = [axis([1, 0, 0]), axis([0, 1, 0]), axis([0, 0, 1])];
  return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) < 0;
}

function shapeOf({ geometry: { attributes, index } }: ThreeMesh, transform: Transform): MeshShape {
  const { position } = attributes;
  const vertices = new Float32Array(3 * (position?.count ?? 0));
  for (let i = 0; position && i < position.count; i++) {
    const part = (component: number) => position.getComponent(i, component);
    vertices.set(transform([part(0), part(1), part(2)]), 3 * i);
  }
  const corners = (index ?? position)?.count ?? 0;
  const indices = Uint32Array.from({ length: corners - (corners % 3) }, (_, i) => index?.getComponent(i, 0) ?? i);
  // A mirror turns each triangle over, and the front is what bodies stand on.
  return { shape: "mesh", vertices, indices: isMirror(transform) ? indices.reverse() : indices };
}
