//! Time, and the settings of a whole world.

use std::mem::MaybeUninit;

use surefoot::Budget;

use crate::boundary::*;

/// Rises with each addition to this header.
pub const SUREFOOT_API_VERSION: u32 = 2;

/// The library's `SUREFOOT_API_VERSION`. It serves any program whose own is no higher.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_api_version() -> u32 {
    SUREFOOT_API_VERSION
}

/// Moves everyone on by `seconds`, from 0 to 10.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_step(world: SurefootWorld, seconds: f32) -> SurefootResult {
    world.change(|world| Ok(world.step(seconds)?))
}

/// The seconds that have been stepped.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_time(world: SurefootWorld, seconds: Option<&mut MaybeUninit<f64>>) -> SurefootResult {
    world.read(|world| give("seconds", seconds, || Ok(world.time())))
}

/// Whether every navmesh has caught up with the edits to the level. They do so over the next steps.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_is_up_to_date(
    world: SurefootWorld,
    is_up_to_date: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| give("is_up_to_date", is_up_to_date, || Ok(world.is_up_to_date())))
}

/// Seeds the choices of the patrols and wanderers that are ordered from now on. Default 0.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_seed(world: SurefootWorld, seed: u64) -> SurefootResult {
    world.change(|world| {
        world.set_seed(seed);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_seed(world: SurefootWorld, seed: Option<&mut MaybeUninit<u64>>) -> SurefootResult {
    world.read(|world| give("seed", seed, || Ok(world.seed())))
}

/// How much long work one step may do. What does not fit waits for the next. `UINT32_MAX` lifts a limit.
#[repr(C)]
pub struct SurefootBudget {
    /// Polygons that path searches may look at.
    pub search: u32,
    /// Added to `search` for each agent.
    pub search_per_agent: u32,
    /// Rebuilding for each body, counted in tiles of usual detail.
    pub tiles: u32,
    pub reserved: [u32; 5],
}

impl From<Budget> for SurefootBudget {
    fn from(Budget { search, search_per_agent, tiles, .. }: Budget) -> Self {
        Self { search, search_per_agent, tiles, reserved: Default::default() }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_budget_default() -> SurefootBudget {
    Budget::default().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_budget(
    world: SurefootWorld,
    budget: Option<&mut MaybeUninit<SurefootBudget>>,
) -> SurefootResult {
    world.read(|world| give("budget", budget, || Ok(world.budget().into())))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_budget(world: SurefootWorld, budget: Option<&SurefootBudget>) -> SurefootResult {
    world.change(|world| {
        let (given, mut budget) = (required("budget", budget)?, Budget::default());
        check_reserved("budget", &given.reserved)?;
        (budget.search, budget.search_per_agent, budget.tiles) = (given.search, given.search_per_agent, given.tiles);
        world.set_budget(budget);
        Ok(())
    })
}
