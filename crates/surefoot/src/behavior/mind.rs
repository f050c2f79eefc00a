//! One agent's order and reaction, and which of them has the say.

use super::chase::Chaser;
use super::context::Context;
use super::decision::{CALM_PERIOD, Decision};
use super::escort::Escort;
use super::flee::Runaway;
use super::patrol::Patroller;
use super::senses::Awareness;
use super::wander::Wanderer;
use super::{Activity, Follow, Noise, Order, Patrol, Reaction, Sighting, Wander};
use crate::agent::{Agent, Guidance, Task};
use crate::report::AgentId;
use crate::store::{record, stored};

/// An order with how far it has got.
#[derive(Debug, Clone)]
enum ActiveOrder {
    /// With the index of its next goal, while it is interrupted.
    Plain(Task, usize),
    Follow(Follow, Escort),
    Patrol(Patrol, Patroller),
    Wander(Wander, Wanderer),
}

stored!(enum ActiveOrder {
    0 => Plain(task, index), 1 => Follow(follow, escort), 2 => Patrol(patrol, patroller), 3 => Wander(wander, wanderer)
} if |active| match active {
    ActiveOrder::Plain(task, next_goal) => *next_goal <= task.goals().len(),
    ActiveOrder::Patrol(patrol, patroller) => patroller.index.is_none_or(|index| index < patrol.points.len()),
    ActiveOrder::Follow(..) | ActiveOrder::Wander(..) => true,
});

#[derive(Debug, Clone)]
pub(super) struct Mind {
    active: ActiveOrder,
    reaction: Reaction,
    /// Of each of the reaction's targets.
    awareness: Vec<Awareness>,
    chaser: Option<Chaser>,
    runaway: Option<Runaway>,
    /// Whether the agent's task is the reaction's.
    is_interrupted: bool,
}

record!(Mind {
    1 => active, 2 => reaction = Reaction::None, 3 => awareness, 4 => chaser, 5 => runaway, 6 => is_interrupted = false
} if |mind| mind.awareness.len() == mind.reaction.targets().len());

impl Mind {
    pub fn new(agent: &Agent) -> Self {
        Self {
            active: ActiveOrder::Plain(agent.task().clone(), 0),
            reaction: Reaction::None,
            awareness: Vec::new(),
            chaser: None,
            runaway: None,
            is_interrupted: false,
        }
    }

    pub fn is_needed(&self) -> bool {
        !matches!((&self.active, &self.reaction), (ActiveOrder::Plain(..), Reaction::None))
    }

    /// Returns whether the order is a new one.
    pub fn set_order(&mut self, order: Order, agent: &mut Agent) -> bool {
        self.active = match (order.into_task(), &self.active) {
            (Ok(task), ActiveOrder::Plain(old, _)) if task == *old => return false,
            (Err(Order::Follow(new)), ActiveOrder::Follow(old, _)) if new == *old => return false,
            (Err(Order::Patrol(new)), ActiveOrder::Patrol(old, _)) if new == *old => return false,
            (Err(Order::Wander(new)), ActiveOrder::Wander(old, _)) if new == *old => return false,
            (Err(Order::Follow(follow)), _) => ActiveOrder::Follow(follow, Escort::default()),
            (Err(Order::Patrol(patrol)), _) => ActiveOrder::Patrol(patrol, Patroller::default()),
            (Err(Order::Wander(wander)), _) => ActiveOrder::Wander(wander, Wanderer::new(agent.mover().position)),
            (task, _) => ActiveOrder::Plain(task.unwrap_or(Task::Idle), 0),
        };
        if let (ActiveOrder::Plain(task, _), false) = (&self.active, self.is_interrupted) {
            agent.guide(Guidance::default());
            agent.set_task(task.clone());
        }
        true
    }

