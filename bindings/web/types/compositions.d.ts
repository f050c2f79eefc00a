// What is put together from the generated types, and what those are made of.

import type * as Generated from "../generated/surefoot.js";
import type { AgentId } from "./ids.js";

export type List<Item> = readonly Item[];
export type Maybe<Value> = Value | null;

/** An array, or a typed array. */
export type Numbers = readonly number[] | (ArrayLike<number> & ArrayBufferView);

type Shape = Generated.BoxShape | Generated.RampShape | Generated.MeshShape | Generated.TerrainShape;

/** Something that bodies stand on and bump into. */
export type Solid = Shape & Generated.Placement & { axes?: Generated.Axes };

/** Names the ground that is inside a box, or on triangles. It makes nothing solid. */
export type Area = { name: string } & (Generated.BoxShape | Generated.MeshShape) & Generated.Placement;

export interface BodyOptions extends Partial<Generated.Body> {
  /** Takes the defaults from that engine's character. */
  preset?: "unity" | "roblox";
}

export type Budget = "unlimited" | Generated.Limits;

/** A move that you can perform for an agent. */
export type Takeover = Extract<Generated.Action, "jump" | "drop" | "climb" | "mantle" | "vault">;

/** What a patrol and a wanderer share. */
export type Rounds = Pick<Generated.Wander, "wait" | "pace">;

/** Something that happened to an agent during a step. */
export type AgentEvent = { agent: AgentId } & Generated.Happening;
