//! A best-first search over the places where a body comes to rest, one try at a time.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::script::{Script, Stroke};
use crate::body::{FIXED_SLICE, Motion, Mover};
use crate::geometry::flat;
use crate::level::Level;
use crate::navmesh::{Action, NavMesh, PolygonId};
use crate::store::stored;

/// Besides toward the nearest ground that would do, it tries this many directions, starting with that of its goal.
const DIRECTIONS: usize = 12;
/// It gives up after trying everything from this many places.
const MAX_EXPANDED: usize = 40;
/// Likewise once it knows a way to ground that does not lead to its goal.
const MAX_EXPANDED_WITH_FALLBACK: usize = 12;
/// In radii. Places that are nearer to each other count as one.
const SAME_PLACE: f32 = 0.5;
/// In seconds: the longest time for which the stick is held, and for which a whole try may go on.
const LONGEST_HOLD: f32 = 4.0;
const LONGEST_TRY: f32 = 8.0;
/// In metres. Ground that is further off does not guide it.
const GUIDING_RANGE: f32 = 20.0;

/// What is tried in each direction.
#[derive(Clone, Copy)]
enum Try {
    /// For at most this many radii.
    Walk(f32),
    /// At this share of the top speed.
    Jump(f32),
}

const TRIES: [Try; 4] = [Try::Walk(f32::INFINITY), Try::Walk(1.5), Try::Jump(0.4), Try::Jump(1.0)];

/// A place where the body has come to rest.
#[derive(Debug, Clone)]
struct Stop {
    mover: Mover,
    /// The stop before, and what has led here from there.
    way: Option<(usize, Stroke)>,
    /// The seconds to here, and those to the nearest ground that would do. The lowest sum is expanded first.
    seconds: f32,
    seconds_left: f32,
    /// Toward that ground.
    heading: Vec2,
    is_expanded: bool,
}

stored!(Stop { mover, way, seconds, seconds_left, heading, is_expanded });

#[derive(Debug, Clone)]
pub(crate) struct RecoverySearch {
    stops: Vec<Stop>,
    /// The stop in hand, and how many tries have been made from it.
    current: usize,
    tried: usize,
    /// The first stop on ground that does not lead to the goal.
    fallback: Option<usize>,
}

stored!(RecoverySearch { stops, current, tried, fallback } if |search| {
    let is_tree = search.stops.iter().enumerate().all(|(i, stop)| stop.way.is_none_or(|(before, _)| before < i));
    is_tree && search.fallback.unwrap_or(0).max(search.current) < search.stops.len()
});

pub(crate) enum Found {
    NotYet,
    Way(Box<Script>),
    Nothing,
}

/// The ground that a search wants to get to.
struct Target<'a> {
    mesh: &'a NavMesh,
    /// By region. `None` if the goal is on no ground, so that any will do.
    leads_to_goal: Option<Vec<bool>>,
}

impl Target<'_> {
    fn would_do(&self, id: PolygonId) -> bool {
        self.leads_to_goal.as_ref().is_none_or(|leads| leads[self.mesh.region(id) as usize])
    }

    fn is_under(&self, mover: &Mover, accepts: impl Fn(PolygonId) -> bool) -> bool {
        mover.ground_normal().is_some() && self.mesh.under(mover.ground_position(), accepts).is_some()
    }

    fn stop(&self, mover: Mover, way: Option<(usize, Stroke)>, seconds: f32) -> Stop {
        let nearest = self.mesh.nearest(mover.position, GUIDING_RANGE, |id| self.would_do(id));
        let offset = nearest.map_or(Vec3::X * GUIDING_RANGE, |spot| spot.position - mover.position);
        let (seconds_left, heading) = (offset.length() / mover.metrics.speed, offset.xz().normalize_or(Vec2::X));
        Stop { mover, way, seconds, seconds_left, heading, is_expanded: false }
    }
}

impl RecoverySearch {
    /// `mover` is at rest.
    pub fn new(mover: &Mover) -> Self {
        let start = Stop {
            mover: mover.clone(),
            way: None,
            seconds: 0.0,
            seconds_left: 0.0,
            heading: Vec2::X,
            is_expanded: false,
        };
        Self { stops: vec![start], current: 0, tried: 0, fallback: None }
    }

    /// Whether the body is still where the search began.
    pub fn starts_at(&self, mover: &Mover) -> bool {
        (self.stops[0].mover.position, Vec3::ZERO) == (mover.position, mover.velocity)
    }

