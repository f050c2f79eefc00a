//! The stretch of its way that an agent needs to itself: through the next narrow place or link, and out beyond it.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::agent::Way;
use crate::body::Metrics;
use crate::crowd::Presence;
use crate::geometry::{Bounds, flat};
use crate::moves::{self, Span};
use crate::navmesh::{Action, Connection, NavMesh, Spot};
use crate::path::Corridor;
use crate::store::stored;

/// The cosine of the angle from which two cannot share a place where one of them leaps, and can neither stop nor turn.
pub(super) const ACROSS: f32 = 0.5;

// All in body radii.
/// Between marks.
const SPACING: f32 = 1.25;
/// A place is tight if the body's centre has less room than this from side to side: two cannot pass there.
const TIGHT: f32 = 2.2;
/// Others can pass on a landing with this much room from side to side, so the next leap is a lane of its own.
const ROOMY: f32 = 6.0;
/// Tight places that are closer are one.
const JOINED: f32 = 3.0;
/// How far a lane goes on past the last tight place.
const EXIT: f32 = 7.8;
/// In metres. A tight landing from which the next link starts nearer than this has room for one.
const PERCH: f32 = 1.5;
/// Bounds the work, in a maze and on a long link.
const MAX_MARKS: usize = 64;
/// Room for this many is made at the first look ahead, so that later ones do not allocate.
const USUAL_MARKS: usize = 40;

/// A place that the body will fill.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    pub feet: Vec3,
    pub heading: Vec3,
    /// From the feet; in a jump, to the top of the arc.
    pub height: f32,
    /// Metres from the start of the lane.
    pub along: f32,
    pub is_tight: bool,
    pub is_in_flight: bool,
    /// Metres that it needs on each side, beyond its radius.
    pub berth: f32,
}

stored!(Mark { feet, heading, height, along, is_tight, is_in_flight, berth });

#[derive(Debug, Clone, Default)]
pub(super) struct Lane {
    pub marks: Vec<Mark>,
    /// From the first tight mark to the last. Empty if the agent needs no lane.
    pub core: Range<usize>,
    /// The marks of the next link, if it is near.
    pub link: Range<usize>,
    /// Whether others may follow on that link.
    pub is_rail: bool,
    pub radius: f32,
    /// Just inside the core.
    pub entrance: Vec3,
    pub bounds: Bounds,
}

stored!(Lane {
    marks, core, link, is_rail, radius, entrance, bounds
} if |lane| lane.core.end.max(lane.link.end) <= lane.marks.len());

struct Scout<'a> {
    lane: &'a mut Lane,
    mesh: &'a NavMesh,
    /// How far it looks for a first tight place.
    horizon: f32,
    /// Up to here, all counts as tight, since it skids on a landing.
    tight_until: f32,
}

impl Lane {
    /// Lays it along `way`, from `feet`.
    pub fn scout(&mut self, mesh: &NavMesh, feet: Vec3, way: &Way, horizon: f32) {
        self.lay(mesh, feet, horizon, |scout| scout.follow(feet, way));
    }

    /// Lays it from `start` by `travel`, and along the walls that this meets.
    pub fn scout_straight(&mut self, mesh: &NavMesh, start: Spot, travel: Vec2) {
        self.lay(mesh, start.position, travel.length(), |scout| scout.glide(start, travel));
    }

    fn lay(&mut self, mesh: &NavMesh, feet: Vec3, horizon: f32, lay_marks: impl FnOnce(&mut Scout) -> Option<()>) {
        self.clear();
        self.marks.reserve(USUAL_MARKS);
        self.radius = mesh.metrics.radius;
        lay_marks(&mut Scout { lane: self, mesh, horizon, tight_until: f32::MIN });
        // The second mark, since the first comes and goes as they are laid anew.
        self.entrance = self.core().iter().take(2).next_back().map_or(feet, |mark| mark.feet);
        let boxes = self.marks.iter().map(|mark| {
            Bounds { min: mark.feet, max: mark.feet + Vec3::Y * mark.height }
                .grown(Vec3::new(mark.berth, 0.0, mark.berth))
        });
        self.bounds = boxes.fold(Bounds::EMPTY, Bounds::union).grown(Vec3::new(self.radius, 0.0, self.radius));
    }

    pub fn clear(&mut self) {
        self.marks.clear();
        (self.core, self.link, self.is_rail) = (0..0, 0..0, false);
    }

    pub fn is_needed(&self) -> bool {
        !self.core.is_empty()
    }

    /// Whether the agent is in the core, or a stride from it.
    pub fn is_entered(&self) -> bool {
        self.core.start <= 1
    }

    /// In metres.
    pub fn core_length(&self) -> f32 {
        self.core().first().zip(self.core().last()).map_or(0.0, |(first, last)| last.along - first.along)
    }

    pub fn core(&self) -> &[Mark] {
        &self.marks[self.core.clone()]
    }

