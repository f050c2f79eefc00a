//! Platforms, lifts, doors, pads and teleporters.

use surefoot::*;

use crate::support::*;

/// A world whose agents are held to stay out of the level, its machines and each other.
struct Works {
    world: World,
    body: BodyId,
    tick: f32,
    events: Vec<Event>,
}

impl Works {
    fn new(level: Level, body: Body) -> Self {
        let mut world = World::new(level);
        let body = world.add_body(body).unwrap();
        Self { world, body, tick: 1.0 / 60.0, events: Vec::new() }
    }

    fn spawn(&mut self, at: Vec3) -> AgentId {
        self.world.spawn(self.body, at).unwrap()
    }

    fn send(&mut self, from: Vec3, to: Vec3) -> AgentId {
        let agent = self.spawn(from);
        self.world.go_to(agent, to).unwrap();
        agent
    }

    fn at(&self, agent: AgentId) -> Vec3 {
        self.world.pose(agent).unwrap().position
    }

    fn on(&self, platform: MachineId, agent: AgentId) -> Vec3 {
        let (position, yaw) = self.world.level().machine_placement(platform).unwrap();
        Mat3::from_rotation_y(-yaw.to_radians()) * (self.at(agent) - position)
    }

    fn step(&mut self) {
        self.world.step(self.tick).unwrap();
        self.events.extend_from_slice(self.world.events());
        let (body, time) = (self.world.body(self.body).unwrap(), self.world.time());
        for (agent, pose) in self.world.poses() {
            assert!(is_clear(self.world.level(), body, pose.position), "in the level at {time}: {pose:?}");
            assert_ne!(self.world.status(agent).unwrap(), Status::Stuck, "at {time}: {pose:?}");
            let mut others = self.world.poses().filter(|other| other.0 != agent);
            assert!(others.all(|(_, other)| other.position.distance(pose.position) > 1.8 * body.radius), "at {time}");
        }
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds / self.tick).round() as u32).for_each(|_| self.step());
    }

    fn have_arrived(&self) -> bool {
        self.world.poses().all(|(agent, _)| matches!(self.world.status(agent), Ok(Status::Arrived | Status::Idle)))
    }

    #[track_caller]
    fn all_arrive(&mut self, limit: f32) {
        let deadline = self.world.time() + f64::from(limit);
        self.step();
        while !self.have_arrived() {
            let states = || Vec::from_iter(self.world.poses().map(|(id, pose)| (self.world.status(id), pose.position)));
            assert!(self.world.time() < deadline, "not within {limit} s: {:?}", states());
            self.step();
        }
        assert_eq!(self.count(|kind| matches!(kind, EventKind::Crushed { .. } | EventKind::FellOut)), 0);
    }

    fn count(&self, is_wanted: impl Fn(&EventKind) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(&event.kind)).count()
    }
}

/// A slab that goes by the middle of its top.
fn slab(width: f32, depth: f32, tops: &[Vec3]) -> Platform {
    let stops = Vec::from_iter(tops.iter().map(|top| top - Vec3::Y * 0.1));
    Platform::new(Solid::cuboid(v(width, 0.2, depth)).unwrap(), &stops)
}

/// Two banks, up to x = 10 and from x = 26.1.
fn river() -> Level {
    let mut level = Level::new();
    block(&mut level, v(0, -1, 0), v(10, 0, 10));
    block(&mut level, v(26.1, -1, 0), v(36, 0, 10));
    level
}

/// A round takes 16 s.
fn ferry() -> Platform {
    slab(4.0, 4.0, &[v(12.05, 0, 5), v(24.05, 0, 5)]).with_wait(2.0)
}

/// With a lift to it, whose round takes 12 s.
fn cliff(operation: Operation) -> (Level, MachineId) {
    let mut level = floor(30, 12);
    block(&mut level, v(15, 0, 0), v(30, 8.2, 12));
    let lift = slab(3.0, 3.0, &[v(13.45, 0.2, 6), v(13.45, 8.2, 6)]).with_wait(2.0).with_operation(operation);
    let id = level.add_machine(lift).unwrap();
    (level, id)
}

