//! Hard contacts, solved after everyone has moved. Bodies are pushed apart along the ground, and walls and ledges
//! always win. A pair that still overlaps goes back to where it was.

use std::cmp::{Ordering, Reverse};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::precedence::Precedence;
use super::presence::Firmness;
use super::{CrowdView, Member, Presence};
use crate::geometry::flat;
use crate::report::{AgentId, EventKind};
use crate::store::stored;

const ROUNDS: usize = 12;
/// Overlaps as shares of the summed radii: one that is left alone, and one that is never let grow.
const SLOP: f32 = 0.004;
const LIMIT: f32 = 0.04;
/// Two that have touched must get this far apart, likewise, before they can bump again.
const PARTED: f32 = 0.1;

#[derive(Debug, Clone, Copy, Default)]
struct State {
    is_listed: bool,
    is_put_back: bool,
    /// The direction in which it was last found to be against a wall, or against others that are.
    pinned: Vec2,
    /// Of one that makes way in this slice: the precedence of the one that it does so for, and the pushes between the two.
    impulse: Option<(Precedence, Reverse<u8>)>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Contacts {
    /// By member.
    states: Vec<State>,
    listed: Vec<usize>,
    pairs: Vec<[usize; 2]>,
    /// Sorted.
    touching: Vec<[AgentId; 2]>,
    still_touching: Vec<[AgentId; 2]>,
}

stored!(Contacts { touching; states, listed, pairs, still_touching });

/// From the first of a pair to the second.
struct Overlap {
    normal: Vec2,
    /// Along the ground, in metres.
    depth: f32,
    /// As a share of the summed radii, the deepest during this slice.
    share: f32,
}

impl Contacts {
    pub fn solve(&mut self, members: &mut [Member], movers: impl Iterator<Item = usize>, crowd: &CrowdView) {
        self.states.resize(members.len(), State::default());
        self.pairs.clear();
        movers.for_each(|i| self.list(i, crowd));
        self.report(members, crowd);
        for round in 0..ROUNDS {
            let (mut is_calm, count) = (true, self.pairs.len());
            for i in 0..count {
                // Each way in turn, so that a push runs through a row from either end.
                is_calm &= !self.part(self.pairs[if round % 2 == 0 { i } else { count - 1 - i }], members, crowd);
            }
            if is_calm {
                break;
            }
        }
        while (0..self.pairs.len()).filter(|&i| self.put_back(self.pairs[i], members, crowd)).count() > 0 {}
        self.listed.drain(..).for_each(|i| self.states[i] = State::default());
    }

    /// Adds the pairs of a body that moves.
    fn list(&mut self, index: usize, crowd: &CrowdView) {
        if std::mem::replace(&mut self.states[index].is_listed, true) {
            return;
        }
        self.listed.push(index);
        let own = &crowd.bodies[index];
        crowd.bodies_in(&own.bounds_at(own.feet, own.stride + crowd.longest_stride), |i, other| {
            let reach = own.radius + other.radius + own.stride + other.stride;
            if !self.states[i].is_listed && own.feet.xz().distance_squared(other.feet.xz()) < reach * reach {
                self.pairs.push([index, i]);
            }
        });
    }

    fn report(&mut self, members: &mut [Member], crowd: &CrowdView) {
        let ids = crowd.ids;
        self.still_touching.clear();
        for &[a, b] in &self.pairs {
            let overlap = overlap([a, b], members, crowd);
            let key = [ids[a].min(ids[b]), ids[a].max(ids[b])];
            let is_known = overlap.share > -PARTED && self.touching.binary_search(&key).is_ok();
            if overlap.share > SLOP && !is_known {
                let speed = (members[a].agent.mover().velocity - members[b].agent.mover().velocity)
                    .xz()
                    .dot(overlap.normal)
                    .max(0.0);
                members[a].agent.notify(EventKind::Bumped { other: ids[b], speed });
                members[b].agent.notify(EventKind::Bumped { other: ids[a], speed });
            }
            self.still_touching.extend((is_known || overlap.share > SLOP).then_some(key));
        }
        self.still_touching.sort_unstable();
        std::mem::swap(&mut self.touching, &mut self.still_touching);
    }

    /// Returns whether it moved anyone.
    fn part(&mut self, pair: [usize; 2], members: &mut [Member], crowd: &CrowdView) -> bool {
        let Overlap { normal, depth, .. } = overlap(pair, members, crowd);
        let bodies = pair.map(|i| &crowd.bodies[i]);
        let slop = SLOP * (bodies[0].radius + bodies[1].radius);
        if depth <= slop {
            return false;
        }
        let away = [-normal, normal];
        let is_free = [0, 1].map(|side| self.states[pair[side]].pinned.dot(away[side]) < 0.5);
        let rank = |side: usize| (!is_free[side], bodies[side].firmness);
        let impulses = pair.map(|i| self.states[i].impulse);
        let force = |side: usize| {
            let own = (bodies[side].precedence, Reverse(0));
            impulses[side].filter(|&impulse| impulse > own).unwrap_or(own)
        };
        let order = rank(0)
            .cmp(&rank(1))
            .then(crowd.leadership(pair[0], pair[1]))
            .then_with(|| force(0).partial_cmp(&force(1)).unwrap_or(Ordering::Equal));
        let first = usize::from(order.is_gt());
        let weight = |side: usize| bodies[side].radius.powi(2) * bodies[side].height;
        let pushes = if order.is_eq() {
            [(0, weight(1) / (weight(0) + weight(1))), (1, 1.0), (0, 1.0)]
        } else {
            // Twice, since one that slides along a wall goes only part of the way.
            [(first, 1.0), (first, 1.0), (1 - first, 1.0)]
        };
        if force(1 - first) > force(first) {
            let (precedence, Reverse(pushes)) = force(1 - first);
            self.states[pair[first]].impulse = Some((precedence, Reverse(pushes.saturating_add(1))));
        }
        let mut left = depth;
        for (side, share) in pushes {
            if left > slop / 2.0 {
                left -= self.push([pair[side], pair[1 - side]], away[side], left * share, members, crowd);
            }
        }
        if !is_free[1 - first] {
            self.states[pair[first]].pinned = -away[first];
        }
        left < depth - slop / 2.0
    }

