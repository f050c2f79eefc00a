//! The tactical query: places near an agent, filtered and scored.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::target::Target;
use super::view::{AgentView, View};
use crate::error::{Result, check_finite, check_point, check_range, invalid};
use crate::geometry::flat;
use crate::navmesh::Spot;
use crate::path::{Field, FieldLimits, Plan};
use crate::report::AgentId;
use crate::setters::setters;

/// In metres. With `MOST_ACROSS` it bounds the work.
const WIDEST: f32 = 500.0;
/// The most candidates in a line from the agent to the end of the range.
const MOST_ACROSS: f32 = 64.0;
/// How many there are if the query gives no spacing.
const DEFAULT_ACROSS: f32 = 8.0;
/// Only the nearest threats count.
const MAX_THREATS: usize = 6;
/// In metres: a place with this much free ground all round is open.
const OPEN: f32 = 8.0;
/// The share of the room of a place that is for having a way on.
const WAY_ON: f32 = 0.5;
/// It looks at this many polygons, at least, for a way on.
const SCOUTING: usize = 600;
/// A lead of this many metres is no risk.
const COMFORT: f32 = 4.0;
/// A threat counts as no faster than this share of the agent's speed, or every way would be as hopeless as any other.
const FASTEST_THREAT: f32 = 0.9;

/// Whether the threats may see a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cover {
    /// It does not matter.
    Any,
    /// None of them has a line of sight to it.
    Hidden,
    /// At least one has.
    Visible,
}

/// What [`World::places`](crate::World::places) looks for. A place's score is the sum of its measures times their
/// weights, which may be negative.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PlaceQuery {
    /// The furthest that the agent would walk, up to 500 m.
    pub range: f32,
    /// Only places within this radius of this point. Default: any.
    pub around: Option<(Vec3, f32)>,
    /// Only places whose straight distance from the nearest threat is from the first number to the second. With no
    /// threats, that from the agent counts. Default: any.
    pub distance_band: Option<(f32, f32)>,
    /// Between candidates; at least 1/64 of the range or radius. Default: 1/8 of it.
    pub spacing: Option<f32>,
    /// Whom to keep from. The nearest six count. A way that would run into one is ruled out.
    pub threats: Vec<AgentId>,
    /// A threat that has to walk further counts as this far. Default: the range.
    pub safe_distance: Option<f32>,
    /// Default: any.
    pub cover: Cover,
    /// One more candidate, with what is added to its score. Give it the last choice, so that the agent does not dither.
    pub favourite: Option<(Vec3, f32)>,
    /// Default -1, so that the nearest wins.
    pub distance_weight: f32,
    /// Default 0.
    pub threat_distance_weight: f32,
    /// Default 0.
    pub room_weight: f32,
    /// Default -3.
    pub risk_weight: f32,
    /// How many of the best to give. Default 1.
    pub count: usize,
}

/// A place that an agent can walk to.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// On the ground.
    pub position: Vec3,
    /// How far the agent has to walk.
    pub distance: f32,
    /// How far the nearest threat has to walk, but no more than the safe distance.
    pub threat_distance: f32,
    /// Room to escape: up to 0.5 for open ground round it, and 0.5 more unless it is in a dead end.
    pub room: f32,
    /// By how many metres the agent's lead over a threat that runs to cut it off falls below 4 m, on the way there.
    /// Over 4, the threat may get there first.
    pub risk: f32,
    /// Higher is better.
    pub score: f32,
}

impl Place {
    pub(super) fn is_in_dead_end(&self) -> bool {
        self.room <= WAY_ON
    }
}

impl PlaceQuery {
    /// The nearest place within `range`.
    pub fn new(range: f32) -> Self {
        Self {
            range,
            around: None,
            distance_band: None,
            spacing: None,
            threats: Vec::new(),
            safe_distance: None,
            cover: Cover::Any,
            favourite: None,
            distance_weight: -1.0,
            threat_distance_weight: 0.0,
            room_weight: 0.0,
            risk_weight: -3.0,
            count: 1,
        }
    }

