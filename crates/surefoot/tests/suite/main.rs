//! The library's behaviour, through its public API.

mod bad_input;
mod bake;
mod casts;
mod changes;
mod ladders;
mod leaps;
mod mover;
mod paths;
mod placed_links;
mod promise;
mod support;
mod walking;
