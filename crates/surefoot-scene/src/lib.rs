//! Reads levels and scene files for [`surefoot`], and plays scenes.
//!
//! ```no_run
//! let scene = surefoot_scene::Scene::load("scenes/courtyard.toml")?;
//! let mut run = surefoot_scene::Run::new(&scene, &surefoot::Progress::default())?;
//! while run.step()? {
//!     for event in run.world().events() {
//!         println!("{:.2} s: {:?}", run.time(), event.kind);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod error;
mod import;
mod limits;
mod run;
mod scene;
mod spelling;
mod trace;
mod warning;

pub use audit::{Audit, Failure, Mishap, Trial};
pub use error::Error;
#[cfg(feature = "roblox")]
pub use import::save_roblox_links;
pub use import::{Mesh, MeshOptions, Up, load_terrain};
pub use run::Run;
pub use scene::Scene;
pub use trace::Trace;
pub use warning::{Warning, WarningKind};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/agents.md")]
#[doc = include_str!("../../../docs/animation.md")]
#[doc = include_str!("../../../docs/behaviors/chase.md")]
#[doc = include_str!("../../../docs/behaviors/flee.md")]
#[doc = include_str!("../../../docs/behaviors/follow.md")]
#[doc = include_str!("../../../docs/behaviors/patrol.md")]
#[doc = include_str!("../../../docs/behaviors/targets.md")]
#[doc = include_str!("../../../docs/behaviors/wander.md")]
#[doc = include_str!("../../../docs/behaviors/your-own.md")]
#[doc = include_str!("../../../docs/crowds.md")]
#[doc = include_str!("../../../docs/files.md")]
#[doc = include_str!("../../../docs/inspecting.md")]
#[doc = include_str!("../../../docs/levels.md")]
#[doc = include_str!("../../../docs/links.md")]
#[doc = include_str!("../../../docs/machines.md")]
#[doc = include_str!("../../../docs/moves.md")]
#[doc = include_str!("../../../docs/open-worlds.md")]
#[doc = include_str!("../../../docs/saving.md")]
struct Manual;
