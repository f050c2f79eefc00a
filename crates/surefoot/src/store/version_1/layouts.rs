//! The contents of version 1. This file never changes.

use super::Layout::{self, Bytes, Dropped, Enum, List, Number, Optional, Record, Renumbered, Shared, Tuple};
use super::OldField::{self, Keep, Merge, Skip};

/// A record that keeps all of its fields, each under the tag before it.
macro_rules! whole {
    ($($tag:literal $layout:expr),+) => { Record(&[$(Keep($tag, $layout)),+]) };
}

/// Slots, each with its generation, and the list of the free ones.
macro_rules! arena {
    ($value:expr) => {
        Tuple(&[List(&Tuple(&[Number, Optional(&$value)])), List(&Number)])
    };
}

const NOTHING: Layout = Bytes(0);
/// A flag, or the number of a variant without fields.
const BYTE: Layout = Bytes(1);
const F32: Layout = Bytes(4);
const F64: Layout = Bytes(8);
const VEC2: Layout = Bytes(8);
const VEC3: Layout = Bytes(12);
const TEXT: Layout = List(&BYTE);
/// Also a polygon, and a range.
const ID: Layout = Tuple(&[Number, Number]);

// Levels and bodies.
const PLACEMENT: Layout = Tuple(&[VEC3, F32]);
const MASK: Layout = whole![1 Tuple(&[Number, Number, VEC2]), 2 List(&BYTE)];
const SHAPE: Layout =
    whole![1 List(&VEC3), 2 List(&Tuple(&[Number, Number, Number])), 3 Number, 4 BYTE, 5 Optional(&MASK)];
const SOLID: Layout = whole![1 Shared(&SHAPE), 2 PLACEMENT];
const AREA: Layout = whole![1 TEXT, 2 Enum(&[VEC3, Shared(&List(&Tuple(&[VEC3, VEC3, VEC3])))]), 3 PLACEMENT];
const LADDER: Layout = whole![1 VEC3, 2 VEC3];
const LINK: Layout = whole![1 BYTE, 2 VEC3, 3 VEC3, 4 BYTE, 5 BYTE, 6 Optional(&TEXT)];
const LEVEL: Layout =
    Shared(&whole![1 arena!(Shared(&SOLID)), 2 arena!(AREA), 3 arena!(LADDER), 4 arena!(LINK), 5 F32, 6 BYTE, 7 BYTE]);
const BODY: Layout = whole![
    1 F32, 2 F32, 3 F32, 4 F32, 5 Optional(&F32), 6 F32, 7 F32, 8 F32, 9 F32, 10 Optional(&F32), 11 F32, 12 F32,
    13 List(&Tuple(&[TEXT, F32]))
];

// Links, and the ways that lead over them.
const SPOT: Layout = Record(&[Skip(ID), Keep(1, VEC3)]);
const LEAP: Layout = whole![1 VEC3, 2 VEC3, 3 F32, 4 VEC2, 5 F32, 6 F32, 7 F32, 8 F32, 9 Optional(&F32)];
const TECHNIQUE: Layout = Enum(&[LEAP, Tuple(&[VEC3, VEC3, VEC3, F32]), NOTHING, NOTHING]);
const CONNECTION: Layout = Record(&[
    Keep(1, SPOT),
    Keep(2, SPOT),
    Keep(3, TECHNIQUE),
    Skip(F32), // factor
    Keep(4, Optional(&TEXT)),
    Keep(5, Optional(&ID)),
]);
const CORNER_CACHE: Layout = Tuple(&[VEC2, ID, F32, Number, VEC2, VEC2]);
const CORRIDOR: Layout = Tuple(&[List(&Tuple(&[ID, VEC2, VEC2])), SPOT, Number, Optional(&CORNER_CACHE)]);
const LEG: Layout = Tuple(&[CORRIDOR, Optional(&CONNECTION)]);
const PLAN: Layout = Tuple(&[SPOT, LEG, List(&LEG), F32, BYTE]);
const OBSTRUCTIONS: Layout = List(&Tuple(&[VEC3, F32, VEC2, VEC2, F32]));
const JOURNEY: Layout = Tuple(&[
    Tuple(&[VEC3, Optional(&PLAN), BYTE, BYTE, Number, F32, OBSTRUCTIONS, BYTE]),
    Tuple(&[VEC3, F32, Number, VEC3, Optional(&VEC3)]), // its progress
]);

