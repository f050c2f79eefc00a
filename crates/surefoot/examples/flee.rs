//! A deer runs from the player, and calms down once it is left alone.

mod yard;

use surefoot::{Flee, Follow, Result, Wander};
use yard::{at, spawn, watch};

fn main() -> Result<()> {
    let mut world = yard::world()?;
    let player = spawn(&mut world, at(16.0, 12.0), 4.0)?;
    let deer = spawn(&mut world, at(6.0, 0.0), 6.0)?;
    world.order(deer, Wander::new(3.0).with_pace(0.2))?;
    world.set_reaction(deer, Flee::new(player).with_calm_time(3.0))?;

    println!("The player goes after the deer.");
    world.order(player, Follow::new(deer))?;
    watch(&mut world, deer, 10.0)?;

    println!("The player stops.");
    world.stop(player)?;
    watch(&mut world, deer, 7.0)
}
