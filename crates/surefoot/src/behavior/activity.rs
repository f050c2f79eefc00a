/// The behaviour that an agent is engaged in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Activity {
    /// See [`Follow`](crate::Follow).
    Follow,
    /// See [`Patrol`](crate::Patrol).
    Patrol,
    /// See [`Wander`](crate::Wander).
    Wander,
    /// It is after a target that it sees.
    Chase,
    /// It looks for a target that it has lost, or for the cause of a noise.
    Search,
    /// It runs from a threat, or has not calmed down yet.
    Flee,
}

impl Activity {
    /// In lower case, as in a trace.
    pub fn name(self) -> &'static str {
        match self {
            Self::Follow => "follow",
            Self::Patrol => "patrol",
            Self::Wander => "wander",
            Self::Chase => "chase",
            Self::Search => "search",
            Self::Flee => "flee",
        }
    }
}