/// A deck of 12 by 5 m at the height of its origin, with a cabin across most of it.
fn ship() -> Solid {
    let mut parts = Level::new();
    block(&mut parts, v(-6, -1, -2.5), v(6, 0, 2.5));
    block(&mut parts, v(-1, 0, -2.5), v(1, 2.5, 1));
    let vertices = Vec::from_iter(parts.triangles().flatten());
    let triangles = Vec::from_iter((0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]));
    Solid::mesh(vertices, triangles).unwrap()
}

#[test]
fn a_rider_keeps_its_place_and_turns_with_its_platform_at_any_tick_rate() {
    for rate in [10.0, 60.0, 240.0] {
        let mut level = floor(1, 1);
        let tops = [v(10, 3, 10), v(20, 6, 10), v(20, 3, 20)];
        let id = level.add_machine(slab(5.0, 5.0, &tops).in_loop().with_speed(4.0).with_spin(40.0)).unwrap();
        let mut works = Works { tick: 1.0 / rate, ..Works::new(level, Body::default()) };
        let rider = works.spawn(v(11.5, 3, 10));
        works.run(13.5);
        assert!(works.on(id, rider).distance(v(1.5, 0.1, 0)) < 0.002, "{}", works.on(id, rider));
        let pose = works.world.pose(rider).unwrap();
        assert!(pose.yaw.abs() > 179.5 && pose.velocity == Vec3::ZERO, "{pose:?}");
        assert_eq!(works.world.platform_of(rider), Ok(Some(id)));
    }
}

#[test]
fn a_mover_alone_rides_jumps_on_the_spot_and_is_thrown() {
    let mut level = floor(60, 10);
    let id = level.add_machine(slab(4.0, 4.0, &[v(3, 1, 5), v(30, 1, 5)]).with_wait(0.0).with_speed(4.0)).unwrap();
    level.add_machine(Pad::new(v(2, 0.2, 2), v(0, 10, 0)).at(v(50, 0.1, 5))).unwrap();
    let [mut rider, mut thrown] = [v(3, 1, 5), v(50, 0, 5)].map(|at| Mover::new(&level, &Body::default(), at).unwrap());
    let mut apex = 0.0_f32;
    for step in 0..180 {
        level.step_machines(1.0 / 60.0).unwrap();
        assert!(step != 30 || rider.jump(&level));
        [&mut rider, &mut thrown].into_iter().for_each(|mover| mover.step(&level, Vec2::ZERO, 1.0 / 60.0).unwrap());
        apex = apex.max(thrown.position().y);
    }
    assert!(rider.platform() == Some(id) && rider.position().distance(v(15, 1, 5)) < 0.15, "{rider:?}");
    assert!((5.0..5.4).contains(&apex), "{apex}");
    assert_eq!(level.raycast(v(15, 3, 5), v(15, -1, 5)).unwrap().unwrap().machine, Some(id));
}

#[test]
fn a_wall_shoves_an_idler_and_lets_a_passer_by_and_a_press_puts_its_victim_aside() {
    let mut level = floor(30, 20);
    let wall = Platform::new(Solid::cuboid(v(1, 3, 6)).unwrap(), &[v(4, 1.5, 10), v(24, 1.5, 10)]);
    level.add_machine(wall.with_speed(3.0).with_wait(0.0)).unwrap();
    let press = level.add_machine(slab(3.0, 3.0, &[v(20, 4, 3), v(20, 0.2, 3)]).with_wait(0.5)).unwrap();
    let mut works = Works::new(level, Body::default());
    let (idler, victim, passer) =
        (works.spawn(v(7, 0, 10)), works.spawn(v(20.5, 0, 3)), works.send(v(12, 0, 1), v(12, 0, 19)));
    for _ in 0..480 {
        works.step();
        assert!((works.at(passer).x - 12.0).abs() < 0.01);
    }
    assert!(works.at(idler).x > 24.8 && works.world.status(passer) == Ok(Status::Arrived));
    assert!((21.9..22.6).contains(&works.at(victim).x) && works.at(victim).y == 0.0, "{}", works.at(victim));
    assert_eq!(works.count(|kind| matches!(kind, EventKind::Crushed { machine, .. } if *machine == press)), 1);
}

