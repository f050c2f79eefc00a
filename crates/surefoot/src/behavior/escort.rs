//! Keeping near another agent, as followers and chasers do: trail it while it moves, take a post when it stops.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::context::Context;
use super::decision::{CALM_PERIOD, Decision, KEEN_PERIOD, Move};
use super::post_chooser::{Distances, Manner, PostChooser};
use super::target::Target;
use super::view::AgentView;
use crate::agent::{Role, Task};
use crate::navmesh::Spot;
use crate::path::FieldLimits;
use crate::report::Status;
use crate::store::{record, stored};

/// A target that is slower, in m/s, stands.
const STANDING: f32 = 0.15;
/// Seconds for which it must stand before it has stopped.
const PAUSE: f32 = 0.25;
/// It has moved once it is this many metres from where it was.
const MOVED: f32 = 0.25;
/// One that is out of reach has to move this far to be worth moving for.
const WORTH_PACING: f32 = 3.0;
/// In m/s for each metre that it lags, or is too close.
const CATCHING_UP: f32 = 1.5;
/// It picks its post this many metres before it gets there.
const LOOKING_AHEAD: f32 = 3.0;
/// In summed radii: the distance between those who trail side by side.
const SIDE_SPACING: f32 = 1.4;

#[derive(Debug, Clone, Copy, Default)]
enum EscortState {
    #[default]
    Fresh,
    Trailing,
    /// At its post or on the way there, which it chose when the target was at `anchor`.
    Posted {
        anchor: Vec3,
        post: Vec3,
    },
}

stored!(enum EscortState { 0 => Fresh, 1 => Trailing, 2 => Posted { anchor, post } });

#[derive(Debug, Clone, Default)]
pub(super) struct Escort {
    state: EscortState,
    /// Where the target last had ground under it.
    ground: Option<Vec3>,
    /// Seconds for which the target has stood.
    stood: f32,
    /// The target's place and region when it last made for it.
    aim: (Vec3, Option<u32>),
}

record!(Escort { ; replay state, ground, stood, aim });

/// How things stand in one thought.
struct Situation<'a> {
    target: &'a Target<'a>,
    ground: Vec3,
    /// On the escort's navmesh.
    spot: Option<Spot>,
    /// On foot. Infinite if it is too far to matter.
    distance: f32,
    distances: Distances,
}

impl Escort {
    /// One that is on the move already.
    pub fn trailing() -> Self {
        Self { state: EscortState::Trailing, ..Self::default() }
    }

    pub fn decide(&mut self, target: &Target, distances: Distances, context: &Context) -> Decision {
        let (view, own) = (context.view, &context.view.own);
        let distances = distances.clear_of(own.body(), target);
        let is_moving = target.velocity.length() > STANDING || target.is_crossing();
        self.stood = if is_moving { 0.0 } else { self.stood + context.elapsed.max(f32::from(self.ground.is_none())) };
        self.ground = target.ground().or(self.ground);
        let ground = self.ground.unwrap_or(target.feet);
        let has_moved = |anchor: Vec3| anchor.distance(ground) > MOVED;
        let decision = match self.state {
            _ if target.platform().is_some() => self.join_aboard(target, distances, own),
            EscortState::Posted { anchor, .. }
                if !has_moved(anchor) && !is_moving && own.agent.status() == Status::Arrived =>
            {
                Decision::KEEP
            }
            _ => {
                let spot = target.footing_on(own.mesh).or_else(|| own.mesh.locate(ground));
                let stopping = own.body().braking_distance(own.body().speed) + own.body().speed * KEEN_PERIOD;
                let limits = FieldLimits::of(distances.walk.max(distances.start + LOOKING_AHEAD) + stopping);
                let ends = own.footing().zip(spot).filter(|_| !own.agent.is_in_transit());
                let distance = ends.map_or(f32::INFINITY, |ends| view.distance(own.mesh, ends.into(), limits));
                self.adapt(&Situation { target, ground, spot, distance, distances }, context)
            }
        };
        let post = if let EscortState::Posted { post, .. } = self.state { Some(post) } else { None };
        Decision { post: Some((target.id, post)), ..decision.facing(target.feet) }
    }

    /// On a platform there are no posts. It goes toward the target, and stops when it is near enough.
    fn join_aboard(&mut self, target: &Target, distances: Distances, own: &AgentView) -> Decision {
        self.state = EscortState::Trailing;
        let enough = if *own.agent.task() == Task::Rest { distances.start } else { distances.stop };
        let is_near = own.agent.aboard() == target.platform() && own.feet().distance(target.feet) <= enough;
        // Or it would stop with one foot on the platform.
        let is_aboard = !matches!(own.agent.role(), Some(Role::Stepping | Role::Leaping));
        let movement = if is_near && is_aboard { Move::Do(Task::Rest) } else { Move::Track(target.feet) };
        Decision { movement, period: KEEN_PERIOD, ..Decision::KEEP }
    }

