//! The agent's properties and signals. Its methods are in `orders` and `queries`.

mod instructions;
mod orders;
mod queries;

use std::cell::RefCell;
use std::rc::Weak;

use godot::classes::Path3D;
use godot::prelude::*;
use surefoot::{AgentId, Order, Result};

use super::SurefootBody;
use crate::convert::report;
use crate::state::State;
use instructions::Given;

#[derive(GodotConvert, Var, Export, Clone, Copy, Default, PartialEq)]
#[godot(via = i64)]
pub enum Control {
    #[default]
    Surefoot,
    Host,
}

pub struct Membership {
    pub state: Weak<RefCell<State>>,
    pub id: AgentId,
}

/// Moves its parent through the level, over the jumps, drops, ladders and lifts that its body can take.
///
/// Put it at the character's feet. The parent may be any `Node3D`, and needs no collision shape. To warp the character,
/// set the parent's position. It joins the `SurefootWorld3D` in the next physics frame: orders wait for that, and
/// queries find nothing until then.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurefootAgent3D {
    /// Its size and abilities. With none, it is a running human.
    #[export]
    pub body: Option<Gd<SurefootBody>>,
    /// With `Host`, your script moves the parent, such as a `CharacterBody3D` for the player. The others see it and
    /// avoid it, and an order gives `get_advised_velocity`.
    #[export]
    pub control: Control,
    /// The parent faces its +Z, as imported models do, and not its -Z.
    #[export]
    pub use_model_front: bool,
    #[export_group(name = "Follow", prefix = "follow_")]
    /// It keeps this node company. That comes before a patrol and a wander.
    #[export]
    pub follow_target: Option<Gd<Node3D>>,
    /// It stops this far away on foot.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.5)]
    pub follow_stop_distance: f32,
    /// It sets off beyond this.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 2.5)]
    pub follow_start_distance: f32,
    /// Within this it goes at half speed, unless the target is faster.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 4.0)]
    pub follow_walk_distance: f32,
    /// Unless zero, its slot in a formation: metres to the left of the leader, and ahead of it.
    #[export]
    pub follow_offset: Vector2,
    #[export_group(name = "Roam")]
    /// It goes from point to point of this for ever.
    #[export]
    pub patrol_path: Option<Gd<Path3D>>,
    /// It takes the points in any order.
    #[export]
    pub patrol_at_random: bool,
    /// Unless 0, it roams this far round where it is.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    pub wander_radius: f32,
    /// At each place of a patrol or a wander.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    pub roam_wait: f32,
    /// The share of its top speed at which it goes there.
    #[export(range = (0.01, 1.0, 0.01))]
    #[init(val = 1.0)]
    pub roam_pace: f32,
    #[export_group(name = "Sight", prefix = "sight_")]
    /// How far it notices a target of its reaction.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 10.0)]
    pub sight_range: f32,
    /// The whole angle round its facing.
    #[export(range = (0.0, 360.0, 1.0, degrees))]
    #[init(val = 360.0)]
    pub sight_angle: f32,
    /// Nothing hides a target.
    #[export]
    pub sight_through_walls: bool,
    /// With no chase and no flight, it only gives `noticed` and `lost` for these nodes.
    #[export]
    pub sight_targets: Array<Option<Gd<Node3D>>>,
    #[export_group(name = "Chase", prefix = "chase_")]
    /// It runs at this node when it sees it, and then goes back to its order.
    #[export]
    pub chase_target: Option<Gd<Node3D>>,
    /// From 0 up, it chases the nearest member of this team instead.
    #[export]
    #[init(val = -1)]
    pub chase_team: i32,
    /// Once it has noticed the target, it sees it this far, all round.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 15.0)]
    pub chase_lose_distance: f32,
    /// On foot.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    pub chase_stop_distance: f32,
    /// From losing the target to giving up.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 5.0)]
    pub chase_search_time: f32,
    /// Unless 0, it gives up this far from where the chase began.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    pub chase_leash: f32,
    /// Unless 0, it calls the chasers of its own team within this distance.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    pub chase_alert_distance: f32,
    /// Unless 0, it backs off from a target that is nearer, as an archer does.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    pub chase_keep_distance: f32,
    #[export_group(name = "Flee", prefix = "flee_")]
    /// It runs from these nodes when it sees them, unless it has a chase.
    #[export]
    pub flee_threats: Array<Option<Gd<Node3D>>>,
    /// From 0 up, every member of this team is a threat too.
    #[export]
    #[init(val = -1)]
    pub flee_team: i32,
    /// How far it wants each threat to have to walk.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 15.0)]
    pub flee_safe_distance: f32,
    /// For how long that must hold before it goes back to its order.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 10.0)]
    pub flee_calm_time: f32,
    #[export_group(name = "Manner")]
    /// Unless 0, its speed on foot. It still runs up to a leap.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    pub speed_limit: f32,
    /// Unless 0, its speed in all that it does.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    pub top_speed: f32,
    /// Unless 0, how fast it turns, in place of its body's rate.
    #[export(range = (0.0, 1440.0, 0.01, or_greater, suffix = "°/s"))]
    pub turn_rate: f32,
    /// It faces this node, even while it moves.
    #[export]
    pub face_target: Option<Gd<Node3D>>,
    /// It stands, and keeps its place in its order.
    #[export]
    pub paused: bool,
    /// It stays crouched, if its body can.
    #[export]
    pub crouching: bool,
    /// While it is driven, it climbs the ladders and mantles the ledges that it is driven at.
    #[export]
    pub auto_climb: bool,
    /// The moves for which it is `handed_over` to your script.
    #[export(flags = (Jumps, Drops, Climbs, Mantles, Vaults))]
    pub takeover: u32,
    /// Laid over its body's. They need no bake.
    #[export]
    pub costs: Dictionary<GString, f32>,
    /// For doors.
    #[export]
    pub keys: PackedStringArray,
    /// An open world keeps the chunks round it loaded.
    #[export]
    pub loads_chunks: bool,
    #[export_group(name = "Among others")]
    /// Whether it exists for the other agents, and they for it.
    #[export]
    #[init(val = true)]
    pub solid: bool,
    /// Whether others push it, and make it step aside.
    #[export]
    #[init(val = true)]
    pub pushable: bool,
    /// Of two that meet, the lower does the dodging.
    #[export]
    pub priority: u8,
    /// From 0 up, its team.
    #[export]
    #[init(val = -1)]
    pub team: i32,
    pub membership: Option<Membership>,
    /// What a script has ordered since the last step.
    next_order: Option<Order>,
    given: Given,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SurefootAgent3D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let parent = self.base().get_parent_node_3d();
        let warning = "It moves its parent, which has to be the Node3D of one character.";
        parent.is_none().then(|| GString::from(warning)).into_iter().collect()
    }
}

