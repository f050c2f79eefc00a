//! The plugin in an app without a window.

mod agents;
mod hosting;
mod level;
mod machines;
mod reflection;
mod snapshots;
mod stored;
mod support;
mod tactics;
