//! Surefoot as an addon for Godot 4. The comments on the classes are their reference in the editor.
//!
//! Each module uses only those above it: `convert`; `geometry`; `state`; `nodes`; `sync`; `world`.

mod convert;
mod geometry;
mod nodes;
mod state;
mod sync;
mod world;

#[allow(unsafe_code, reason = "it is the engine's way in")]
mod entry {
    use godot::prelude::*;

    struct Surefoot;

    // SAFETY: the classes keep no pointers of the engine's but through `Gd`.
    #[gdextension]
    unsafe impl ExtensionLibrary for Surefoot {}
}