#[godot_api]
impl SurefootAgent3D {
    /// It reached its last goal.
    #[signal]
    fn arrived();

    /// It reached a point of its patrol, or a goal of its route other than the last.
    #[signal]
    fn passed(index: i64);

    /// There is no way to its goal. It goes to the nearest place, and waits.
    #[signal]
    fn unreachable();

    /// It has got nowhere for 10 s. It keeps trying.
    #[signal]
    fn stuck();

    /// A change to the level has cut its way. It plans again by itself.
    #[signal]
    fn blocked();

    /// It touched another character.
    #[signal]
    fn bumped(other: Option<Gd<Node3D>>, speed: f32);

    /// It became aware of a target of its reaction.
    #[signal]
    fn noticed(target: Option<Gd<Node3D>>);

    /// It lost a target that it had noticed.
    #[signal]
    fn lost(target: Option<Gd<Node3D>>);

    /// It heard a noise, that far away on foot.
    #[signal]
    fn heard(at: Vector3, distance: f32, source: Option<Gd<Node3D>>);

    /// The target of its chase is near enough to attack.
    #[signal]
    fn in_range(target: Option<Gd<Node3D>>);

    /// That target no longer is.
    #[signal]
    fn out_of_range(target: Option<Gd<Node3D>>);

    /// It was told where a target is.
    #[signal]
    fn alerted(target: Option<Gd<Node3D>>, at: Vector3, caller: Option<Gd<Node3D>>);

    /// It left the ground, by a `jump` or a `drop`.
    #[signal]
    fn took_off(action: GString, flight_time: f32);

    /// It came down.
    #[signal]
    fn landed(speed: f32);

    /// It began to mount a ladder. The rise is negative on the way down.
    #[signal]
    fn climb_started(rise: f32);

    /// It got off a ladder.
    #[signal]
    fn climb_ended();

    /// It began a `mantle` onto a ledge, or a `vault` over a fence.
    #[signal]
    fn mantle_started(action: GString, edge: Vector3, seconds: f32);

    /// It is up or over, or has let go.
    #[signal]
    fn mantle_ended();

    /// It set out on a straight link, with a `start`, an `end`, an `action`, a `label` and a `node`.
    #[signal]
    fn link_entered(link: VarDictionary);

    /// It came off a straight link.
    #[signal]
    fn link_left();

    /// It waits at a custom link, or at a move that you take over. Move its parent, and then call `complete_link`.
    #[signal]
    fn handed_over(link: VarDictionary);

    /// It has fallen below everything in the level.
    #[signal]
    fn fell_out();

    /// It was driven into a wall, or flew into one.
    #[signal]
    fn hit_wall(point: Vector3, normal: Vector3, speed: f32, wall: Option<Gd<Node3D>>);

    /// It came to stand on a platform.
    #[signal]
    fn boarded(platform: Option<Gd<Node3D>>);

    /// It stands on that no longer.
    #[signal]
    fn alighted(platform: Option<Gd<Node3D>>);

    /// A pad threw it.
    #[signal]
    fn launched(pad: Option<Gd<Node3D>>);

    /// A teleporter put it where it is now.
    #[signal]
    fn teleported(teleporter: Option<Gd<Node3D>>, from: Vector3);

    /// A machine left it no room, and it was put on the nearest free ground.
    #[signal]
    fn crushed(machine: Option<Gd<Node3D>>);

    /// It waits for a chunk of an open world.
    #[signal]
    fn chunk_wanted(chunk: Vector2i);
}

impl SurefootAgent3D {
    /// `None` while it is in no world, and for a call that is refused.
    fn ask<T>(&self, call: impl FnOnce(&mut State, AgentId) -> Result<T>) -> Option<T> {
        let membership = self.membership.as_ref()?;
        let result = call(&mut membership.state.upgrade()?.borrow_mut(), membership.id);
        report(&self.base(), result)
    }
}
