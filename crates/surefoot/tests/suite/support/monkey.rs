//! Throws random calls at a world, sensible and not.

use surefoot::*;

use super::{Chunked, block, chasm, platforms, random_body, random_solid, v};

/// Of the place where it plays, in metres.
const SIDE: f32 = 24.0;

/// It remembers every id that it was given, so many are stale.
#[derive(Clone)]
pub struct Monkey {
    random: Random,
    /// The share of its numbers that are extreme or not numbers at all.
    pub wildness: f32,
    pub agents: Vec<AgentId>,
    bodies: Vec<BodyId>,
    solids: Vec<SolidId>,
    areas: Vec<AreaId>,
    ladders: Vec<LadderId>,
    links: Vec<LinkId>,
    machines: Vec<MachineId>,
    waters: Vec<WaterId>,
}

impl Monkey {
    /// With a level that has jumps, ladders and a door, and its world.
    pub fn new(random: &mut Random, wildness: f32) -> (Self, Level, World) {
        let mut level = if random.unit() < 0.5 { platforms(random).0 } else { chasm(2.0) };
        let floor = block(&mut level, v(0, -1, 6), v(SIDE, 0, SIDE));
        let walls = [(0.0, 11.4), (12.6, SIDE)].map(|(from, to)| block(&mut level, v(from, 0, 14), v(to, 3, 16)));
        let ladder = level.add_ladder(Ladder::new(v(4, 0, 14), v(4, 3, 14))).unwrap();
        let mut world = World::new(level.clone());
        let agile = Body::default().with_mantle_height(2.0).with_crouch_height(1.1).with_swim_speed(2.0);
        let bodies = [Body::default().with_cost("mud", 3.0), random_body(random), agile];
        let mut monkey = Self {
            random: random.clone(),
            wildness: 0.0,
            agents: Vec::new(),
            bodies: bodies.map(|body| world.add_body(body).unwrap()).into(),
            solids: vec![floor, walls[0], walls[1]],
            areas: vec![AreaId::default()],
            ladders: vec![ladder],
            links: vec![LinkId::default()],
            machines: vec![MachineId::default()],
            waters: vec![WaterId::default()],
        };
        (0..12).for_each(|_| monkey.spawn(&mut world).unwrap());
        (Self { wildness, ..monkey }, level, world)
    }

    /// The same in a streamed level, with no chunk loaded.
    pub fn streamed(random: &mut Random, wildness: f32) -> (Self, Chunked, World) {
        let (monkey, level, plain) = Self::new(random, 0.0);
        let bodies = Vec::from_iter(monkey.bodies.iter().map(|&body| plain.body(body).unwrap().clone()));
        let chunked = Chunked::new(&level, 16, &bodies);
        let mut world = World::new(Level::streamed(&chunked.index));
        let bodies = bodies.into_iter().map(|body| world.add_body(body).unwrap()).collect();
        let mut monkey = Self { agents: Vec::new(), bodies, ..monkey };
        (0..12).for_each(|_| monkey.spawn(&mut world).unwrap());
        (Self { wildness, ..monkey }, chunked, world)
    }

    fn below(&mut self, count: usize) -> usize {
        (self.random.unit() * count as f32) as usize
    }

    fn flag(&mut self) -> bool {
        self.random.unit() < 0.6
    }

    fn pick<T: Copy>(&mut self, list: fn(&Self) -> &[T]) -> T {
        let place = self.below(list(self).len());
        list(self)[place]
    }

    fn agent(&mut self) -> AgentId {
        self.pick(|monkey| &monkey.agents)
    }

    fn number(&mut self, low: f32, high: f32) -> f32 {
        const WILD: [f32; 11] =
            [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e-40, 1e-9, 0.0, -1.0, 999.0, 49_999.0, -49_999.0];
        if self.random.unit() < self.wildness { self.pick(|_| &WILD) } else { self.random.between(low, high) }
    }

    fn point(&mut self) -> Vec3 {
        let height = if self.flag() { 0.0 } else { self.number(-1.0, 4.0) };
        Vec3::new(self.number(0.0, SIDE), height, self.number(0.0, SIDE))
    }

    fn points(&mut self) -> Vec<Vec3> {
        (0..self.below(4)).map(|_| self.point()).collect()
    }

    fn sight(&mut self) -> Sight {
        let sight = Sight::new(self.number(3.0, 15.0)).with_field_of_view(self.number(60.0, 360.0));
        if self.below(4) == 0 { sight.through_walls() } else { sight }
    }

    fn team(&mut self) -> Team {
        Team(self.below(3) as u32)
    }

