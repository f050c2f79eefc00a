//! Agents in a world whose chunks come and go.

use surefoot::*;

use crate::support::*;

const TICK: f32 = 1.0 / 30.0;

/// One traveller, with a loader round it. It is held to stay out of the whole level, loaded or not.
struct Trek {
    chunked: Chunked,
    level: Level,
    world: World,
    loader: ChunkLoader,
    agent: AgentId,
    events: Vec<EventKind>,
    track: Vec<Vec3>,
}

impl Trek {
    fn new(level: Level, body: Body, radius: f32, [from, to]: [Vec3; 2]) -> Self {
        let chunked = Chunked::new(&level, 16, std::slice::from_ref(&body));
        let (mut world, mut loader) = (World::new(Level::streamed(&chunked.index)), ChunkLoader::new(radius).unwrap());
        let body = world.add_body(body).unwrap();
        let agent = world.spawn(body, from).unwrap();
        world.go_to(agent, to).unwrap();
        loader.follow(agent);
        Self { chunked, level, world, loader, agent, events: Vec::new(), track: vec![from] }
    }

    fn step_without_loading(&mut self) {
        self.world.step(TICK).unwrap();
        let (pose, body) = (self.world.pose(self.agent).unwrap(), &self.chunked.index.bodies()[0]);
        assert!(pose.motion == Motion::Link || is_clear_in(&self.level, body, &pose), "in the level: {pose:?}");
        self.track.push(pose.position);
        self.events.extend(self.world.events().iter().filter(|it| it.agent == self.agent).map(|it| it.kind.clone()));
    }

    fn step(&mut self) {
        for id in self.loader.update(&mut self.world).unwrap() {
            self.world.load_chunk(&self.chunked.chunk(id)).unwrap();
        }
        self.step_without_loading();
    }

    fn status(&self) -> Status {
        self.world.status(self.agent).unwrap()
    }

    #[track_caller]
    fn arrives(&mut self, goal: Vec3, seconds: f32) {
        for _ in 0..(seconds / TICK) as u32 {
            self.step();
            if self.status() == Status::Arrived {
                break;
            }
        }
        let end = self.track[self.track.len() - 1];
        assert!(
            end.distance(goal) < 0.1 && self.status() == Status::Arrived,
            "{:?} at {end}: {:?}",
            self.status(),
            self.events
        );
    }

    fn length(&self) -> f32 {
        self.track.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }
}

const WEST: Vec3 = Vec3::new(8.0, 0.0, 72.0);
const EAST: Vec3 = Vec3::new(152.0, 0.0, 72.0);

/// A plain of 160 m, cut by a ridge from x = 72 to 88 but for `passes`, each 6 m wide from a z.
fn ridge(passes: &[f64]) -> Level {
    let mut level = floor(160, 160);
    let ends = Vec::from_iter([0.0].into_iter().chain(passes.iter().flat_map(|&z| [z, z + 6.0])).chain([160.0]));
    for span in ends.chunks(2) {
        block(&mut level, v(72, 0, span[0]), v(88, 20, span[1]));
    }
    level
}

#[test]
fn it_sets_off_the_right_way_round_a_ridge_that_is_not_loaded() {
    for (pass, radius) in [(4.0, 20.0), (148.0, 20.0), (148.0, 0.0)] {
        let level = ridge(&[pass]);
        let shortest = NavMesh::bake(&level, &walker()).unwrap().path(WEST, EAST).unwrap().length;
        let mut trek = Trek::new(level, walker(), radius, [WEST, EAST]);
        (0..60).for_each(|_| trek.step());
        assert!((trek.track[60].z - WEST.z) * (pass as f32 - WEST.z).signum() > 2.0, "{}", trek.track[60]);
        assert!(trek.world.remaining_distance(trek.agent).unwrap().is_none_or(|left| left > 0.9 * shortest));
        trek.arrives(EAST, 60.0);
        assert!(trek.length() < 1.12 * shortest, "{} for {shortest}", trek.length());
        assert!(trek.world.level().loaded_chunks().count() <= 12);
        assert_eq!(trek.events.iter().filter(|&event| *event == EventKind::Arrived).count(), 1);
    }
}

#[test]
fn a_way_that_the_index_calls_sure_is_travelled_over_jumps_ladders_and_links() {
    each_seed(6, |_, random| {
        let (level, body) = (countryside(random), Body::default());
        let mesh = NavMesh::bake(&level, &body).unwrap();
        let start = mesh.nearest_point(v(-20, 0, -20), f32::INFINITY).unwrap().unwrap();
        let places = mesh.random_points(start, f32::INFINITY, 5, random).unwrap();
        let mut trek = Trek::new(level, body, random.between(0.0, 12.0), [start; 2]);
        for goal in places {
            let path = mesh.path(trek.track[trek.track.len() - 1], goal).unwrap();
            if path.status == PathStatus::Complete {
                trek.world.go_to(trek.agent, goal).unwrap();
                trek.arrives(goal, path.length + 20.0);
            }
        }
    });
}

