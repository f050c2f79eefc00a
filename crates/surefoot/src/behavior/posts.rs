//! Where those who attend one target stand round it.

use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};

use glam::Vec3;

use crate::report::AgentId;
use crate::store::stored;

/// By target, then by escort. One that still trails has no post.
#[derive(Debug, Clone, Default)]
pub(super) struct Posts(pub BTreeMap<(AgentId, AgentId), Option<Vec3>>);

stored!(Posts { 0 });

impl Posts {
    pub fn round(&self, target: AgentId) -> impl Iterator<Item = (AgentId, Option<Vec3>)> + Clone + '_ {
        let from = self.0.range((Included((target, AgentId::default())), Unbounded));
        from.take_while(move |(key, _)| key.0 == target).map(|(key, &post)| (key.1, post))
    }

    pub fn rank(&self, target: AgentId, escort: AgentId) -> usize {
        self.round(target).take_while(|other| other.0 < escort).count()
    }
}
