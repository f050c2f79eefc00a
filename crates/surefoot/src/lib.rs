//! Moves game characters through 3D levels. A path that it calls complete is one that the character travels.
//!
//! Units are metres, seconds and degrees. Y is up, the axes are right-handed, and a character's position is that
//! of its feet.
//!
//! ```
//! use surefoot::{Body, Level, Solid, Status, Vec3, World};
//!
//! let mut level = Level::new();
//! level.add_solid(Solid::cuboid(Vec3::new(20.0, 1.0, 20.0))?.at(Vec3::new(0.0, -0.5, 0.0)))?;
//! level.add_solid(Solid::cuboid(Vec3::new(1.0, 6.0, 12.0))?)?;
//!
//! let mut world = World::new(level);
//! let human = world.add_body(Body::default())?;
//! let npc = world.spawn(human, Vec3::new(-5.0, 0.0, 0.0))?;
//! world.go_to(npc, Vec3::new(5.0, 0.0, 0.0))?;
//! while world.status(npc)? == Status::Moving {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!(world.pose(npc)?.position.distance(Vec3::new(5.0, 0.0, 0.0)) < 0.05);
//! # Ok::<(), surefoot::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Build a level, and cast rays in it | [`Level`] |
//! | Add lifts, doors, pads and teleporters | [`Machine`] |
//! | Find paths | [`NavMesh`] |
//! | Move one capsule by stick input | [`Mover`] |
//! | Send characters places | [`World`] |
//! | Have them follow, patrol, chase and flee | [`Order`], [`Reaction`] |
//! | Animate them | [`Pose`], [`World::face`], [`World::upcoming`] |
//! | Store a bake, save a game, or roll back | [`NavMesh::to_bytes`], [`World::snapshot`] |
//! | Bake and stream an open world | [`ChunkBaker`], [`ChunkIndex`], [`ChunkLoader`] |
//! | See what they see | [`Drawing`], [`NavMesh::explain`] |

mod agent;
mod arena;
mod bake;
mod behavior;
mod body;
mod chunk_id;
mod chunks;
mod crowd;
mod drawing;
mod error;
mod explain;
mod geometry;
mod level;
mod moves;
mod navmesh;
mod parallel;
mod path;
mod random;
mod report;
mod setters;
mod store;
mod work;
mod world;

pub use agent::{Control, Facing, Takeover};
pub use bake::Progress;
pub use behavior::{
    Activity, Approach, Chase, Cover, Flee, Follow, Noise, Order, Patrol, PatrolOrder, Place, PlaceQuery, Reaction,
    Sight, Sighting, Team, Wander, Watch,
};
pub use body::{Body, Costs, MAX_IMPULSE, Motion, Mover};
pub use chunk_id::ChunkId;
pub use chunks::{Chunk, ChunkBaker, ChunkIndex};
pub use drawing::{Drawing, Ink};
pub use error::{ChunkFault, Error, MAX_COORDINATE, MAX_STEP, Refusal, Result};
pub use explain::{Cause, Miss};
pub use geometry::{Bounds, Capsule};
pub use glam::{Mat3, Vec2, Vec3};
pub use level::{
    Area, AreaId, Door, Hit, Ladder, LadderId, Level, Link, LinkId, LinkKind, MAX_CHUNKS, MAX_MACHINES, MAX_TRIANGLES,
    MAX_WATERS, Machine, MachineId, Operation, Pad, Platform, Solid, SolidId, Teleporter, Terrain, Water, WaterId,
};
pub use navmesh::{Access, Action, Connection, Flaw, GroundRay, NavMesh, Patch, Placed, Region, Summary};
pub use path::{LongPath, Path, PathOptions, PathStatus, Reachability, Waypoint};
pub use random::Random;
pub use report::{Advice, AgentId, BodyId, Cue, EventKind, Next, Pose, Status, Upcoming};
pub use world::{Budget, ChunkLoader, Event, MAX_AGENTS, World};
