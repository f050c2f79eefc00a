//! What users put into their scenes.

mod agent;
mod body;
mod machines;
mod parts;

pub use agent::{Membership, SurefootAgent3D};
pub use body::SurefootBody;
pub use machines::{Requests, SurefootDoor3D, SurefootPlatform3D};
pub use parts::Part;
