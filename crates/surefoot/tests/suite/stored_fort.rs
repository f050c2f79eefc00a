//! A navmesh and a busy snapshot of format version 1, on a level of a few thousand triangles.
//!
//! The files are never made again, so `fort`, `edit`, `bodies` and `roles` never change. The tests ask only for what
//! every later release must keep: it may bake the navmesh afresh, and its agents may plan again.

use surefoot::*;

use crate::support::*;

const NAVMESH: &[u8] = include_bytes!("../stored/fort-navmesh-1.bin");
const SNAPSHOT: &[u8] = include_bytes!("../stored/fort-snapshot-1.bin");

const TICK: f32 = 1.0 / 60.0;
const TOWER_TOP: Vec3 = Vec3::new(38.0, 4.0, 3.0);
/// In m/s.
const LIMPER_SPEED: f32 = 0.5;

/// The level, and the ids of the parts that `edit` changes.
struct Fort {
    level: Level,
    gate: SolidId,
    cart: SolidId,
    mud: AreaId,
    slide: LinkId,
}

fn block(level: &mut Level, size: Vec3, center: Vec3) -> SolidId {
    level.add_solid(Solid::cuboid(size).unwrap().at(center)).unwrap()
}

/// From west to east: hills, a yard with pillars, a moat 3 m wide, and a yard with a tower. All its numbers are exact.
fn fort() -> Fort {
    const SAMPLES: usize = 33;
    let mut level = Level::new();
    let height = |i: usize| {
        let ridge = |at: usize| (at % 16).abs_diff(8).min(4);
        let (column, row) = (i % SAMPLES, i / SAMPLES);
        (ridge(column + 8) * ridge(row)) as f32 / 16.0
    };
    let hills = Terrain::new(SAMPLES, (0..SAMPLES * SAMPLES).map(height).collect(), v(32, 1.5, 32));
    level.add_solid(Solid::terrain(hills).unwrap().at(v(-32, 0, 0))).unwrap();
    block(&mut level, v(20, 1, 32), v(10, -0.5, 16));
    block(&mut level, v(17, 1, 32), v(31.5, -0.5, 16));
    block(&mut level, v(4, 4, 6), v(38, 2, 3));
    for i in 0..12 {
        // A pillar of five drums.
        for drum in 0..5 {
            block(&mut level, v(1, 1, 1), v(3 + 4 * (i % 4), f64::from(drum) + 0.5, 21 + 4 * (i / 4)));
        }
    }
    level.add_solid(Solid::ramp(v(2, 1, 3)).unwrap().at(v(27, 0.5, 29)).turned(90.0)).unwrap();
    let tent = [v(0, 0, 0), v(0, 0, 2), v(2, 0, 2), v(2, 0, 0), v(1, 3, 1)];
    let tent = Solid::mesh(tent.to_vec(), vec![[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]]).unwrap();
    level.add_solid(tent.at(v(32, 0, 28))).unwrap();
    let gate = block(&mut level, v(1, 3, 4), v(30, 1.5, 16));
    let cart = block(&mut level, v(2, 2, 1), v(3, 1, 17));
    let mud = level.add_area(Area::new("mud", v(4, 1, 4)).at(v(8, 0, 16))).unwrap();
    level.add_area(Area::surface("ice", &[v(25, 0, 20), v(25, 0, 24), v(29, 0, 20)], &[[0, 1, 2]]).unwrap()).unwrap();
    level.add_ladder(Ladder::new(v(36, 0, 3), v(36, 4, 3))).unwrap();
    level.add_link(Link::new(LinkKind::Custom, v(19, 0, 13), v(24, 0, 13)).with_label("ferry")).unwrap();
    let slide = level.add_link(Link::new(LinkKind::Straight, v(39, 4, 5), v(39, 0, 11)).one_way()).unwrap();
    Fort { level, gate, cart, mud, slide }
}

/// What was done to the level after the first two bodies were added.
fn edit(fort: &Fort, level: &mut Level) {
    level.remove_solid(fort.gate).unwrap();
    level.move_solid(fort.cart, v(14, 1, 17), 90.0).unwrap();
    block(level, v(2, 3, 2), v(38, 1.5, 20));
    level.move_area(fort.mud, v(8, 0, 12), 0.0).unwrap();
    level.add_area(Area::new("oil", v(2, 1, 2)).at(v(34, 0, 24))).unwrap();
    level.add_ladder(Ladder::new(v(37, 0, 20), v(37, 3, 20))).unwrap();
    level.add_link(Link::new(LinkKind::Straight, v(19, 0, 31), v(24, 0, 31)).with_label("plank")).unwrap();
    level.set_link_enabled(fort.slide, false).unwrap();
}