    /// Returns whether the reaction is a new one. It keeps what it knows of those that both are about.
    pub fn set_reaction(&mut self, reaction: Reaction, agent: &mut Agent) -> bool {
        if reaction == self.reaction {
            return false;
        }
        let known = |&target: &AgentId| self.awareness.iter().find(|known| known.target == target).cloned();
        self.awareness = reaction.targets().iter().map(|id| known(id).unwrap_or(Awareness::of(*id))).collect();
        let keeps_target = reaction.targets() == self.reaction.targets();
        self.chaser.take_if(|_| !(keeps_target && matches!(reaction, Reaction::Chase(_))));
        self.runaway.take_if(|_| !matches!(reaction, Reaction::Flee(_)));
        self.reaction = reaction;
        self.hand_over(agent);
        true
    }

    pub fn lose_bearings(&mut self) {
        if let ActiveOrder::Follow(_, escort) = &mut self.active {
            *escort = Escort::default();
        }
        if let Some(Chaser::Pursuing(escort)) = &mut self.chaser {
            *escort = Escort::default();
        }
    }

    pub fn order(&self) -> Order {
        match &self.active {
            ActiveOrder::Plain(task, _) => Order::of_task(task),
            ActiveOrder::Follow(follow, _) => Order::Follow(*follow),
            ActiveOrder::Patrol(patrol, _) => Order::Patrol(patrol.clone()),
            ActiveOrder::Wander(wander, _) => Order::Wander(*wander),
        }
    }

    pub fn activity(&self) -> Option<Activity> {
        let reacting = self.chaser.as_ref().map(Chaser::activity).or(self.runaway.as_ref().map(|_| Activity::Flee));
        reacting.or(match self.active {
            ActiveOrder::Plain(..) => None,
            ActiveOrder::Follow(..) => Some(Activity::Follow),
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

    pub fn cares_about(&self, noise: &Noise) -> bool {
        noise.source.is_none_or(|source| self.reaction.targets().contains(&source))
    }

    /// Call `hand_over` before the decision is carried out.
    pub fn think(&mut self, context: &mut Context) -> Decision {
        let reacted = match &self.reaction {
            Reaction::None => None,
            Reaction::Watch(watch) => {
                for known in &mut self.awareness {
                    let is_seen = known.look(context.view, watch.sight, context.elapsed);
                    known.set_noticed(is_seen, context.events);
                }
                None
            }
            Reaction::Chase(chase) => Chaser::decide(&mut self.chaser, chase, &mut self.awareness[0], context),
            Reaction::Flee(flee) => Runaway::decide(&mut self.runaway, flee, &mut self.awareness, context),
        };
        let mut decision = reacted.unwrap_or_else(|| match &mut self.active {
            ActiveOrder::Plain(..) => Decision::KEEP,
            ActiveOrder::Follow(follow, escort) => follow.decide(escort, context),
            ActiveOrder::Patrol(patrol, patroller) => patroller.decide(patrol, context),
            ActiveOrder::Wander(wander, wanderer) => wanderer.decide(wander, context),
        });
        decision.period = decision.period.min(CALM_PERIOD);
        decision
    }

    /// Puts the order aside when a reaction begins, and takes it up again when that ends.
    pub fn hand_over(&mut self, agent: &mut Agent) {
        let is_interrupted = self.chaser.is_some() || self.runaway.is_some();
        if std::mem::replace(&mut self.is_interrupted, is_interrupted) != is_interrupted {
            match &mut self.active {
                ActiveOrder::Plain(_, next_goal) if is_interrupted => *next_goal = agent.goal_index(),
                ActiveOrder::Plain(task, next_goal) => agent.resume(task.clone(), *next_goal),
                ActiveOrder::Follow(_, escort) => *escort = Escort::default(),
                _ => {}
            }
            agent.guide(Guidance::default());
        }
        // The host would take it for the end of the order.
        agent.hide_arrival(is_interrupted || matches!(self.active, ActiveOrder::Patrol(..)));
    }
}
