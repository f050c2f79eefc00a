//! A guard walks round a wall, and waits at each corner.

mod yard;

use surefoot::{Patrol, Result};
use yard::{at, spawn, watch};

fn main() -> Result<()> {
    let mut world = yard::world()?;
    let guard = spawn(&mut world, at(-3.0, 0.0), 5.0)?;
    let corners = [at(-3.0, 8.0), at(3.0, 8.0), at(3.0, -8.0), at(-3.0, -8.0)];
    world.order(guard, Patrol::new(corners).with_wait(1.0).with_pace(0.6))?;
    watch(&mut world, guard, 24.0)
}
