//! Crossing side by side. One who comes to a ledge that others use joins the file in which it gets over soonest.

use glam::{Vec3, Vec3Swizzles};

use super::Traffic;
use super::landing::land_beside;
use super::lane::ACROSS;
use crate::agent::Ledge;
use crate::crowd::{CrowdView, Member};
use crate::geometry::Bounds;
use crate::navmesh::NavMesh;

/// Seconds between two choices.
const PERIOD: f32 = 0.3;
/// On a flight of leaps it keeps to its file, until it has got nowhere for this many seconds.
const PATIENCE: f32 = 1.5;
/// It tries this many better places at a time. Each takes a proof.
const MAX_TRIES: usize = 2;
/// In radii: a place this near to a file is in it, and one this near to the agent is where it stands.
const IN_FILE: f32 = 0.3;
const UNDERFOOT: f32 = 1.2;
/// In metres: one who has set off counts less and less, and not at all from this far past the take-off.
const GONE: f32 = 3.0;

// Costs, in metres of walking.
/// For each who is ahead in the file.
const QUEUED: f32 = 6.0;
/// For each who comes the other way, times one more than the leaps of the flight.
const ONCOMING: f32 = 4.0;
/// For each who rests there and would have to make way, and for each who would not.
const IDLER: f32 = 3.0;
const FIXTURE: f32 = 100.0;
/// For each leap after the first, in a file left of the middle. Those who come the other way need that side.
const LEFT: f32 = 5.0;
/// Likewise for one that stands on a tread there already, and would have to walk through the other files.
const STAYING_LEFT: f32 = 0.3;
/// For a place between two files, which takes up both.
const BETWEEN_FILES: f32 = 2.0;
/// So that it does not dither: for any change, and for each metre of it.
const CHANGE: f32 = 0.5;
const SHIFT: f32 = 0.3;

/// A part of a ledge that someone else uses, with room for the chooser's own body.
#[derive(Debug, Clone, Copy)]
struct Taken {
    places: [f32; 2],
    cost: f32,
}

/// Kept for its memory.
#[derive(Debug, Clone, Default)]
pub(super) struct Choice {
    taken: Vec<Taken>,
    /// Costs and places.
    files: Vec<(f32, f32)>,
}

impl Traffic {
    /// Returns whether it has changed the claimant's lane.
    pub(super) fn choose_place(&mut self, members: &mut [Member], rank: usize, crowd: &CrowdView) -> bool {
        let own = self.claimants[rank];
        let Member { claim, agent, .. } = &members[own];
        if claim.lane.link.is_empty() || claim.next_choice > 0.0 || agent.is_crossing() {
            return false;
        }
        let mesh = crowd.around(&members[own]).mesh;
        let ledge = agent.ledge(mesh);
        let is_under_way = claim.lane.core.start == 0 && agent.progress().stalled() < PATIENCE;
        let mut choice = std::mem::take(&mut self.choice);
        choice.files.clear();
        if let Some(ledge) = ledge.filter(|ledge| !(is_under_way && ledge.is_on_tread(mesh))) {
            let extent = ledge.extent(mesh);
            self.list_taken(members, rank, (&ledge, extent), crowd, &mut choice.taken);
            choice.list_better_files(&ledge, extent, mesh);
        }
        let agent = &mut members[own].agent;
        let mut better = choice.files.iter().take(MAX_TRIES);
        let has_changed = ledge.is_some_and(|ledge| better.any(|&(_, place)| agent.leap_at(&ledge, place, mesh)))
            || land_beside(agent, own, mesh, crowd);
        self.choice = choice;
        let Member { claim, agent, .. } = &mut members[own];
        claim.next_choice = PERIOD;
        if has_changed {
            claim.scout(agent, mesh, 0.0);
        }
        has_changed
    }

