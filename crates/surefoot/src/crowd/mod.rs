//! Many agents: neighbours, avoidance, right of way and contacts.
//!
//! The stages that run on several threads write only to their own agent, and read the others from a copy.

mod avoidance;
mod contacts;
mod grid;
mod place;
mod presence;
mod traffic;

use avoidance::Neighbours;
use contacts::Contacts;
use glam::{Vec2, Vec3, Vec3Swizzles};
use grid::Grid;
use place::RestSpot;
use presence::Presence;
use traffic::{Claim, Traffic};

use crate::agent::{Address, Agent, Surroundings};
use crate::arena::DenseArena;
use crate::geometry::Bounds;
use crate::parallel;
use crate::path::Obstruction;
use crate::report::{AgentId, BodyId};
use crate::store::{Read, Reader, Stored, Writer, stored};

/// The side of a cell of the grid, in mean radii.
const CELL: f32 = 8.0;

#[derive(Debug, Clone)]
pub(crate) struct Member {
    pub address: Address,
    pub agent: Agent,
    claim: Claim,
    place: RestSpot,
}

impl Stored for Member {
    fn write(&self, writer: &mut Writer) {
        writer.field(1, &self.address.body);
        writer.field(2, &self.agent);
        writer.end_record();
        writer.replay(|writer| {
            writer.put(&self.address.is_behind);
            writer.put(&self.claim);
            writer.put(&self.place);
        });
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let (body, agent) = (reader.field(1)?, reader.field(2)?);
        reader.end_record()?;
        let (is_behind, claim, place) = reader.replay(Reader::take)?.unwrap_or_default();
        Ok(Self { address: Address { body, is_behind }, agent, claim, place })
    }
}

impl Member {
    pub fn new(body: BodyId, agent: Agent) -> Self {
        Self { address: Address::of(body), agent, claim: Claim::default(), place: RestSpot::default() }
    }
}

pub(crate) type Members = DenseArena<AgentId, Member>;

type Habitats<'a> = &'a (dyn Fn(Address) -> Surroundings<'a> + Sync);

/// Everyone as they stood at the start of a slice.
struct CrowdView<'a> {
    habitats: Habitats<'a>,
    /// By member.
    bodies: &'a [Presence],
    grid: &'a Grid,
    /// The largest radius and height.
    largest: (f32, f32),
    longest_stride: f32,
}

impl<'a> CrowdView<'a> {
    fn around(&self, member: &Member) -> Surroundings<'a> {
        (self.habitats)(member.address)
    }

    /// Visits the solid bodies that may reach into `bounds`, or come to within a step of it.
    #[inline]
    fn bodies_in(&self, bounds: &Bounds, mut visit: impl FnMut(usize, &'a Presence)) {
        let (radius, height) = self.largest;
        self.grid.visit(bounds.min.xz() - radius, bounds.max.xz() + radius, |i| {
            let body = &self.bodies[i];
            if (bounds.min.y - 2.0 * height..bounds.max.y + height).contains(&body.feet.y) {
                visit(i, body);
            }
        });
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Crowd {
    bodies: Vec<Presence>,
    /// By member: whether it may have run into someone.
    may_touch: Vec<bool>,
    grid: Grid,
    traffic: Traffic,
    contacts: Contacts,
}

stored!(Crowd { traffic, contacts; bodies, may_touch, grid });

impl Crowd {
    pub fn jams(&self) -> &[Obstruction] {
        self.traffic.jams()
    }

    /// Moves everyone on by one slice of time.
    pub fn advance<'a>(&'a mut self, members: &mut [Member], ids: &[AgentId], habitats: Habitats<'a>, seconds: f32) {
        let is_alone = members.len() < 2;
        parallel::map_into(members, &mut self.bodies, |_, member| {
            steer(member, habitats(member.address), is_alone, seconds)
        });

        let solid = self.bodies.iter().zip(0..).filter(|(body, _)| body.is_solid);
        let (mut sum, mut most) = (0.0, Vec3::ZERO);
        self.bodies.iter().for_each(|body| {
            (sum, most) = (sum + body.radius, most.max(Vec3::new(body.radius, body.height, body.stride)))
        });
        let cell = CELL * sum / members.len().max(1) as f32;
        self.grid.rebuild(cell, members.len(), solid.map(|(body, i)| (body.feet.xz(), i)));
        let crowd = CrowdView {
            habitats,
            bodies: &self.bodies,
            grid: &self.grid,
            largest: (most.x, most.y),
            longest_stride: most.z,
        };

        let those =
            |is_wanted: fn(&Presence) -> bool| (0..crowd.bodies.len()).filter(move |&i| is_wanted(&crowd.bodies[i]));
        self.traffic.direct(members, those(|body| body.needs_lane), &crowd, seconds);
        for i in those(|body| body.is_unsettled) {
            place::settle(members, i, &crowd, seconds);
            place::come_back(members, i, &self.traffic, &crowd, seconds);
        }
        parallel::map_into(members, &mut self.may_touch, |i, member| avoid_and_move(member, i, &crowd, seconds));
        self.contacts.solve(members, ids, (0..crowd.bodies.len()).filter(|&i| self.may_touch[i]), &crowd);
    }
}

fn steer(member: &mut Member, around: Surroundings, is_alone: bool, seconds: f32) -> Presence {
    let Member { agent, claim, place, .. } = member;
    let has_company = agent.solidity.is_solid && !is_alone;
    if agent.is_asleep() && !claim.needs_lane() && !place.stands_by() {
        claim.rest(seconds);
        return Presence::of(agent, seconds);
    }
    agent.may_cross |= !has_company;
    agent.is_waiting = claim.is_held() || place.stands_by();
    agent.steer(around, seconds);
    place.update(agent);
    if has_company {
        if agent.refuge().is_none() {
            claim.return_ticket();
        }
        claim.update(agent, around.mesh, seconds);
    }
    let needs_lane = has_company && claim.needs_lane();
    if !needs_lane {
        claim.lapse(place.stands_by());
    }
    let is_unsettled = has_company && (agent.is_hindered || place.stands_by());
    (agent.may_cross, agent.shares_link) = (false, false);
    Presence { needs_lane, is_unsettled, ..Presence::of(agent, seconds) }
}

/// Returns whether it may have run into someone.
fn avoid_and_move(member: &mut Member, index: usize, crowd: &CrowdView, seconds: f32) -> bool {
    if member.agent.is_asleep() {
        return false;
    }
    let (own, around, agent) = (&crowd.bodies[index], crowd.around(member), &mut member.agent);
    agent.is_hindered &= own.is_walking && agent.wanted == Vec2::ZERO;
    let neighbours = if own.is_solid { Neighbours::of(index, agent.wanted, crowd) } else { Neighbours::default() };
    neighbours.steer_round(agent, own, member.claim.insistence(), around.mesh, seconds);
    let mut is_barred = false;
    if let Some(next) = agent.next_on_rail(seconds).filter(|_| own.is_solid) {
        crowd.bodies_in(&own.bounds_at(next, 0.0), |i, other| {
            let gap = own.gap_at(next, other);
            is_barred |= i != index && gap < 0.0 && gap < own.gap_at(own.feet, other);
        });
    }
    agent.advance(around, is_barred, seconds);
    neighbours.may_touch
}