    fn sometimes(&mut self, low: f32, high: f32) -> Option<f32> {
        Some(self.number(low, high)).filter(|_| !self.flag())
    }

    fn spawn(&mut self, world: &mut World) -> Result<()> {
        let agent = world.spawn(self.pick(|monkey| &monkey.bodies), self.point())?;
        self.agents.push(agent);
        world.set_team(agent, Some(self.team()))?;
        world.go_to(agent, self.random.between(0.0, SIDE) * v(1, 0, 1)).map(drop)
    }

    /// A step, mostly of the usual length.
    pub fn step(&mut self, world: &mut World) -> Result<()> {
        world.step(if self.below(8) == 0 { self.number(0.0, 0.3) } else { 1.0 / 30.0 })
    }

    /// One call that changes the world, or is refused.
    pub fn act(&mut self, world: &mut World) -> Result<()> {
        match self.below(21) {
            20 => self.operate(world),
            0..=7 => self.order(world),
            8..=9 => self.react(world),
            10..=12 => self.edit(world),
            13..=15 => self.host(world),
            16 => self.spawn(world),
            _ => self.meddle(world),
        }
    }

    fn order(&mut self, world: &mut World) -> Result<()> {
        let (wait, pace) = (self.number(0.0, 1.0), self.number(0.3, 1.0));
        let order = match self.below(12) {
            0 => Order::Idle,
            10 => Approach::new(self.point(), self.number(0.0, 4.0)).into(),
            11 => {
                Follow::new(self.agent()).with_offset(Vec2::new(self.number(-3.0, 3.0), self.number(-3.0, 3.0))).into()
            }
            1 => Order::Route(self.points()),
            2 => Order::Drive(Vec2::new(self.number(-5.0, 5.0), self.number(-5.0, 5.0))),
            3 | 4 => Follow::new(self.agent())
                .with_stop_distance(self.number(1.0, 3.0))
                .with_start_distance(self.number(1.0, 4.0))
                .with_walk_distance(self.number(0.0, 6.0))
                .into(),
            5 => {
                let order = self.pick(|_| &[PatrolOrder::Loop, PatrolOrder::Random]);
                Patrol::new(self.points()).with_order(order).with_wait(wait).with_pace(pace).into()
            }
            6 => Wander::new(self.number(1.0, 10.0)).with_wait(wait).with_pace(pace).into(),
            _ => Order::GoTo(self.point()),
        };
        world.order(self.agent(), order)
    }

    fn react(&mut self, world: &mut World) -> Result<()> {
        let (target, sight, metres, seconds) =
            (self.agent(), self.sight(), self.number(1.0, 20.0), self.number(0.0, 3.0));
        let reaction = match self.below(10) {
            6 => Flee::team_members(self.team()).with_sight(sight).with_calm_time(seconds).into(),
            7..=9 => {
                let mut chase = Chase::team_members(self.team()).with_sight(sight).with_search_time(seconds);
                (chase.leash, chase.alert_distance) = (self.sometimes(0.0, 15.0), self.sometimes(0.0, 20.0));
                chase.keep_distance = self.sometimes(0.0, 6.0);
                chase.into()
            }
            0 => Reaction::None,
            1 => Watch::new(target).with_sight(sight).into(),
            2 | 3 => Chase::new(target)
                .with_sight(sight)
                .with_lose_distance(metres)
                .with_stop_distance(self.number(1.0, 3.0))
                .with_search_time(seconds)
                .into(),
            _ => Flee::new(target).with_sight(sight).with_safe_distance(metres).with_calm_time(seconds).into(),
        };
        world.set_reaction(self.agent(), reaction)
    }

