use bevy_ecs::entity::Entity;

/// Why something was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The library refused it.
    #[error(transparent)]
    Library(#[from] surefoot::Error),
    /// The entity has no [`Agent`](crate::Agent), or that has not been taken in yet.
    #[error("entity {0} is not an agent, or is not yet")]
    NotAnAgent(Entity),
    /// The entity has no [`NavBody`](crate::NavBody), or that has not been baked yet.
    #[error("entity {0} is not a body, or is not baked yet")]
    NotABody(Entity),
    /// The entity has no [`NavMachine`](crate::NavMachine), or that has not been taken in yet.
    #[error("entity {0} is not a machine, or is not yet")]
    NotAMachine(Entity),
    /// The transform of a [`NavArea`](crate::NavArea) or of [`NavWater`](crate::NavWater) does more than shift it and
    /// turn it about Y.
    #[error("an area or a box of water can be shifted and turned about Y, but not scaled or tilted")]
    DistortedArea,
    /// A later release of this crate wrote the snapshot.
    #[error("the snapshot needs a newer release of bevy_surefoot")]
    NewerSnapshot,
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;