#[test]
fn a_path_over_a_ferry_is_travelled_whatever_the_body_the_phase_and_the_tick_rate() {
    each_seed(12, |seed, random| {
        let body = walker().with_radius(random.between(0.2, 0.7)).with_speed(random.between(2.0, 8.0));
        let (mut level, wait) = (river(), random.between(1.5, 3.0));
        level.add_machine(ferry().with_phase(random.between(0.0, 16.0)).with_wait(wait)).unwrap();
        let mut works = Works { tick: 1.0 / [10.0, 30.0, 144.0][seed as usize % 3], ..Works::new(level, body) };
        let (from, to) = (v(2, 0, random.between(1.0, 9.0)), v(33, 0, random.between(1.0, 9.0)));
        let path = works.world.navmesh(works.body).unwrap().path(from, to).unwrap();
        assert!(path.status == PathStatus::Complete && path.waypoints.iter().any(|point| point.action == Action::Ride));
        let agent = works.send(from, to);
        works.all_arrive(36.0);
        assert!(works.at(agent).distance(to) < 0.02);
        assert_eq!(works.count(|kind| matches!(kind, EventKind::Boarded { .. } | EventKind::Alighted { .. })), 2);
    });
}

#[test]
fn jumps_between_slabs_that_never_dock_are_timed() {
    each_seed(8, |seed, random| {
        let (mut level, speed, gap) = (Level::new(), random.between(1.5, 3.5), random.between(0.8, 2.0));
        block(&mut level, v(0, -1, 4), v(8, 0, 8));
        block(&mut level, v(14.0 + 3.0 * gap, -1, 4), v(30, 0, 8));
        for (x, y, [from, to]) in [(9.5 + gap, 0.0, [-3, 15]), (12.5 + 2.0 * gap, 0.4, [15, -3])] {
            level.add_machine(slab(3.0, 3.0, &[v(x, y, from), v(x, y, to)]).with_speed(speed).with_wait(0.0)).unwrap();
        }
        let mut works =
            Works { tick: 1.0 / [20.0, 60.0][seed as usize % 2], ..Works::new(level.clone(), Body::default()) };
        works.send(v(3, 0, 6), v(27, 0, 6));
        works.send(v(2, 0, 5), v(27, 0, 5));
        works.all_arrive(5.0 * 36.0 / speed);
        assert!(!NavMesh::bake(&level, &walker()).unwrap().is_reachable(v(3, 0, 6), v(27, 0, 6)).unwrap());
    });
}

#[test]
fn two_streams_cross_over_the_same_slabs() {
    let mut level = Level::new();
    block(&mut level, v(0, -1, 0), v(8, 0, 12));
    block(&mut level, v(19, -1, 0), v(27, 0, 12));
    for (x, [from, to]) in [(11.2, [0, 12]), (15.8, [12, 0])] {
        level.add_machine(slab(3.0, 4.0, &[v(x, 0, from), v(x, 0, to)]).with_speed(3.0).with_wait(0.0)).unwrap();
    }
    let mut works = Works::new(level, Body::default());
    for z in [2, 4, 6, 8, 10] {
        works.send(v(3, 0, z), v(26, 0, z));
        works.send(v(24, 0, z), v(1, 0, z));
    }
    works.all_arrive(120.0);
}

#[test]
fn an_agent_takes_the_lift_that_is_about_to_leave_and_else_the_stairs() {
    for (phase, rides) in [(18.0, 1), (24.0, 0)] {
        let mut level = floor(60, 12);
        block(&mut level, v(45, 0, 0), v(60, 4.2, 12));
        block(&mut level, v(17, 0, 9), v(45, 4.2, 12));
        level.add_solid(Solid::ramp(v(3, 4.2, 12)).unwrap().turned(90.0).at(v(11, 2.1, 10.5))).unwrap();
        level
            .add_machine(slab(3.0, 3.0, &[v(43.45, 0.2, 3), v(43.45, 4.2, 3)]).with_wait(20.0).with_phase(phase))
            .unwrap();
        let mut works = Works::new(level, walker());
        works.send(v(39, 0, 3), v(49, 4.2, 3));
        works.all_arrive(if rides == 1 { 7.0 } else { 19.5 });
        assert_eq!(works.count(|kind| matches!(kind, EventKind::Boarded { .. })), rides);
    }
}

#[test]
fn a_crowd_shares_a_lift_in_both_directions() {
    each_seed(4, |seed, random| {
        let mut works = Works::new(cliff([Operation::Timetable, Operation::Called][seed as usize % 2]).0, walker());
        for index in 0..18 {
            let z = 1.5 + 1.8 * f64::from(index % 6) + f64::from(random.between(0.0, 0.3));
            let [low, high] = [v(2 + 2 * (index / 6), 0, z), v(22 + 2 * (index / 6), 8.2, z)];
            if index % 3 == 0 {
                works.send(high, low - Vec3::X)
            } else {
                works.send(low, high + Vec3::X)
            };
        }
        works.all_arrive(75.0);
    });
}

