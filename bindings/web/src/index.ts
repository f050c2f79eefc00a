import instantiate, { World as RawWorld } from "../generated/surefoot.js";
import type { Motion } from "../types/index.js";

export { ChunkLoader, Mover, makeChunkIndex } from "../generated/surefoot.js";
export type * from "../types/index.js";
export { solidsOf, type ThreeObject } from "./three.js";

/** The WebAssembly module: its address, a response with it, its bytes, or itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** What the numbers in `Poses.motions` stand for. */
export const MOTIONS = [
  "ground",
  "jump",
  "fall",
  "climb",
  "link",
  "mantle",
  "crouch",
  "swim",
] as const satisfies readonly Motion[];

let loading: Promise<unknown> | undefined;
let isLoaded = false;

/**
 * Loads the WebAssembly module: by default the package's own, which bundlers copy by themselves.
 * Once it has worked, calling it again does nothing.
 */
export async function init(source?: WasmSource): Promise<void> {
  // Bundlers look for exactly this form of `new URL`.
  loading ??= instantiate({ module_or_path: source ?? new URL("../generated/surefoot_bg.wasm", import.meta.url) });
  try {
    await loading;
    isLoaded = true;
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** A level with characters in it. The same calls give the same bits here as in Rust. */
export class World extends RawWorld {
  /** An empty world. Build its level, and then add the bodies. With an index of chunks, it is streamed. */
  constructor(index?: Uint8Array) {
    if (!isLoaded) {
      throw new Error("Surefoot is not loaded: await init() first");
    }
    super(index);
  }
}
