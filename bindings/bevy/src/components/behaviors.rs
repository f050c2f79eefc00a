//! The library's behaviours that have a target, with an entity for it. Their defaults are the library's.

use bevy_ecs::entity::Entity;
use bevy_reflect::Reflect;
use glam::Vec2;
use surefoot::{AgentId, Sight, Team};

use super::setters;

/// Defines a twin of the library's type, and the copying of its settings in both directions.
macro_rules! behavior {
    (
        $(#[$meta:meta])*
        $name:ident { #[$whom_doc:meta] $whom:ident: $whom_type:ty, $($setter:ident: $field:ident: $type:ty),* }
    ) => {
        $(#[$meta])*
        #[derive(Reflect, Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            #[$whom_doc]
            pub $whom: $whom_type,
            $(
                #[doc = concat!("See [`surefoot::", stringify!($name), "::", stringify!($field), "`].")]
                pub $field: $type,
            )*
        }

        impl $name {
            /// With the defaults.
            pub fn new(target: Entity) -> Self {
                Self::from_library(&surefoot::$name::new(AgentId::default()), |_| target)
            }

            setters!($($setter: $field: $type),*);

            pub(super) fn from_library(twin: &surefoot::$name, entity: impl Fn(AgentId) -> Entity) -> Self {
                Self { $whom: twin.$whom.renamed(entity), $($field: twin.$field),* }
            }

            pub(super) fn library_twin(&self, id: impl Fn(Entity) -> AgentId) -> surefoot::$name {
                let mut twin = surefoot::$name::new(AgentId::default());
                twin.$whom = self.$whom.renamed(id);
                $(twin.$field = self.$field;)*
                twin
            }
        }
    };
}

/// One name or several.
trait Names<From, To> {
    type Renamed;

    fn renamed(&self, rename: impl Fn(From) -> To) -> Self::Renamed;
}

impl<From: Copy, To> Names<From, To> for From {
    type Renamed = To;

    fn renamed(&self, rename: impl Fn(From) -> To) -> To {
        rename(*self)
    }
}

impl<From: Copy, To> Names<From, To> for Vec<From> {
    type Renamed = Vec<To>;

    fn renamed(&self, rename: impl Fn(From) -> To) -> Vec<To> {
        self.iter().copied().map(rename).collect()
    }
}

behavior! {
    /// An order to keep another agent company. See [`surefoot::Follow`].
    #[derive(Copy)]
    Follow {
        /// The leader.
        target: Entity,
        with_stop_distance: stop_distance: f32,
        with_start_distance: start_distance: f32,
        with_walk_distance: walk_distance: f32,
        with_offset: offset: Option<Vec2>
    }
}

behavior! {
    /// A reaction: it runs at a target that it sees. See [`surefoot::Chase`].
    #[derive(Copy)]
    Chase {
        /// Whom it chases, unless it has a team to chase.
        target: Entity,
        with_sight: sight: Sight,
        with_lose_distance: lose_distance: f32,
        with_stop_distance: stop_distance: f32,
        with_search_time: search_time: f32,
        with_team: team: Option<Team>,
        with_leash: leash: Option<f32>,
        with_alert_distance: alert_distance: Option<f32>,
        with_keep_distance: keep_distance: Option<f32>
    }
}

behavior! {
    /// A reaction: it runs from the threats that it sees or hears. See [`surefoot::Flee`].
    Flee {
        /// At least one, unless it has a team to flee.
        threats: Vec<Entity>,
        with_sight: sight: Sight,
        with_safe_distance: safe_distance: f32,
        with_calm_time: calm_time: f32,
        with_team: team: Option<Team>
    }
}

behavior! {
    /// A reaction that only looks. See [`surefoot::Watch`].
    Watch {
        /// Whom it looks out for.
        targets: Vec<Entity>,
        with_sight: sight: Sight
    }
}

impl Chase {
    /// After any member of a team, with the defaults.
    pub fn team_members(team: Team) -> Self {
        Self::new(Entity::PLACEHOLDER).with_team(Some(team))
    }
}

impl Flee {
    /// From any member of a team, with the defaults.
    pub fn team_members(team: Team) -> Self {
        Self { threats: Vec::new(), team: Some(team), ..Self::new(Entity::PLACEHOLDER) }
    }
}
