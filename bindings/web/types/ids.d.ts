/** A number that is never 0. The brand exists only for the compiler, which then keeps the kinds apart. */
type Id<Kind> = number & { readonly brand: Kind };

export type AgentId = Id<"agent">;
export type AreaId = Id<"area">;
export type BodyId = Id<"body">;
export type LadderId = Id<"ladder">;
export type LinkId = Id<"link">;
export type MachineId = Id<"machine">;
export type SolidId = Id<"solid">;
export type WaterId = Id<"water">;

/** A side in a game, by a whole number that you choose. */
export type Team = number;