    fn edit(&mut self, world: &mut World) -> Result<()> {
        let (level, at, yaw) = (world.level_mut(), self.point(), self.number(0.0, 360.0));
        let (to, third, height) = (self.point(), self.point(), self.number(0.0, 4.0));
        match self.below(20) {
            16 => self.waters.push(level.add_water(Water::new(to.with_y(2.0 * height)).at(at).turned(yaw))?),
            17 => drop(level.remove_water(self.pick(|monkey| &monkey.waters))?),
            18 => level.move_water(self.pick(|monkey| &monkey.waters), at, yaw)?,
            19 => self.solids.push(level.add_solid(Solid::cuboid(Vec3::new(4.0, 0.2, 4.0))?.at(at + Vec3::Y * 1.4))?),
            0..=2 => self.solids.push(level.add_solid(random_solid(&mut self.random, SIDE))?),
            3 => {
                let size = Vec3::new(self.number(0.0, 8.0), self.number(0.0, 3.0), self.number(0.0, 8.0));
                self.solids.push(level.add_solid(Solid::cuboid(size)?.at(at).turned(yaw))?);
            }
            4 => drop(level.remove_solid(self.pick(|monkey| &monkey.solids))?),
            5 => level.move_solid(self.pick(|monkey| &monkey.solids), at, yaw)?,
            6 => self.areas.push(level.add_area(Area::new("mud", to + 1.0).at(at))?),
            7 => self.areas.push(level.add_area(Area::surface("mud", &[at, to, third], &[[0, 1, 2]])?)?),
            8 => drop(level.remove_area(self.pick(|monkey| &monkey.areas))?),
            9 => self.ladders.push(level.add_ladder(Ladder::new(at, at + Vec3::Y * height))?),
            10 => drop(level.remove_ladder(self.pick(|monkey| &monkey.ladders))?),
            11 | 12 => {
                let kind = self.pick(|_| &[LinkKind::Jump, LinkKind::Straight, LinkKind::Custom]);
                self.links.push(level.add_link(Link::new(kind, at, to).with_label("rope"))?);
            }
            13 => level.set_link_enabled(self.pick(|monkey| &monkey.links), self.flag())?,
            14 => drop(level.remove_link(self.pick(|monkey| &monkey.links))?),
            _ => level.set_gravity(self.number(5.0, 20.0))?,
        }
        Ok(())
    }

    fn operate(&mut self, world: &mut World) -> Result<()> {
        let (at, yaw, machine) = (self.point(), self.number(0.0, 360.0), self.pick(|monkey| &monkey.machines));
        let (size, to) = (Vec3::new(self.number(1.0, 5.0), self.number(0.1, 1.0), self.number(1.0, 5.0)), self.point());
        let new: Machine = match self.below(11) {
            0..=2 => Platform::new(Solid::cuboid(size)?.at(at), &[vec![at], self.points()].concat())
                .with_operation(self.pick(|_| &[Operation::Timetable, Operation::Called, Operation::Host]))
                .with_speed(self.number(1.0, 6.0))
                .with_wait(self.number(0.0, 2.0))
                .with_spin(self.sometimes(-60.0, 60.0).unwrap_or(0.0))
                .into(),
            3 => Door::new(Solid::cuboid(size + Vec3::Y)?.at(at).turned(yaw), to / 8.0).with_key("red").into(),
            4 => Pad::new(size, (to - at) / 4.0 + Vec3::Y * self.number(0.0, 9.0)).at(at).turned(yaw).into(),
            5 => Teleporter::new(size, to).at(at).turned(yaw).into(),
            6 => return world.level_mut().remove_machine(machine).map(drop),
            7 => return world.call_platform(machine, self.below(3)),
            8 => return world.open_door(machine),
            _ => return world.move_platform(machine, at, yaw),
        };
        self.machines.push(world.level_mut().add_machine(new)?);
        // More in so small a place make each edit slow.
        let oldest = world.level().machines().map(|(id, _)| id).next().filter(|_| world.level().machines().count() > 3);
        oldest.map_or(Ok(()), |id| world.level_mut().remove_machine(id).map(drop))
    }

    fn host(&mut self, world: &mut World) -> Result<()> {
        let agent = self.agent();
        match self.below(8) {
            0 => world.set_control(agent, self.pick(|_| &[Control::Host, Control::World, Control::World])),
            1 => world.set_takeover(
                agent,
                Takeover::of(&[self.pick(|_| &[Action::Jump, Action::Climb, Action::Mantle, Action::Walk])]),
            ),
            2..=4 => {
                let motion = self.pick(|_| {
                    &[
                        Motion::Ground,
                        Motion::Ground,
                        Motion::Jump,
                        Motion::Fall,
                        Motion::Climb,
                        Motion::Crouch,
                        Motion::Swim,
                    ]
                });
                world.report(agent, self.point(), self.point() / 8.0, motion)
            }
            _ => world.complete_link(agent),
        }
    }

