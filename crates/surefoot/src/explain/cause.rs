use std::sync::Arc;

/// What stops a body. Lengths are in metres and angles in degrees.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Cause {
    #[error("there is no ground at the goal that this body can stand on")]
    NoGround,
    #[error("the gap is {width:.1} m and this body clears {clears:.1} m")]
    #[non_exhaustive]
    Gap { width: f32, clears: f32 },
    #[error("the ledge is {height:.2} m up and this body gets up {limit:.2} m")]
    #[non_exhaustive]
    TooHigh { height: f32, limit: f32 },
    #[error("the drop is {depth:.2} m and this body may drop {limit:.2} m")]
    #[non_exhaustive]
    TooDeep { depth: f32, limit: f32 },
    #[error("the opening is {width:.2} m and the body is {body:.2} m wide, and needs up to 0.10 m more")]
    #[non_exhaustive]
    Narrow { width: f32, body: f32 },
    #[error("the headroom is {height:.2} m and the body is {body:.2} m tall")]
    #[non_exhaustive]
    Low { height: f32, body: f32 },
    #[error("the slope is {slope:.0}° and this body walks up {limit:.0}°")]
    #[non_exhaustive]
    Steep { slope: f32, limit: f32 },
    #[error("the footing is {width:.2} m wide and this body keeps {margin:.2} m from each edge")]
    #[non_exhaustive]
    Ledge { width: f32, margin: f32 },
    #[error("this body's costs forbid \"{0}\"")]
    Forbidden(Arc<str>),
    #[error("the door needs the key \"{0}\"")]
    Locked(Arc<str>),
    #[error("a platform passes here, but this body cannot get on it or off it")]
    NoTransfer,
    #[error("the body could leap it, but automatic links are off")]
    LinksOff,
    #[error("it is within the body's range, but there is no room to run up, fly or land")]
    NoRoom,
    #[error("a wall or a floor lies between the two sides, with no opening near")]
    Wall,
}

impl Cause {
    /// By what factor the body misses.
    pub(super) fn shortfall(&self) -> f32 {
        /// Keeps a body that can do nothing of a kind from missing by infinity.
        const LEAST: f32 = 0.1;
        let ratio = |needed: f32, had: f32| (needed.max(LEAST) / had.max(LEAST)).max(1.0);
        match *self {
            Self::Forbidden(_) | Self::Locked(_) | Self::LinksOff => 1.0,
            Self::Gap { width: needed, clears: had }
            | Self::TooHigh { height: needed, limit: had }
            | Self::TooDeep { depth: needed, limit: had }
            | Self::Narrow { body: needed, width: had }
            | Self::Low { body: needed, height: had }
            | Self::Steep { slope: needed, limit: had } => ratio(needed, had),
            Self::Ledge { width, margin } => ratio(2.0 * margin, width),
            Self::NoRoom | Self::NoTransfer => 2.0,
            Self::Wall | Self::NoGround => 1e4,
        }
    }
}
