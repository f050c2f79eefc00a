//! An agent among machines: what they do to it, how it keeps out of their way, and how it rides them.

mod contact;
mod goal;
mod heed;
mod rider;
mod routing;
mod turns;

pub(super) use goal::BoundGoal;
pub(super) use rider::Rider;
pub(crate) use rider::Role;
pub(crate) use routing::Outlook;
pub(crate) use turns::Bookings;
