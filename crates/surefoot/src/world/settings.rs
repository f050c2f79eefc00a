//! An agent's own settings. None of them needs a bake.

use glam::Vec3;

use super::agents::STALE;
use super::{AgentId, World};
use crate::agent::{Agent, Facing, Settings};
use crate::body::{Body, Costs};
use crate::error::{Result, check_finite, check_point, check_range};
use crate::navmesh::NavMesh;

impl World {
    /// Lays `costs` over those of an agent's body, in place of any that it had. It plans again, and keeps moving
    /// meanwhile. It finishes a link that it is on, and walks out of ground that is now forbidden when it next moves.
    ///
    /// Agents with equal costs share the work of applying them.
    pub fn set_costs(&mut self, agent: AgentId, costs: Costs) -> Result<()> {
        costs.check()?;
        let member = self.members.get_mut(agent).ok_or(STALE)?;
        if *member.mesh_key.costs(&self.meshes) != costs {
            member.mesh_key.set_costs(costs, &mut self.meshes);
            member.agent.change_costs(member.mesh_key.mesh(&self.meshes));
            self.planner.restart(agent);
            self.minds.wake(agent);
        }
        Ok(())
    }

    /// An agent's own costs, without its body's.
    pub fn costs(&self, agent: AgentId) -> Result<&Costs> {
        self.members.get(agent).map(|member| member.mesh_key.costs(&self.meshes)).ok_or(STALE)
    }

    /// Its body's navmesh with an agent's own [costs](Self::set_costs), for paths and other queries on its behalf.
    pub fn navmesh_of(&self, agent: AgentId) -> Result<&NavMesh> {
        let mut key = self.members.get(agent).ok_or(STALE)?.mesh_key;
        key.is_behind = false;
        Ok(key.mesh(&self.meshes))
    }

    /// Keeps an agent under a speed on foot, in m/s; infinity lifts the limit. It still runs up to a leap, and still
    /// hurries out of others' way. For one that cannot hurry, see [`set_top_speed`](Self::set_top_speed).
    pub fn set_speed_limit(&mut self, agent: AgentId, speed: f32) -> Result<()> {
        check_range("the speed limit", speed, 0.0, f32::INFINITY)?;
        self.change_settings(agent, |settings| settings.speed_limit = speed)
    }

    /// An agent's speed limit on foot. By default it is infinite.
    pub fn speed_limit(&self, agent: AgentId) -> Result<f32> {
        self.settings(agent).map(|settings| settings.speed_limit)
    }

    /// Keeps an agent under a speed in all that it does, on links too: at least 0.01 m/s, or infinity for its body's.
    /// It takes a leap that needs more only if there is no other way.
    pub fn set_top_speed(&mut self, agent: AgentId, speed: f32) -> Result<()> {
        check_range("the top speed", speed, Body::SLOWEST, f32::INFINITY)?;
        self.change_settings(agent, |settings| settings.top_speed = speed)
    }

    /// An agent's own top speed. By default it is infinite.
    pub fn top_speed(&self, agent: AgentId) -> Result<f32> {
        self.settings(agent).map(|settings| settings.top_speed)
    }

    /// Lets an agent that is [driven](Self::drive) climb the ladders and mantle the ledges that it is driven at. On a
    /// ladder it goes up while it is driven toward that, down while it is driven away, and off toward a landing that it
    /// passes. With a velocity of zero it hangs on. Off by default.
    pub fn set_auto_climb(&mut self, agent: AgentId, on: bool) -> Result<()> {
        self.change_settings(agent, |settings| settings.auto_climb = on)
    }

    /// Whether a driven agent climbs and mantles by itself.
    pub fn auto_climb(&self, agent: AgentId) -> Result<bool> {
        self.settings(agent).map(|settings| settings.auto_climb)
    }

    /// Keeps an agent crouched wherever it walks, if its body can: to sneak, to hide, or to be driven under something.
    /// Otherwise it ducks only where its way is low, and stands up as soon as there is room. Off by default.
    pub fn set_crouching(&mut self, agent: AgentId, on: bool) -> Result<()> {
        self.change_settings(agent, |settings| settings.is_crouching = on)
    }

    /// Whether an agent is told to crouch. Its [`Pose`](crate::Pose) tells whether it does.
    pub fn is_crouching(&self, agent: AgentId) -> Result<bool> {
        self.settings(agent).map(|settings| settings.is_crouching)
    }