    setters!(
        with_spacing: spacing, with_safe_distance: safe_distance, with_distance_weight: distance_weight, with_room_weight: room_weight,
        with_threat_distance_weight: threat_distance_weight, with_risk_weight: risk_weight
    );

    /// Adds one of the [`threats`](Self::threats).
    #[must_use]
    pub fn with_threat(mut self, threat: AgentId) -> Self {
        self.threats.push(threat);
        self
    }

    /// Sets [`cover`](Self::cover).
    #[must_use]
    pub fn with_cover(mut self, cover: Cover) -> Self {
        self.cover = cover;
        self
    }

    /// Sets [`distance_band`](Self::distance_band).
    #[must_use]
    pub fn with_distance_band(mut self, nearest: f32, furthest: f32) -> Self {
        self.distance_band = Some((nearest, furthest));
        self
    }

    fn safe_range(&self) -> f32 {
        self.safe_distance.unwrap_or(self.range)
    }

    fn radius(&self) -> f32 {
        self.around.map_or(self.range, |(_, radius)| radius.min(self.range))
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("range", self.range, 0.1, WIDEST)?;
        check_range("safe_distance", self.safe_range(), 0.0, WIDEST)?;
        if let Some((center, radius)) = self.around {
            check_point("around", center)?;
            check_range("the radius", radius, 0.1, f32::INFINITY)?;
        }
        if let Some((nearest, furthest)) = self.distance_band {
            check_range("the near end of the band", nearest, 0.0, f32::MAX)?;
            check_range("the far end of the band", furthest, nearest, f32::INFINITY)?;
        }
        if let Some((place, bonus)) = self.favourite {
            check_point("favourite", place)?;
            check_finite("the favourite's bonus", bonus)?;
        }
        let least = self.radius() / MOST_ACROSS;
        if let Some(spacing) = self.spacing.filter(|spacing| !(least..=WIDEST).contains(spacing)) {
            return Err(invalid("spacing", spacing, format!("from {least} to {WIDEST}")));
        }
        let weights = [self.distance_weight, self.threat_distance_weight, self.room_weight, self.risk_weight];
        weights.into_iter().try_for_each(|weight| check_range("a weight", weight, -1e6, 1e6))
    }
}

#[derive(Clone, Copy)]
struct Threat<'a> {
    target: Target<'a>,
    field: &'a Field,
    /// The threat that was added before it.
    next: Option<&'a Threat<'a>>,
}

struct Ranking<'a> {
    view: &'a View<'a>,
    query: &'a PlaceQuery,
    start: Spot,
    field: &'a Field,
    threats: Option<&'a Threat<'a>>,
}

impl<'a> View<'a> {
    /// The best first, each with the way there. `noises` are threats too.
    pub fn places(&self, query: &PlaceQuery, noises: &[Vec3]) -> Vec<(Place, Plan)> {
        let named = query.threats.iter().filter_map(|&id| self.target(id));
        self.places_among(query, named.chain(noises.iter().map(|&noise| self.point(noise))))
    }

    /// Likewise, with these threats in place of the query's.
    pub(super) fn places_among(
        &self,
        query: &PlaceQuery,
        threats: impl IntoIterator<Item = Target<'a>>,
    ) -> Vec<(Place, Plan)> {
        let own = &self.own;
        let Some(start) = own.footing().or_else(|| own.mesh.locate(own.feet())) else { return Vec::new() };
        let mut threats: Vec<_> = threats.into_iter().map(|threat| (threat, threat.spot())).collect();
        threats.sort_by_key(|(threat, spot)| {
            spot.map_or(threat.feet, |spot| spot.position).distance(start.position).to_bits()
        });
        threats.truncate(MAX_THREATS);
        // It looks past the range, to tell a dead end there from a way on.
        let entries = (if query.room_weight == 0.0 { 0 } else { SCOUTING }, FieldLimits::of(0.0).entries.1);
        self.with_field(own.mesh, start, FieldLimits { entries, ..FieldLimits::of(query.range) }, |field| {
            Ranking { view: self, query, start, field, threats: None }.with_threats(&threats)
        })
    }
}