#[test]
fn a_called_lift_stands_until_it_is_wanted_and_carries_a_player_on() {
    let (level, lift) = cliff(Operation::Called);
    let mut works = Works::new(level, walker());
    let player = works.spawn(v(10, 0, 6));
    works.run(3.0);
    assert_eq!(works.world.level().machine_placement(lift).unwrap().0.y, 0.2 - 0.1);
    works.world.drive(player, Vec2::X * 3.0).unwrap();
    works.run(7.0);
    assert!(works.at(player).x > 16.0 && (works.at(player).y - 8.2).abs() < 0.01, "{}", works.at(player));
    works.world.call_platform(lift, 0).unwrap();
    works.world.stop(player).unwrap();
    works.run(7.0);
    assert!(works.world.level().machine_placement(lift).unwrap().0.y < 0.11);
    assert!(works.world.call_platform(lift, 2).is_err() && works.world.open_door(lift).is_err());
}

#[test]
fn a_rider_that_is_sent_back_stays_on_and_a_companion_goes_with_it() {
    let mut level = river();
    level.add_machine(ferry().with_phase(13.0)).unwrap();
    let mut works = Works::new(level, walker());
    let (leader, companion) = (works.send(v(7, 0, 5), v(32, 0, 5)), works.spawn(v(5, 0, 5)));
    works.world.order(companion, Follow::new(leader)).unwrap();
    works.run(8.0);
    works.world.go_to(leader, v(2, 0, 2)).unwrap();
    for _ in 0..16 {
        works.run(1.0);
        assert!(works.at(leader).distance(works.at(companion)) < 6.0);
    }
    assert!(works.at(leader).distance(v(2, 0, 2)) < 0.02);
    assert_eq!(works.count(|kind| matches!(kind, EventKind::Boarded { .. })), 2);
}

#[test]
fn agents_walk_round_the_cabin_of_a_ship_that_the_host_steers_with_no_rebake() {
    let mut level = floor(1, 1);
    let id = level.add_machine(Platform::hosted(ship().at(v(20, 0, 20)))).unwrap();
    let mut works = Works::new(level, walker());
    let (sailor, mate) = (works.send(v(16, 0, 19), v(24, 0, 19)), works.spawn(v(15, 0, 21)));
    works.world.order(mate, Follow::new(sailor)).unwrap();
    for step in 1..=420_u16 {
        let time = f32::from(step) / 60.0;
        works
            .world
            .move_platform(id, v(20.0 + 6.0 * time, (2.0 * time).sin(), 20.0 + time * time), 25.0 * time)
            .unwrap();
        works.step();
        assert!(works.world.is_up_to_date());
    }
    assert!(works.have_arrived() && works.on(id, sailor).distance(v(4, 0, -1)) < 0.02, "{}", works.on(id, sailor));
    assert!(works.at(mate).distance(works.at(sailor)) < 2.6);
}

#[test]
fn agents_get_on_and_off_a_ship_that_the_host_brings_alongside() {
    for (body, gap, speed) in [(walker(), 0.05, 0.0), (walker(), 0.05, 1.0), (Body::default(), 1.5, 1.5)] {
        let mut level = floor(60, 10);
        let id = level.add_machine(Platform::hosted(ship().at(v(10, 0, 25)))).unwrap();
        let mut works = Works::new(level, body);
        let (boarder, leaver) = (works.send(v(20, 0, 5), v(14, 0, 25)), works.send(v(6, 0, 25), v(30, 0, 3)));
        for step in 1..=1500_u16 {
            let time = f32::from(step) / 60.0;
            works.world.move_platform(id, v(10.0 + speed * time, 0, (25.0 - 2.0 * time).max(12.5 + gap)), 0.0).unwrap();
            works.step();
            assert_ne!(works.world.status(boarder), Ok(Status::Unreachable));
        }
        assert!(works.on(id, boarder).distance(v(4, 0, 0)) < 0.02, "{speed}: {}", works.on(id, boarder));
        assert!(works.at(leaver).distance(v(30, 0, 3)) < 0.02 && works.have_arrived(), "{speed}: {}", works.at(leaver));
    }
}

