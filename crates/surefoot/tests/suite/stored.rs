//! Baked navmeshes and snapshots as bytes: what is refused, and that each version of each format still opens.
//!
//! The files in `tests/stored` are never made again, and `yard` never changes. A new version adds files.

use surefoot::*;
use twox_hash::XxHash3_64;

use crate::support::*;

const NAVMESH_1: &[u8] = include_bytes!("../stored/navmesh-1.bin");
const SNAPSHOT_1: &[u8] = include_bytes!("../stored/snapshot-1.bin");
const NAVMESH_2: &[u8] = include_bytes!("../stored/navmesh-2.bin");
const SNAPSHOT_2: &[u8] = include_bytes!("../stored/snapshot-2.bin");
const CHUNK_1: &[u8] = include_bytes!("../stored/chunk-1.bin");
const CHUNK_INDEX_1: &[u8] = include_bytes!("../stored/chunk-index-1.bin");

/// One of everything that a level can have.
fn yard() -> (Level, Body) {
    let mut level = Level::new();
    for (size, center) in [(v(8, 1, 12), v(4, -0.5, 6)), (v(13, 1, 12), v(17.5, -0.5, 6)), (v(4, 4, 6), v(22, 2, 3))] {
        level.add_solid(Solid::cuboid(size).unwrap().at(center)).unwrap();
    }
    level.add_solid(Solid::ramp(v(2, 1, 3)).unwrap().at(v(15, 0.5, 10)).turned(90.0)).unwrap();
    let hill = Terrain::new(2, vec![0.0, 0.0, 0.5, 1.0], v(8, 1, 4)).with_mask(2, vec![true, true, true, false]);
    level.add_solid(Solid::terrain(hill).unwrap().at(v(0, 0, 12))).unwrap();
    level.add_area(Area::new("mud", v(2, 1, 2)).at(v(3, 0, 10))).unwrap();
    level.add_area(Area::surface("氷", &[v(12, 0, 6), v(12, 0, 8), v(14, 0, 6)], &[[0, 1, 2]]).unwrap()).unwrap();
    level.add_ladder(Ladder::new(v(20, 0, 3), v(20, 4, 3))).unwrap();
    level.add_link(Link::new(LinkKind::Custom, v(7, 0, 11), v(12, 0, 11)).with_label("ferry")).unwrap();
    level.add_link(Link::new(LinkKind::Straight, v(23, 4, 5), v(23, 0, 11)).one_way()).unwrap();
    level.add_link(Link::new(LinkKind::Jump, v(1, 0, 1), v(22, 4, 1))).unwrap();
    (level, Body::default().with_cost("mud", 3.0).with_cost("ferry", 0.5))
}

fn yard_world() -> (World, BodyId) {
    let (level, body) = yard();
    let mesh = NavMesh::from_bytes(NAVMESH_1, &level, &body).unwrap();
    let mut world = World::new(level);
    let body = world.add_navmesh(mesh);
    (world, body)
}

/// Where each agent starts, with its order and its reaction. The first is the others' target.
fn cast(first: AgentId) -> Vec<(Vec3, Order, Reaction)> {
    vec![
        (v(3.5, 0, 2), Order::GoTo(v(22, 4, 3)), Reaction::None),
        (v(1, 0, 4), Follow::new(first).into(), Watch::new(first).into()),
        (v(18, 0, 3), Order::Route(vec![v(23, 4, 1), v(18, 0, 8)]), Reaction::None),
        (v(5, 0, 11), Order::GoTo(v(13, 0, 11)), Reaction::None),
        (v(2, 0, 7), Patrol::new([v(2, 0, 7), v(6, 0, 7)]).with_wait(0.5).into(), Chase::new(first).into()),
        (v(13, 0, 4), Wander::new(3.0).into(), Flee::new(first).with_calm_time(1.0).into()),
        (v(19, 0, 9), Order::Drive(Vec2::new(0.0, 0.1)), Reaction::None),
    ]
}