// Agents.
const EVENT_KIND: Layout = Enum(&[
    NOTHING,                            // Arrived
    Number,                             // Passed
    NOTHING,                            // Unreachable
    NOTHING,                            // Stuck
    Tuple(&[ID, F32]),                  // Bumped
    ID,                                 // Noticed
    ID,                                 // Lost
    Tuple(&[VEC3, F32, Optional(&ID)]), // Heard
    NOTHING,                            // Blocked
    Tuple(&[BYTE, F32]),                // TookOff
    F32,                                // Landed
    F32,                                // ClimbStarted
    NOTHING,                            // ClimbEnded
    CONNECTION,                         // LinkEntered
    NOTHING,                            // LinkLeft
    CONNECTION,                         // HandedOver
]);
const MOVER: Layout = Record(&[
    Keep(1, VEC3),
    Keep(2, VEC3),
    Keep(3, Optional(&Tuple(&[F32, VEC2]))),
    Keep(4, BYTE),
    Keep(5, BYTE),
    Keep(6, Optional(&BYTE)),
    Skip(Tuple(&[BYTE, F32])), // what it has touched in the air
]);
const RAIL: Layout = whole![1 Tuple(&[VEC3, VEC3, VEC3, VEC3, VEC3, VEC3]), 2 Number];
const STAGE: Layout = Renumbered(&[(0, Tuple(&[Dropped(&LEAP), BYTE])), (1, RAIL), (1, RAIL), (2, NOTHING)]);
const MODE: Layout = Enum(&[NOTHING, whole![1 CONNECTION, 2 STAGE], LEVEL, RAIL]);
const TASK: Layout = Enum(&[NOTHING, NOTHING, VEC3, List(&VEC3), VEC2]);
const ADVICE: Layout = whole![1 VEC3, 2 Optional(&Enum(&[F32, F32, NOTHING]))];
const AGENT: &[OldField] = &[
    Keep(1, MOVER),
    Keep(2, MODE),
    Skip(Optional(&Tuple(&[ID, BYTE]))),                // foothold
    Merge(&[Keep(3, F32), Keep(4, F32), Keep(5, F32)]), // posture
    Keep(6, TASK),
    Merge(&[Keep(9, F32), Keep(10, Optional(&VEC3))]), // the host's speed limit and gaze
    Skip(Tuple(&[F32, Optional(&VEC3)])),              // those of its behaviour
    Keep(7, Number),                                   // the next goal
    Skip(Tuple(&[Optional(&JOURNEY), Optional(&JOURNEY)])),
    Keep(8, BYTE), // status
    Skip(Tuple(&[Number, Number])),
    Keep(15, Optional(&ADVICE)),
    Skip(Tuple(&[VEC2, F32, BYTE, VEC2, F32, Bytes(5)])), // its last slice
    Keep(16, BYTE),                                       // whether it hides its arrival
    Merge(&[Keep(11, BYTE), Keep(12, BYTE), Keep(13, BYTE)]), // solid, pushable, priority
    Keep(14, whole![1 BYTE, 2 BYTE, 3 BYTE]),             // takeover
    Keep(17, List(&EVENT_KIND)),
];

// Crowds.
const MARK: Layout = Tuple(&[VEC3, VEC3, F32, F32, BYTE, BYTE, F32]);
const LANE: Layout = Tuple(&[List(&MARK), ID, ID, BYTE, F32, VEC3, VEC3]);
const CLAIM: Layout = Tuple(&[
    Tuple(&[LANE, Optional(&Number), Optional(&Number), Optional(&Number), F64, BYTE, BYTE]),
    Tuple(&[F32, F32, F32, F32, F32, F32, BYTE, VEC3, F32, Number]),
]);
const REST_SPOT: Layout = Tuple(&[Optional(&VEC3), F32, Optional(&VEC3), F32, F32, Number]);
const MEMBER: Layout = Record(&[Keep(1, ID), Skip(BYTE), Keep(2, Record(AGENT)), Skip(CLAIM), Skip(REST_SPOT)]);
const CROWD: Layout = Tuple(&[F64, Number, OBSTRUCTIONS, F64, List(&Tuple(&[ID, ID]))]);

