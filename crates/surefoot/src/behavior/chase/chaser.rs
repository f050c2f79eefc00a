//! The stages of a chase, and what leads from one to the next.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::search::Searcher;
use super::standoff::{Band, Standoff};
use super::{Chase, Leash};
use crate::agent::Task;
use crate::behavior::awareness::Awareness;
use crate::behavior::context::{Call, Context};
use crate::behavior::decision::{Decision, KEEN_PERIOD, Move};
use crate::behavior::escort::Escort;
use crate::behavior::post_chooser::{Distances, Manner};
use crate::behavior::target::Target;
use crate::behavior::view::View;
use crate::behavior::{Activity, Sight};
use crate::path::FieldLimits;
use crate::report::{AgentId, EventKind, Status};
use crate::store::stored;

/// It sets off again this many metres beyond its stop distance. The target comes into range there,
const SLACK: f32 = 0.5;
/// and goes out of range this much further still.
const RANGE_HYSTERESIS: f32 = 0.5;
/// Short of a target that is out of reach, it stops where it would lose sight of it within this many seconds.
const FORESIGHT: f32 = 0.3;
/// Another member of the team is much nearer than its target at this share of the distance, less this many metres.
const NEARER_SHARE: f32 = 0.6;
const NEARER_BY: f32 = 1.0;

#[derive(Debug, Clone)]
pub(in crate::behavior) enum Chaser {
    Pursuing(Escort),
    /// Takes the place of that for one that keeps its distance.
    StandingOff(Standoff),
    /// On its way to a noise or a call, where it will search.
    Answering(Searcher),
    Searching(Searcher),
    /// On its way to where its leash is tied. One that has come to the end of that `is_blind` until then.
    Returning {
        is_blind: bool,
    },
}

stored!(enum Chaser {
    0 => Pursuing(escort), 1 => Searching(search), 2 => Answering(search), 3 => Returning { is_blind },
    4 => StandingOff(standoff)
});

impl Chaser {
    pub fn activity(&self) -> Option<Activity> {
        match self {
            Self::Pursuing(_) | Self::StandingOff(_) => Some(Activity::Chase),
            Self::Answering(_) | Self::Searching(_) => Some(Activity::Search),
            Self::Returning { .. } => None,
        }
    }

    /// That with which it looks for the target that it knows.
    pub fn sight(&self, chase: &Chase) -> Sight {
        let far = Sight { range: chase.lose_distance.max(chase.sight.range), ..chase.sight };
        match self {
            Self::Pursuing(_) | Self::StandingOff(_) => far.with_field_of_view(360.0),
            Self::Answering(search) | Self::Searching(search) if search.is_warm => far,
            _ => chase.sight,
        }
    }

    fn has_target(&self) -> bool {
        self.activity() == Some(Activity::Chase)
    }
}

/// All that a chaser keeps between two thoughts.
pub(in crate::behavior) struct Hunt<'a> {
    pub chase: &'a Chase,
    /// `None` while it goes about its order.
    pub stage: &'a mut Option<Chaser>,
    pub leash: &'a mut Option<Leash>,
    /// Of its one target. It is empty until one that is after a team has picked a member.
    pub known: &'a mut Vec<Awareness>,
}

