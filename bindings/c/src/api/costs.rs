//! What ground and moves cost.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use surefoot::Costs;

use crate::boundary::*;

/// A factor on length. It will not grow: what else there is to say of costs goes into `SurefootCosts`.
#[repr(C)]
pub struct SurefootCost {
    /// The name of an area, the label of a link, or a move such as "jump" or "swim".
    pub name: *const c_char,
    /// Infinity forbids.
    pub factor: f32,
}

/// Costs that are laid over a body's own. They need no bake.
#[repr(C)]
pub struct SurefootCosts {
    pub costs: *const SurefootCost,
    pub cost_count: usize,
    /// For doors. A key is the factor 1 for the name "key:" and the key.
    pub keys: *const *const c_char,
    pub key_count: usize,
    pub reserved: [u32; 8],
}

/// None at all.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_costs_default() -> SurefootCosts {
    SurefootCosts {
        costs: std::ptr::null(),
        cost_count: 0,
        keys: std::ptr::null(),
        key_count: 0,
        reserved: Default::default(),
    }
}

pub(super) unsafe fn read_costs(costs: Option<&SurefootCosts>) -> Outcome<Costs> {
    let (given, mut costs) = (required("costs", costs)?, Costs::new());
    check_reserved("costs", &given.reserved)?;
    for cost in unsafe { items("costs", given.costs, given.cost_count) }? {
        costs = costs.with(unsafe { text("the name of a cost", cost.name) }?, cost.factor);
    }
    for &key in unsafe { items("keys", given.keys, given.key_count) }? {
        costs = costs.with_key(unsafe { text("a key", key) }?);
    }
    Ok(costs)
}

/// Gives an agent costs and keys of its own, in place of any that it had. It plans again, and keeps moving meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_set_costs(
    world: SurefootWorld,
    agent: SurefootAgentId,
    costs: Option<&SurefootCosts>,
) -> SurefootResult {
    world.change(|world| Ok(world.set_costs(agent.into(), unsafe { read_costs(costs) }?)?))
}

/// Lists an agent's own costs, keys included. The names live as long as the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_costs(
    world: SurefootWorld,
    agent: SurefootAgentId,
    costs: *mut SurefootCost,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| {
        let all = world
            .costs(agent.into())?
            .iter()
            .map(|(name, factor)| SurefootCost { name: labels.pointer_to(name), factor });
        unsafe { give_all(("costs", costs, capacity), count, all) }
    })
}

/// Lists all that a cost can name in this level. The names live as long as the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_cost_names(
    world: SurefootWorld,
    names: *mut *const c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| {
        let all = world.level().cost_names();
        unsafe { give_all(("names", names, capacity), count, all.iter().map(|name| labels.pointer_to(name))) }
    })
}