/// A human, an ox that only walks, and a dog that was added after the edits.
fn bodies() -> [Body; 3] {
    [
        Body::default().with_cost("mud", 3.0).with_cost("ferry", 0.5),
        walker().with_radius(0.75).with_speed(2.0),
        Body::default().with_radius(0.25).with_height(0.75).with_climb_speed(0.0).with_speed(5.0),
    ]
}

/// What one agent was told.
struct Role {
    /// Its index in `bodies`.
    body: usize,
    order: Order,
    reaction: Reaction,
}

const JUMPER: usize = 0;
const CLIMBER: usize = 1;
const PASSENGER: usize = 2;
const DOG: usize = 3;
const GUARD: usize = 4;
const THIEF: usize = 5;
const RUNAWAY: usize = 6;
const OX: usize = 7;
const LIMPER: usize = 8;
const PLAYER: usize = 9;
const WATCHER: usize = 10;
const SENTRY: usize = 11;
const ROAMER: usize = 12;
const AGENTS: usize = 13;

/// In the order of the constants above. The watcher's second target has been despawned.
fn roles(agents: &[AgentId], despawned: AgentId) -> [Role; AGENTS] {
    let role = |body, order: Order, reaction: Reaction| Role { body, order, reaction };
    let rounds = Patrol::new([v(2, 0, 7), v(10, 0, 7), v(6, 0, 10)]).with_wait(0.5).with_order(PatrolOrder::Random);
    let mut watch = Watch::new(agents[PLAYER]);
    watch.targets.push(despawned);
    [
        role(0, Order::GoTo(v(28, 0, 6)), Reaction::None),
        role(0, Order::Route(vec![TOWER_TOP, v(39, 4, 1)]), Reaction::None),
        role(0, Order::GoTo(v(26, 0, 13)), Reaction::None),
        role(2, Follow::new(agents[JUMPER]).with_stop_distance(2.0).into(), Reaction::None),
        role(0, rounds.into(), Chase::new(agents[THIEF]).with_sight(Sight::new(12.0)).into()),
        role(0, Order::GoTo(v(-24, 0, 8)), Reaction::None),
        role(2, Wander::new(3.0).into(), Flee::new(agents[OX]).with_calm_time(1.0).into()),
        role(1, Order::Route(vec![v(9, 0, 27), v(17, 0, 23)]), Reaction::None),
        role(0, Order::GoTo(v(32, 0, 16)), Reaction::None),
        role(0, Order::Idle, Reaction::None),
        role(0, Order::Drive(Vec2::ZERO), watch.into()),
        role(0, Patrol::new([v(-4, 0, 24), v(-16, 0, 24)]).with_pace(0.5).into(), Reaction::None),
        role(1, Wander::new(4.0).with_wait(0.25).into(), Reaction::None),
    ]
}

/// An agent as it was when the snapshot was taken.
struct Saved {
    id: u64,
    position: [f32; 3],
    yaw: f32,
    motion: Motion,
}

