//! A guard leaves its round to chase the player, searches, gives up, and goes back.

mod yard;

use surefoot::{Chase, Patrol, Result};
use yard::{at, spawn, watch};

fn main() -> Result<()> {
    let mut world = yard::world()?;
    let player = spawn(&mut world, at(-2.0, 0.0), 6.0)?;
    let guard = spawn(&mut world, at(6.0, 0.0), 3.0)?;
    world.order(guard, Patrol::new([at(6.0, 3.0), at(6.0, -3.0)]).with_pace(0.5))?;
    world.set_reaction(guard, Chase::new(player))?;

    println!("The player is behind a wall.");
    watch(&mut world, guard, 2.0)?;

    println!("The player comes round it.");
    world.go_to(player, at(2.0, 7.0))?;
    watch(&mut world, guard, 5.0)?;

    println!("The player runs off.");
    world.route(player, &[at(-2.0, 7.0), at(-18.0, -18.0)])?;
    watch(&mut world, guard, 14.0)
}