    /// Sets how fast an agent's facing turns, in degrees a second. With `None` its body's rate counts.
    pub fn set_turn_rate(&mut self, agent: AgentId, rate: Option<f32>) -> Result<()> {
        check_range("the turn rate", rate.unwrap_or(0.0), 0.0, Body::FASTEST_TURN)?;
        self.change_settings(agent, |settings| settings.turn_rate = rate)
    }

    /// An agent's own turn rate, if it has one.
    pub fn turn_rate(&self, agent: AgentId) -> Result<Option<f32>> {
        self.settings(agent).map(|settings| settings.turn_rate)
    }

    /// A paused agent finishes a link that it is on, brakes and stands. It neither reacts nor steps aside, though it
    /// may be pushed. It keeps its status, and later goes on from where it was in its order.
    pub fn set_paused(&mut self, agent: AgentId, is_paused: bool) -> Result<()> {
        self.change_settings(agent, |settings| settings.is_paused = is_paused)
    }

    /// Whether an agent is paused.
    pub fn is_paused(&self, agent: AgentId) -> Result<bool> {
        self.settings(agent).map(|settings| settings.is_paused)
    }

    /// Has an agent turn toward a point whenever it stands, until this is called with `None`.
    pub fn look_at(&mut self, agent: AgentId, point: Option<Vec3>) -> Result<()> {
        point.into_iter().try_for_each(|point| check_point("point", point))?;
        self.change_settings(agent, |settings| settings.gaze = point)
    }

    /// The point that an agent was told to [look at](Self::look_at).
    pub fn looks_at(&self, agent: AgentId) -> Result<Option<Vec3>> {
        self.settings(agent).map(|settings| settings.gaze)
    }

    /// Has an agent face something while it moves too, until this is called with `None`. That comes before its way and
    /// [`look_at`](Self::look_at). A ladder still holds it, and a body that cannot [`sidestep`](Body::sidestep) obeys
    /// only while it stands.
    pub fn face(&mut self, agent: AgentId, facing: Option<Facing>) -> Result<()> {
        match facing {
            Some(Facing::Agent(target)) => self.check_targets(agent, &[target])?,
            Some(Facing::Point(point)) => check_point("point", point)?,
            Some(Facing::Yaw(yaw)) => check_finite("yaw", yaw)?,
            None => {}
        }
        self.change_settings(agent, |settings| settings.facing = facing)?;
        match facing {
            Some(Facing::Agent(_)) => self.facing_others.insert(agent),
            _ => self.facing_others.remove(&agent),
        };
        Ok(())
    }

    /// What an agent was told to [`face`](Self::face).
    pub fn facing(&self, agent: AgentId) -> Result<Option<Facing>> {
        self.settings(agent).map(|settings| settings.facing)
    }

    /// Sets whether an agent exists for the others, and they for it. It does by default.
    pub fn set_solid(&mut self, agent: AgentId, is_solid: bool) -> Result<()> {
        self.change_settings(agent, |settings| settings.is_solid = is_solid)
    }

    /// Whether an agent exists for the others.
    pub fn is_solid(&self, agent: AgentId) -> Result<bool> {
        self.settings(agent).map(|settings| settings.is_solid)
    }

    /// Sets whether others push an agent, and make it step aside. They do by default. If not, they plan round it
    /// while it stands still.
    pub fn set_pushable(&mut self, agent: AgentId, is_pushable: bool) -> Result<()> {
        self.change_settings(agent, |settings| settings.is_pushable = is_pushable)
    }

    /// Whether others push an agent.
    pub fn is_pushable(&self, agent: AgentId) -> Result<bool> {
        self.settings(agent).map(|settings| settings.is_pushable)
    }

    /// Of two that meet, the one with the lower priority does the dodging, and waits at a narrow place. Default 0.
    pub fn set_priority(&mut self, agent: AgentId, priority: u8) -> Result<()> {
        self.change_settings(agent, |settings| settings.priority = priority)
    }

    /// An agent's priority.
    pub fn priority(&self, agent: AgentId) -> Result<u8> {
        self.settings(agent).map(|settings| settings.priority)
    }

    pub(super) fn settings(&self, agent: AgentId) -> Result<&Settings> {
        self.agent(agent).map(Agent::settings)
    }

    pub(super) fn change_settings(&mut self, agent: AgentId, change: impl FnOnce(&mut Settings)) -> Result<()> {
        self.agent_mut(agent).map(|(agent, around)| agent.change_settings(&around.mesh.metrics, change))
    }
}
