//! One agent's order and reaction, and which of them has the say.

use super::approach::Approacher;
use super::awareness::Awareness;
use super::chase::{Chaser, Hunt, Leash};
use super::context::{Call, Context};
use super::decision::{CALM_PERIOD, Decision};
use super::escort::Escort;
use super::flee::Runaway;
use super::formation::Formation;
use super::patrol::Patroller;
use super::teams::Teams;
use super::wander::Wanderer;
use super::{Activity, Approach, Follow, Noise, Order, Patrol, Reaction, Sighting, Wander};
use crate::agent::{Agent, Guidance, Task};
use crate::report::{AgentId, EventKind};
use crate::store::{record, stored};

/// An order with how far it has got.
#[derive(Debug, Clone)]
enum ActiveOrder {
    /// With the index of its next goal, while it is interrupted.
    Plain(Task, usize),
    Follow(Follow, Escort),
    Patrol(Patrol, Patroller),
    Wander(Wander, Wanderer),
    /// A `Follow` with an offset.
    Formation(Follow, Formation),
    Approach(Approach, Approacher),
}

stored!(enum ActiveOrder {
    0 => Plain(task, index), 1 => Follow(follow, escort), 2 => Patrol(patrol, patroller), 3 => Wander(wander, wanderer),
    4 => Formation(follow, formation), 5 => Approach(approach, approacher)
} if |active| match active {
    ActiveOrder::Plain(task, next_goal) => *next_goal <= task.goals().len(),
    ActiveOrder::Patrol(patrol, patroller) => patroller.fits(patrol),
    _ => true,
});

impl ActiveOrder {
    fn new(order: Order, agent: &Agent) -> Self {
        match order.into_task() {
            Err(Order::Follow(follow)) if follow.offset.is_some() => Self::Formation(follow, Formation::default()),
            Err(Order::Follow(follow)) => Self::Follow(follow, Escort::default()),
            Err(Order::Patrol(patrol)) => Self::Patrol(patrol, Patroller::default()),
            Err(Order::Wander(wander)) => Self::Wander(wander, Wanderer::new(agent.mover().position)),
            Err(Order::Approach(approach)) => Self::Approach(approach, Approacher::default()),
            task => Self::Plain(task.unwrap_or(Task::Idle), 0),
        }
    }