impl Threat<'_> {
    /// On its own navmesh, since it may be able to do more or less than the agent.
    fn distance_to(&self, spot: Spot, own: &AgentView) -> f32 {
        let mesh = self.target.mesh;
        let theirs = if mesh.shares_ground_with(own.mesh) && mesh.is_open(spot.polygon) {
            Some(spot)
        } else {
            mesh.beside(spot.position)
        };
        theirs.map_or(f32::INFINITY, |theirs| self.field.distance_to(theirs) + theirs.position.distance(spot.position))
    }
}

impl Ranking<'_> {
    /// Spreads a field from each, and then ranks the places.
    fn with_threats(&self, threats: &[(Target, Option<Spot>)]) -> Vec<(Place, Plan)> {
        let Some((&(target, spot), rest)) = threats.split_first() else { return self.rank() };
        let go_on = |field: &Field| {
            Ranking { threats: Some(&Threat { target, field, next: self.threats }), ..*self }.with_threats(rest)
        };
        match spot {
            Some(spot) => self.view.with_field(target.mesh, spot, FieldLimits::of(self.query.safe_range()), go_on),
            // It is where it cannot walk from, but it still sees and is seen.
            None => go_on(&Field::default()),
        }
    }

    fn threats(&self) -> impl Iterator<Item = &Threat<'_>> {
        std::iter::successors(self.threats, |threat| threat.next)
    }

    /// `spot` if it is within the query's band. One that is less than `spacing` outside is moved in, so that a grid
    /// does not miss a narrow band.
    fn within_band(&self, spot: Spot, spacing: f32) -> Option<Spot> {
        /// In metres. It is moved this far past the band's edge, so that rounding leaves it inside.
        const INSET: f32 = 0.01;
        let Some((nearest, furthest)) = self.query.distance_band else { return Some(spot) };
        let away = |spot: Spot| {
            let offsets = self.threats().map(|threat| spot.position - threat.target.feet);
            offsets.min_by_key(|offset| offset.length().to_bits()).unwrap_or(spot.position - self.start.position)
        };
        let (heading, distance) = away(spot).normalize_and_length();
        let shift = distance.min(furthest - INSET).max(nearest + INSET) - distance;
        let moved = (shift.abs() < spacing).then(|| self.view.own.mesh.slide(spot, heading.xz() * shift).0)?;
        Some(moved).filter(|&moved| (nearest..=furthest).contains(&away(moved).length()))
    }

    /// Each with its cheap measures, and their score.
    fn candidates(&self) -> Vec<(Spot, Place)> {
        let (query, mesh) = (self.query, self.view.own.mesh);
        let (center, radius) = (query.around.map_or(self.start.position, |around| around.0), query.radius());
        let mut candidates = Vec::new();
        let spacing = query.spacing.unwrap_or(radius / DEFAULT_ACROSS);
        let mut add = |spot: Spot, bonus: f32| {
            let Some(spot) = self.within_band(spot, spacing) else { return };
            let (position, distance) = (spot.position, self.field.distance_to(spot));
            if distance <= query.range
                && query.around.is_none_or(|(center, radius)| center.distance(position) <= radius)
            {
                let distances = self.threats().map(|threat| threat.distance_to(spot, &self.view.own));
                let threat_distance = distances.fold(query.safe_range(), f32::min);
                let score = bonus + query.distance_weight * distance + query.threat_distance_weight * threat_distance;
                candidates.push((spot, Place { position, distance, threat_distance, room: 0.0, risk: 0.0, score }));
            }
        };
        add(self.start, 0.0);
        if let Some((spot, bonus)) = query.favourite.and_then(|(place, bonus)| Some((mesh.locate(place)?, bonus))) {
            add(spot, bonus);
        }
        for &polygon in
            self.field.polygons().iter().filter(|&&id| {
                mesh.polygon(id).bounds.distance_squared(self.start.position) <= query.range * query.range
            })
        {
            mesh.each_grid_spot(polygon, center.xz(), radius, spacing, |spot| add(spot, 0.0));
        }
        self.view.spend(candidates.len());
        candidates
    }

    /// The dear measures are taken only of those that could still be among the best.
    fn rank(&self) -> Vec<(Place, Plan)> {
        let (query, mut candidates) = (self.query, self.candidates());
        candidates.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        let most_for_risk = if query.risk_weight > 0.0 { f32::INFINITY } else { 0.0 };
        let mut best: Vec<(Place, Plan)> = Vec::new();
        for (spot, mut place) in candidates {
            let bar = best.get(query.count.wrapping_sub(1)).map_or(f32::MIN, |last| last.0.score) - most_for_risk;
            if place.score + query.room_weight.max(0.0) <= bar {
                break;
            }
            place.room = self.room(spot);
            place.score += query.room_weight * place.room;
            if place.score <= bar || !self.has_cover(spot) {
                continue;
            }
            let Some(plan) = self.field.plan(self.view.own.mesh, self.start, spot) else { continue };
            let Some(risk) = self.risk(&plan, |risk| place.score + query.risk_weight * risk > bar) else { continue };
            (place.risk, place.score) = (risk, place.score + query.risk_weight * risk);
            best.insert(best.partition_point(|other| other.0.score >= place.score), (place, plan));
            best.truncate(query.count);
        }
        best
    }

    fn room(&self, spot: Spot) -> f32 {
        const RAYS: usize = 6;
        let (mesh, turn) = (self.view.own.mesh, flat::heading(90.0 - 360.0 / RAYS as f32));
        let rays =
            std::iter::successors(Some(Vec2::new(0.96, 0.28) * OPEN), |&last| Some(turn.rotate(last))).take(RAYS);
        let free: f32 = rays.map(|ray| mesh.trace(spot.polygon, spot.position.xz(), ray, |_, _| true).share).sum();
        self.view.spend(RAYS);
        (1.0 - WAY_ON) * free / RAYS as f32 + WAY_ON * f32::from(self.field.leads_on(spot.polygon))
    }

    fn has_cover(&self, spot: Spot) -> bool {
        let sees = |threat: &Threat| {
            self.view
                .has_line_of_sight((threat.target.body(), threat.target.feet), (self.view.own.body(), spot.position))
        };
        self.query.cover == Cover::Any || self.threats().any(sees) == (self.query.cover == Cover::Visible)
    }

    /// `None` if the way runs into a threat, or its risk is not `is_bearable`.
    fn risk(&self, plan: &Plan, is_bearable: impl Fn(f32) -> bool) -> Option<f32> {
        let (own, mut risk) = (&self.view.own, 0.0_f32);
        for threat in self.threats() {
            let first = threat.distance_to(self.start, own);
            let touching = (1.25 * (own.body().radius + threat.target.body().radius)).min(0.9 * first);
            let haste = (threat.target.body().speed / own.body().speed).min(FASTEST_THREAT);
            // A threat that is far off cannot be met soon, so the samples can be sparse there.
            plan.sample(own.mesh, |spot| {
                self.view.spend(1);
                let theirs = threat.distance_to(spot, own);
                let lead = theirs - haste * self.field.distance_to(spot).min(self.query.range);
                risk = risk.max(first.min(COMFORT) - lead);
                (theirs >= touching && is_bearable(risk)).then_some((theirs / 3.0).clamp(own.body().radius, OPEN))
            })?;
        }
        Some(risk)
    }
}
