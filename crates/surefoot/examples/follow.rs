//! A companion goes round a wall to the player, and then keeps to the player's pace.

mod yard;

use surefoot::{Follow, Result, Vec2};
use yard::{at, spawn, watch};

fn main() -> Result<()> {
    let mut world = yard::world()?;
    let player = spawn(&mut world, at(0.7, 0.0), 5.0)?;
    let companion = spawn(&mut world, at(-0.7, 0.0), 5.0)?;
    world.order(companion, Follow::new(player))?;

    println!("The player is 1.4 m from the companion, but behind a wall.");
    watch(&mut world, companion, 5.0)?;

    println!("The player strolls off at 1.5 m/s.");
    world.drive(player, Vec2::new(1.5, 0.0))?;
    watch(&mut world, companion, 6.0)?;

    println!("The player stops.");
    world.stop(player)?;
    watch(&mut world, companion, 2.0)
}