    pub fn link(&self) -> &[Mark] {
        &self.marks[self.link.clone()]
    }

    /// Whether any two marks, one of each lane, overlap and `match_up`.
    pub fn meets(&self, own: &[Mark], other: &Self, theirs: &[Mark], match_up: impl Fn(&Mark, &Mark) -> bool) -> bool {
        let reach = self.radius + other.radius;
        let mut near =
            own.iter().filter(|mark| other.bounds.distance_squared(mark.feet) < (reach + mark.height).powi(2));
        near.any(|a| theirs.iter().any(|b| a.overlaps(b.feet, b.height, reach) && match_up(a, b)))
    }

    /// One who `makes_way` on foot may cross the other's leaps, or it could not get out from under them.
    pub fn opposes(&self, other: &Self, makes_way: bool) -> bool {
        /// The cosine of the angle from which two cannot share a narrow place.
        const AGAINST: f32 = -0.2;
        self.meets(self.core(), other, other.core(), |a, b| {
            a.heading.dot(b.heading) < if a.is_in_flight || (b.is_in_flight && !makes_way) { ACROSS } else { AGAINST }
        })
    }

    /// The marks that a body at `feet` is in the way of, with `margin` to spare.
    pub fn touched_by(&self, feet: Vec3, body: &Presence, margin: f32) -> impl Iterator<Item = usize> {
        let reach = self.radius + body.radius + margin;
        let is_near = self.bounds.distance_squared(feet) < (body.radius + margin + body.height).powi(2);
        let marks = if is_near { &self.marks[..] } else { &[] };
        marks.iter().enumerate().filter(move |(_, mark)| mark.overlaps(feet, body.height, reach)).map(|(i, _)| i)
    }
}

impl Mark {
    fn overlaps(&self, feet: Vec3, height: f32, reach: f32) -> bool {
        self.feet.xz().distance_squared(feet.xz()) < (reach + self.berth).powi(2)
            && feet.y < self.feet.y + self.height
            && self.feet.y < feet.y + height
    }
}