#[test]
#[ignore = "writes the files of a new version"]
fn write_the_current_version() {
    let (level, body) = yard();
    let (mut world, navmesh) = (World::new(level.clone()), NavMesh::bake(&level, &body).unwrap());
    let body = world.add_navmesh(navmesh.clone());
    let agents: Vec<_> = cast(AgentId::default()).iter().map(|role| world.spawn(body, role.0).unwrap()).collect();
    for (&agent, (_, order, reaction)) in agents.iter().zip(cast(agents[0])) {
        world.order(agent, order).unwrap();
        world.set_reaction(agent, reaction).unwrap();
    }
    world.set_costs(agents[1], Costs::new().forbidding("mud")).unwrap();
    world.set_top_speed(agents[4], 4.0).and(world.set_turn_rate(agents[5], Some(90.0))).unwrap();
    while world.pose(agents[0]).unwrap().position.x < 9.0 {
        world.step(1.0 / 60.0).unwrap();
    }
    world.level_mut().add_solid(Solid::cuboid(v(1, 3, 1)).unwrap().at(v(19, 1.5, 9))).unwrap();
    (0..2).for_each(|_| world.step(1.0 / 60.0).unwrap());
    let slower = world.add_body(yard().1.with_speed(4.0)).unwrap();
    world.change_body(agents[0], slower).and(world.set_paused(agents[6], true)).unwrap();
    for (name, bytes) in [("navmesh", navmesh.to_bytes()), ("snapshot", world.snapshot())] {
        let file = format!("tests/stored/{name}-{}.bin", bytes[8]);
        std::fs::File::create_new(file).and_then(|mut file| std::io::Write::write_all(&mut file, &bytes)).ok();
    }
}

#[test]
fn the_first_navmesh_format_opens() {
    let (world, body) = yard_world();
    let mesh = world.navmesh(body).unwrap();
    let actions = |from, to| Vec::from_iter(mesh.path(from, to).unwrap().waypoints.iter().map(|point| point.action));
    assert!([Action::Jump, Action::Climb].iter().all(|action| actions(v(2, 0, 2), v(22, 4, 3)).contains(action)));
    assert!(mesh.connections().any(|link| link.label() == "ferry"));
    assert_eq!((mesh.area_names(), mesh.flaws().count()), (vec!["mud", "氷"], 1));
    let (level, body) = yard();
    assert!(mesh.was_rebaked() && mesh.to_bytes() == NavMesh::bake(&level, &body).unwrap().to_bytes());
    assert!(!NavMesh::from_bytes(&mesh.to_bytes(), &level, &body).unwrap().was_rebaked());
}

#[test]
fn the_first_snapshot_format_opens() {
    for mut world in [yard_world().0, World::new(yard().0)] {
        world.restore(SNAPSHOT_1).unwrap();
        let (agents, motions): (Vec<_>, Vec<_>) = world.poses().map(|(agent, pose)| (agent, pose.motion)).unzip();
        assert_eq!(motions[..4], [Motion::Jump, Motion::Ground, Motion::Climb, Motion::Link]);
        let told = |&agent| (world.order_of(agent).unwrap(), world.reaction(agent).unwrap().clone());
        assert!(agents.iter().map(told).eq(cast(agents[0]).into_iter().map(|role| (role.1, role.2))));
        assert_eq!([4, 5].map(|i| world.activity(agents[i]).unwrap()), [Activity::Chase, Activity::Flee].map(Some));
        assert!(world.level().contains(v(19, 1, 9)).unwrap());
        let mut again = World::new(yard().0);
        again.restore(&world.snapshot()).unwrap();
        assert!(again.snapshot() == world.snapshot());
        world.complete_link(agents[3]).unwrap();
        (0..30).for_each(|_| world.step(1.0).unwrap());
        assert!(world.pose(agents[0]).unwrap().position.distance(v(22, 4, 3)) < 1.0);
        assert!([2, 3].iter().all(|&i| world.status(agents[i]) == Ok(Status::Arrived)));
    }
}

#[test]
fn the_second_formats_open() {
    let ((level, body), mut world) = (yard(), World::new(yard().0));
    assert_eq!(NavMesh::from_bytes(NAVMESH_2, &level, &body).unwrap().is_reachable(v(2, 0, 2), v(22, 4, 3)), Ok(true));
    world.restore(SNAPSHOT_2).unwrap();
    let agents = Vec::from_iter(world.poses().map(|(agent, _)| agent));
    let told = |&agent| (world.order_of(agent).unwrap(), world.reaction(agent).unwrap().clone());
    assert!(agents.iter().map(told).eq(cast(agents[0]).into_iter().map(|role| (role.1, role.2))));
    assert_eq!(world.pose(agents[0]).unwrap().motion, Motion::Jump);
    assert_eq!(world.body_of(agents[0]).and_then(|id| world.body(id)), Ok(&body.with_speed(4.0)));
    assert_eq!(world.costs(agents[1]), Ok(&Costs::new().forbidding("mud")));
    assert_eq!((world.top_speed(agents[4]), world.turn_rate(agents[5])), (Ok(4.0), Ok(Some(90.0))));
    assert_eq!(world.is_paused(agents[6]), Ok(true));
    world.complete_link(agents[3]).unwrap();
    (0..30).for_each(|_| world.step(1.0).unwrap());
    assert!(world.pose(agents[0]).unwrap().position.distance(v(22, 4, 3)) < 1.0);
    assert!(!world.level().contains(world.pose(agents[6]).unwrap().position + Vec3::Y).unwrap());
}

