//! Many agents: neighbours, avoidance, right of way and contacts.
//!
//! The stages that run on several threads write only to their own agent, and read the others from a copy.

mod avoidance;
mod bypass;
mod contacts;
mod divider;
mod member;
mod precedence;
mod presence;
mod rest_spot;
mod sides;
mod traffic;

use std::cmp::Ordering;

use avoidance::Neighbours;
use contacts::Contacts;
use glam::{Vec2, Vec3, Vec3Swizzles};
pub(crate) use member::{Member, Members};
use presence::Presence;
use traffic::Traffic;

use crate::agent::{Clearance, MeshKey, Surroundings};
use crate::geometry::{Bounds, Grid};
use crate::parallel;
use crate::path::Obstruction;
use crate::report::AgentId;
use crate::store::stored;

/// The side of a cell of the grid, in mean radii.
const CELL: f32 = 8.0;

/// Gives an agent's surroundings.
type Lookup<'a> = &'a (dyn Fn(MeshKey) -> Surroundings<'a> + Sync);

/// Everyone as they stood at the start of a slice.
struct CrowdView<'a> {
    meshes: Lookup<'a>,
    /// By member.
    bodies: &'a [Presence],
    ids: &'a [AgentId],
    grid: &'a Grid,
    largest_radius: f32,
    largest_height: f32,
    longest_stride: f32,
}

impl<'a> CrowdView<'a> {
    fn around(&self, member: &Member) -> Surroundings<'a> {
        (self.meshes)(member.mesh_key)
    }

    /// Whether member `a` gives way to `b` because it follows that one.
    fn follows(&self, a: usize, b: usize) -> bool {
        let is_led =
            |follower: usize, leader: usize| self.bodies[follower].leader.is_some_and(|id| id == self.ids[leader]);
        is_led(a, b) && !is_led(b, a)
    }

    /// Whether member `a` stands, and will not make way for `b`.
    fn stays_for(&self, a: usize, b: usize) -> bool {
        self.bodies[a].is_fixture || (self.follows(b, a) && !self.bodies[a].is_walking)
    }

    /// `Greater` if member `a` goes before `b` because that one follows it, and `Less` the other way round.
    fn leadership(&self, a: usize, b: usize) -> Ordering {
        self.follows(b, a).cmp(&self.follows(a, b))
    }

    /// Visits the solid bodies that may reach into `bounds`, or come to within a step of it.
    #[inline]
    fn bodies_in(&self, bounds: &Bounds, mut visit: impl FnMut(usize, &'a Presence)) {
        let (radius, height) = (self.largest_radius, self.largest_height);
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
    pub fn advance<'a>(&'a mut self, members: &mut [Member], ids: &'a [AgentId], meshes: Lookup<'a>, seconds: f32) {
        let is_alone = members.len() < 2;
        parallel::map_into(members, &mut self.bodies, |_, member| {
            steer(member, meshes(member.mesh_key), is_alone, seconds)
        });

        let solid = self.bodies.iter().zip(0..).filter(|(body, _)| body.is_solid);
        let (mut sum, mut most) = (0.0, Vec3::ZERO);
        self.bodies.iter().for_each(|body| {
            (sum, most) = (sum + body.radius, most.max(Vec3::new(body.radius, body.height, body.stride)))
        });
        let cell = CELL * sum / members.len().max(1) as f32;
        self.grid.rebuild(cell, members.len(), solid.map(|(body, i)| (body.feet.xz(), i)));
        let crowd = CrowdView {
            meshes,
            bodies: &self.bodies,
            ids,
            grid: &self.grid,
            largest_radius: most.x,
            largest_height: most.y,
            longest_stride: most.z,
        };

        let those =
            |is_wanted: fn(&Presence) -> bool| (0..crowd.bodies.len()).filter(move |&i| is_wanted(&crowd.bodies[i]));
        self.traffic.direct(members, those(|body| body.needs_lane), &crowd, seconds);
        for i in those(|body| body.is_unsettled) {
            rest_spot::settle(members, i, &crowd);
            rest_spot::come_back(members, i, &self.traffic, &crowd, seconds);
        }
        parallel::map_into(members, &mut self.may_touch, |i, member| avoid_and_move(member, i, &crowd, seconds));
        self.contacts.solve(members, (0..crowd.bodies.len()).filter(|&i| self.may_touch[i]), &crowd);
        debug_assert!(members.iter().all(Member::is_sound), "{:#?}", members.iter().find(|member| !member.is_sound()));
    }
}

fn steer(member: &mut Member, around: Surroundings, is_alone: bool, seconds: f32) -> Presence {
    let Member { agent, claim, rest_spot, side, struggle, .. } = member;
    let has_company = agent.settings().is_solid && !is_alone;
    if agent.is_asleep() && !claim.needs_lane() && !rest_spot.stands_by() {
        claim.rest(seconds);
        return Presence::of(agent, seconds);
    }
    let clearance = match claim.take_clearance() {
        _ if !has_company => Clearance::Cross,
        Clearance::Walk if rest_spot.stands_by() => Clearance::Hold,
        clearance => clearance,
    };
    // One that is alone travels the very path that a query gives.
    if has_company {
        agent.align_leaps(around.mesh);
    }
    agent.steer(around, clearance, seconds);
    rest_spot.update(agent);
    if has_company {
        claim.update(agent, around.mesh, rest_spot.stands_by(), seconds);
    } else {
        claim.clear();
    }
    let is_unsettled = rest_spot.stands_by() || (has_company && agent.steering().is_hindered);
    struggle.update(agent, claim, side, rest_spot, seconds);
    // One that makes way may have to get past its leader for that.
    let leader = agent.leader().filter(|_| !claim.is_yielding());
    Presence {
        needs_lane: claim.needs_lane(),
        keeps_side: side.is_kept(),
        is_unsettled,
        leader,
        precedence: struggle.precedence,
        ..Presence::of(agent, seconds)
    }
}

/// Returns whether it may have run into someone.
fn avoid_and_move(member: &mut Member, index: usize, crowd: &CrowdView, seconds: f32) -> bool {
    if member.agent.is_asleep() {
        return false;
    }
    let (own, around, agent) = (&crowd.bodies[index], crowd.around(member), &mut member.agent);
    // One that has been halted stays hindered. Avoidance decides for all others.
    if !own.is_walking || agent.steering().wanted != Vec2::ZERO {
        agent.clear_hindrance();
    }
    if own.is_walking && own.is_solid {
        member.side.keep(agent, own, around.mesh, crowd, seconds);
    } else {
        member.side.clear();
    }
    let neighbours =
        if own.is_solid { Neighbours::of(index, agent.steering().wanted, crowd) } else { Neighbours::default() };
    if neighbours.faces_fixture || agent.is_bypassing() {
        member.bypass.update(agent, index, around.mesh, crowd, seconds);
    }
    neighbours.steer_round(
        agent,
        own,
        (member.claim.insistence(agent), &member.side, &mut member.dodge),
        around.mesh,
        seconds,
    );
    // Off the navmesh no ledge holds it, so it keeps to its way back there.
    if agent.polygon().is_some() {
        if own.is_walking && own.is_pushable() {
            neighbours.give_room(agent, around.mesh.metrics.speed);
        }
        member.side.hold(agent, own);
    }
    member.side.note_company(neighbours.count(), neighbours.keep_sides, agent);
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