#[test]
fn it_waits_at_ground_that_is_not_loaded_and_names_the_chunk_once() {
    let (goal, [home, next]) = (v(40, 0, 8), [0, 1].map(|x| ChunkId { x, z: 0 }));
    let mut trek = Trek::new(floor(48, 16), walker(), 0.0, [v(4, 0, 8), goal]);
    trek.world.load_chunk(&trek.chunked.chunk(home)).unwrap();
    (0..600).for_each(|_| trek.step_without_loading());
    let wanted = trek
        .events
        .iter()
        .map(|event| if let EventKind::ChunkWanted { chunk, .. } = event { Some(*chunk) } else { None });
    assert_eq!(Vec::from_iter(wanted), [Some(home), Some(next)]);
    assert_eq!((trek.status(), trek.world.wanted_chunk(trek.agent)), (Status::Moving, Ok(Some(next))));
    assert!((trek.track[600].x - 16.0).abs() < 0.01);
    trek.arrives(goal, 7.0);
}

#[test]
fn one_whose_ground_is_unloaded_at_any_moment_is_kept_and_goes_on() {
    let mut level = chasm(3.0);
    block(&mut level, v(16, 0, -3), v(19, 3.5, 9));
    level.add_ladder(Ladder::new(v(16, 0, 1), v(16, 3.5, 1))).unwrap();
    for moment in (5..170).step_by(7) {
        let mut trek = Trek::new(level.clone(), Body::default(), 30.0, [v(1, 0, 5), v(23, 0, 5)]);
        (0..moment).for_each(|_| trek.step());
        Vec::from_iter(trek.world.level().loaded_chunks())
            .into_iter()
            .for_each(|id| trek.world.unload_chunk(id).unwrap());
        (0..90).for_each(|_| trek.step_without_loading());
        assert_eq!(trek.track[moment], trek.track[moment + 90]);
        assert!(trek.world.wanted_chunk(trek.agent).unwrap().is_some());
        trek.arrives(v(23, 0, 5), 10.0);
        assert!(trek.track.iter().all(|place| place.y > -0.3), "it fell after {moment} steps");
    }
}

#[test]
fn it_takes_a_shorter_way_over_ground_that_is_not_loaded() {
    let mut level = floor(32, 96);
    block(&mut level, v(15, 0, 10), v(17, 3, 90));
    let (from, to) = (v(8, 0, 20), v(24, 0, 20));
    let mut trek = Trek::new(level, walker(), 0.0, [from, to]);
    for id in Vec::from_iter(trek.chunked.index.chunks().filter(|id| id.z > 0)) {
        trek.world.load_chunk(&trek.chunked.chunk(id)).unwrap();
    }
    (0..90).for_each(|_| trek.step_without_loading());
    assert_eq!(trek.world.wanted_chunk(trek.agent), Ok(Some(ChunkId { x: 0, z: 0 })));
    trek.arrives(to, 10.0);
}

#[test]
fn it_remembers_that_a_goal_is_reached_only_from_behind() {
    // From afar, the index cannot tell the goal's side of this wall from the other.
    let mut level = floor(96, 48);
    block(&mut level, v(0, 0, 40.1), v(88, 3, 40.3));
    let (from, to) = (v(8, 0, 4), v(8, 0, 40.8));
    let mut trek = Trek::new(level, walker(), 4.0, [from, to]);
    trek.arrives(to, 50.0);
}

#[test]
fn a_goal_that_the_index_has_no_way_to_is_unreachable_at_once() {
    let mut trek = Trek::new(ridge(&[]), walker(), 10.0, [WEST, EAST]);
    (0..10).for_each(|_| trek.step());
    assert_eq!(trek.status(), Status::Unreachable);
}

#[test]
fn it_remembers_the_passes_that_edits_have_shut() {
    let mut trek = Trek::new(ridge(&[20.0, 68.0, 130.0]), walker(), 12.0, [WEST, EAST]);
    let plugs = [20, 68].map(|z| Solid::cuboid(v(2, 5, 8)).unwrap().at(v(83, 2, z + 3)));
    for plug in plugs {
        trek.level.add_solid(plug.clone()).unwrap();
        trek.world.level_mut().add_solid(plug).unwrap();
    }
    trek.arrives(EAST, 110.0);
}

#[test]
fn a_crate_on_a_gate_does_not_shut_it_and_a_link_of_the_host_opens_a_way() {
    let mut trek = Trek::new(ridge(&[69.0]), walker(), 20.0, [WEST, EAST]);
    block(trek.world.level_mut(), v(79.5, 0, 71.5), v(80.5, 1, 72.5));
    trek.arrives(EAST, 35.0);

    let mut level = floor(80, 16);
    block(&mut level, v(39, 0, 0), v(41, 5, 16));
    let mut trek = Trek::new(level, walker(), 36.0, [v(4, 0, 8), v(76, 0, 8)]);
    trek.world.level_mut().add_link(Link::new(LinkKind::Straight, v(37, 0, 8), v(43, 0, 8))).unwrap();
    trek.arrives(v(76, 0, 8), 20.0);
    assert!(!trek.events.contains(&EventKind::Unreachable));
}

