//! Making agents, ordering them about, and reading them.

use glam::{Vec2, Vec3};

use super::{AgentId, BodyId, Member, World};
use crate::agent::{Agent, MeshKey, Surroundings, Task};
use crate::behavior::Order;
use crate::body::{Costs, check_impulse};
use crate::error::{Error, Result, check_count, check_finite, check_point, invalid};
use crate::navmesh::NavMesh;
use crate::report::{Pose, Status, Upcoming};

/// The most agents in a world.
pub const MAX_AGENTS: usize = 250_000;
pub(super) const STALE: Error = Error::StaleId("agent");

impl World {
    /// Adds an idle agent that faces +Z. It stands on the ground within a step of `position`, or else falls.
    pub fn spawn(&mut self, body: BodyId, position: Vec3) -> Result<AgentId> {
        check_point("position", position)?;
        self.live_mesh(body)?;
        check_count("agents in a world", self.members.len() + 1, MAX_AGENTS)?;
        let agent = Agent::new(MeshKey::of(body).around(&self.meshes, &self.level), position);
        Ok(self.members.insert(Member::new(body, agent)))
    }

    /// Takes an agent out of the world. Its id is never used again.
    pub fn despawn(&mut self, agent: AgentId) -> Result<()> {
        self.members.remove(agent).ok_or(STALE)?.mesh_key.set_costs(Costs::new(), &mut self.meshes);
        self.minds.forget(agent);
        self.minds.teams.set(agent, None);
        self.facing_others.remove(&agent);
        Ok(())
    }

    /// Replaces an agent's order. It takes effect in the next step, or once the agent has landed.
    pub fn order(&mut self, agent: AgentId, order: impl Into<Order>) -> Result<()> {
        let order = order.into();
        order.check()?;
        self.check_targets(agent, order.targets())?;
        let member = self.members.get_mut(agent).ok_or(STALE)?;
        self.minds.set_order(agent, &mut member.agent, order);
        if self.minds.activity(agent).is_none() {
            member.agent.return_to_goal();
            member.move_up_to_goal();
        }
        Ok(())
    }

    /// The order that an agent was last given, even while a reaction interrupts it.
    pub fn order_of(&self, agent: AgentId) -> Result<Order> {
        self.agent(agent).map(|found| self.minds.order(agent, found))
    }

    pub(super) fn check_targets(&self, agent: AgentId, targets: &[AgentId]) -> Result<()> {
        if targets.contains(&agent) {
            return Err(invalid("the target", "the agent itself", "another"));
        }
        targets.iter().try_for_each(|&target| self.position_of(target).map(drop))
    }

    /// Gives the order [`Order::GoTo`].
    pub fn go_to(&mut self, agent: AgentId, goal: Vec3) -> Result<()> {
        self.order(agent, Order::GoTo(goal))
    }

    /// Gives the order [`Order::Route`].
    pub fn route(&mut self, agent: AgentId, goals: &[Vec3]) -> Result<()> {
        match self.agent(agent)?.task() {
            Task::Route(current) if current == goals && self.minds.activity(agent).is_none() => {
                self.agent_mut(agent).map(|(agent, _)| agent.return_to_goal())
            }
            _ => self.order(agent, Order::Route(goals.to_vec())),
        }
    }

    /// Gives the order [`Order::Drive`].
    pub fn drive(&mut self, agent: AgentId, velocity: Vec2) -> Result<()> {
        self.order(agent, Order::Drive(velocity))
    }

    /// Gives the order [`Order::Idle`].
    pub fn stop(&mut self, agent: AgentId) -> Result<()> {
        self.order(agent, Order::Idle)
    }

    /// Makes an agent jump to its full height. One that is on its way somewhere slows in the air where it would else
    /// miss the ground. Returns false if it is not on the ground, cannot jump, or could not come down safely.
    pub fn jump(&mut self, agent: AgentId) -> Result<bool> {
        let (agent, around) = self.agent_mut(agent)?;
        Ok(agent.jump(around))
    }

