//! Drives the player by stick.

use glam::Vec2;
use surefoot::{AgentId, Motion, Result, World};

#[derive(Default)]
pub struct PlayerController {
    /// Along x and z, of unit length or zero.
    pub stick: Vec2,
    /// On a ladder or a ledge, this lets go.
    pub wants_jump: bool,
    /// Otherwise the player has an order from elsewhere, or none.
    is_driving: bool,
}

impl PlayerController {
    pub fn is_in_use(&self) -> bool {
        self.wants_jump || self.stick != Vec2::ZERO
    }

    pub fn release(&mut self) {
        self.is_driving = false;
    }

    /// Before each step.
    pub fn steer(&mut self, world: &mut World, player: AgentId) -> Result<()> {
        if std::mem::take(&mut self.wants_jump) && !world.let_go(player)? {
            world.jump(player)?;
        }
        let hangs = self.is_driving && world.pose(player)?.motion == Motion::Climb;
        if self.stick == Vec2::ZERO && !hangs {
            return if std::mem::take(&mut self.is_driving) { world.stop(player) } else { Ok(()) };
        }
        self.is_driving = true;
        let speed = world.body(world.body_of(player)?)?.speed;
        world.set_auto_climb(player, true)?;
        world.drive(player, self.stick * speed)
    }
}