#[test]
fn after_any_loads_and_edits_the_navmesh_equals_one_that_is_joined_afresh() {
    each_seed(4, |_, random| {
        let chunked = Chunked::new(&countryside(random), 16, &[Body::default()]);
        let (ids, mut world) = (Vec::from_iter(chunked.index.chunks()), World::new(Level::streamed(&chunked.index)));
        let (body, mut crates) = (world.add_body(Body::default()).unwrap(), Vec::new());
        for _ in 0..80 {
            let id = ids[(random.unit() * ids.len() as f32) as usize];
            match random.unit() {
                ..0.5 => world.load_chunk(&chunked.chunk(id)).unwrap(),
                ..0.7 => drop(world.unload_chunk(id)),
                ..0.85 => crates.push(world.level_mut().add_solid(random_solid(random, 28.0)).unwrap()),
                ..0.9 => crates.pop().into_iter().for_each(|id| drop(world.level_mut().remove_solid(id))),
                _ => (0..20).for_each(|_| world.step(TICK).unwrap()),
            }
            world.step(TICK).unwrap();
        }
        while !world.is_up_to_date() {
            world.step(TICK).unwrap();
        }
        let (live, fresh) = (world.navmesh(body).unwrap(), NavMesh::bake(world.level(), &Body::default()).unwrap());
        assert!((live.summary().area / fresh.summary().area - 1.0).abs() < 0.002);
        let start = fresh.nearest_point(Vec3::ZERO, f32::INFINITY).unwrap().unwrap();
        for goal in fresh.random_points(start, f32::INFINITY, 50, random).unwrap() {
            assert_eq!(live.is_reachable(start, goal), Ok(true), "{start} to {goal}");
        }
        for link in live.connections() {
            assert!(
                [link.start(), link.end()].iter().all(|&end| fresh.nearest_point(end, 0.05).unwrap().is_some()),
                "{link:?}"
            );
        }
    });
}

#[test]
fn a_world_that_is_restored_in_every_step_keeps_step_with_one_that_is_not() {
    let level = countryside(&mut Random::new(1));
    let mesh = NavMesh::bake(&level, &Body::default()).unwrap();
    let ends = [-25, 25].map(|at| mesh.nearest_point(v(at, 0, at), f32::INFINITY).unwrap().unwrap());
    let [mut plain, mut restored] = [(); 2].map(|()| Trek::new(level.clone(), Body::default(), 6.0, ends));
    for step in 0..400 {
        for trek in [&mut plain, &mut restored] {
            if step == 40 {
                block(trek.world.level_mut(), v(-17, 0, -2), v(-15, 1, 2));
            }
            trek.step();
        }
        let snapshot = restored.world.snapshot();
        restored.world.restore(&snapshot).unwrap();
        assert_eq!(plain.world.pose(plain.agent), restored.world.pose(restored.agent), "in step {step}");
    }
    assert!(plain.length() > 30.0 && plain.events == restored.events);
}

#[test]
fn a_saved_game_holds_no_chunk_and_opens_before_any_is_loaded() {
    let mut trek = Trek::new(ridge(&[4.0]), walker(), 20.0, [WEST, EAST]);
    (0..500).for_each(|_| trek.step());
    let (snapshot, place) = (trek.world.snapshot(), trek.track[500]);
    assert!(snapshot.len() < 3000, "{}", snapshot.len());
    trek.world = World::new(Level::streamed(&trek.chunked.index));
    trek.world.restore(&snapshot).unwrap();
    (0..30).for_each(|_| trek.step_without_loading());
    assert_eq!(trek.track[530], place);
    trek.arrives(EAST, 30.0);
    assert_eq!(World::new(Level::new()).restore(&snapshot), Err(Refusal::OtherLevel.into()));
}

#[test]
fn a_crowd_waits_at_a_seam_without_sticking_and_patrols_go_on() {
    let mut trek = Trek::new(floor(64, 16), walker(), 100.0, [v(2, 0, 8), v(60, 0, 8)]);
    trek.world.load_chunk(&trek.chunked.chunk(ChunkId::default())).unwrap();
    let body = trek.world.body_of(trek.agent).unwrap();
    let others = Vec::from_iter((0..24).map(|i| {
        let agent = trek.world.spawn(body, v(4 + i / 12 * 2, 0, 2 + i % 12)).unwrap();
        trek.world.order(agent, Patrol::new([v(56 + i / 12 * 2, 0, 2 + i % 12), v(50, 0, 2 + i % 12)])).unwrap();
        agent
    }));
    (0..600).for_each(|_| trek.step_without_loading());
    assert!(others.iter().all(|&agent| trek.world.wanted_chunk(agent) == Ok(Some(ChunkId { x: 1, z: 0 }))));
    assert!(others.iter().all(|&agent| trek.world.status(agent) == Ok(Status::Moving)));
    (0..900).for_each(|_| trek.step());
    assert!(others.iter().all(|&agent| trek.world.pose(agent).unwrap().position.x > 45.0));
}