impl Scout<'_> {
    fn body(&self) -> &Metrics {
        &self.mesh.metrics
    }

    fn follow(&mut self, feet: Vec3, way: &Way) -> Option<()> {
        if let Some(link) = way.crossing {
            self.cross(feet, link, true)?;
        }
        let (plan, mut start) = way.plan?;
        for leg in plan.legs() {
            self.walk(start, &leg.corridor)?;
            // Riders take turns by their own rules.
            let link = leg.link.as_ref().filter(|link| link.action() != Action::Ride)?;
            if let Some(landing) = self.lane.link.end.checked_sub(1) {
                let heading = (link.end() - link.start()).xz().normalize_or_zero();
                self.is_narrower(link.from, heading, ROOMY).then_some(())?;
                if self.lane.marks[landing].feet.distance(link.start()) < PERCH && self.is_tight(link.from, heading) {
                    self.lane.marks[landing].berth = (PERCH - 2.0 * self.lane.radius).max(0.0);
                }
            }
            self.cross(leg.corridor.end.position, link, false)?;
            start = link.to;
        }
        None
    }

    fn glide(&mut self, mut spot: Spot, travel: Vec2) -> Option<()> {
        let parts = (travel.length() / (SPACING * self.lane.radius)).ceil();
        for _ in 0..=parts as u32 {
            let next = self.mesh.glide(spot, travel / parts, |_, _| {});
            let (heading, length) = (next.position - spot.position).xz().normalize_and_length();
            let is_tight = (length > travel.length() / parts / 2.0).then(|| self.is_tight(spot, heading))?;
            self.goes_on(self.distance_to(spot.position), is_tight)?;
            self.mark(spot.position, flat::at_height(heading, 0.0), 0.0, is_tight);
            spot = next;
        }
        Some(())
    }

    /// `None` once the lane is complete.
    fn walk(&mut self, start: Spot, corridor: &Corridor) -> Option<()> {
        let mut from = corridor.outset(start);
        let landing = self.lane.marks.last().copied().filter(|mark| mark.is_in_flight);
        for corner in corridor.corners(from.at) {
            let (heading, length) = (corner.at - from.at).normalize_and_length();
            let parts = (length / (SPACING * self.lane.radius)).ceil();
            // The first mark is where it stands.
            for part in u32::from(!self.lane.marks.is_empty())..if length > 0.0 { parts as u32 + 1 } else { 0 } {
                let share = part as f32 / parts;
                let spot = self.mesh.spot(corridor.polygon_at(&from, &corner, share), from.at.lerp(corner.at, share));
                let along = self.distance_to(spot.position);
                let is_tight = along <= self.tight_until || self.is_tight(spot, heading);
                self.goes_on(along, is_tight)?;
                let is_shuffle = |landing: &Mark| landing.feet.xz().distance(spot.position.xz()) < self.lane.radius;
                let heading = landing.filter(is_shuffle).map_or(flat::at_height(heading, 0.0), |mark| mark.heading);
                self.mark(spot.position, heading, 0.0, is_tight);
            }
            from = corner;
        }
        Some(())
    }

    fn cross(&mut self, from: Vec3, link: &Connection, is_under_way: bool) -> Option<()> {
        let (first, along) = (self.lane.marks.len(), self.distance_to(from));
        let span = moves::of(link).span(link, self.mesh);
        let (run_up, skid) = if let Span::Arc { run_up, skid, .. } = span { (run_up, skid) } else { (0.0, 0.0) };
        self.goes_on(along - run_up, true)?;
        match span {
            Span::Arc { heading, apex, .. } => {
                let has_left = is_under_way && (from - link.start()).xz().dot(heading) > 0.0;
                let start = if has_left { from } else { link.start() };
                let low = start.y.min(link.end().y);
                self.line(from, start, 0.0);
                self.face(start, heading);
                self.line(start.with_y(low), link.end().with_y(low), apex.max(link.end().y) - low);
            }
            Span::Line { via } => {
                let points = || [link.start()].into_iter().chain(via.iter().copied()).chain([link.end()]);
                let gap =
                    |(a, b): (Vec3, Vec3)| (from.distance(a) + from.distance(b) - a.distance(b)).max(0.0).to_bits();
                let nearest = points().zip(points().skip(1)).map(gap).zip(1..).min().filter(|_| is_under_way);
                points().skip(nearest.map_or(0, |(_, next)| next)).fold(from, |from, to| self.line(from, to, 0.0));
            }
            Span::Ends => {
                let heading = (link.end() - link.start()).normalize_or_zero();
                [from, link.end()].into_iter().for_each(|feet| self.mark(feet, heading, 0.0, true));
            }
            Span::Entrance => self.mark(from, (link.aim() - link.start()).with_y(0.0).normalize_or_zero(), 0.0, true),
        }
        if self.lane.link.is_empty() && along - run_up <= self.horizon {
            self.lane.link = first..self.lane.marks.len();
            self.lane.is_rail = matches!(span, Span::Line { .. });
        }
        self.tight_until = self.distance_to(link.end()) + skid;
        (!matches!(span, Span::Entrance)).then_some(())
    }

    /// A shuffle to the take-off, like one after the landing, is part of the leap.
    /// As a way of its own it would oppose those who follow.
    fn face(&mut self, take_off: Vec3, heading: Vec2) {
        let radius = self.lane.radius;
        let is_near = |mark: &&mut Mark| !mark.is_in_flight && mark.feet.distance(take_off) < radius;
        self.lane
            .marks
            .iter_mut()
            .rev()
            .take_while(is_near)
            .for_each(|mark| mark.heading = flat::at_height(heading, 0.0));
    }

    fn line(&mut self, from: Vec3, to: Vec3, headroom: f32) -> Vec3 {
        let (heading, length) = (to - from).normalize_and_length();
        let parts = (length / (SPACING * self.lane.radius)).ceil().min(MAX_MARKS as f32);
        for part in 0..if length > 0.0 { parts as u32 + 1 } else { 0 } {
            self.mark(from.lerp(to, part as f32 / parts), heading, headroom, true);
        }
        to
    }

    fn distance_to(&self, feet: Vec3) -> f32 {
        self.lane.marks.last().map_or(0.0, |last| last.along + last.feet.distance(feet))
    }

    fn goes_on(&self, along: f32, is_tight: bool) -> Option<()> {
        let limit = match self.lane.core().last() {
            Some(last) if is_tight => last.along + JOINED * self.lane.radius,
            Some(last) => last.along + EXIT * self.lane.radius,
            None => self.horizon,
        };
        (along <= limit && self.lane.marks.len() < MAX_MARKS).then_some(())
    }

    fn mark(&mut self, feet: Vec3, heading: Vec3, headroom: f32, is_tight: bool) {
        let mark = Mark {
            feet,
            heading,
            height: self.body().height + headroom,
            along: self.distance_to(feet),
            is_tight,
            is_in_flight: headroom > 0.0,
            berth: 0.0,
        };
        let lane = &mut *self.lane;
        if is_tight {
            lane.core = if lane.is_needed() { lane.core.start } else { lane.marks.len() }..lane.marks.len() + 1;
        }
        lane.marks.push(mark);
    }

    fn is_tight(&self, spot: Spot, heading: Vec2) -> bool {
        self.is_narrower(spot, heading, TIGHT)
    }

    /// Whether the body's centre has less room from side to side than this many radii.
    fn is_narrower(&self, spot: Spot, heading: Vec2, radii: f32) -> bool {
        let room = |travel: Vec2| self.mesh.trace(spot.polygon, spot.position.xz(), travel, |_, _| true).share;
        let across = heading.perp() * radii * self.lane.radius;
        let left = room(across);
        left < 1.0 && room(across * (left - 1.0)) < 1.0
    }
}