#[test]
fn a_path_leads_over_a_lift_that_the_host_moves_between_its_stops() {
    let (level, lift) = cliff(Operation::Host);
    let mut works = Works::new(level, walker());
    let agent = works.send(v(4, 0, 6), v(25, 8.2, 3));
    for step in 0..900_u16 {
        let height = 0.1 + (2.0 * (f32::from(step) / 60.0 - 6.0)).clamp(0.0, 8.0);
        works.world.move_platform(lift, v(13.45, height, 6), 0.0).unwrap();
        works.step();
    }
    assert!(works.at(agent).distance(v(25, 8.2, 3)) < 0.02, "{}", works.at(agent));
}

fn vault() -> (Level, MachineId) {
    let mut level = floor(30, 10);
    block(&mut level, v(14.9, 0, 0), v(15.1, 4, 4.2));
    block(&mut level, v(14.9, 0, 5.8), v(15.1, 4, 10));
    level.set_auto_links(false);
    let door = Door::new(Solid::cuboid(v(0.2, 3, 1.6)).unwrap().at(v(15, 1.5, 5)), v(0, 3, 0)).with_key("red");
    let id = level.add_machine(door).unwrap();
    (level, id)
}

#[test]
fn a_door_opens_for_its_key_alone_and_never_shuts_on_a_body() {
    let (level, door) = vault();
    let mut works = Works::new(level, Body::default());
    let height = |works: &Works| works.world.level().machine_placement(door).unwrap().0.y - 1.5;
    let agent = works.send(v(2, 0, 5), v(28, 0, 5));
    works.run(4.0);
    assert_eq!((works.world.status(agent), height(&works)), (Ok(Status::Unreachable), 0.0));
    let miss = works.world.navmesh(works.body).unwrap().explain(v(2, 0, 5), v(28, 0, 5)).unwrap().unwrap();
    assert_eq!(miss.cause, Cause::Locked("red".into()));

    works.world.set_costs(agent, Costs::new().with_key("red")).unwrap();
    works.all_arrive(4.0);
    works.run(1.5);
    assert_eq!(height(&works), 0.0);
    works.world.go_to(agent, v(15, 0, 5)).unwrap();
    works.all_arrive(3.0);
    works.run(5.0);
    assert!(height(&works) == 3.0 && works.world.is_up_to_date());
}

#[test]
fn pads_are_proven_also_where_one_throws_into_another() {
    let mut level = floor(10, 10);
    block(&mut level, v(19, -6, 3), v(23, 0, 7));
    block(&mut level, v(18, 2, 16), v(24, 3, 30));
    level.add_machine(Pad::new(v(2, 0.3, 2), v(7, 9.5, 0)).at(v(8, 0.15, 5))).unwrap();
    level.add_machine(Pad::new(v(4, 0.3, 4), v(0, 11, 8)).at(v(21, 0.15, 5))).unwrap();
    for rate in [10.0, 60.0, 240.0] {
        let mut works = Works { tick: 1.0 / rate, ..Works::new(level.clone(), Body::default()) };
        works.send(v(2, 0, 5), v(21, 3, 27));
        works.all_arrive(9.0);
        assert_eq!(works.count(|kind| matches!(kind, EventKind::Launched { .. })), 2);
    }
}

#[test]
fn a_teleporter_is_taken_by_those_whom_it_serves_and_avoided_by_others() {
    let mut level = floor(120, 12);
    level.add_machine(Teleporter::new(v(1, 2, 2), v(105, 0, 6)).at(v(5, 1, 6))).unwrap();
    let mut works = Works::new(level, Body::default());
    for index in 0..8 {
        let from = v(10 + 2 * (index / 4), 0, 3 + 2 * (index % 4));
        works.send(from, from + Vec3::X * 103.0);
    }
    works.send(v(1, 0, 6), v(20, 0, 6));
    works.all_arrive(12.0);
    assert_eq!(works.count(|kind| matches!(kind, EventKind::Teleported { .. })), 8);
}

