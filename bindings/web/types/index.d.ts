export type * from "../generated/surefoot.js";
export type * from "./compositions.js";
export type * from "./ids.js";
export type * from "./vectors.js";
