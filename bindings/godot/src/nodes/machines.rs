//! What makes an `AnimatableBody3D` a platform or a door.

use godot::prelude::*;
use surefoot::{Door, Operation, Platform, Solid, Vec3};

use crate::convert::vec3;

/// What scripts have asked of a machine since the last step.
#[derive(Default)]
pub struct Requests {
    pub stops: Vec<usize>,
    pub opening: bool,
}

fn warnings_of(node: &Node) -> PackedStringArray {
    let is_placed = node.get_parent().is_some_and(|parent| parent.is_class("AnimatableBody3D"));
    (!is_placed)
        .then(|| GString::from("It moves its parent, which has to be an AnimatableBody3D."))
        .into_iter()
        .collect()
}

#[derive(GodotConvert, Var, Export, Clone, Copy, Default)]
#[godot(via = i64)]
pub enum Driver {
    #[default]
    Timetable,
    Called,
    Host,
}

/// Makes its parent, an `AnimatableBody3D`, a platform or a lift that agents plan their ways over.
///
/// Without this, such a body carries and shoves agents too, but no path leads over it.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurefootPlatform3D {
    /// It visits its stops for ever; it moves only to fetch or carry someone; or your script or animation moves it, and
    /// docks it at its stops.
    #[export]
    pub operation: Driver,
    /// From where the body starts, along the scene's axes.
    #[export]
    #[init(val = [Vector3::ZERO, Vector3::UP * 4.0].into())]
    pub stops: PackedVector3Array,
    /// Between stops.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    #[init(val = 2.0)]
    pub speed: f32,
    /// At each stop.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    pub wait: f32,
    /// It goes from the last stop to the first, rather than back the way that it came.
    #[export]
    pub looped: bool,
    /// By how much it is ahead of its timetable.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    pub phase: f32,
    /// Degrees a second, about Y.
    #[export]
    pub spin: f32,
    pub requests: Requests,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurefootPlatform3D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings_of(&self.base())
    }
}

#[godot_api]
impl SurefootPlatform3D {
    /// Calls it to the stop with this index, as a button does. Agents call it by themselves.
    #[func]
    fn call_to(&mut self, stop: u32) {
        self.requests.stops.push(stop as usize);
    }

    pub fn machine(&self, solid: Solid, home: Vec3) -> Platform {
        let stops = Vec::from_iter(self.stops.as_slice().iter().map(|&stop| home + vec3(stop)));
        let operation = [Operation::Timetable, Operation::Called, Operation::Host][self.operation as usize];
        let mut platform = Platform::new(solid, &stops).with_operation(operation);
        (platform.speed, platform.wait, platform.is_loop) = (self.speed, self.wait, self.looped);
        platform.with_phase(self.phase).with_spin(self.spin)
    }
}

/// Makes its parent, an `AnimatableBody3D`, a door.
///
/// It slides aside for an agent that is about to pass, and never shuts on one.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct SurefootDoor3D {
    /// From where it is shut to where it is open, along the scene's axes.
    #[export]
    #[init(val = Vector3::UP * 3.0)]
    pub slide: Vector3,
    /// Of that.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    #[init(val = 4.0)]
    pub speed: f32,
    /// For how long it stays open.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    pub wait: f32,
    /// Unless empty, it is a wall to agents that lack this among their `keys`.
    #[export]
    pub key: GString,
    pub requests: Requests,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurefootDoor3D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings_of(&self.base())
    }
}

#[godot_api]
impl SurefootDoor3D {
    /// Opens it, or keeps it open, whatever its key.
    #[func]
    fn open(&mut self) {
        self.requests.opening = true;
    }

    pub fn machine(&self, solid: Solid) -> Door {
        let door = Door::new(solid, vec3(self.slide)).with_speed(self.speed).with_wait(self.wait);
        if self.key.is_empty() { door } else { door.with_key(&self.key.to_string()) }
    }
}