// Orders, reactions and memory.
const ESCORT: Layout = Record(&[Skip(Tuple(&[
    Enum(&[NOTHING, NOTHING, Tuple(&[VEC3, VEC3])]),
    Optional(&VEC3),
    F32,
    VEC3,
    Optional(&Number),
]))]);
const VISIT: Layout = whole![1 Optional(&F32)];
const ORDER: Layout = Enum(&[
    Tuple(&[TASK, Number]),
    Tuple(&[whole![1 ID, 2 F32, 3 F32, 4 F32], ESCORT]),
    Tuple(&[whole![1 List(&VEC3), 2 BYTE, 3 F32, 4 F32], whole![1 Optional(&Number), 2 VISIT]]),
    Tuple(&[whole![1 F32, 2 F32, 3 F32], whole![1 VEC3, 2 Optional(&VEC3), 3 VISIT]]),
]);
const SIGHT: Layout = whole![1 F32, 2 F32];
const REACTION: Layout = Enum(&[
    NOTHING,
    whole![1 List(&ID), 2 SIGHT],
    whole![1 ID, 2 SIGHT, 3 F32, 4 F32, 5 F32],
    whole![1 List(&ID), 2 SIGHT, 3 F32, 4 F32],
]);
const AWARENESS: Layout = whole![1 ID, 2 Optional(&whole![1 VEC3, 2 VEC3, 3 F32]), 3 BYTE];
const CHASER: Layout = Enum(&[ESCORT, whole![1 VEC3, 2 VEC2, 3 VEC3, 4 F32, 5 F32, 6 BYTE]]);
const RUNAWAY: Layout = Record(&[
    Keep(1, F32),
    Skip(Tuple(&[Optional(&VEC3), F32, BYTE, Optional(&Tuple(&[VEC3, F32]))])), // its refuge, and its dodge
    Keep(2, Optional(&VEC3)),
]);
const MIND: Layout = whole![1 ORDER, 2 REACTION, 3 List(&AWARENESS), 4 Optional(&CHASER), 5 Optional(&RUNAWAY), 6 BYTE];
const NOISE: Layout = whole![1 VEC3, 2 F32, 3 Optional(&ID)];
const THINKER: Layout =
    Record(&[Keep(1, MIND), Keep(2, Number), Keep(3, Optional(&NOISE)), Skip(Optional(&ID)), Keep(4, F64)]);
const MINDS: Layout = Record(&[
    Keep(1, Number),
    Keep(2, F64),
    Keep(3, List(&Tuple(&[ID, THINKER]))),
    Skip(Tuple(&[List(&Tuple(&[ID, F64])), Number, List(&Tuple(&[ID, ID, Optional(&VEC3)]))])), // agenda and posts
    Keep(4, List(&NOISE)),
]);

/// Navmeshes and searches follow, and are not read.
pub(super) const SNAPSHOT: Layout = Record(&[
    Keep(1, Number), // the first level's identity
    Keep(2, LEVEL),
    Skip(BYTE), // whether that has just been edited
    Keep(3, whole![1 Number, 2 Number, 3 Number]),
    Keep(4, Tuple(&[arena!(Number), List(&MEMBER)])),
    Keep(5, MINDS),
    Skip(CROWD),
    Keep(6, List(&whole![1 ID, 2 EVENT_KIND])),
    Keep(7, arena!(Record(&[Keep(1, BODY), Keep(2, LEVEL), Skip(Number)]))),
]);

pub(super) const NAVMESH_HEADER: Layout = whole![1 Number, 2 BODY];