/// The first of the yard's two chunks of 16 m.
fn first_chunk_holds_its_part(bytes: &[u8]) -> Chunk {
    let (chunk, index) =
        (Chunk::from_bytes(ChunkId::default(), bytes).unwrap(), ChunkIndex::from_bytes(CHUNK_INDEX_1).unwrap());
    let mut level = Level::streamed(&index);
    level.load_chunk(&chunk).unwrap();
    let mesh = NavMesh::bake(&level, &yard().1).unwrap();
    assert_eq!([v(3, 0, 10), v(12.3, 0, 6.3)].map(|at| mesh.area_at(at).unwrap()), [Some("mud"), Some("氷")]);
    assert!(
        mesh.connections().any(|link| link.label() == "ferry")
            && mesh.connections().any(|link| link.action() == Action::Jump)
    );
    assert_eq!(level.contains(v(7.5, 2, 15.5)), Ok(true));
    assert_eq!(mesh.long_path(v(2, 0, 2), v(22, 4, 3)).unwrap().reachability, Reachability::Likely);
    chunk
}

#[test]
fn a_chunk_and_an_index_of_version_1_open_also_if_the_bake_has_changed_since() {
    first_chunk_holds_its_part(CHUNK_1);
    // The header has its length before it, and ends with the revision of the bake and a zero.
    let mut bytes = CHUNK_1.to_vec();
    let (length, rest) = postcard::take_from_bytes::<usize>(&bytes[20..]).unwrap();
    let revision = bytes.len() - rest.len() + length - 2;
    bytes[revision] = 0;
    reseal(&mut bytes);
    assert!(first_chunk_holds_its_part(&bytes).needs_bake());
}

#[test]
#[ignore = "writes the files of a new version"]
fn write_the_current_chunks() {
    let (level, body) = yard();
    let chunked = Chunked::new(&level, 16, &[body]);
    for (name, bytes) in [("chunk", &chunked.files[&ChunkId::default()]), ("chunk-index", &chunked.index_file)] {
        let mut file = std::fs::File::create_new(format!("tests/stored/{name}-{}.bin", bytes[8])).unwrap();
        std::io::Write::write_all(&mut file, bytes).unwrap();
    }
}

/// A stored navmesh is trusted as long as its revision is the library's, so the two must change together.
#[test]
fn a_bake_that_changes_has_a_new_revision() {
    const HASH: u64 = 0x72c18d2a010b97bb;
    let mut bytes = NavMesh::bake(&yard().0, &yard().1).unwrap().to_bytes();
    for seed in 0..6 {
        let random = &mut Random::new(seed);
        for level in [platforms(random).0, clutter(random, 20.0, 30)] {
            bytes.extend(NavMesh::bake(&level, &random_body(random)).unwrap().to_bytes());
        }
    }
    let hash = XxHash3_64::oneshot(&bytes);
    assert!(hash == HASH, "raise BAKE_REVISION, and then set HASH to {hash:#x}");
}

/// What each format's reader makes of a change to its file.
fn refusals(change: impl Fn(&mut Vec<u8>)) -> [Option<Refusal>; 2] {
    let [mut navmesh, mut snapshot] = [NAVMESH_1, SNAPSHOT_1].map(<[u8]>::to_vec);
    change(&mut navmesh);
    change(&mut snapshot);
    let (level, body) = yard();
    [NavMesh::from_bytes(&navmesh, &level, &body).err(), World::new(level).restore(&snapshot).err()].map(|error| {
        error.map(|error| if let Error::Unreadable(refusal) = error { refusal } else { panic!("{error}") })
    })
}