impl Hunt<'_> {
    /// `None` while it goes about its order.
    pub fn decide(&mut self, context: &mut Context) -> Option<Decision> {
        let slack = self.leash_slack(context.view);
        if slack <= 0.0 {
            *self.stage = Some(Chaser::Returning { is_blind: true });
        }
        let is_seen = self.look(context);
        self.change_stage(is_seen, context);
        let Some(stage) = self.stage else { return self.leash.take().and(None) };
        let own = &context.view.own;
        let home = self.chase.leash.map(|_| self.leash.get_or_insert(Leash::at(own.feet())).home);
        let decision = match stage {
            Chaser::Answering(search) => search.decide(context),
            Chaser::Searching(search) => {
                let decision = search.decide(context);
                Decision { period: decision.period.min(self.chase.search_time - search.spent), ..decision }
            }
            Chaser::Returning { .. } => Decision::to(Task::GoTo(home?)),
            Chaser::Pursuing(escort) => {
                let (known, target) = target_of(self.known, context.view)?;
                known
                    .set_in_range(is_within_walk(&target, self.chase, known.is_in_range, context.view), context.events);
                pursue(escort, &target, self.chase, context)
            }
            Chaser::StandingOff(standoff) => {
                let ((known, target), band) = (target_of(self.known, context.view)?, Band::of(self.chase)?);
                let range = band.far + if known.is_in_range { RANGE_HYSTERESIS } else { 0.0 };
                known.set_in_range(known.is_in_sight() && own.feet().distance(target.feet) <= range, context.events);
                standoff.decide(&target, band, context)
            }
        };
        // It has to think again before it can have come to the end of its leash.
        Some(Decision { period: decision.period.min((slack / own.body().speed).max(KEEN_PERIOD / 2.0)), ..decision })
    }

    /// It is told where a target is. Returns whether it takes notice of that.
    pub fn answer(&mut self, call: &Call, events: &mut Vec<EventKind>) -> bool {
        if self.is_blind() || self.stage.as_ref().is_some_and(Chaser::has_target) {
            return false;
        }
        self.turn_to(call.target, events).learn(call.position, call.velocity);
        let lead = call.velocity.xz().normalize_or_zero();
        *self.stage = Some(Chaser::Answering(Searcher::new(call.position, lead, true)));
        true
    }

    fn is_blind(&self) -> bool {
        matches!(self.stage, Some(Chaser::Returning { is_blind: true }))
    }

    /// In metres. Infinite while no leash can hold it back.
    fn leash_slack(&mut self, view: &View) -> f32 {
        let is_out = self.stage.as_ref().is_some_and(|stage| stage.activity().is_some());
        let leash = self.leash.as_mut().zip(self.chase.leash).filter(|_| is_out);
        leash.map_or(f32::INFINITY, |(leash, length)| leash.slack(length, view))
    }

    /// Looks for its target, and for a better one. Returns whether it has one in sight.
    fn look(&mut self, context: &mut Context) -> bool {
        let (chase, view, is_blind) = (self.chase, context.view, self.is_blind());
        let sight = self.stage.as_ref().map_or(chase.sight, |stage| stage.sight(chase));
        let mut seen_at: Option<Vec3> = None;
        if let Some(known) = self.known.first_mut() {
            if is_blind || chase.team.is_some_and(|team| view.world.teams.of(known.target) != Some(team)) {
                known.look_away(context.elapsed);
            } else if known.look(view, sight, context.elapsed) {
                seen_at = known.sighting.map(|sighting| sighting.position);
            }
        }
        let much_nearer = seen_at.map_or(f32::INFINITY, |at| NEARER_SHARE * at.distance(view.own.feet()) - NEARER_BY);
        let sight = Sight { range: chase.sight.range.min(much_nearer), ..chase.sight };
        let team = chase.team.filter(|_| !is_blind && sight.range >= 0.0);
        let better = team.and_then(|team| view.nearest_in_sight(team, sight, |_| true, context.random));
        if let Some(target) = better {
            self.turn_to(target.id, context.events).sighting = Some(target.sighting());
        }
        let is_seen = seen_at.is_some() || better.is_some();
        let Some(known) = self.known.first_mut() else { return false };
        if let Some((range, last)) = chase.alert_distance.zip(known.sighting).filter(|_| is_seen && !known.is_noticed) {
            context.call =
                Some((Call { target: known.target, position: last.position, velocity: last.velocity }, range));
        }
        known.set_noticed(is_seen, context.events);
        is_seen
    }

    /// Makes `target` the one that it is after.
    fn turn_to(&mut self, target: AgentId, events: &mut Vec<EventKind>) -> &mut Awareness {
        if self.known.first().is_none_or(|known| known.target != target) {
            self.known.drain(..).for_each(|mut known| known.set_noticed(false, events));
            self.known.push(Awareness::of(target));
            // What it has worked out for the last one does not hold for this one.
            self.stage.take_if(|stage| stage.has_target());
        }
        &mut self.known[0]
    }

    fn change_stage(&mut self, is_seen: bool, context: &Context) {
        let (chase, view, band) = (self.chase, context.view, Band::of(self.chase));
        let noise = context.noise.filter(|_| !self.is_blind());
        let last = self.known.first().and_then(|known| known.sighting);
        *self.stage = match (self.stage.take(), noise) {
            (Some(stage @ Chaser::Pursuing(_)), _) if is_seen && band.is_none() => Some(stage),
            (Some(stage @ Chaser::StandingOff(_)), _) if is_seen && band.is_some() => Some(stage),
            _ if is_seen && band.is_some() => Some(Chaser::StandingOff(Standoff::default())),
            _ if is_seen => Some(Chaser::Pursuing(Escort::default())),
            (stage, Some(noise)) => {
                let is_warm = stage.is_some_and(|stage| stage.activity().is_some());
                Some(Chaser::Answering(Searcher::new(noise.position, Vec2::ZERO, is_warm)))
            }
            (Some(Chaser::Pursuing(_) | Chaser::StandingOff(_)), None) => last.map(|last| {
                let mut search = Searcher::new(last.position, last.velocity.xz().normalize_or_zero(), true);
                search.vantage = band.and_then(|band| band.vantage(last, view));
                Chaser::Searching(search)
            }),
            (Some(Chaser::Answering(search)), None) if search.is_at_center(context) => Some(Chaser::Searching(search)),
            (Some(Chaser::Searching(mut search)), None) => {
                search.spent += context.elapsed;
                Some(Chaser::Searching(search))
            }
            (stage, None) => stage,
        };
        // With a leash it goes back after every chase, or a target could draw it away in stages.
        if matches!(self.stage, Some(Chaser::Searching(search)) if search.spent >= chase.search_time) {
            *self.stage = Some(Chaser::Returning { is_blind: false });
        }
        let is_away = self.leash.zip(chase.leash).is_some_and(|(leash, _)| !view.own.has_ended_way_to(leash.home));
        self.stage.take_if(|stage| matches!(stage, Chaser::Returning { .. }) && !is_away);
    }
}

