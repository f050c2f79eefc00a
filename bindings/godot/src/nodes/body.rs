use godot::prelude::*;
use surefoot::Body;

use crate::convert::{costs_of, unless_zero};

/// The size and abilities of a kind of character.
///
/// Each has a navmesh, which its agents share. The bake, the paths and the movement all read these numbers, so a path
/// that is complete is one that the character travels. The defaults are those of a running human.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct SurefootBody {
    /// Of its capsule. It passes openings 10 cm wider than twice this.
    #[export(range = (0.05, 2.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.4)]
    pub radius: f32,
    /// From feet to crown; at least twice the radius.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.8)]
    pub height: f32,
    /// Factors on length, by the name of an area, the label of a link, or a move such as `jump`. `INF` forbids.
    #[export]
    pub costs: Dictionary<GString, f32>,
    #[export_group(name = "Walking")]
    /// Its top horizontal speed.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    #[init(val = 5.0)]
    pub speed: f32,
    /// And its braking.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s²"))]
    #[init(val = 30.0)]
    pub acceleration: f32,
    /// How fast its facing turns.
    #[export(range = (0.0, 1440.0, 0.01, or_greater, suffix = "°/s"))]
    #[init(val = 720.0)]
    pub turn_rate: f32,
    /// The highest step that it walks up or down.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.4)]
    pub step_height: f32,
    /// The steepest ground that it walks on.
    #[export(range = (0.0, 85.0, 0.1, degrees))]
    #[init(val = 45.0)]
    pub max_slope: f32,
    /// How far its paths keep from a drop. Below 0, it is the radius.
    #[export(range = (-1.0, 2.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = -1.0)]
    pub ledge_margin: f32,
    /// The room that it leaves to walls and ledges where it can.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    pub wall_margin: f32,
    /// It takes corners on arcs this wide where there is room.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    pub corner_radius: f32,
    /// Turn it off for one that moves only the way that it faces, as a horse does.
    #[export]
    #[init(val = true)]
    pub sidestep: bool,
    #[export_group(name = "Moves")]
    /// How far its feet rise in a full jump; 0 if it cannot jump.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.2)]
    pub jump_height: f32,
    /// Its top horizontal speed in a jump. 0 is its `speed`.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    pub air_speed: f32,
    /// The deepest drop that it takes; 0 if it never leaves a ledge.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 4.0)]
    pub max_drop: f32,
    /// On a ladder; 0 if it cannot climb.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    #[init(val = 2.0)]
    pub climb_speed: f32,
    /// The highest ledge or fence that it pulls itself onto or over; 0 if it cannot.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    pub mantle_height: f32,
    /// Its height when it ducks; 0 if it cannot.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    pub crouch_height: f32,
    /// On the surface of water; 0 if it keeps out of deep water.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    pub swim_speed: f32,
    #[export_group(name = "Baking ahead")]
    /// A file with the bytes from `SurefootWorld3D.get_navmesh_bytes`, to load in place of a bake. If the level has
    /// changed since, the world warns and bakes.
    #[export(file = "*.nav")]
    pub navmesh_file: GString,
}

impl SurefootBody {
    /// With no resource, it is the default.
    pub fn measures(resource: Option<&Gd<Self>>) -> Body {
        let (Some(own), mut body) = (resource.map(Gd::bind), Body::default()) else { return Body::default() };
        (body.radius, body.height, body.step_height, body.max_slope) =
            (own.radius, own.height, own.step_height, own.max_slope);
        (body.speed, body.acceleration, body.turn_rate, body.sidestep) =
            (own.speed, own.acceleration, own.turn_rate, own.sidestep);
        (body.wall_margin, body.corner_radius) = (own.wall_margin, own.corner_radius);
        (body.jump_height, body.max_drop, body.climb_speed) = (own.jump_height, own.max_drop, own.climb_speed);
        (body.mantle_height, body.swim_speed) = (own.mantle_height, own.swim_speed);
        (body.air_speed, body.crouch_height) = (unless_zero(own.air_speed), unless_zero(own.crouch_height));
        body.ledge_margin = (own.ledge_margin >= 0.0).then_some(own.ledge_margin);
        body.costs = costs_of(&own.costs).iter().map(|(name, factor)| (name.into(), factor)).collect();
        body
    }
}
