//! What agents can be set on besides single others: teams, and markers.

use glam::Vec3;

use super::agents::STALE;
use super::{AgentId, World};
use crate::behavior::Team;
use crate::error::{Error, Result, check_point};

const STALE_MARKER: Error = Error::StaleId("marker");

impl World {
    /// Puts an agent or a marker in a team, or with `None` in none, as it is by default.
    pub fn set_team(&mut self, member: AgentId, team: Option<Team>) -> Result<()> {
        self.position_of(member).map(|_| self.minds.teams.set(member, team))
    }

    /// The team of an agent or a marker.
    pub fn team(&self, member: AgentId) -> Result<Option<Team>> {
        self.position_of(member).map(|_| self.minds.teams.of(member))
    }

    /// Adds a point that the host moves, such as a cursor, a lure or a vehicle. Its id stands wherever a target does:
    /// it can be followed, chased, fled, watched and faced. It is no agent: it takes no room, has no pose and no
    /// orders.
    pub fn add_marker(&mut self, position: Vec3) -> Result<AgentId> {
        check_point("position", position).map(|()| self.minds.markers.add(position))
    }

    /// Moves a marker. Those who keep pace with it take its velocity from how far it is moved between steps.
    pub fn move_marker(&mut self, marker: AgentId, position: Vec3) -> Result<()> {
        check_point("position", position)?;
        self.minds.markers.get_mut(marker).ok_or(STALE_MARKER)?.position = position;
        Ok(())
    }

    /// Takes a marker out of the world, as [`despawn`](Self::despawn) does an agent.
    pub fn remove_marker(&mut self, marker: AgentId) -> Result<()> {
        self.minds.markers.remove(marker).ok_or(STALE_MARKER)?;
        self.minds.teams.set(marker, None);
        Ok(())
    }

    /// Where a marker is, or the feet of an agent.
    pub fn position_of(&self, target: AgentId) -> Result<Vec3> {
        let feet = self.members.get(target).map(|member| member.agent.mover().position);
        feet.or_else(|| Some(self.minds.markers.get(target)?.position)).ok_or(STALE)
    }
}
