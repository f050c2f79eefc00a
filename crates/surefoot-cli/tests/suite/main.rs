//! The `surefoot` command, as users run it.

mod audit;
mod chunks;
mod commands;
mod levels;
mod navmesh_files;
mod pictures;
mod shell;
