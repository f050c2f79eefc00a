//! From an agent's properties to the library. Each sort is given again only when it has changed.

use godot::prelude::*;
use surefoot::{
    AgentId, Chase, Costs, Facing, Flee, Follow, Order, Patrol, PatrolOrder, Reaction, Result, Sight, Takeover, Team,
    Vec2, Wander, Watch, World,
};

use super::{Control, SurefootAgent3D};
use crate::convert::{costs_of, report, unless_zero, vec3};
use crate::state::State;

#[derive(Default)]
pub struct Given {
    settings: Option<Settings>,
    costs: Option<Costs>,
    /// That of its properties.
    order: Option<Order>,
    reaction: Option<Reaction>,
}

#[derive(Clone, Copy, PartialEq)]
struct Settings {
    control: Control,
    speed_limit: f32,
    top_speed: f32,
    turn_rate: f32,
    faced: Option<AgentId>,
    paused: bool,
    crouching: bool,
    auto_climb: bool,
    takeover: u32,
    solid: bool,
    pushable: bool,
    priority: u8,
    team: i32,
}

fn team_of(number: i32) -> Option<Team> {
    number.try_into().ok().map(Team)
}

/// Keeps `value`, and gives it if it is not the one that was kept.
fn changed<T: PartialEq + Clone>(kept: &mut Option<T>, value: T) -> Option<T> {
    (kept.as_ref() != Some(&value)).then(|| kept.insert(value).clone())
}

/// `None` for a node that has been freed, or has left the scene.
fn target(state: &mut State, node: &Option<Gd<Node3D>>) -> Option<AgentId> {
    state.target(node.as_ref().filter(|node| node.is_instance_valid() && node.is_inside_tree())?).ok()
}

fn targets(state: &mut State, nodes: &Array<Option<Gd<Node3D>>>) -> Vec<AgentId> {
    // As variants, for a node that has been freed converts to no node.
    let nodes = nodes.clone().upcast_any_array();
    nodes.iter_shared().filter_map(|node| target(state, &node.try_to().ok())).collect()
}

impl Settings {
    fn apply(self, world: &mut World, id: AgentId) -> Result<()> {
        let (mut moves, is_hosted) = (Takeover::default(), self.control == Control::Host);
        [moves.jumps, moves.drops, moves.climbs, moves.mantles, moves.vaults] =
            std::array::from_fn(|bit| self.takeover >> bit & 1 == 1);
        world.set_control(id, if is_hosted { surefoot::Control::Host } else { surefoot::Control::World })?;
        world.set_takeover(id, moves)?;
        world.set_paused(id, self.paused)?;
        world.set_crouching(id, self.crouching)?;
        world.set_auto_climb(id, self.auto_climb)?;
        world.set_solid(id, self.solid)?;
        world.set_pushable(id, self.pushable)?;
        world.set_priority(id, self.priority)?;
        world.set_team(id, team_of(self.team))?;
        world.face(id, self.faced.map(Facing::Agent))?;
        world.set_speed_limit(id, unless_zero(self.speed_limit).unwrap_or(f32::INFINITY))?;
        world.set_top_speed(id, unless_zero(self.top_speed).unwrap_or(f32::INFINITY))?;
        world.set_turn_rate(id, unless_zero(self.turn_rate))
    }
}

impl SurefootAgent3D {
    /// It is new to the library, and has been told nothing.
    pub fn start_afresh(&mut self) {
        self.given = Given::default();
    }

    /// A saved game has brought back its order, but its properties decide all else.
    pub fn forget_all_but_order(&mut self) {
        (self.given, self.next_order) = (Given { order: self.given.order.take(), ..Given::default() }, None);
    }

