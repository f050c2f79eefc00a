//! The moves other than walking. Each has a module that finds and proves its links.

pub(crate) mod climb;
pub(crate) mod leap;
