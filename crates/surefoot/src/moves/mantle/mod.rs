//! Mantles and vaults: up a face by the hands, and onto the top or over it.

mod design;
mod finder;
mod perform;

pub(crate) use design::Mantler;
