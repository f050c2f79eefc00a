//! The kinds of character in a world, and which agent is of which.

use super::agents::STALE;
use super::{AgentId, BodyId, World};
use crate::agent::{LiveMesh, MeshKey};
use crate::bake::Progress;
use crate::body::{Body, Costs, Metrics};
use crate::crowd::Member;
use crate::error::{Error, Result, invalid};
use crate::navmesh::NavMesh;

impl World {
    /// Bakes a navmesh for a kind of character. Any number of agents can share it.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        self.add_body_with_progress(body, &Progress::default())
    }

    /// Like [`add_body`](Self::add_body), and keeps `progress` up to date for another thread to read.
    pub fn add_body_with_progress(&mut self, body: Body, progress: &Progress) -> Result<BodyId> {
        Ok(self.add_navmesh(NavMesh::bake_with_progress(&self.level, &body, progress)?))
    }

    /// Adds a kind of character by a navmesh that is already baked. If that was for another state of the level, it
    /// catches up at once.
    pub fn add_navmesh(&mut self, mut mesh: NavMesh) -> BodyId {
        mesh.set_costs(Costs::NONE);
        mesh.update(&self.level);
        self.origin();
        self.meshes.insert(LiveMesh::new(mesh, &self.level))
    }

    /// Gives a kind of character other measures. Its agents keep their orders.
    ///
    /// It bakes afresh only if the bake reads something that has changed. The agents then start again at rest, as after
    /// a [`warp`](Self::warp). These take no bake, and stop nobody:
    ///
    /// - `turn_rate`, `wall_margin`, `corner_radius` and `sidestep`, and `climb_speed` unless it becomes or was 0;
    /// - `costs`, as long as the same names are forbidden;
    /// - `speed`, `air_speed` and `acceleration` of a body that does not jump, drop, mantle or swim, in a level
    ///   without machines.
    pub fn set_body(&mut self, id: BodyId, body: Body) -> Result<()> {
        let (old, metrics) = (self.body(id)?, Metrics::new(&body)?);
        if *old == body {
            return Ok(());
        }
        let (needs_bake, has_same_costs) = (!self.navmesh(id)?.serves(&body), old.costs == body.costs);
        if needs_bake {
            self.meshes[id].replace(NavMesh::bake(&self.level, &body)?, &self.level);
        } else {
            self.meshes[id].set_body(&body, metrics);
        }
        for (agent, member) in self.members.iter_mut().filter(|(_, member)| member.mesh_key.body == id) {
            self.planner.restart(agent);
            member.mesh_key.is_behind &= !needs_bake;
            let around = member.mesh_key.around(&self.meshes, &self.level);
            if needs_bake {
                member.agent.warp(around, member.agent.mover().position);
                self.minds.disturb(agent);
            } else {
                member.agent.fit_mover(&metrics);
                if !has_same_costs {
                    member.agent.change_costs(around.mesh);
                }
            }
        }
        Ok(())
    }

    /// The measures of a kind of character.
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        self.navmesh(id).map(NavMesh::body)
    }

    /// Takes a kind of character out of the world, with its navmesh. No agent may have it. Its id is never used again.
    pub fn remove_body(&mut self, id: BodyId) -> Result<()> {
        self.live_mesh(id)?;
        let has_it = |member: &&Member| member.mesh_key.body == id || member.next_body == Some(id);
        match self.members.iter().map(|(_, member)| member).filter(has_it).count() {
            0 => self.meshes.remove(id).map(drop).ok_or(Error::StaleId("body")),
            users => Err(invalid("the number of agents with this body", users, "0")),
        }
    }

    /// Makes an agent another kind of character, with no bake. It keeps its id, velocity, order, reaction and settings,
    /// and others go on following or chasing it. If it no longer fits where it is, it slides out.
    ///
    /// One that is on a link gets across with the body that the link was proven for, and changes then.
    pub fn change_body(&mut self, agent: AgentId, body: BodyId) -> Result<()> {
        self.live_mesh(body)?;
        let member = self.members.get_mut(agent).ok_or(STALE)?;
        member.next_body = Some(body).filter(|&body| body != member.mesh_key.body);
        self.changing_bodies.retain(|&other| other != agent);
        if !self.try_body_change(agent) {
            self.changing_bodies.push(agent);
        }
        Ok(())
    }

    /// The kind of character that an agent is, or will be as soon as it is off its link.
    pub fn body_of(&self, agent: AgentId) -> Result<BodyId> {
        self.members.get(agent).map(|member| member.next_body.unwrap_or(member.mesh_key.body)).ok_or(STALE)
    }

    pub(super) fn finish_body_changes(&mut self) {
        let mut waiting = std::mem::take(&mut self.changing_bodies);
        waiting.sort_unstable();
        waiting.retain(|&agent| !self.try_body_change(agent));
        self.changing_bodies = waiting;
    }

    /// Returns false if the agent has to wait for its next body.
    fn try_body_change(&mut self, agent: AgentId) -> bool {
        let Some(member) = self.members.get_mut(agent) else { return true };
        let is_crossing = member.agent.is_crossing();
        let Some(body) = member.next_body.take_if(|_| !is_crossing) else { return member.next_body.is_none() };
        let costs = member.mesh_key.costs(&self.meshes).clone();
        member.mesh_key.set_costs(Costs::new(), &mut self.meshes);
        member.mesh_key = MeshKey::of(body);
        member.mesh_key.set_costs(costs, &mut self.meshes);
        member.agent.change_body(member.mesh_key.around(&self.meshes, &self.level));
        self.planner.restart(agent);
        self.minds.disturb(agent);
        true
    }

    /// For paths and other queries.
    pub fn navmesh(&self, body: BodyId) -> Result<&NavMesh> {
        self.live_mesh(body).map(|live_mesh| &*live_mesh.mesh)
    }

    pub(super) fn live_mesh(&self, body: BodyId) -> Result<&LiveMesh> {
        self.meshes.get(body).ok_or(Error::StaleId("body"))
    }
}