const SAVED: [Saved; AGENTS] = [
    Saved { id: 0x200000001, position: [21.027, 0.883, 6.278], yaw: 90.56, motion: Motion::Jump },
    Saved { id: 0x100000003, position: [35.58, 1.988, 3.0], yaw: 90.00, motion: Motion::Climb },
    Saved { id: 0x100000004, position: [18.985, 0.0, 13.0], yaw: 90.00, motion: Motion::Link },
    Saved { id: 0x100000005, position: [17.994, 0.0, 5.398], yaw: 74.66, motion: Motion::Ground },
    Saved { id: 0x100000006, position: [-1.562, 0.027, 7.855], yaw: -88.17, motion: Motion::Ground },
    Saved { id: 0x100000007, position: [-6.625, 0.0, 8.0], yaw: -90.00, motion: Motion::Ground },
    Saved { id: 0x100000008, position: [10.563, 0.0, 23.179], yaw: 85.66, motion: Motion::Ground },
    Saved { id: 0x100000009, position: [5.901, 0.0, 22.009], yaw: 31.10, motion: Motion::Ground },
    Saved { id: 0x10000000a, position: [26.8, 0.0, 16.0], yaw: 90.00, motion: Motion::Ground },
    Saved { id: 0x10000000b, position: [33.0, 0.0, 20.0], yaw: 0.00, motion: Motion::Ground },
    Saved { id: 0x10000000c, position: [31.0, 0.0, 25.0], yaw: 158.20, motion: Motion::Ground },
    Saved { id: 0x10000000d, position: [-5.583, 0.0, 24.0], yaw: -90.00, motion: Motion::Ground },
    Saved { id: 0x10000000e, position: [-14.008, 0.747, 13.56], yaw: 140.77, motion: Motion::Ground },
];
const DESPAWNED: u64 = 0x100000002;
const BODY_IDS: [u64; 3] = [0x100000001, 0x100000002, 0x100000003];
/// In seconds.
const SAVED_TIME: f64 = 1.8333334289491177;
const JUMPER_VELOCITY: Vec3 = Vec3::new(4.539, 1.232, -0.045);

fn agents() -> [AgentId; AGENTS] {
    SAVED.map(|saved| AgentId::from_bits(saved.id))
}

/// The snapshot in a world that has nothing but the level, and in one that has loaded the stored navmesh.
fn restored_worlds() -> [World; 2] {
    let level = fort().level;
    let mut with_navmesh = World::new(level.clone());
    with_navmesh.add_navmesh(NavMesh::from_bytes(NAVMESH, &level, &bodies()[0]).unwrap());
    [World::new(level), with_navmesh].map(|mut world| {
        world.restore(SNAPSHOT).unwrap();
        world
    })
}

#[test]
fn the_navmesh_opens_for_each_of_its_bodies() {
    let (level, [human, ox, dog]) = (fort().level, bodies());
    assert!(level.triangle_count() > 2500);
    let mesh = NavMesh::from_bytes(NAVMESH, &level, &human).unwrap();
    let path = mesh.path(v(-24, 0, 8), TOWER_TOP).unwrap();
    assert_eq!(path.status, PathStatus::Complete);
    assert!(path.waypoints.iter().any(|point| point.action == Action::Climb));
    assert!(mesh.connections().any(|link| link.action() == Action::Jump));
    assert!(mesh.connections().any(|link| link.label() == "ferry"));
    assert_eq!((mesh.body(), mesh.flaws().count()), (&human, 0));
    assert!(["mud", "ice"].iter().all(|name| mesh.area_names().contains(name)));

    let mesh = NavMesh::from_bytes(NAVMESH, &level, &ox).unwrap();
    assert_eq!([v(17, 0, 23), TOWER_TOP].map(|goal| mesh.is_reachable(v(-24, 0, 8), goal)), [Ok(true), Ok(false)]);
    assert_eq!(NavMesh::from_bytes(NAVMESH, &level, &dog).err(), Some(Refusal::OtherBody.into()));
}

#[test]
fn files_for_the_fort_fit_no_other_level() {
    let Fort { mut level, cart, .. } = fort();
    level.move_solid(cart, v(3, 1, 17.125), 0.0).unwrap();
    assert_eq!(NavMesh::from_bytes(NAVMESH, &level, &bodies()[0]).err(), Some(Refusal::OtherLevel.into()));
    assert_eq!(World::new(level).restore(SNAPSHOT), Err(Refusal::OtherLevel.into()));
}