    /// Adds a velocity to an agent's own, in m/s, as a blow or a blast does. It cannot steer until it is on the ground,
    /// and passes through nothing. It keeps its order and its facing, and one that had arrived goes back afterwards.
    ///
    /// It is knocked off a ladder or a ledge. Returns false, and does nothing, while the host moves it, or while it is
    /// on a straight link or inside a solid.
    pub fn add_impulse(&mut self, agent: AgentId, velocity: Vec3) -> Result<bool> {
        check_impulse(velocity)?;
        let is_thrown = self.agent_mut(agent).map(|(agent, around)| agent.add_impulse(around, velocity))?;
        if is_thrown {
            self.members[agent].forget_rest_spot();
        }
        Ok(is_thrown)
    }

    /// Whether an agent still flies or skids from an [impulse](Self::add_impulse).
    pub fn is_thrown(&self, agent: AgentId) -> Result<bool> {
        self.agent(agent).map(|agent| agent.mover().is_thrown())
    }

    /// Makes an agent let go of the ladder or the ledge that it is on, and fall. Returns false if it is on neither.
    pub fn let_go(&mut self, agent: AgentId) -> Result<bool> {
        self.agent_mut(agent).map(|(agent, around)| agent.let_go(around))
    }

    /// Puts an agent somewhere else, at rest. It keeps its order.
    pub fn warp(&mut self, agent: AgentId, position: Vec3) -> Result<()> {
        check_point("position", position)?;
        self.agent_mut(agent).map(|(agent, around)| agent.warp(around, position))?;
        self.minds.disturb(agent);
        Ok(())
    }

    /// Turns an agent at once to a [`yaw`](Pose::yaw).
    pub fn set_yaw(&mut self, agent: AgentId, yaw: f32) -> Result<()> {
        check_finite("yaw", yaw)?;
        self.agent_mut(agent)?.0.set_yaw(yaw);
        Ok(())
    }

    /// Where an agent is and how it moves.
    pub fn pose(&self, agent: AgentId) -> Result<Pose> {
        self.agent(agent).map(Agent::pose)
    }

    /// Every agent with its pose.
    pub fn poses(&self) -> impl Iterator<Item = (AgentId, Pose)> + '_ {
        self.members.iter().map(|(id, member)| (id, member.agent.pose()))
    }

    /// How an agent is getting on with its order.
    pub fn status(&self, agent: AgentId) -> Result<Status> {
        self.agent(agent).map(Agent::status)
    }

    /// The metres that are left of the way to an agent's goal, measured as a [`Path`](crate::Path) is. `None` while it
    /// has no way planned. It takes no search.
    pub fn remaining_distance(&self, agent: AgentId) -> Result<Option<f32>> {
        let (mesh, agent) = (self.ground_of(agent)?, self.agent(agent)?);
        let way = agent.way_to_goal(mesh);
        let on_link = way.crossing.map_or(0.0, |link| agent.pose().position.distance(link.end()));
        Ok(way.plan.map(|(plan, start)| on_link + plan.length_from(mesh, start) + agent.length_beyond_plan(mesh)))
    }

    /// What an agent does next other than walk, and how soon, so that an animation can wind up for it. `None` while it
    /// stands, and while nothing is known beyond a point that it runs through or a goal that moves. It takes no search.
    pub fn upcoming(&self, agent: AgentId) -> Result<Option<Upcoming>> {
        let member = self.members.get(agent).ok_or(STALE)?;
        Ok(member.agent.upcoming(member.mesh_key.around(&self.meshes, &self.level)))
    }

    pub(crate) fn agent(&self, id: AgentId) -> Result<&Agent> {
        self.members.get(id).map(|member| &member.agent).ok_or(STALE)
    }

    /// The navmesh that its plan refers to. Just after a rebake, that is not its body's newest.
    pub(crate) fn ground_of(&self, id: AgentId) -> Result<&NavMesh> {
        self.members.get(id).map(|member| member.mesh_key.mesh(&self.meshes)).ok_or(STALE)
    }

    pub(super) fn agent_mut(&mut self, id: AgentId) -> Result<(&mut Agent, Surroundings<'_>)> {
        let member = self.members.get_mut(id).ok_or(STALE)?;
        Ok((&mut member.agent, member.mesh_key.around(&self.meshes, &self.level)))
    }
}
