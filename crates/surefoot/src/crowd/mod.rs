//! Many agents: neighbours, avoidance, right of way and contacts.
//!
//! The stages that run on several threads write only to their own agent, and read the others from a copy.

mod avoidance;
mod contacts;
mod grid;
mod member;
mod presence;
mod rest_spot;
mod traffic;

use avoidance::Neighbours;
use contacts::Contacts;
use glam::{Vec2, Vec3, Vec3Swizzles};
use grid::Grid;
pub(crate) use member::{Member, Members};
use presence::Presence;
use traffic::Traffic;

use crate::agent::{Clearance, MeshKey, Surroundings};
use crate::geometry::Bounds;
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
    grid: &'a Grid,
    largest_radius: f32,
    largest_height: f32,
    longest_stride: f32,
}

impl<'a> CrowdView<'a> {
    fn around(&self, member: &Member) -> Surroundings<'a> {
        (self.meshes)(member.mesh_key)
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
    pub fn advance<'a>(&'a mut self, members: &mut [Member], ids: &[AgentId], meshes: Lookup<'a>, seconds: f32) {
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
        self.contacts.solve(members, ids, (0..crowd.bodies.len()).filter(|&i| self.may_touch[i]), &crowd);
        debug_assert!(members.iter().all(Member::is_sound), "{:#?}", members.iter().find(|member| !member.is_sound()));
    }
}

fn steer(member: &mut Member, around: Surroundings, is_alone: bool, seconds: f32) -> Presence {
    let Member { agent, claim, rest_spot, .. } = member;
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
    agent.steer(around, clearance, seconds);
    rest_spot.update(agent);
    if has_company {
        claim.update(agent, around.mesh, rest_spot.stands_by(), seconds);
    } else {
        claim.clear();
    }
    let is_unsettled = has_company && (agent.steering().is_hindered || rest_spot.stands_by());
    Presence { needs_lane: claim.needs_lane(), is_unsettled, ..Presence::of(agent, seconds) }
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
    let neighbours =
        if own.is_solid { Neighbours::of(index, agent.steering().wanted, crowd) } else { Neighbours::default() };
    neighbours.steer_round(agent, own, member.claim.insistence(agent), around.mesh, seconds);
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