#[test]
fn the_snapshot_keeps_agents_with_their_ids_orders_and_memories() {
    let (agents, despawned) = (agents(), AgentId::from_bits(DESPAWNED));
    for mut world in restored_worlds() {
        assert_eq!((world.poses().count(), world.time()), (agents.len(), SAVED_TIME));
        for ((agent, saved), role) in agents.into_iter().zip(SAVED).zip(roles(&agents, despawned)) {
            let pose = world.pose(agent).unwrap();
            assert!(pose.position.distance(saved.position.into()) < 0.01, "{pose:?}");
            assert!((pose.yaw - saved.yaw).abs() < 0.1 && pose.motion == saved.motion, "{pose:?}");
            let body = world.body_of(agent).unwrap();
            assert_eq!(body.to_bits(), BODY_IDS[role.body]);
            assert_eq!(world.navmesh(body).unwrap().body(), &bodies()[role.body]);
            assert_eq!((world.order_of(agent), world.reaction(agent)), (Ok(role.order), Ok(&role.reaction)));
        }
        assert!(world.pose(agents[JUMPER]).unwrap().velocity.distance(JUMPER_VELOCITY) < 0.01);
        let activities = [DOG, GUARD, RUNAWAY, SENTRY, ROAMER].map(|index| world.activity(agents[index]).unwrap());
        assert_eq!(
            activities,
            [Activity::Follow, Activity::Chase, Activity::Flee, Activity::Patrol, Activity::Wander].map(Some)
        );
        assert!(world.advice(agents[PLAYER]).is_ok() && world.advice(agents[WATCHER]).is_err());

        let memory = world.last_seen(agents[WATCHER], despawned).unwrap().unwrap();
        assert!(memory.position.distance(v(30, 0, 22)) < 0.01 && memory.age > 0.5, "{memory:?}");
        let newcomer = world.spawn(BodyId::from_bits(BODY_IDS[0]), v(1, 0, 1)).unwrap();
        assert!(!agents.contains(&newcomer) && world.pose(despawned).is_err());
    }
}

#[test]
fn the_snapshot_keeps_the_edits_to_the_level() {
    let fort = fort();
    let mut edited = fort.level.clone();
    edit(&fort, &mut edited);
    for mut world in restored_worlds() {
        assert!(world.level().triangles().eq(edited.triangles()));
        (0..10).for_each(|_| world.step(0.1).unwrap());
        assert!(world.is_up_to_date());
        let mesh = world.navmesh(BodyId::from_bits(BODY_IDS[0])).unwrap();
        assert!(mesh.area_names().contains(&"oil") && mesh.connections().any(|link| link.label() == "plank"));
        assert!(mesh.connections().all(|link| link.link() != Some(fort.slide)));
        assert_eq!(mesh.is_reachable(v(1, 0, 1), v(38, 3, 20)), Ok(true));
        assert_eq!(world.level_mut().remove_area(fort.mud), edited.clone().remove_area(fort.mud));
        assert!(
            world.level_mut().remove_solid(fort.gate).is_err() && world.level_mut().remove_solid(fort.cart).is_ok()
        );
    }
}

#[test]
fn the_agents_of_the_snapshot_play_on_and_arrive() {
    const SECONDS: f32 = 25.0;
    let agents = agents();
    for mut world in restored_worlds() {
        let position = |world: &World, index: usize| world.pose(agents[index]).unwrap().position;
        assert_eq!(world.hosted_link(agents[PASSENGER]).unwrap().map(Connection::label), Some("ferry"));
        world.complete_link(agents[PASSENGER]).unwrap();
        let mut metres_walked = [0.0; AGENTS];
        for _ in 0..(SECONDS / TICK) as u32 {
            world.step(TICK).unwrap();
            assert!(world.poses().all(|(_, pose)| pose.position.y > -0.5), "someone has fallen into the moat");
            assert!(world.pose(agents[LIMPER]).unwrap().velocity.length() < LIMPER_SPEED + 0.01);
            for (metres, agent) in metres_walked.iter_mut().zip(agents) {
                *metres += world.pose(agent).unwrap().velocity.length() * TICK;
            }
        }
        assert!([RUNAWAY, SENTRY, ROAMER].iter().all(|&index| metres_walked[index] > 10.0), "{metres_walked:?}");
        let goals = [
            (JUMPER, v(28, 0, 6)),
            (CLIMBER, v(39, 4, 1)),
            (PASSENGER, v(26, 0, 13)),
            (OX, v(17, 0, 23)),
            (LIMPER, v(32, 0, 16)),
        ];
        for (index, goal) in goals {
            assert_eq!(world.status(agents[index]), Ok(Status::Arrived), "agent {index}");
            assert!(position(&world, index).distance(goal) < 0.5, "agent {index} is at {}", position(&world, index));
        }
        assert!(position(&world, THIEF).distance(v(-24, 0, 8)) < 1.5);
        assert!(position(&world, DOG).distance(position(&world, JUMPER)) < 4.0);
        assert!(position(&world, GUARD).distance(position(&world, THIEF)) < 3.0);
        assert_eq!(position(&world, PLAYER), SAVED[PLAYER].position.into());
    }
}
