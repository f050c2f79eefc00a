//! What an agent can be told.

use std::slice;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use glam::{Vec2, Vec3};
use surefoot::{AgentId, Approach, Patrol, Wander};

use super::{Chase, Flee, Follow, Watch};

/// What an agent is told to do. Inserting the one that it has changes nothing.
#[derive(Component, Reflect, Debug, Clone, PartialEq, Default)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub enum Order {
    /// Brakes, and stands.
    #[default]
    Idle,
    /// Goes there and stops. With no way there it goes to the nearest reachable place, and waits.
    GoTo(Vec3),
    /// Goes to each in turn.
    Route(Vec<Vec3>),
    /// Stick input: a wanted velocity along x and z, with collision and gravity but no planning.
    Drive(Vec2),
    /// Keeps another agent company.
    Follow(Follow),
    /// Makes its rounds.
    Patrol(Patrol),
    /// Roams.
    Wander(Wander),
    /// Goes to something, stops short and faces it.
    Approach(Approach),
}

/// What an agent does on noticing another. It interrupts the [`Order`], which then resumes.
#[derive(Component, Reflect, Debug, Clone, PartialEq, Default)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub enum Reaction {
    /// It takes no notice of anyone.
    #[default]
    None,
    /// It only notices and remembers.
    Watch(Watch),
    /// It gives chase.
    Chase(Chase),
    /// It runs away.
    Flee(Flee),
}

impl Order {
    pub(crate) fn targets(&self) -> &[Entity] {
        if let Self::Follow(follow) = self { slice::from_ref(&follow.target) } else { &[] }
    }

    pub(crate) fn to_library(&self, id: impl Fn(Entity) -> AgentId) -> surefoot::Order {
        match self {
            Self::Idle => surefoot::Order::Idle,
            Self::GoTo(goal) => surefoot::Order::GoTo(*goal),
            Self::Route(goals) => surefoot::Order::Route(goals.clone()),
            Self::Drive(velocity) => surefoot::Order::Drive(*velocity),
            Self::Follow(follow) => follow.library_twin(id).into(),
            Self::Patrol(patrol) => patrol.clone().into(),
            Self::Wander(wander) => (*wander).into(),
            Self::Approach(approach) => (*approach).into(),
        }
    }

    pub(crate) fn from_library(order: surefoot::Order, entity: impl Fn(AgentId) -> Entity) -> Self {
        match order {
            surefoot::Order::GoTo(goal) => Self::GoTo(goal),
            surefoot::Order::Route(goals) => Self::Route(goals),
            surefoot::Order::Drive(velocity) => Self::Drive(velocity),
            surefoot::Order::Follow(follow) => Self::Follow(Follow::from_library(&follow, entity)),
            surefoot::Order::Patrol(patrol) => Self::Patrol(patrol),
            surefoot::Order::Wander(wander) => Self::Wander(wander),
            surefoot::Order::Approach(approach) => Self::Approach(approach),
            _ => Self::Idle,
        }
    }
}

impl Reaction {
    pub(crate) fn targets(&self) -> &[Entity] {
        match self {
            Self::None | Self::Chase(Chase { team: Some(_), .. }) => &[],
            Self::Watch(watch) => &watch.targets,
            Self::Chase(chase) => slice::from_ref(&chase.target),
            Self::Flee(flee) => &flee.threats,
        }
    }

    pub(crate) fn to_library(&self, id: impl Fn(Entity) -> AgentId) -> surefoot::Reaction {
        match self {
            Self::None => surefoot::Reaction::None,
            Self::Watch(watch) => watch.library_twin(id).into(),
            Self::Chase(chase) => chase.library_twin(id).into(),
            Self::Flee(flee) => flee.library_twin(id).into(),
        }
    }

    pub(crate) fn from_library(reaction: &surefoot::Reaction, entity: impl Fn(AgentId) -> Entity) -> Self {
        match reaction {
            surefoot::Reaction::Watch(watch) => Self::Watch(Watch::from_library(watch, entity)),
            surefoot::Reaction::Chase(chase) => Self::Chase(Chase::from_library(chase, entity)),
            surefoot::Reaction::Flee(flee) => Self::Flee(Flee::from_library(flee, entity)),
            _ => Self::None,
        }
    }
}