fn reseal(bytes: &mut [u8]) {
    let (contents, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = XxHash3_64::oneshot(contents).to_le_bytes();
}

#[test]
fn a_file_that_is_cut_short_damaged_or_newer_is_refused() {
    for percent in 0..100 {
        assert_eq!(refusals(|bytes| bytes.truncate(bytes.len() * percent / 100)), [Some(Refusal::CutShort); 2]);
        let flip = |bytes: &mut Vec<u8>| {
            let place = 20 + (bytes.len() - 21) * percent / 99;
            bytes[place] ^= 1 << (percent % 8);
        };
        assert_eq!(refusals(flip), [Some(Refusal::Damaged); 2]);
    }
    assert_eq!(refusals(|bytes| bytes.push(b'\n')), [Some(Refusal::Damaged); 2]);
    assert_eq!(refusals(|bytes| bytes[8] = 2), [Some(Refusal::Damaged); 2]);
    assert_eq!(refusals(|bytes| *bytes = b"version https".into()), [Some(Refusal::OtherFormat); 2]);
    let newer = refusals(|bytes| {
        bytes[8] = 200;
        reseal(bytes);
    });
    assert!(newer.iter().all(|refusal| matches!(refusal, Some(Refusal::Newer { version: 200, .. }))));
}

#[test]
fn nonsense_under_a_good_checksum_is_refused_or_harmless() {
    let (fresh, (level, body)) = (yard_world().0, yard());
    let mut played = fresh.clone();
    played.restore(SNAPSHOT_1).unwrap();
    played.level_mut().add_solid(Solid::cuboid(v(1, 3, 1)).unwrap().at(v(15, 1.5, 5))).unwrap();
    (0..2).for_each(|_| played.step(1.0 / 60.0).unwrap());
    let current = [NavMesh::bake(&level, &body).unwrap().to_bytes(), played.snapshot()];
    each_seed(8, |_, random| {
        let mut refused = 0;
        for _ in 0..100 {
            let [navmesh, snapshot, first_snapshot] = [&current[0], &current[1], SNAPSHOT_1].map(|bytes| {
                let mut bytes = bytes.to_vec();
                let place = random.between(20.0, bytes.len() as f32 - 8.0) as usize;
                bytes[place] = random.between(0.0, 256.0) as u8;
                reseal(&mut bytes);
                bytes
            });
            let mut world = fresh.clone();
            let walked =
                NavMesh::from_bytes(&navmesh, &level, &body).and_then(|mesh| mesh.path(v(2, 0, 2), v(22, 4, 3)));
            let played = world.restore(&snapshot).and_then(|()| world.step(0.2));
            let first = world.restore(&first_snapshot).and_then(|()| world.step(0.2));
            refused += usize::from(walked.is_err()) + usize::from(played.is_err() || first.is_err());
        }
        assert!(refused > 20, "{refused}");
    });
}

#[test]
fn a_loaded_navmesh_equals_the_baked_one_and_follows_edits() {
    each_seed(10, |_, random| {
        let (mut level, body) = (platforms(random).0, random_body(random));
        let mut baked = NavMesh::bake(&level, &body).unwrap();
        let mut loaded = NavMesh::from_bytes(&baked.to_bytes(), &level, &body).unwrap();
        assert_eq!(loaded.regions(Vec3::ZERO).ok(), baked.regions(Vec3::ZERO).ok());
        level.add_solid(random_solid(random, 15.0)).unwrap();
        assert_eq!(NavMesh::from_bytes(&baked.to_bytes(), &level, &body).err(), Some(Refusal::OtherLevel.into()));
        baked.update(&level);
        loaded.update(&level);
        assert!(loaded.connections().eq(baked.connections()) && loaded.to_bytes() == baked.to_bytes());
    });
}

#[test]
fn a_navmesh_fits_its_level_in_whatever_order_that_was_built() {
    let solids = [0.0, 5.0].map(|x| Solid::cuboid(v(4, 1, 4)).unwrap().at(v(x, 0, 0)));
    let [forward, backward] = [[0, 1], [1, 0]].map(|order| {
        let mut level = Level::new();
        for i in order {
            level.add_solid(solids[i].clone()).unwrap();
        }
        level
    });
    let bodies = [walker(), Body::default()];
    let file = bodies.clone().map(|body| NavMesh::bake(&forward, &body).unwrap().to_bytes()).concat();
    let has_links = bodies.map(|body| NavMesh::from_bytes(&file, &backward, &body).unwrap().connections().count() > 0);
    assert_eq!(has_links, [false, true]);
}
