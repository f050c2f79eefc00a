//! Points that the host moves. They stand wherever a target does, and have no body.

use glam::Vec3;

use crate::arena::Arena;
use crate::error::is_in_bounds;
use crate::report::AgentId;
use crate::store::{record, stored};

/// Set in the id of every marker, and of no agent: a world has far fewer of those.
const MARKER_BIT: u64 = 1 << 31;
/// Seconds over which its velocity is averaged, since a host may move it less often than it steps.
const SMOOTHING: f32 = 0.12;
/// One that moves further than this many metres between two steps has been put elsewhere, and has not travelled.
const LONGEST_STRIDE: f32 = 3.0;
/// In m/s. Slower counts as standing, so that the average does not linger.
const STILL: f32 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Marker {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Where it was in the last step.
    last: Vec3,
}

record!(Marker { 1 => position, 2 => velocity, 3 => last } if |marker| {
    [marker.position, marker.velocity, marker.last].into_iter().all(is_in_bounds)
});

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Markers(Arena<AgentId, Marker>);

stored!(fixed Markers { 0 });

/// From a marker's id to its id in the arena, and back.
fn toggled(id: AgentId) -> AgentId {
    AgentId::from_bits(id.to_bits() ^ MARKER_BIT)
}

impl Markers {
    pub fn add(&mut self, position: Vec3) -> AgentId {
        toggled(self.0.insert(Marker { position, velocity: Vec3::ZERO, last: position }))
    }

    pub fn remove(&mut self, id: AgentId) -> Option<Marker> {
        self.0.remove(toggled(id))
    }

    pub fn get(&self, id: AgentId) -> Option<&Marker> {
        self.0.get(toggled(id))
    }

    pub fn get_mut(&mut self, id: AgentId) -> Option<&mut Marker> {
        self.0.get_mut(toggled(id))
    }

    /// Takes their velocities from how far the host has moved them since the last step, which was `seconds` long.
    pub fn measure_velocities(&mut self, seconds: f32) {
        for marker in self.0.values_mut() {
            let stride = marker.position - std::mem::replace(&mut marker.last, marker.position);
            let velocity = (marker.velocity * SMOOTHING + stride) / (SMOOTHING + seconds);
            let has_travelled = stride.length() <= LONGEST_STRIDE && velocity.length() > STILL;
            marker.velocity = if has_travelled { velocity } else { Vec3::ZERO };
        }
    }
}
