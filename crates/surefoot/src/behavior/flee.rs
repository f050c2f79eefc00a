use glam::{Vec3, Vec3Swizzles};

use super::awareness::Awareness;
use super::context::Context;
use super::decision::{Decision, KEEN_PERIOD, Move};
use super::dodge::Encounter;
use super::limits::check_time;
use super::{PlaceQuery, Sight, Team};
use crate::agent::Task;
use crate::error::{Result, check_range, invalid};
use crate::path::FieldLimits;
use crate::report::AgentId;
use crate::setters::setters;
use crate::store::record;

// In safe distances.
/// It runs on to this, so that it does not stop and start at the border.
const MARGIN: f32 = 1.25;
/// How far it looks for a refuge.
const RANGE: f32 = 1.6;
/// What open ground is worth, beside distance from the threats.
const ROOM_WORTH: f32 = 2.5;
/// What the refuge that it has chosen is worth over any other.
const LOYALTY: f32 = 0.25;

/// It keeps this many members of a team in mind, the nearest.
const MOST_MEMBERS: usize = 4;

/// In metres. A threat that is nearer has to be dodged.
const CLOSE_QUARTERS: f32 = 8.0;
/// In metres. A shorter range would not find the way out of a room.
const LEAST_RANGE: f32 = 20.0;
/// It looks for a better refuge after this share of the time that a threat needs to get to it.
const RETHINK_SHARE: f32 = 0.4;
/// Bounds on that time, in seconds.
const SOONEST_RETHINK: f32 = 0.3;
const LATEST_RETHINK: f32 = 2.0;

/// A reaction: it runs from the threats that it sees or hears, to a refuge that it gets to before they do.
///
/// Until it has calmed down it knows where they are, even out of sight.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Flee {
    /// At least one, unless it has a `team` to flee.
    pub threats: Vec<AgentId>,
    /// Every member of this is a threat too.
    pub team: Option<Team>,
    /// For noticing. Default: 8 m, all round.
    pub sight: Sight,
    /// How far it wants each threat to have to walk, up to 250 m. Default 15.
    pub safe_distance: f32,
    /// Seconds for which that must hold before it goes back to its order. Default 10.
    pub calm_time: f32,
}

record!(Flee { 1 => threats, 2 => sight, 3 => safe_distance, 4 => calm_time, 5 => team = None });

impl Flee {
    /// With the defaults.
    pub fn new(threat: AgentId) -> Self {
        Self { threats: vec![threat], team: None, sight: Sight::new(8.0), safe_distance: 15.0, calm_time: 10.0 }
    }

    /// From any member of a [`team`](Self::team), with the defaults.
    pub fn team_members(team: Team) -> Self {
        Self { threats: Vec::new(), team: Some(team), ..Self::new(AgentId::default()) }
    }

    setters!(with_safe_distance: safe_distance, with_calm_time: calm_time);

    /// Adds one of the [`threats`](Self::threats).
    #[must_use]
    pub fn with_threat(mut self, threat: AgentId) -> Self {
        self.threats.push(threat);
        self
    }

    /// Sets [`sight`](Self::sight).
    #[must_use]
    pub fn with_sight(mut self, sight: Sight) -> Self {
        self.sight = sight;
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.threats.is_empty() && self.team.is_none() {
            return Err(invalid("threat", "empty", "at least one agent"));
        }
        self.sight.check()?;
        check_range("safe_distance", self.safe_distance, 0.0, 250.0)?;
        check_time("calm_time", self.calm_time)
    }

    /// Brings up to date what it knows: first of its named threats, and then of the members of the team that it has
    /// noticed.
    fn look(&self, known: &mut Vec<Awareness>, context: &mut Context) {
        let (view, named) = (context.view, self.threats.len());
        let is_new = |known: &[Awareness], id: AgentId| known.iter().all(|known| known.target != id);
        let heard = context.noise.and_then(|noise| noise.source);
        if let Some(team) = self.team {
            let seen = view.nearest_in_sight(team, self.sight, |id| is_new(known, id), context.random);
            for id in seen.map(|seen| seen.id).into_iter().chain(heard) {
                known.extend(is_new(known, id).then(|| Awareness::of(id)));
            }
        }
        let distance =
            |known: &Awareness| view.target(known.target).map(|it| it.feet.distance(view.own.feet()).to_bits());
        known[named..].sort_by_key(|known| distance(known).unwrap_or(u32::MAX));
        for (index, threat) in known.iter_mut().enumerate() {
            let is_member = || index < named + MOST_MEMBERS && view.world.teams.of(threat.target) == self.team;
            let counts = (index < named || is_member()) && view.target(threat.target).is_some();
            let is_noticed =
                threat.look(view, self.sight, context.elapsed) || heard == Some(threat.target) || threat.is_noticed;
            threat.set_noticed(is_noticed && counts, context.events);
        }
        known.extract_if(named.., |threat| !threat.is_noticed).for_each(drop);
    }
}

