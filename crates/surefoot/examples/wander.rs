//! A villager strolls round its home. Another seed gives another stroll.

mod yard;

use surefoot::{Result, Wander};
use yard::{at, spawn, watch};

fn main() -> Result<()> {
    let mut world = yard::world()?;
    world.set_seed(7);
    let villager = spawn(&mut world, at(3.0, 0.0), 5.0)?;
    world.order(villager, Wander::new(6.0).with_wait(1.5).with_pace(0.3))?;
    watch(&mut world, villager, 20.0)
}
