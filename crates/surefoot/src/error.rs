//! The error type, and the checks that every public entry runs on its numbers.

use glam::Vec3;

use crate::chunk_id::ChunkId;

/// How far from the origin a coordinate may lie, in metres. An `f32` resolves 4 mm there.
pub const MAX_COORDINATE: f32 = 50_000.0;
/// The longest step of time, in seconds.
pub const MAX_STEP: f32 = 10.0;

/// Why a call was refused. A refused call changes nothing.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is not finite, or is out of range.
    #[error("{name} is {value}, but must be {expected}")]
    #[non_exhaustive]
    InvalidValue {
        /// The field or argument.
        name: &'static str,
        /// What it was.
        value: String,
        /// What it may be.
        expected: String,
    },
    /// A triangle names a vertex that its mesh does not have.
    #[error("triangle {triangle} uses vertex {index}, but the mesh has {vertices} vertices")]
    #[non_exhaustive]
    BadIndex {
        /// Its place in the list of triangles, from 0.
        triangle: usize,
        /// The index that is too large.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// An id belongs to something that was removed.
    #[error("no {0} has this id: it was removed, or comes from another world")]
    StaleId(&'static str),
    /// A call that is only for an agent that the host moves was made for one that the world moves.
    #[error("the agent has not been handed over to the host")]
    NotHandedOver,
    /// There would be more of something than Surefoot takes.
    #[error("there would be more than {limit} {what}")]
    #[non_exhaustive]
    TooMany {
        /// Of what.
        what: &'static str,
        /// The most that there may be.
        limit: usize,
    },
    /// A baked navmesh or a snapshot cannot be used.
    #[error(transparent)]
    Unreadable(#[from] Refusal),
    /// A chunk of an open world cannot be used.
    #[error("chunk {chunk} cannot be used: {fault}")]
    #[non_exhaustive]
    Chunk {
        /// Which.
        chunk: ChunkId,
        /// Why.
        fault: ChunkFault,
    },
}

/// Why a chunk cannot be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChunkFault {
    /// The index needs its bytes, and there are none.
    #[error("it is missing")]
    Missing,
    /// The call needs it to be loaded.
    #[error("it is not loaded")]
    NotLoaded,
    /// It is not the one that the index was made with, or was baked otherwise than the other chunks.
    #[error("it is stale: it comes from another bake of the world")]
    Stale,
    /// The bytes are those of this other chunk.
    #[error("its bytes are those of chunk {0}")]
    Other(ChunkId),
    /// The bytes are no chunk's, or are damaged.
    #[error(transparent)]
    Unreadable(#[from] Refusal),
}

impl ChunkFault {
    pub(crate) fn of(self, chunk: ChunkId) -> Error {
        Error::Chunk { chunk, fault: self }
    }
}

/// Why a baked navmesh, a snapshot, a chunk or an index of chunks cannot be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It does not begin as one of its kind does.
    #[error("it is another kind of file")]
    OtherFormat,
    /// It ends too soon.
    #[error("it is cut short")]
    CutShort,
    /// It does not match its checksum, or contradicts itself.
    #[error("it is damaged")]
    Damaged,
    /// A later release wrote it.
    #[error("it is in version {version} of its format, which needs a newer release of Surefoot")]
    #[non_exhaustive]
    Newer {
        /// Of the format.
        version: u32,
    },
    /// It was made for another level, or for this one before an edit.
    #[error("it was made for another level")]
    OtherLevel,
    /// It was baked for a body with other measures or costs.
    #[error("it was baked for another body")]
    OtherBody,
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

pub(crate) fn invalid(name: &'static str, value: impl ToString, expected: impl ToString) -> Error {
    Error::InvalidValue { name, value: value.to_string(), expected: expected.to_string() }
}

pub(crate) fn check_range(name: &'static str, value: f32, low: f32, high: f32) -> Result<()> {
    if (low..=high).contains(&value) { Ok(()) } else { Err(invalid(name, value, format!("from {low} to {high}"))) }
}

pub(crate) fn check_count(what: &'static str, count: usize, limit: usize) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::TooMany { what, limit }) }
}

pub(crate) fn check_finite(name: &'static str, value: f32) -> Result<()> {
    if value.is_finite() { Ok(()) } else { Err(invalid(name, value, "a finite number")) }
}

pub(crate) fn is_in_bounds(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

/// For what is derived from points in bounds, and may lie a little outside.
pub(crate) fn is_near_bounds(point: Vec3) -> bool {
    is_in_bounds(point / 2.0)
}

pub(crate) fn check_point(name: &'static str, point: Vec3) -> Result<()> {
    if is_in_bounds(point) {
        Ok(())
    } else {
        Err(invalid(name, point, format!("finite and within {MAX_COORDINATE} m of the origin")))
    }
}

pub(crate) fn check_size(size: Vec3) -> Result<()> {
    if size.min_element() >= 0.0 && is_in_bounds(size * 0.5) {
        Ok(())
    } else {
        Err(invalid("size", size, format!("from 0 to {} m on each axis", 2.0 * MAX_COORDINATE)))
    }
}
