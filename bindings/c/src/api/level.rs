//! The level as a whole.

use std::mem::MaybeUninit;

use crate::boundary::*;

/// In m/s², toward -Y: from 0.1 to 1,000. Default 9.81.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_gravity(world: SurefootWorld, gravity: f32) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().set_gravity(gravity)?))
}

/// The size and the settings of a level.
#[repr(C)]
pub struct SurefootLevelSummary {
    /// That the solids were given. Those of chunks do not count.
    pub triangle_count: usize,
    /// How many of those have no area, and are skipped.
    pub degenerate_count: usize,
    /// Round all solids but those of machines, or else zero.
    pub bounds: SurefootBounds,
    pub gravity: f32,
    /// Each is 0 or 1.
    pub auto_links: u32,
    pub detects_ladders: u32,
    pub reserved: [u32; 7],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_level(
    world: SurefootWorld,
    summary: Option<&mut MaybeUninit<SurefootLevelSummary>>,
) -> SurefootResult {
    world.read(|world| {
        let level = world.level();
        give("summary", summary, || {
            Ok(SurefootLevelSummary {
                triangle_count: level.triangle_count(),
                degenerate_count: level.degenerate_count(),
                bounds: level.bounds().map(Into::into).unwrap_or_default(),
                gravity: level.gravity(),
                auto_links: level.auto_links().into(),
                detects_ladders: level.detects_ladders().into(),
                reserved: Default::default(),
            })
        })
    })
}
