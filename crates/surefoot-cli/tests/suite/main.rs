//! The `surefoot` command, as users run it.

mod audit;
mod commands;
mod pictures;
mod shell;
