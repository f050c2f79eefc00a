//! What a script can have an agent do.

use godot::prelude::*;
use surefoot::{Approach, Order, Vec2};

use super::SurefootAgent3D;
use crate::convert::vec3;

#[godot_api(secondary)]
impl SurefootAgent3D {
    /// Sends it to a goal. With no way there it goes to the nearest place, and waits. Each order replaces the last, and
    /// so does a change to the properties for following and roaming.
    #[func]
    fn go_to(&mut self, goal: Vector3) {
        self.next_order = Some(Order::GoTo(vec3(goal)));
    }

    /// Sends it to each goal in turn.
    #[func]
    fn go_along(&mut self, goals: PackedVector3Array) {
        self.next_order = Some(Order::Route(goals.as_slice().iter().copied().map(vec3).collect()));
    }

    /// Sends it to something such as a chest, to stop short on the nearest side and face it.
    #[func]
    fn approach(&mut self, point: Vector3, stop_distance: f32) {
        self.next_order = Some(Approach::new(vec3(point), stop_distance).into());
    }

    /// Stick input: a wanted velocity, with collision and gravity but no planning.
    #[func]
    fn drive(&mut self, velocity: Vector3) {
        self.next_order = Some(Order::Drive(Vec2::new(velocity.x, velocity.z)));
    }

    /// Has it brake, and stand.
    #[func]
    fn stop(&mut self) {
        self.next_order = Some(Order::Idle);
    }

    /// Has it go back to following or roaming, after an order from a script.
    #[func]
    fn resume(&mut self) {
        self.next_order = None;
        self.start_afresh();
    }

    /// Makes it jump to its full height. False if it is not on the ground, or cannot jump.
    #[func]
    fn jump(&self) -> bool {
        self.ask(|state, id| state.world.jump(id)).unwrap_or_default()
    }

    /// Knocks it back, through nothing. It keeps its order. False while your script moves it.
    #[func]
    fn add_impulse(&self, velocity: Vector3) -> bool {
        self.ask(|state, id| state.world.add_impulse(id, vec3(velocity))).unwrap_or_default()
    }

    /// Drops it off its ladder or its ledge. False if it is on neither.
    #[func]
    fn let_go(&self) -> bool {
        self.ask(|state, id| state.world.let_go(id)).unwrap_or_default()
    }

    /// Tells it where a target of its reaction was seen.
    #[func]
    fn alert(&self, target: Gd<Node3D>, at: Vector3) {
        self.ask(|state, id| state.target(&target).and_then(|target| state.world.alert(id, target, vec3(at))));
    }

    /// After `handed_over`, puts it at the end of the link, to go on by itself.
    #[func]
    fn complete_link(&self) {
        self.ask(|state, id| state.world.complete_link(id));
    }
}