#[test]
fn bad_machines_are_refused_or_named() {
    let mut level = floor(20, 20);
    block(&mut level, v(10, 0, 0), v(20, 5, 10));
    let refusal = |machine: Machine| level.clone().add_machine(machine).unwrap_err().to_string();
    assert!(refusal(slab(2.0, 2.0, &[]).into()).starts_with("stops"));
    assert!(refusal(ferry().with_speed(0.0).into()).starts_with("speed"));
    assert!(refusal(Door::new(ship(), Vec3::ZERO).into()).starts_with("slide"));
    assert!(refusal(Pad::new(Vec3::ONE, Vec3::NAN).into()).starts_with("velocity"));

    let walled = level.add_machine(Teleporter::new(v(1, 2, 1), v(15, 0, 5)).at(v(3, 1, 3))).unwrap();
    let wild = level.add_machine(Pad::new(v(1, 0.2, 1), v(-40, 10, 0)).at(v(3, 0.1, 15))).unwrap();
    let flaws = Vec::from_iter(NavMesh::bake(&level, &Body::default()).unwrap().flaws());
    assert_eq!(flaws, [(Placed::Machine(walled), Flaw::BlockedExit(v(15, 0, 5))), (Placed::Machine(wild), Flaw::Void)]);

    let mut level = river();
    level.add_machine(slab(4.0, 4.0, &[v(13, 0, 5), v(23, 0, 5)])).unwrap();
    let miss = NavMesh::bake(&level, &walker()).unwrap().explain(v(2, 0, 5), v(30, 0, 5)).unwrap();
    assert_eq!(miss.unwrap().cause, Cause::NoTransfer);
}

#[test]
fn machines_come_and_go_while_agents_run() {
    let mut works = Works::new(river(), walker());
    let agent = works.send(v(2, 0, 5), v(33, 0, 5));
    works.run(1.0);
    assert_eq!(works.world.status(agent), Ok(Status::Unreachable));
    let id = works.world.level_mut().add_machine(ferry().with_phase(8.0)).unwrap();
    works.run(3.0);
    assert_eq!(works.world.status(agent), Ok(Status::Moving));
    let fresh = NavMesh::bake(works.world.level(), &walker()).unwrap();
    assert_eq!(works.world.navmesh(works.body).unwrap().connections().count(), fresh.connections().count());
    works.world.level_mut().remove_machine(id).unwrap();
    works.run(1.0);
    assert_eq!(works.world.status(agent), Ok(Status::Unreachable));
    works.world.level_mut().add_machine(ferry()).unwrap();
    works.run(0.5);
    block(works.world.level_mut(), v(28, 0, 0), v(29, 3, 7));
    works.all_arrive(30.0);
}

#[test]
fn machines_and_their_riders_go_on_bit_for_bit_from_a_snapshot_and_a_navmesh_file() {
    let (mut level, _) = cliff(Operation::Called);
    level.add_machine(slab(3.0, 3.0, &[v(3, 0.2, 10)]).with_spin(50.0)).unwrap();
    level.add_machine(Pad::new(v(1, 0.2, 1), v(5, 14.5, 0)).at(v(8, 0.1, 1.5))).unwrap();
    level.add_machine(Door::new(Solid::cuboid(v(0.2, 3, 12)).unwrap().at(v(24, 9.7, 6)), v(0, 3, 0))).unwrap();
    let body = Body::default();
    let bytes = NavMesh::bake(&level, &body).unwrap().to_bytes();
    assert!(NavMesh::from_bytes(&bytes, &cliff(Operation::Called).0, &body).is_err());
    let mut world = World::new(level.clone());
    let kind = world.add_navmesh(NavMesh::from_bytes(&bytes, &level, &body).unwrap());
    let trips = [(v(3.5, 0.2, 10), v(27, 8.2, 9)), (v(27, 8.2, 3), v(2.5, 0.2, 10)), (v(2, 0, 2), v(28, 8.2, 2))];
    for (from, to) in trips {
        let agent = world.spawn(kind, from).unwrap();
        world.go_to(agent, to).unwrap();
    }
    let mut restored = World::new(level);
    for _ in 0..60 {
        restored.restore(&world.snapshot()).unwrap();
        for _ in 0..30 {
            [&mut world, &mut restored].into_iter().for_each(|world| world.step(1.0 / 60.0).unwrap());
            assert!(world.poses().eq(restored.poses()) && world.events() == restored.events(), "at {}", world.time());
        }
    }
    assert!(world.poses().all(|(agent, _)| world.status(agent) == Ok(Status::Arrived)));
}