    /// Gives how far the first of the pair went in that direction.
    fn push(
        &mut self,
        [index, pusher]: [usize; 2],
        direction: Vec2,
        distance: f32,
        members: &mut [Member],
        crowd: &CrowdView,
    ) -> f32 {
        let (body, around) = (&crowd.bodies[index], crowd.around(&members[index]));
        let member = &mut members[index];
        let before = member.agent.mover().position;
        let moved = (before - body.feet).xz();
        let travel = match body.firmness {
            Firmness::Held => Vec2::ZERO,
            Firmness::Unpushable => direction * distance.min(-moved.dot(direction)).max(0.0),
            // However fast it falls onto someone, it has to slide off.
            _ if before.y < body.feet.y && member.agent.mover().ground_normal().is_none() => direction * distance,
            _ => (moved + direction * distance).clamp_length_max(body.stride.max(moved.length())) - moved,
        };
        // Another walker does not get it over to the wrong side of a passage.
        let is_nudge = crowd.bodies[pusher].is_pushable();
        let travel = if is_nudge { member.side.confine(before.xz(), body.radius, travel) } else { travel };
        if travel != Vec2::ZERO {
            member.rest_spot.displace(&member.agent);
            member.agent.shove(around, travel);
            self.list(index, crowd);
        }
        let gone = (member.agent.mover().position - before).xz().dot(direction);
        if gone < distance / 2.0 {
            self.list(index, crowd);
            self.states[index].pinned = direction;
        }
        gone
    }

    /// Returns whether it moved anyone.
    fn put_back(&mut self, pair: [usize; 2], members: &mut [Member], crowd: &CrowdView) -> bool {
        let ([a, b], share) = (pair.map(|i| &crowd.bodies[i]), overlap(pair, members, crowd).share);
        if share <= LIMIT || share <= SLOP / 4.0 - a.gap_at(a.feet, b) / (a.radius + b.radius) {
            return false;
        }
        let mut has_moved = false;
        let is_falling_on =
            pair.map(|i| members[i].agent.mover().velocity.y < 0.0 && crowd.bodies[i].feet.y > a.feet.y.min(b.feet.y));
        // The one underneath keeps what it has gained sideways.
        let has_gained = |side: usize| {
            let (own, other) = (&crowd.bodies[pair[side]], members[pair[1 - side]].agent.mover().position);
            is_falling_on[1 - side]
                && own.feet.xz().distance(other.xz())
                    < members[pair[side]].agent.mover().position.xz().distance(other.xz())
        };
        let (has_gained, sides) = ([0, 1].map(has_gained), if is_falling_on[0] { [1, 0] } else { [0, 1] });
        for side in sides.into_iter().filter(|&side| !has_gained[side]) {
            let (i, state) = (pair[side], &mut self.states[pair[side]]);
            if crowd.bodies[i].firmness == Firmness::Held
                || !state.is_listed
                || std::mem::replace(&mut state.is_put_back, true)
            {
                continue;
            }
            let around = crowd.around(&members[i]);
            // One that falls onto another has no room where it was, and has to slide off.
            if is_falling_on[side] {
                let Overlap { normal, depth, .. } = overlap([pair[1 - side], i], members, crowd);
                members[i].agent.shove(around, normal * depth);
            } else {
                members[i].agent.put_back(around, crowd.bodies[i].feet);
            }
            has_moved = true;
        }
        has_moved
    }
}

fn overlap(pair: [usize; 2], members: &[Member], crowd: &CrowdView) -> Overlap {
    let [a, b]: [&Presence; 2] = pair.map(|i| &crowd.bodies[i]);
    let now: [Vec3; 2] = pair.map(|i| members[i].agent.mover().position);
    let (reach, height) = (a.radius + b.radius, a.height_between(now[0].y, b, now[1].y));
    let (start, end) = ((b.feet - a.feet).xz(), (now[1] - now[0]).xz());
    let nearest = flat::nearest_on_segment(Vec2::ZERO, start, end).length_squared();
    // Two that were apart are judged by how near they came, or fast ones would pass through each other.
    let is_swept =
        start.length_squared() > nearest && end.length_squared() > nearest && start.dot(end) < reach * reach / 2.0;
    let distance = if is_swept { nearest } else { end.length_squared() };
    let share = 1.0 - (distance + height * height).sqrt() / reach;
    if share <= 0.0 {
        return Overlap { normal: Vec2::ZERO, depth: 0.0, share };
    }
    /// In degrees. Bodies on one spot part in directions that are far from each other.
    const GOLDEN_ANGLE: f32 = 137.5;
    let normal = if is_swept || start.dot(end) < 0.0 { start } else { end };
    let normal = normal.try_normalize().unwrap_or_else(|| flat::heading(GOLDEN_ANGLE * (pair[0] + 2 * pair[1]) as f32));
    Overlap { normal, depth: (reach * reach - height * height).sqrt() - end.dot(normal), share }
}
