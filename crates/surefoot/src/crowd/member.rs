//! An agent, with what the world and the crowd keep about it.

use super::avoidance::Dodge;
use super::bypass::Bypass;
use super::precedence::Struggle;
use super::rest_spot::RestSpot;
use super::sides::Side;
use super::traffic::Claim;
use crate::agent::{Agent, MeshKey};
use crate::arena::DenseArena;
use crate::report::{AgentId, BodyId};
use crate::store::{Read, Reader, Stored, Writer, require};

pub(crate) type Members = DenseArena<AgentId, Member>;

#[derive(Debug, Clone)]
pub(crate) struct Member {
    pub mesh_key: MeshKey,
    /// The body that it takes on once it is off its link.
    pub next_body: Option<BodyId>,
    pub agent: Agent,
    /// Whether the planner has it on a list.
    pub is_queued: bool,
    pub(super) claim: Claim,
    pub(super) rest_spot: RestSpot,
    pub(super) side: Side,
    pub(super) dodge: Dodge,
    pub(super) bypass: Bypass,
    pub(super) struggle: Struggle,
}

impl Member {
    pub fn new(body: BodyId, agent: Agent) -> Self {
        let (claim, rest_spot, side, dodge, bypass, struggle) = Default::default();
        Self {
            mesh_key: MeshKey::of(body),
            next_body: None,
            agent,
            is_queued: false,
            claim,
            rest_spot,
            side,
            dodge,
            bypass,
            struggle,
        }
    }

    /// Whether others keep it from turning back on its ladder.
    pub fn holds_course(&self) -> bool {
        self.claim.holds_course()
    }

    /// If others have kept it from its goal, it goes the rest of the way once they have left.
    pub fn move_up_to_goal(&mut self) {
        self.rest_spot.move_up(&self.agent);
    }

    /// It has been thrown, and goes back to its goal rather than to where it last stood.
    pub fn forget_rest_spot(&mut self) {
        self.rest_spot = RestSpot::default();
    }

    /// Whether its parts agree with each other. Debug builds assert this after each slice.
    pub fn is_sound(&self) -> bool {
        self.agent.is_sound() && self.claim.is_sound()
    }
}

impl Stored for Member {
    fn write(&self, writer: &mut Writer) {
        writer.field(1, &self.mesh_key.body);
        writer.field(2, &self.agent);
        writer.field_unless(3, &self.next_body, None);
        writer.end_record();
        writer.replay(|writer| {
            writer.put(&(self.mesh_key.is_behind, self.is_queued));
            writer.put(&self.claim);
            writer.put(&self.rest_spot);
            writer.put(&self.side);
            writer.put(&self.dodge);
            writer.put(&self.bypass);
            writer.put(&self.struggle);
        });
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let mut member = Self::new(reader.field(1)?, reader.field(2)?);
        member.next_body = reader.field_or(3, None)?;
        reader.end_record()?;
        if let Some((flags, claim, (rest_spot, side, (dodge, bypass, struggle)))) = reader.replay(Reader::take)? {
            (member.mesh_key.is_behind, member.is_queued) = flags;
            member = Self { claim, rest_spot, side, dodge, bypass, struggle, ..member };
        }
        require(member.is_sound()).map(|()| member)
    }
}
