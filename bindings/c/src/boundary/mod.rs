//! What every call goes through: the handle, the checks on what C passes, and the way back for errors.

mod failure;
mod handle;
mod owned;
mod pointers;
mod values;

pub use failure::{Outcome, SurefootResult, attempt};
pub use handle::{Labels, SurefootWorld};
pub use owned::{SurefootLoader, SurefootMover};
pub use pointers::*;
pub(crate) use values::choices;
pub use values::*;
