//! The plugin in an app without a window.

mod agents;
mod hosting;
mod level;
mod snapshots;
mod stored;
mod support;