    pub fn instruct(&mut self, state: &mut State, id: AgentId) {
        let Self { control, speed_limit, top_speed, turn_rate, paused, crouching, auto_climb, takeover, .. } = *self;
        let Self { solid, pushable, priority, team, .. } = *self;
        let faced = target(state, &self.face_target);
        let settings = Settings {
            control,
            speed_limit,
            top_speed,
            turn_rate,
            faced,
            paused,
            crouching,
            auto_climb,
            takeover,
            solid,
            pushable,
            priority,
            team,
        };
        let costs = self.keys.as_slice().iter().fold(costs_of(&self.costs), |all, key| all.with_key(&key.to_string()));
        let (order, reaction, is_first) = (self.order(state), self.reaction(state), self.given.order.is_none());
        // To have no order among its properties does not cancel one that a saved game has brought back.
        let order = changed(&mut self.given.order, order).filter(|order| !is_first || *order != Order::Idle);
        let world = &mut state.world;
        let results = [
            changed(&mut self.given.settings, settings).map(|settings| settings.apply(world, id)),
            changed(&mut self.given.costs, costs).map(|costs| world.set_costs(id, costs)),
            self.next_order.take().or(order).map(|order| world.order(id, order)),
            changed(&mut self.given.reaction, reaction).map(|reaction| world.set_reaction(id, reaction)),
        ];
        results.into_iter().flatten().for_each(|result| _ = report(&self.base(), result));
    }

    fn order(&self, state: &mut State) -> Order {
        if let Some(leader) = target(state, &self.follow_target) {
            let mut follow = Follow::new(leader)
                .with_stop_distance(self.follow_stop_distance)
                .with_start_distance(self.follow_start_distance)
                .with_walk_distance(self.follow_walk_distance);
            follow.offset = Some(Vec2::from(self.follow_offset.to_array())).filter(|&offset| offset != Vec2::ZERO);
            return follow.into();
        }
        let path = self.patrol_path.as_ref().filter(|path| path.is_instance_valid() && path.is_inside_tree());
        if let Some((transform, curve)) = path.and_then(|path| Some((path.get_global_transform(), path.get_curve()?))) {
            let points =
                Vec::from_iter((0..curve.get_point_count()).map(|i| vec3(transform * curve.get_point_position(i))));
            let order = if self.patrol_at_random { PatrolOrder::Random } else { PatrolOrder::Loop };
            return Patrol::new(points).with_order(order).with_wait(self.roam_wait).with_pace(self.roam_pace).into();
        }
        let wander = |radius| Wander::new(radius).with_wait(self.roam_wait).with_pace(self.roam_pace).into();
        unless_zero(self.wander_radius).map_or(Order::Idle, wander)
    }

    pub(super) fn sight(&self) -> Sight {
        let mut sight = Sight::new(self.sight_range).with_field_of_view(self.sight_angle);
        sight.sees_through_walls = self.sight_through_walls;
        sight
    }

    fn reaction(&self, state: &mut State) -> Reaction {
        let of_team = team_of(self.chase_team).map(Chase::team_members);
        if let Some(mut chase) = of_team.or_else(|| target(state, &self.chase_target).map(Chase::new)) {
            (chase.lose_distance, chase.stop_distance) = (self.chase_lose_distance, self.chase_stop_distance);
            [chase.leash, chase.alert_distance, chase.keep_distance] =
                [self.chase_leash, self.chase_alert_distance, self.chase_keep_distance].map(unless_zero);
            return chase.with_search_time(self.chase_search_time).with_sight(self.sight()).into();
        }
        let mut flee = Flee::new(AgentId::default()).with_safe_distance(self.flee_safe_distance);
        (flee.threats, flee.team) = (targets(state, &self.flee_threats), team_of(self.flee_team));
        if !flee.threats.is_empty() || flee.team.is_some() {
            return flee.with_calm_time(self.flee_calm_time).with_sight(self.sight()).into();
        }
        let mut watch = Watch::new(AgentId::default()).with_sight(self.sight());
        watch.targets = targets(state, &self.sight_targets);
        if watch.targets.is_empty() { Reaction::None } else { watch.into() }
    }
}