fn target_of<'a, 'b>(known: &'a mut [Awareness], view: &View<'b>) -> Option<(&'a mut Awareness, Target<'b>)> {
    let known = known.first_mut()?;
    view.target(known.target).map(|target| (known, target))
}

fn distances(target: &Target, chase: &Chase, view: &View) -> Distances {
    let stop = chase.stop_distance;
    Distances { stop, start: stop + SLACK, walk: 0.0, manner: Manner::Hostile }.clear_of(view.own.body(), target)
}

/// Whether a chaser on foot is near enough to attack, given whether it `was` so far.
fn is_within_walk(target: &Target, chase: &Chase, was: bool, view: &View) -> bool {
    let (own, range) = (&view.own, distances(target, chase, view).start + if was { RANGE_HYSTERESIS } else { 0.0 });
    let is_near_on_foot = || {
        // In the air the straight line has to do. So it does for a target that is where the chaser does not fit.
        let ends = own.footing().zip(target.footing_on(own.mesh));
        let ends = ends.filter(|_| !own.agent.is_in_transit() && !target.is_crossing());
        ends.is_none_or(|ends| view.distance(own.mesh, ends.into(), FieldLimits::of(range)).is_finite())
    };
    let offset = target.ground().filter(|_| target.viewed.is_none()).unwrap_or(target.feet) - own.feet();
    offset.xz().length() <= range && offset.y.abs() <= range.max(own.body().height) && is_near_on_foot()
}

fn pursue(escort: &mut Escort, target: &Target, chase: &Chase, context: &Context) -> Decision {
    let (view, own) = (context.view, &context.view.own);
    let decision = escort.decide(target, distances(target, chase, view), context);
    if own.agent.status() == Status::Unreachable && matches!(decision.movement, Move::Keep) {
        let soon = own.feet() + own.agent.velocity() * FORESIGHT;
        if own.agent.has_way()
            && !own.agent.is_in_transit()
            && !chase.sight.sees_through_walls
            && !view.has_line_of_sight((own.body(), soon), (target.silhouette(), target.feet))
        {
            return Decision { movement: Move::Halt, ..decision };
        }
        return Decision { period: FORESIGHT / 4.0, ..decision };
    }
    decision
}
