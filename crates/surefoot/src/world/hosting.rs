//! Agents that the host moves, for one link or for good.

use glam::Vec3;

use super::{AgentId, World};
use crate::agent::{Agent, Control, Takeover};
use crate::body::{Body, Motion};
use crate::error::{Error, Result, check_point};
use crate::navmesh::Connection;
use crate::report::Advice;

impl World {
    /// Chooses who moves an agent's body.
    pub fn set_control(&mut self, agent: AgentId, control: Control) -> Result<()> {
        self.agent_mut(agent).map(|(agent, around)| agent.set_control(control, around))
    }

    /// Who moves an agent's body.
    pub fn control(&self, agent: AgentId) -> Result<Control> {
        self.agent(agent).map(|agent| if agent.advice().is_some() { Control::Host } else { Control::World })
    }

    /// Chooses which moves the host performs for an agent that the world moves. By default, only custom links.
    pub fn set_takeover(&mut self, agent: AgentId, takeover: Takeover) -> Result<()> {
        self.change_settings(agent, |settings| settings.takeover = takeover)
    }

    /// Which moves the host performs for an agent.
    pub fn takeover(&self, agent: AgentId) -> Result<Takeover> {
        self.settings(agent).map(|settings| settings.takeover)
    }

    /// Tells where the host has moved an agent that is under [`Control::Host`], or has been
    /// [handed over](crate::EventKind::HandedOver). Call it before each step.
    pub fn report(&mut self, agent: AgentId, position: Vec3, velocity: Vec3, motion: Motion) -> Result<()> {
        check_point("position", position)?;
        check_point("velocity", velocity)?;
        let (agent, around) = self.agent_mut(agent)?;
        // A host that takes its velocity from two positions reports a huge one when it teleports.
        agent.report(around, position, velocity.clamp_length_max(Body::FASTEST), motion)
    }

    /// What the last step advises for an agent under [`Control::Host`].
    pub fn advice(&self, agent: AgentId) -> Result<Advice> {
        self.agent(agent)?.advice().ok_or(Error::NotHandedOver)
    }

    /// The link over which the host has yet to take an agent that was [handed over](crate::EventKind::HandedOver).
    pub fn hosted_link(&self, agent: AgentId) -> Result<Option<&Connection>> {
        self.agent(agent).map(Agent::hosted_link)
    }

    /// Puts an agent that was [handed over](crate::EventKind::HandedOver) at the end of its link, to go on by itself.
    pub fn complete_link(&mut self, agent: AgentId) -> Result<()> {
        let (agent, around) = self.agent_mut(agent)?;
        agent.complete_link(around)
    }
}