    fn meddle(&mut self, world: &mut World) -> Result<()> {
        let agent = self.agent();
        match self.below(54) {
            46..=48 => {
                let impulse = Vec3::from_array([(); 3].map(|()| self.number(-9.0, 9.0)));
                world.add_impulse(agent, impulse).map(drop)
            }
            49 => world.let_go(agent).map(drop),
            50..=52 => world.set_auto_climb(agent, self.flag()),
            53 => world.set_crouching(agent, self.flag()),
            36 => world.set_team(agent, Some(self.team()).filter(|_| self.flag())),
            37 => world.add_marker(self.point()).map(|marker| self.agents.push(marker)),
            38..=40 => world.move_marker(agent, self.point()),
            41 => world.remove_marker(agent),
            42 | 43 => world.alert(agent, self.agent(), self.point()),
            44 | 45 => {
                let facings =
                    [Facing::Agent(self.agent()), Facing::Point(self.point()), Facing::Yaw(self.number(-400.0, 400.0))];
                world.face(agent, facings.get(self.below(4)).copied())
            }
            24..=27 => {
                let cost = |monkey: &mut Self| {
                    let name =
                        monkey.pick(|_| &["mud", "mud", "rope", "jump", "drop", "climb", "mantle", "crouch", "swim"]);
                    (name, if monkey.flag() { f32::INFINITY } else { monkey.number(0.01, 4.0) })
                };
                world.set_costs(agent, (0..self.below(3)).map(|_| cost(self)).collect())
            }
            28 => world.set_top_speed(agent, self.number(0.5, 8.0)),
            29 => world.set_turn_rate(agent, Some(self.number(0.0, 900.0)).filter(|_| self.flag())),
            30 | 31 => world.set_paused(agent, !self.flag()),
            32 | 33 => world.change_body(agent, self.pick(|monkey| &monkey.bodies)),
            34 => world.remove_body(self.pick(|monkey| &monkey.bodies)),
            35 => {
                let id = self.pick(|monkey| &monkey.bodies);
                let body = world.body(id)?.clone().with_turn_rate(self.number(90.0, 900.0));
                let body = body.with_wall_margin(self.number(0.0, 1.0)).with_corner_radius(self.number(0.0, 2.0));
                let body = body.with_sidestep(self.flag());
                world.set_body(id, body.with_cost("rope", self.number(0.01, 4.0)))
            }
            0..=2 => world.despawn(agent),
            3..=5 => world.jump(agent).map(drop),
            6..=8 => world.warp(agent, self.point()),
            9 => world.set_yaw(agent, self.number(-400.0, 400.0)),
            10 => world.set_speed_limit(agent, self.number(0.0, 8.0)),
            11 => world.look_at(agent, Some(self.point()).filter(|_| self.flag())),
            12 => world.set_solid(agent, self.flag()),
            13 => world.set_pushable(agent, self.flag()),
            14 => world.set_priority(agent, self.below(256) as u8),
            15..=17 => world.make_noise(Noise::new(self.point(), self.number(1.0, 30.0))),
            18 => {
                let body = random_body(&mut self.random).with_speed(self.number(1.0, 8.0));
                let body = body.with_acceleration(self.number(5.0, 50.0)).with_climb_speed(self.number(0.0, 3.0));
                world.set_body(self.pick(|monkey| &monkey.bodies), body)
            }
            19 => world.add_body(random_body(&mut self.random)).map(|body| self.bodies.push(body)),
            _ => {
                let mut budget = Budget::default();
                (budget.search, budget.search_per_agent) = (self.pick(|_| &[0, 0, 100, u32::MAX]), 0);
                budget.tiles = self.pick(|_| &[0, 1, 2, u32::MAX]);
                world.set_budget(budget);
                Ok(())
            }
        }
    }

    /// One question, whose answer is not looked at.
    pub fn ask(&mut self, world: &World) -> Result<()> {
        let (agent, from, to, metres) = (self.agent(), self.point(), self.point(), self.number(0.0, 30.0));
        let mesh = world.navmesh(self.pick(|monkey| &monkey.bodies))?;
        match self.below(12) {
            0 => mesh.path(from, to).map(drop),
            1 => mesh.explain(from, to).map(drop),
            2 => mesh.ground_ray(from, to).map(drop),
            3 => mesh.nearest_point(from, metres).map(drop),
            4 => mesh.random_point(from, metres, &mut Random::new(0)).map(drop),
            5 => world.level().raycast(from, to).map(drop),
            6 => world.level().sweep(Capsule { start: from, end: from + Vec3::Y, radius: metres }, to).map(drop),
            7 => world.walking_distance(agent, to, metres).map(drop),
            8 => world.places(agent, &PlaceQuery::new(metres).with_threat(self.agent())).map(drop),
            9 => world.can_see(agent, self.agent(), self.sight()).map(drop),
            10 => {
                world.remaining_distance(agent).and(world.upcoming(agent)).and(Drawing::default().add_way(world, agent))
            }
            _ => Drawing::default().add_sight(world, agent),
        }
    }
}

/// All that a host sees of a world after a step. Numbers print in full, so equal texts mean equal bits.
pub fn outlook(world: &World) -> String {
    let state = |agent| (world.status(agent), world.activity(agent), world.advice(agent));
    let agents: Vec<_> = world.poses().map(|(agent, pose)| (agent, pose, state(agent))).collect();
    format!("{:?}", (world.time(), world.is_up_to_date(), agents, world.events()))
}
