/** The size and abilities of a kind of character, in metres, seconds and degrees. */
export interface Body {
  /** Of its capsule. Default 0.4. */
  radius: number;
  /** At least twice the radius. Default 1.8. */
  height: number;
  /** Default 0.4. */
  stepHeight: number;
  /** Default 45. */
  maxSlope: number;
  /** How far its paths keep from a drop. Default: the radius. */
  ledgeMargin: number | null;
  /** Default 5. */
  speed: number;
  /** And braking. Default 30. */
  acceleration: number;
  /** Default 720. */
  turnRate: number;
  /** 0 if it cannot jump. Default 1.2. */
  jumpHeight: number;
  /** Top horizontal speed in a jump. Default: `speed`. */
  airSpeed: number | null;
  /** 0 if it never leaves a ledge. Default 4. */
  maxDrop: number;
  /** 0 if it cannot climb. Default 2. */
  climbSpeed: number;
  /** Factors on length, by area name, link label, `jump`, `drop` or `climb`. `Infinity` forbids. */
  costs: Record<string, number>;
}

export interface BodyOptions extends Partial<Body> {
  /** Takes the defaults from that engine's character. */
  preset?: "unity" | "roblox";
}

/** How much long work a step may do. What does not fit waits for the next, in turn. */
export type Budget =
  | "unlimited"
  | {
      /** Polygons that path searches may look at. Default 2,000. */
      search?: number;
      /** Added to `search` for each agent. Default 2. */
      searchPerAgent?: number;
      /** Rebuilding for each body, counted in tiles of usual detail. Default 1. */
      tiles?: number;
    };