    /// Whether the two are one order, however far each has got.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Plain(a, _), Self::Plain(b, _)) => a == b,
            (Self::Follow(a, _), Self::Follow(b, _)) | (Self::Formation(a, _), Self::Formation(b, _)) => a == b,
            (Self::Patrol(a, _), Self::Patrol(b, _)) => a == b,
            (Self::Wander(a, _), Self::Wander(b, _)) => a == b,
            (Self::Approach(a, _), Self::Approach(b, _)) => a == b,
            _ => false,
        }
    }

    /// Forgets what held only for where the agent was.
    fn lose_bearings(&mut self) {
        match self {
            Self::Follow(_, escort) => *escort = Escort::default(),
            Self::Formation(_, formation) => formation.lose_bearings(),
            Self::Approach(_, approacher) => *approacher = Approacher::default(),
            Self::Plain(..) | Self::Patrol(..) | Self::Wander(..) => {}
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Mind {
    active: ActiveOrder,
    reaction: Reaction,
    /// Of each target that the reaction names, and then of the members of its team that it has in mind.
    awareness: Vec<Awareness>,
    chaser: Option<Chaser>,
    leash: Option<Leash>,
    runaway: Option<Runaway>,
    /// Whether the agent's task is the reaction's.
    is_interrupted: bool,
}

record!(Mind {
    1 => active, 2 => reaction = Reaction::None, 3 => awareness, 4 => chaser, 5 => runaway, 6 => is_interrupted = false,
    7 => leash = None
} if |mind| mind.awareness.len() >= mind.reaction.targets().len());

impl Mind {
    pub fn new(agent: &Agent) -> Self {
        Self {
            active: ActiveOrder::Plain(agent.task().clone(), 0),
            reaction: Reaction::None,
            awareness: Vec::new(),
            chaser: None,
            leash: None,
            runaway: None,
            is_interrupted: false,
        }
    }

    pub fn is_needed(&self) -> bool {
        !matches!((&self.active, &self.reaction), (ActiveOrder::Plain(..), Reaction::None))
    }

    /// Returns whether the order is a new one.
    pub fn set_order(&mut self, order: Order, agent: &mut Agent) -> bool {
        let mut new = ActiveOrder::new(order, agent);
        if new.is_like(&self.active) {
            return false;
        }
        // One that is given another slot stays in step with the rest.
        if let (ActiveOrder::Formation(follow, formation), ActiveOrder::Formation(old, kept)) = (&mut new, &self.active)
            && follow.target == old.target
        {
            formation.clone_from(kept);
        }
        self.active = new;
        // The place that it was going back to belongs to its old order.
        if self.chaser.take_if(|chaser| chaser.activity().is_none()).is_some() {
            (self.leash, self.is_interrupted) = (None, false);
        }
        let first_task = match &self.active {
            ActiveOrder::Plain(task, _) => Some(task.clone()),
            ActiveOrder::Approach(approach, _) => Some(Task::GoTo(approach.point)),
            _ => None,
        };
        if !self.is_interrupted {
            agent.guide(Guidance::NONE);
            first_task.into_iter().for_each(|task| agent.set_task(task));
        }
        true
    }

    /// Returns whether the reaction is a new one. It keeps what it knows of those that both are about.
    pub fn set_reaction(&mut self, reaction: Reaction, agent: &mut Agent) -> bool {
        if reaction == self.reaction {
            return false;
        }
        let keeps_targets = reaction.targets() == self.reaction.targets() && reaction.team() == self.reaction.team();
        let is_same_kind = std::mem::discriminant(&reaction) == std::mem::discriminant(&self.reaction);
        if !(keeps_targets && is_same_kind) {
            for known in self.awareness.iter_mut().filter(|known| known.is_in_range) {
                known.is_in_range = false;
                agent.notify(EventKind::OutOfRange { target: known.target });
            }
            let known = |&target: &AgentId| self.awareness.iter().find(|known| known.target == target).cloned();
            self.awareness = reaction.targets().iter().map(|id| known(id).unwrap_or(Awareness::of(*id))).collect();
            (self.chaser, self.leash) = (None, None);
        }
        self.runaway.take_if(|_| !is_same_kind);
        self.reaction = reaction;
        self.hand_over(agent);
        true
    }

    /// It has been put somewhere else, or has another body.
    pub fn lose_bearings(&mut self) {
        self.active.lose_bearings();
        if let Some(Chaser::Pursuing(escort)) = &mut self.chaser {
            *escort = Escort::default();
        }
    }

    pub fn order(&self) -> Order {
        match &self.active {
            ActiveOrder::Plain(task, _) => Order::of_task(task),
            ActiveOrder::Follow(follow, _) | ActiveOrder::Formation(follow, _) => Order::Follow(*follow),
            ActiveOrder::Patrol(patrol, _) => Order::Patrol(patrol.clone()),
            ActiveOrder::Wander(wander, _) => Order::Wander(*wander),
            ActiveOrder::Approach(approach, _) => Order::Approach(*approach),
        }
    }

    pub fn activity(&self) -> Option<Activity> {
        let reacting =
            self.chaser.as_ref().and_then(Chaser::activity).or(self.runaway.as_ref().map(|_| Activity::Flee));
        reacting.or(match self.active {
            ActiveOrder::Plain(..) | ActiveOrder::Approach(..) => None,
            ActiveOrder::Follow(..) | ActiveOrder::Formation(..) => Some(Activity::Follow),
            ActiveOrder::Patrol(..) => Some(Activity::Patrol),
            ActiveOrder::Wander(..) => Some(Activity::Wander),
        })
    }

    pub fn reaction(&self) -> &Reaction {
        &self.reaction
    }

    pub fn last_seen(&self, target: AgentId) -> Option<Sighting> {
        self.awareness.iter().find(|known| known.target == target)?.sighting
    }

    /// Whom it chases or searches for, and whether that one is in range.
    pub fn chased(&self) -> Option<(AgentId, bool)> {
        self.chaser.as_ref()?.activity()?;
        self.awareness.first().map(|known| (known.target, known.is_in_range))
    }

    /// What it sees with now.
    pub fn sight(&self) -> Option<super::Sight> {
        match &self.reaction {
            Reaction::None => None,
            Reaction::Watch(watch) => Some(watch.sight),
            Reaction::Chase(chase) => Some(self.chaser.as_ref().map_or(chase.sight, |chaser| chaser.sight(chase))),
            Reaction::Flee(flee) => Some(flee.sight),
        }
    }

    /// Whether its reaction is about `target`.
    pub fn attends_to(&self, target: AgentId, teams: &Teams) -> bool {
        self.reaction.targets().contains(&target)
            || self.reaction.team().is_some_and(|team| teams.of(target) == Some(team))
    }

    pub fn cares_about(&self, noise: &Noise, teams: &Teams) -> bool {
        noise.source.is_none_or(|source| self.attends_to(source, teams))
    }

    /// Whether it would go where an ally has seen `target`.
    pub fn would_answer(&self, target: AgentId, teams: &Teams) -> bool {
        let is_free = self.chaser.as_ref().is_none_or(|chaser| chaser.activity() != Some(Activity::Chase));
        matches!(self.reaction, Reaction::Chase(_)) && is_free && self.attends_to(target, teams)
    }

    /// It is told where one that it `attends_to` is. Returns whether it takes notice of that.
    pub fn answer(&mut self, call: &Call, events: &mut Vec<EventKind>) -> bool {
        if let Reaction::Chase(chase) = &self.reaction {
            let mut hunt = Hunt { chase, stage: &mut self.chaser, leash: &mut self.leash, known: &mut self.awareness };
            return hunt.answer(call, events);
        }
        let index = self.awareness.iter().position(|known| known.target == call.target).unwrap_or_else(|| {
            self.awareness.push(Awareness::of(call.target));
            self.awareness.len() - 1
        });
        self.awareness[index].learn(call.position, call.velocity);
        if matches!(self.reaction, Reaction::Flee(_)) {
            self.awareness[index].set_noticed(true, events);
        }
        true
    }

    /// Call `hand_over` before the decision is carried out.
    pub fn think(&mut self, context: &mut Context) -> Decision {
        if let (ActiveOrder::Patrol(patrol, patroller), false) = (&mut self.active, self.is_interrupted) {
            patroller.catch_up(patrol, context.view.own.agent);
        }
        let reacted = match &self.reaction {
            Reaction::None => None,
            Reaction::Watch(watch) => {
                for known in &mut self.awareness {
                    let is_seen = known.look(context.view, watch.sight, context.elapsed);
                    known.set_noticed(is_seen, context.events);
                }
                None
            }
            Reaction::Chase(chase) => {
                Hunt { chase, stage: &mut self.chaser, leash: &mut self.leash, known: &mut self.awareness }
                    .decide(context)
            }
            Reaction::Flee(flee) => Runaway::decide(&mut self.runaway, flee, &mut self.awareness, context),
        };
        let mut decision = reacted.unwrap_or_else(|| match &mut self.active {
            ActiveOrder::Plain(..) => Decision::KEEP,
            ActiveOrder::Follow(follow, escort) => follow.decide(escort, context),
            ActiveOrder::Patrol(patrol, patroller) => patroller.decide(patrol, context),
            ActiveOrder::Wander(wander, wanderer) => wanderer.decide(wander, context),
            ActiveOrder::Formation(follow, formation) => follow.decide_in(formation, context),
            ActiveOrder::Approach(approach, approacher) => approacher.decide(approach, context),
        });
        decision.period = decision.period.min(CALM_PERIOD);
        decision
    }

    fn is_reacting(&self) -> bool {
        self.chaser.is_some() || self.runaway.is_some()
    }

    /// Puts the order aside when a reaction begins, and takes it up again when that ends.
    pub fn hand_over(&mut self, agent: &mut Agent) {
        let is_interrupted = self.is_reacting();
        if std::mem::replace(&mut self.is_interrupted, is_interrupted) != is_interrupted {
            match &mut self.active {
                ActiveOrder::Plain(_, next_goal) if is_interrupted => *next_goal = agent.goal_index(),
                ActiveOrder::Plain(task, next_goal) => agent.resume(task.clone(), *next_goal),
                active if is_interrupted => active.lose_bearings(),
                _ => {}
            }
            agent.guide(Guidance::NONE);
        }
        // The host would take it for the end of the order.
        agent.hide_arrival(is_interrupted || matches!(self.active, ActiveOrder::Patrol(..)));
    }
}