    /// Makes tries until they have taken all the `slices`, and at least one.
    pub fn advance(&mut self, mover: &Mover, level: &Level, mesh: &NavMesh, goal: Vec3, slices: &mut u64) -> Found {
        let target =
            Target { mesh, leads_to_goal: mesh.locate(goal).map(|goal| mesh.regions_leading_to(goal.polygon)) };
        if (self.current, self.tried) == (0, 0) {
            self.stops[0] = target.stop(mover.clone(), None, 0.0);
        }
        loop {
            if self.tried >= (DIRECTIONS + 1) * TRIES.len() && !self.take_next_stop() {
                return self.fallback.map_or(Found::Nothing, |stop| Found::Way(self.script_to(stop, mover).into()));
            }
            let from = &self.stops[self.current];
            let heading = match self.tried % (DIRECTIONS + 1) {
                0 => from.heading,
                turn => {
                    // To each side in turn, so that the directions nearest to the goal come first.
                    let degrees =
                        (turn / 2) as f32 * 360.0 / DIRECTIONS as f32 * if turn % 2 == 0 { 1.0 } else { -1.0 };
                    flat::heading(flat::yaw_of((goal - from.mover.position).xz()) + degrees)
                }
            };
            let (mut moved, kind) = (from.mover.clone(), TRIES[self.tried / (DIRECTIONS + 1)]);
            (moved.metrics, self.tried) = (mover.metrics, self.tried + 1);
            let (stroke, has_worked) = make_try(kind, heading, &mut moved, level, &target);
            *slices = slices.saturating_sub(u64::from(stroke.length) + 1);
            if has_worked && self.add_stop(moved, stroke, &target) {
                return Found::Way(self.script_to(self.stops.len() - 1, mover).into());
            }
            if *slices == 0 {
                return Found::NotYet;
            }
        }
    }

    /// Returns false if it gives up.
    fn take_next_stop(&mut self) -> bool {
        self.stops[self.current].is_expanded = true;
        let limit = if self.fallback.is_some() { MAX_EXPANDED_WITH_FALLBACK } else { MAX_EXPANDED };
        let open = self.stops.iter().enumerate().filter(|(_, stop)| !stop.is_expanded);
        let next = open.min_by_key(|(_, stop)| (stop.seconds + stop.seconds_left).to_bits()).map(|(index, _)| index);
        let next = next.filter(|_| self.stops.iter().filter(|stop| stop.is_expanded).count() < limit);
        (self.current, self.tried) = (next.unwrap_or(self.current), 0);
        next.is_some()
    }

    /// Returns whether that is a way out.
    fn add_stop(&mut self, mover: Mover, stroke: Stroke, target: &Target) -> bool {
        let is_out = target.is_under(&mover, |id| target.would_do(id));
        let is_same = |stop: &Stop| stop.mover.position.distance(mover.position) < SAME_PLACE * mover.metrics.radius;
        if is_out || !self.stops.iter().any(is_same) {
            // One that starts on such ground gains nothing by going to more of it.
            let is_aboard = |mover: &Mover| target.is_under(mover, |_| true);
            if self.fallback.is_none() && is_aboard(&mover) && !is_aboard(&self.stops[0].mover) {
                self.fallback = Some(self.stops.len());
            }
            let seconds = self.stops[self.current].seconds + f32::from(stroke.length) * FIXED_SLICE;
            self.stops.push(target.stop(mover, Some((self.current, stroke)), seconds));
        }
        is_out
    }

    fn script_to(&self, stop: usize, mover: &Mover) -> Script {
        let ways = std::iter::successors(self.stops[stop].way, |&(before, _)| self.stops[before].way);
        let mut strokes = Vec::from_iter(ways.map(|(_, stroke)| stroke));
        strokes.reverse();
        Script::new(strokes, mover)
    }
}

/// Moves the body until it is at rest again. Also returns whether it got there by what it is allowed to do.
fn make_try(kind: Try, heading: Vec2, mover: &mut Mover, level: &Level, target: &Target) -> (Stroke, bool) {
    /// A walk that has come down to this share of the speed that it could have is against a wall.
    const STALLED: f32 = 0.1;
    let (body, start, mesh) = (mover.metrics, mover.position, target.mesh);
    let (speed, range, starts_with_jump) = match kind {
        Try::Walk(radii) => (body.speed, radii * body.radius, false),
        Try::Jump(share) => (share * body.air_speed, 0.0, true),
    };
    let mut stroke =
        Stroke { velocity: heading * speed, starts_with_jump, held: (LONGEST_HOLD / FIXED_SLICE) as u16, length: 0 };
    if starts_with_jump && (body.jump_height == 0.0 || mesh.forbids(Action::Jump.name())) {
        return (stroke, false);
    }
    let deepest =
        if mesh.forbids(Action::Drop.name()) && !starts_with_jump { body.step } else { body.max_drop.max(body.step) };
    let mut last_ground = start.y;
    while f32::from(stroke.length) * FIXED_SLICE < LONGEST_TRY && last_ground - mover.position.y <= deepest {
        let before = mover.position;
        stroke.step(stroke.length, mover, level, FIXED_SLICE);
        stroke.length += 1;
        if mover.basic_motion() != Motion::Ground || last_ground - mover.position.y > deepest {
            continue;
        }
        last_ground = mover.position.y;
        if stroke.length > stroke.held && mover.velocity == Vec3::ZERO {
            return (stroke, true);
        }
        let could_go = speed.min(body.acceleration * f32::from(stroke.length) * FIXED_SLICE) * FIXED_SLICE;
        let is_far_enough = || {
            mover.position.distance(start) + body.braking_distance(mover.velocity.length()) >= range
                || mover.position.distance(before) < STALLED * could_go
                || target.is_under(mover, |id| target.would_do(id))
        };
        if stroke.length < stroke.held && is_far_enough() {
            stroke.held = stroke.length;
        }
    }
    (stroke, false)
}