/// A fright wears off in this many times the time that it takes to run the safe distance, even with nowhere to run.
const FRIGHT_LENGTH: f32 = 2.0;

#[derive(Debug, Clone, Default)]
pub(super) struct Runaway {
    /// Seconds for which it has been safe.
    calm: f32,
    refuge: Option<Vec3>,
    /// Seconds since it chose that.
    since: f32,
    /// Its refuge is in a dead end, and too near to a threat.
    is_cornered: bool,
    /// While it dodges: where it wants to get out to, and which way round the threat.
    dodging: Option<(Vec3, f32)>,
    /// A noise that nobody made.
    fright: Option<Vec3>,
    /// Seconds since then.
    fright_age: f32,
}

record!(Runaway { 1 => calm, 2 => fright, 3 => fright_age = 0.0; replay refuge, since, is_cornered, dodging });

/// The threat that would get to it first.
#[derive(Clone, Copy)]
struct Danger {
    source: AgentId,
    position: Vec3,
    /// On foot. Infinite if it is too far to matter.
    distance: f32,
    speed: f32,
}

impl Runaway {
    /// `state` and the result are `None` while it goes about its order.
    pub fn decide(
        state: &mut Option<Self>,
        flee: &Flee,
        threats: &mut Vec<Awareness>,
        context: &mut Context,
    ) -> Option<Decision> {
        let view = context.view;
        flee.look(threats, context);
        if let Some(noise) = context.noise.filter(|noise| noise.source.is_none()) {
            let runaway = state.get_or_insert_default();
            (runaway.fright, runaway.fright_age) = (Some(noise.position), -context.elapsed);
        } else if threats.iter().any(|threat| threat.is_noticed) {
            state.get_or_insert_default();
        }
        let runaway = state.as_mut()?;
        if runaway.fright.is_some() {
            runaway.fright_age += context.elapsed;
            runaway.fright.take_if(|_| runaway.fright_age > FRIGHT_LENGTH * flee.safe_distance / view.own.body().speed);
        }
        let danger = runaway.danger(flee, threats, context);
        let is_safe = danger.is_none_or(|danger| danger.distance >= flee.safe_distance);
        runaway.calm = if is_safe { runaway.calm + context.elapsed } else { 0.0 };
        if is_safe && runaway.calm >= flee.calm_time && !threats.iter().any(Awareness::is_in_sight) {
            threats.iter_mut().for_each(|threat| threat.set_noticed(false, context.events));
            *state = None;
            return None;
        }
        let Some(danger) = danger else { return Some(Decision::to(Task::Rest)) };
        Some(runaway.run(flee, danger, threats, context).facing(danger.position))
    }