    fn adapt(&mut self, now: &Situation, context: &Context) -> Decision {
        let (own, has_stopped) = (&context.view.own, self.stood >= PAUSE);
        let (offset, velocity) = ((own.feet() - now.target.feet).xz(), now.target.velocity.xz());
        let is_approaching = velocity.dot(offset.normalize_or_zero()) > STANDING;
        let is_near = now.distance <= now.distances.start;
        let chooser = now.spot.map(|spot| PostChooser { context, target: now.target, spot, distances: now.distances });
        let wants_post = match self.state {
            EscortState::Posted { anchor, post } => {
                let has_moved = anchor.distance(now.ground) > MOVED;
                let has_failed = matches!(own.agent.status(), Status::Stuck | Status::Unreachable);
                let is_left_behind =
                    if has_moved { !is_near && post.distance(now.ground) > now.distances.stop } else { false };
                if has_failed || (is_left_behind && !(is_approaching && now.distance.is_finite())) {
                    self.state = EscortState::Trailing;
                }
                let is_in_the_way =
                    || is_approaching && chooser.as_ref().is_some_and(|chooser| chooser.is_in_the_way(post));
                (has_moved && has_stopped && now.distance.is_finite()) || is_in_the_way()
            }
            EscortState::Fresh => is_near,
            EscortState::Trailing => (has_stopped && now.distance.is_finite()) || (is_near && is_approaching),
        };
        if let Some(chooser) = chooser.filter(|_| wants_post && !own.agent.is_in_transit()) {
            let may_stay = is_near && !matches!(self.state, EscortState::Trailing);
            let post = chooser.choose(may_stay);
            self.state = EscortState::Posted { anchor: now.ground, post: post.unwrap_or(own.feet()) };
            let task = post.map_or(Task::Rest, Task::GoTo);
            return Decision { period: KEEN_PERIOD, ..Decision::to(task).limited_to(now.pace(own, None)) };
        }
        match self.state {
            EscortState::Posted { .. } => {
                Decision { period: KEEN_PERIOD, ..Decision::KEEP.limited_to(now.pace(own, None)) }
            }
            _ => self.trail(now, context),
        }
    }

    fn trail(&mut self, now: &Situation, context: &Context) -> Decision {
        let (own, velocity) = (&context.view.own, now.target.velocity.xz());
        let was_trailing = matches!(std::mem::replace(&mut self.state, EscortState::Trailing), EscortState::Trailing);
        let region = now.spot.map(|spot| own.mesh.region(spot.polygon));
        let is_shut_out = own.agent.status() == Status::Unreachable;
        if was_trailing && is_shut_out && self.aim.1 == region && self.aim.0.distance(now.ground) < WORTH_PACING {
            return Decision::KEEP;
        }
        self.aim = (now.ground, region);
        // Those who go abreast each keep to the side that they are on.
        let rank = || context.posts.rank(now.target.id, own.id);
        let (beside, behind) = match now.distances.manner {
            Manner::Company => (rank().min(1), rank().div_ceil(3)),
            Manner::File => (0, now.count_ahead(context)),
            Manner::Hostile => (rank().min(2), 0),
        };
        let (spacing, side) = (SIDE_SPACING * 2.0 * own.body().radius, velocity.normalize_or_zero().perp());
        let widest = spacing * beside as f32;
        let aside = side * side.dot((own.feet() - now.ground).xz()).clamp(-widest, widest);
        let goal = now.spot.map_or(now.ground, |spot| own.mesh.slide(spot, aside).0.position);
        let held = now.distances.stop + spacing * behind as f32;
        let is_far =
            own.feet().distance(now.ground) > 2.0 * (now.distances.start + LOOKING_AHEAD).max(now.distances.walk);
        Decision {
            movement: Move::Track(goal),
            period: if is_far { CALM_PERIOD } else { KEEN_PERIOD },
            ..Decision::KEEP.limited_to(now.pace(own, Some(held)))
        }
    }
}

impl Situation<'_> {
    /// How many of the others who attend the target are nearer to it.
    fn count_ahead(&self, context: &Context) -> usize {
        /// Bounds the work in a long file, where a later place makes no difference.
        const MOST: usize = 64;
        let (view, own) = (context.view, &context.view.own);
        let others = context.posts.round(self.target.id).take(MOST).filter_map(|(id, _)| view.world.get(id));
        others.filter(|other| other.feet().distance(self.ground) < own.feet().distance(self.ground)).count()
    }

    /// The top speed for now. Behind a moving target it is that which closes the distance to `held`.
    fn pace(&self, own: &AgentView, held: Option<f32>) -> f32 {
        let (body, velocity) = (own.body(), self.target.velocity.xz());
        if self.distance.is_infinite() {
            return body.speed;
        }
        let straight: Vec2 = (self.ground - own.feet()).xz();
        // Round a corner, the straight line says nothing of whether the target comes or goes.
        let is_round_corner = self.distance > straight.length() + body.radius;
        let receding = if is_round_corner { velocity.length() } else { velocity.dot(straight.normalize_or_zero()) };
        let walking = (body.speed / 2.0).max(receding + CATCHING_UP * MOVED);
        let room = self.distance - self.distances.walk - body.speed * KEEN_PERIOD;
        let top = if self.distances.walk > 0.0 {
            body.approach_speed(room.max(0.0), walking, KEEN_PERIOD)
        } else {
            body.speed
        };
        let lag = held.map_or(f32::INFINITY, |held| self.distance - held);
        let closing = if lag > 1.0 {
            CATCHING_UP.max(body.approach_speed(lag.min(1e6) - 1.0, 0.0, KEEN_PERIOD))
        } else {
            CATCHING_UP * lag
        };
        top.min(receding.max(0.0) + closing).max(0.0)
    }
}