    fn list_taken(
        &self,
        members: &[Member],
        rank: usize,
        (ledge, extent): (&Ledge, [f32; 2]),
        crowd: &CrowdView,
        taken: &mut Vec<Taken>,
    ) {
        taken.clear();
        let own = self.claimants[rank];
        let body = &crowd.bodies[own];
        let [start, end] = ledge.line_at(ledge.place());
        let (onward, margin) = (-ledge.right.perp(), 2.0 * body.radius);
        let (length, slant) = ((end - start).xz().dot(onward), (end - start).xz().dot(ledge.right));
        let ends = extent.into_iter().flat_map(|place| ledge.line_at(place));
        let bounds = Bounds::around(ends).grown(Vec3::splat(margin));
        let past_start = |point: Vec3| (point - start).xz().dot(onward);
        // The place at which a leap would pass a point, if one would.
        let place_of = |point: Vec3| {
            let along = past_start(point);
            let is_in = (-margin..length + margin).contains(&along)
                && (bounds.min.y - body.height / 2.0..bounds.max.y).contains(&point.y);
            is_in.then(|| point.xz().dot(ledge.right) - slant * (along / length.max(body.radius)).clamp(0.0, 1.0))
        };
        self.near(members, &bounds, |other_rank, other| {
            let marks = other.lane.core().iter().filter(|mark| mark.is_in_flight || other.lane.link.is_empty());
            let (mut places, mut is_oncoming) = ([f32::MAX, f32::MIN], false);
            for (place, mark) in marks.filter_map(|mark| Some((place_of(mark.feet)?, mark))) {
                places = [places[0].min(place), places[1].max(place)];
                is_oncoming |= mark.heading.xz().dot(onward) < ACROSS;
            }
            let cost = match past_start(crowd.bodies[self.claimants[other_rank]].feet) {
                _ if is_oncoming => ONCOMING * (1 + ledge.leaps) as f32,
                along if along < past_start(body.feet) => 0.0,
                along => QUEUED * (1.0 - along / GONE).clamp(0.0, 1.0),
            };
            if other_rank != rank && places[0] <= places[1] {
                let reach = body.radius + other.lane.radius;
                taken.push(Taken { places: [places[0] - reach, places[1] + reach], cost });
            }
        });
        crowd.bodies_in(&bounds, |i, other| {
            if let Some(place) = place_of(other.feet).filter(|_| i != own && !members[i].agent.has_way()) {
                let (reach, cost) = (body.radius + other.radius, if crowd.stays_for(i, own) { FIXTURE } else { IDLER });
                taken.push(Taken { places: [place - reach, place + reach], cost });
            }
        });
    }
}

impl Choice {
    /// Lists the files that cost less than the present place, the cheapest first. None if nobody else is there.
    fn list_better_files(&mut self, ledge: &Ledge, extent: [f32; 2], mesh: &NavMesh) {
        let Self { taken, files } = self;
        if taken.is_empty() {
            return;
        }
        files.extend(ledge.files(extent, mesh).map(|place| (0.0, place)));
        let (radius, is_on_tread) = (mesh.metrics.radius, ledge.is_on_tread(mesh));
        let middle = files.first().zip(files.last()).map_or(0.0, |(left, right)| left.1.midpoint(right.1));
        let cost = |place: f32| {
            let shared = taken.iter().filter(|taken| taken.places[0] < place && place < taken.places[1]);
            let side = match () {
                () if place > middle + IN_FILE * radius => 0.0,
                () if is_on_tread && (place - ledge.before.dot(ledge.right)).abs() < UNDERFOOT * radius => STAYING_LEFT,
                () => LEFT,
            };
            ledge.walk_at(place) + shared.map(|taken| taken.cost).sum::<f32>() + side * (ledge.leaps - 1) as f32
        };
        let is_in_file = files.iter().any(|file| (file.1 - ledge.place()).abs() < IN_FILE * radius);
        let present = cost(ledge.place()) + if is_in_file { 0.0 } else { BETWEEN_FILES };
        files.retain_mut(|file| {
            file.0 = cost(file.1) + CHANGE + SHIFT * (file.1 - ledge.place()).abs();
            file.0 < present
        });
        files.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
}