    fn danger(&self, flee: &Flee, threats: &[Awareness], context: &Context) -> Option<Danger> {
        let (view, own) = (context.view, &context.view.own);
        let noticed = threats.iter().filter(|threat| threat.is_noticed).filter_map(|threat| view.target(threat.target));
        let limits = FieldLimits::of(MARGIN * flee.safe_distance);
        let dangers = noticed.chain(self.fright.map(|place| view.point(place))).map(|threat| {
            let on_foot = || {
                let end = own.footing_on(threat.mesh).or_else(|| threat.mesh.locate(own.feet()))?;
                Some(view.distance(threat.mesh, [threat.spot()?, end], limits))
            };
            let straight = threat.feet.distance(own.feet());
            let distance = if straight > limits.range { f32::INFINITY } else { on_foot().unwrap_or(straight) };
            Danger { source: threat.id, position: threat.feet, distance, speed: threat.body().speed }
        });
        dangers.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// `None` where running to the refuge is as good.
    fn dodge(&mut self, danger: Danger, context: &Context) -> Option<Decision> {
        let (view, own, dodging) = (context.view, &context.view.own, self.dodging.take());
        if dodging.is_some() {
            self.since = f32::INFINITY;
        }
        let threat = view.target(danger.source).filter(|_| danger.distance < CLOSE_QUARTERS)?;
        let encounter = Encounter::between(view, &threat)?;
        let is_rash = encounter.is_rash(own.agent.steering().wanted.normalize_or_zero());
        let exit = match dodging {
            Some((exit, _)) => exit,
            None if self.is_cornered => {
                let query =
                    PlaceQuery { distance_weight: 1.0, room_weight: 4.0 * LEAST_RANGE, ..PlaceQuery::new(LEAST_RANGE) };
                let exit = view.places(&query, &[]).pop()?.0;
                // With no way out anywhere, it would dash to and fro past a threat that only stands.
                let berth = |place: Vec3| place.distance(danger.position);
                let is_no_better =
                    self.refuge.is_some_and(|refuge| berth(refuge) + own.body().radius >= berth(exit.position));
                (!(encounter.is_threat_standing() && exit.is_in_dead_end() && is_no_better)).then_some(exit.position)?
            }
            None => self.refuge.filter(|_| is_rash)?,
        };
        let range = exit.xz().distance(own.feet().xz()).max(LEAST_RANGE) + 2.0 * CLOSE_QUARTERS;
        let dodge = encounter.dodge(own.mesh.locate(exit)?, range, dodging.map_or(0.0, |dodging| dodging.1))?;
        if dodge.is_past_already {
            self.refuge = Some(exit).filter(|_| dodging.is_some()).or(self.refuge);
            return None;
        }
        let is_worthwhile = if dodge.is_safe() { dodge.gets_past || is_rash } else { is_rash && dodging.is_some() };
        self.dodging = Some((exit, dodge.side)).filter(|_| is_worthwhile);
        // At a keener period it would change its mind before it had got up to speed.
        is_worthwhile.then(|| Decision::to(Task::GoTo(dodge.aim)))
    }

    fn run(&mut self, flee: &Flee, danger: Danger, threats: &[Awareness], context: &Context) -> Decision {
        let (own, safe) = (&context.view.own, flee.safe_distance);
        self.since += context.elapsed;
        if own.agent.is_in_transit() || own.agent.ground().is_none() {
            return Decision::KEEP;
        }
        if danger.distance >= safe * if self.refuge.is_some() && own.agent.has_way() { MARGIN } else { 1.0 } {
            self.refuge = None;
            return Decision::to(Task::Rest);
        }
        if let Some(decision) = self.dodge(danger, context) {
            return decision;
        }
        let period = if danger.distance < safe / 2.0 { KEEN_PERIOD } else { Decision::KEEP.period };
        let patience = (RETHINK_SHARE * danger.distance / danger.speed).clamp(SOONEST_RETHINK, LATEST_RETHINK);
        let is_nearly_there =
            |refuge: Vec3| own.agent.has_way() && refuge.distance(own.feet()) < own.body().speed / 2.0;
        let patience = if self.refuge.is_some_and(is_nearly_there) { SOONEST_RETHINK } else { patience };
        if self.refuge.is_some() && self.since < patience {
            return Decision { period, ..Decision::KEEP };
        }
        let query = PlaceQuery {
            threats: threats.iter().filter(|threat| threat.is_noticed).map(|threat| threat.target).collect(),
            favourite: self.refuge.map(|refuge| (refuge, LOYALTY * safe)),
            safe_distance: Some((MARGIN + LOYALTY) * safe),
            distance_weight: -0.1,
            threat_distance_weight: 1.0,
            room_weight: ROOM_WORTH * safe,
            ..PlaceQuery::new((RANGE * safe).max(LEAST_RANGE))
        };
        let mut best = context.view.places(&query, self.fright.as_slice()).pop();
        self.is_cornered = best.as_ref().is_none_or(|best| best.0.is_in_dead_end() && best.0.threat_distance < safe);
        // With no way on from there, open ground round it is worth nothing, and it goes to the very back.
        if let Some(place) = best.as_ref().map(|best| best.0.position).filter(|_| self.is_cornered) {
            let around = Some((place, LOYALTY * safe));
            let back = PlaceQuery {
                around,
                favourite: self.refuge.map(|refuge| (refuge, own.body().radius)),
                room_weight: 0.0,
                ..query
            };
            best = context.view.places(&back, self.fright.as_slice()).pop().or(best);
        }
        (self.since, self.refuge) = (0.0, Some(best.as_ref().map_or(own.feet(), |best| best.0.position)));
        match best.filter(|best| best.0.distance > own.body().radius) {
            Some((_, plan)) => Decision { movement: Move::Along(plan), period, ..Decision::KEEP },
            None => Decision { period, ..Decision::to(Task::Rest) },
        }
    }
}
