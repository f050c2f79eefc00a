//! Drives the player by stick, and takes it up and down ladders.

use glam::{Vec2, Vec3Swizzles};
use surefoot::{Action, AgentId, Connection, Motion, Result, Status, World};

/// A ladder is taken from within this many metres of its landing, if the stick points at it to within this cosine.
const LADDER_REACH: f32 = 0.8;
const LADDER_AIM: f32 = 0.7;
/// Seconds that it may take to get onto one.
const LADDER_PATIENCE: f64 = 1.5;

#[derive(Default)]
pub struct PlayerController {
    /// Along x and z, of unit length or zero.
    pub stick: Vec2,
    pub wants_jump: bool,
    state: State,
}

#[derive(Default, Clone, Copy)]
enum State {
    /// The player has an order from elsewhere, or none.
    #[default]
    Released,
    Driving,
    /// A driven body cannot climb, so it has been sent to the ladder's other end, at this time.
    Climbing(f64),
}

impl PlayerController {
    pub fn is_in_use(&self) -> bool {
        self.wants_jump || self.stick != Vec2::ZERO
    }

    pub fn let_go(&mut self) {
        self.state = State::Released;
    }

    /// Before each step.
    pub fn steer(&mut self, world: &mut World, player: AgentId) -> Result<()> {
        if std::mem::take(&mut self.wants_jump) {
            world.jump(player)?;
        }
        let pose = world.pose(player)?;
        match self.state {
            _ if pose.motion == Motion::Climb => return Ok(()),
            State::Climbing(since)
                if world.time() < since + LADDER_PATIENCE && world.status(player)? == Status::Moving =>
            {
                return Ok(());
            }
            State::Released if self.stick == Vec2::ZERO => return Ok(()),
            _ if self.stick == Vec2::ZERO => {
                self.let_go();
                return world.stop(player);
            }
            _ => {}
        }
        let mesh = world.navmesh(world.body_of(player)?)?;
        let is_ahead = |link: &&Connection| {
            link.action() == Action::Climb
                && link.start().distance(pose.position) < LADDER_REACH
                && (link.end() - link.start()).xz().normalize_or_zero().dot(self.stick) > LADDER_AIM
        };
        let landing = mesh.connections().find(is_ahead).map(Connection::end).filter(|_| pose.motion == Motion::Ground);
        let velocity = self.stick * mesh.body().speed;
        self.state = landing.map_or(State::Driving, |_| State::Climbing(world.time()));
        match landing {
            Some(landing) => world.go_to(player, landing),
            None => world.drive(player, velocity),
        }
    }
}
