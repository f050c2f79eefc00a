//! Vectors, ids and enums, and their conversions.

use std::mem::MaybeUninit;

use surefoot::{AgentId, AreaId, BodyId, Bounds, ChunkId, LadderId, LinkId, MachineId, SolidId, Vec3, WaterId};

use super::{Outcome, SurefootResult};

/// A point, a size or a velocity.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<SurefootVec3> for Vec3 {
    fn from(SurefootVec3 { x, y, z }: SurefootVec3) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for SurefootVec3 {
    fn from(vector: Vec3) -> Self {
        Self { x: vector.x, y: vector.y, z: vector.z }
    }
}

/// A box whose sides follow the axes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootBounds {
    pub min: SurefootVec3,
    pub max: SurefootVec3,
}

impl From<Bounds> for SurefootBounds {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}

/// Where something is, and how it is turned.
#[repr(C)]
pub struct SurefootPlacement {
    pub position: SurefootVec3,
    pub yaw: f32,
}

impl From<(Vec3, f32)> for SurefootPlacement {
    fn from((position, yaw): (Vec3, f32)) -> Self {
        Self { position: position.into(), yaw }
    }
}

/// Names a chunk by its place: it reaches from `x` to `x + 1` times the chunks' size along X, and likewise along Z.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootChunkId {
    pub x: i32,
    pub z: i32,
}

impl From<SurefootChunkId> for ChunkId {
    fn from(SurefootChunkId { x, z }: SurefootChunkId) -> Self {
        Self { x, z }
    }
}

impl From<ChunkId> for SurefootChunkId {
    fn from(ChunkId { x, z }: ChunkId) -> Self {
        Self { x, z }
    }
}

/// Names an agent or a marker.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootAgentId {
    pub bits: u64,
}

/// Names a kind of character, with its navmesh.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootBodyId {
    pub bits: u64,
}

/// Names a box, a ramp, a mesh or terrain.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootSolidId {
    pub bits: u64,
}

/// Names an area.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootAreaId {
    pub bits: u64,
}

/// Names a ladder.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootLadderId {
    pub bits: u64,
}

/// Names a placed link.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootLinkId {
    pub bits: u64,
}

/// Names a platform, a door, a pad or a teleporter.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootMachineId {
    pub bits: u64,
}

/// Names a box of water.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootWaterId {
    pub bits: u64,
}

macro_rules! ids {
    ($($outer:ident: $inner:ident),*) => {$(
        impl From<$outer> for $inner {
            fn from(id: $outer) -> Self {
                Self::from_bits(id.bits)
            }
        }

        impl From<$inner> for $outer {
            fn from(id: $inner) -> Self {
                Self { bits: id.to_bits() }
            }
        }
    )*};
}

ids!(
    SurefootAgentId: AgentId, SurefootBodyId: BodyId, SurefootSolidId: SolidId,
    SurefootAreaId: AreaId, SurefootLadderId: LadderId, SurefootLinkId: LinkId,
    SurefootMachineId: MachineId, SurefootWaterId: WaterId
);

/// An id for C, where 0 stands for none.
pub fn id_or_zero<Id: Default>(id: Option<impl Into<Id>>) -> Id {
    id.map(Into::into).unwrap_or_default()
}

/// A setting for which 0 stands for none.
pub fn unless_zero(value: f32) -> Option<f32> {
    (value != 0.0).then_some(value)
}

/// Reads an enum from C, where it may hold any number. `options` pairs each allowed one with its meaning.
pub fn choose<Enum, T: Copy>(name: &str, value: MaybeUninit<Enum>, options: &[(u32, T)]) -> Outcome<T> {
    const { assert!(size_of::<Enum>() == size_of::<u32>()) };
    // SAFETY: C has set all four bytes, and any four are a `u32`.
    let number: u32 = unsafe { std::mem::transmute_copy(&value) };
    let chosen = options.iter().find(|option| option.0 == number).map(|option| option.1);
    chosen.ok_or_else(|| SurefootResult::InvalidValue.because(format!("{name} is {number}, which its enum lacks")))
}

/// The options for [`choose`], where both enums name their values alike.
macro_rules! choices {
    ($outer:ident => $inner:ident: $($variant:ident),*) => {
        &[$(($outer::$variant as u32, $inner::$variant)),*]
    };
}

pub(crate) use choices;
