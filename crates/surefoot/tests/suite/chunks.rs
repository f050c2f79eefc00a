//! Baking in chunks, and what the chunks and their index know.

use surefoot::*;

use crate::support::*;

fn fault<T>(result: Result<T>) -> Option<(ChunkId, ChunkFault)> {
    match result {
        Err(Error::Chunk { chunk, fault, .. }) => Some((chunk, fault)),
        _ => None,
    }
}

fn any_body(random: &mut Random) -> Body {
    let agile = Body::default().with_mantle_height(2.0).with_crouch_height(1.1).with_swim_speed(2.0);
    let bodies = [Body::default(), walker(), agile, Body::default().with_cost("mud", f32::INFINITY)];
    bodies[(random.unit() * 4.0) as usize].clone()
}

/// On the ground, and not at its very rim.
fn places(mesh: &NavMesh, count: usize, random: &mut Random) -> Vec<Vec3> {
    let middle = |patch: Patch| patch.corners.iter().sum::<Vec3>() / patch.corners.len() as f32;
    let is_wide = |patch: &Patch| {
        let fan =
            patch.corners.windows(2).map(|pair| (pair[0] - patch.corners[0]).cross(pair[1] - patch.corners[0]).y.abs());
        fan.sum::<f32>() > 2.0
    };
    let all = Vec::from_iter(mesh.patches().filter(is_wide).map(middle));
    let pick = |_| mesh.nearest_point(all[(random.unit() * all.len() as f32) as usize], 2.0).unwrap();
    (0..count).filter_map(pick).collect()
}

#[test]
fn chunked_and_whole_bakes_agree_on_what_is_reachable_whichever_chunks_are_loaded() {
    each_seed(8, |seed, random| {
        let (level, body) = (countryside(random), any_body(random));
        let chunked = Chunked::new(&level, if seed % 2 == 0 { 16 } else { 32 }, std::slice::from_ref(&body));
        let (whole, joined) = (NavMesh::bake(&level, &body).unwrap(), NavMesh::bake(&chunked.whole(), &body).unwrap());
        let (mut lengths, mut reachable) = ([0.0; 2], 0);
        for &[from, to] in places(&whole, 120, random).as_chunks().0 {
            let is_reachable = whole.is_reachable(from, to).unwrap();
            assert_eq!(joined.is_reachable(from, to), Ok(is_reachable), "{from} to {to}");
            let ends = [from, to].map(|end| chunked.index.chunk_at(end).unwrap());
            let told = |ids: &[ChunkId]| {
                let mesh = NavMesh::bake(&chunked.level_with(ids.iter().copied()), &body).unwrap();
                mesh.long_path(from, to).unwrap().reachability
            };
            assert_eq!(told(&ends), if is_reachable { Reachability::Yes } else { Reachability::No }, "{from} to {to}");
            assert!(!is_reachable || told(&ends[..1]) != Reachability::No, "{from} to {to}");
            if is_reachable {
                lengths = [0, 1].map(|i| lengths[i] + [&whole, &joined][i].path(from, to).unwrap().length);
                reachable += 1;
            }
        }
        assert!(reachable > 0 && (lengths[1] / lengths[0] - 1.0).abs() < 0.03, "{lengths:?}");
    });
}

#[test]
fn chunks_hold_the_geometry_of_the_whole() {
    each_seed(4, |_, random| {
        let level = countryside(random);
        let joined = Chunked::new(&level, 16, &[walker()]).whole();
        for _ in 0..2000 {
            let [from, to] = [(); 2]
                .map(|()| v(random.between(-31.0, 31.0), random.between(-1.0, 5.0), random.between(-31.0, 31.0)));
            let facts = |level: &Level| {
                let distance = level.raycast(from, to).unwrap().map(|hit| hit.distance);
                (level.contains(from).unwrap(), level.water_depth(from), distance)
            };
            assert_eq!(facts(&joined), facts(&level), "{from} to {to}");
        }
    });
}

#[test]
fn a_chunk_depends_only_on_what_is_near_it_and_not_on_its_order() {
    let random = &mut Random::new(3);
    let mut solids = Vec::from_iter((0..150).map(|_| random_solid(random, 200.0)));
    solids.push(Solid::cuboid(v(200, 1, 200)).unwrap().at(v(100, -0.5, 100)));
    let level_of = |solids: &mut dyn Iterator<Item = &Solid>| {
        let mut level = Level::new();
        solids.for_each(|solid| drop(level.add_solid(solid.clone())));
        level
    };
    let (baker, id) = (ChunkBaker::new(32, &[Body::default()]).unwrap(), ChunkId { x: 1, z: 2 });
    let (mut level, reach) = (level_of(&mut solids.iter()), baker.reach(&Level::new(), id).unwrap());
    let is_near = |solid: &&Solid| {
        let bounds = level_of(&mut [*solid].into_iter()).bounds().unwrap();
        bounds.min.cmple(reach.max).all() && reach.min.cmple(bounds.max).all()
    };
    let (near, bytes) = (level_of(&mut solids.iter().rev().filter(is_near)), baker.bake(&level, id).unwrap());
    assert!(near.triangle_count() < level.triangle_count() / 2);
    assert_eq!(baker.bake(&near, id).unwrap(), bytes);
    block(&mut level, v(180, 0, 180), v(181, 1, 181));
    assert_eq!(baker.is_current(&level, id, &bytes), Ok(true));
    assert_eq!(baker.is_current(&level, id, &bytes[..bytes.len() - 1]), Ok(false));
    block(&mut level, v(65, 0, 70), v(66, 1, 71));
    assert_eq!(baker.is_current(&level, id, &bytes), Ok(false));
}

#[test]
fn a_long_link_leads_through_the_index_only_if_both_ends_are_on_the_ground() {
    for (far_end, expected) in [(v(150, 0, 8), Reachability::Yes), (v(141, 0, 8), Reachability::No)] {
        let mut level = floor(10, 16);
        block(&mut level, v(143.9, -1, 0), v(160, 0, 16));
        level.add_link(Link::new(LinkKind::Custom, v(5, 0, 8), far_end + Vec3::X * 0.1)).unwrap();
        let level = Chunked::new(&level, 32, &[walker()]).whole();
        let path = NavMesh::bake(&level, &walker()).unwrap().long_path(v(2, 0, 2), v(155, 0, 2)).unwrap();
        assert_eq!(path.reachability, expected);
    }
}

#[test]
fn an_earlier_index_makes_no_difference_but_spares_reading() {
    let mut level = floor(160, 16);
    let before = Chunked::new(&level, 16, &[walker()]);
    block(&mut level, v(4, 0, 0), v(5, 3, 12));
    let (after, reads) = (Chunked::new(&level, 16, &[walker()]), std::sync::Mutex::new(0));
    let read = |id| {
        *reads.lock().unwrap() += 1;
        after.files.get(&id).cloned()
    };
    let ids = Vec::from_iter(after.index.chunks());
    assert_eq!(ChunkIndex::make(&ids, read, Some(&before.index_file), &Progress::default()).unwrap(), after.index_file);
    let changed = ids.iter().filter(|id| before.files[id] != after.files[id]).count();
    assert!(changed < ids.len() / 2 && *reads.lock().unwrap() <= ids.len() + changed + 1, "{changed} {reads:?}");
}

#[test]
fn a_missing_stale_or_damaged_chunk_is_named_and_changes_nothing() {
    let mut level = floor(48, 16);
    let (chunked, [first, second]) = (Chunked::new(&level, 16, &[walker()]), [0, 1].map(|x| ChunkId { x, z: 0 }));
    let (ids, mut bytes) = (Vec::from_iter(chunked.index.chunks()), chunked.files[&second].clone());
    let read = |id| chunked.files.get(&id).filter(|_| id != second).cloned();
    assert_eq!(fault(ChunkIndex::make(&ids, read, None, &Progress::default())), Some((second, ChunkFault::Missing)));
    assert_eq!(fault(Chunk::from_bytes(first, &bytes)), Some((first, ChunkFault::Other(second))));
    assert_eq!(fault(Chunk::from_bytes(second, &bytes[..40])), Some((second, Refusal::CutShort.into())));
    assert_eq!(fault(Chunk::from_bytes(second, &chunked.index_file)), Some((second, Refusal::OtherFormat.into())));
    bytes[60] ^= 1;
    assert_eq!(Chunk::from_bytes(second, &bytes).unwrap_err().to_string(), "chunk 1_0 cannot be used: it is damaged");

    let mut world = World::new(chunked.level_with([first]));
    let body = world.add_body(walker()).unwrap();
    let before = world.snapshot();
    block(&mut level, v(20, 0, 4), v(21, 1, 5));
    assert_eq!(
        fault(world.load_chunk(&Chunked::new(&level, 16, &[walker()]).chunk(second))),
        Some((second, ChunkFault::Stale))
    );
    assert_eq!(fault(world.unload_chunk(second)), Some((second, ChunkFault::NotLoaded)));
    assert_eq!(
        fault(world.navmesh(body).unwrap().long_path(v(20, 0, 8), v(2, 0, 8))),
        Some((second, ChunkFault::NotLoaded))
    );
    assert_eq!(world.add_body(Body::default()).err(), Some(Refusal::OtherBody.into()));
    assert!(world.is_up_to_date() && world.snapshot() == before);
}

#[test]
fn what_cannot_be_baked_in_chunks_is_refused() {
    assert!([0, 8, 100, 2048].iter().all(|&size| ChunkBaker::new(size, &[walker()]).is_err()));
    assert!(ChunkBaker::new(16, &[]).is_err());
    let (baker, mut level) = (ChunkBaker::new(16, &[walker()]).unwrap(), floor(40_000, 40_000));
    assert!(matches!(baker.chunks_of(&level), Err(Error::TooMany { limit: MAX_CHUNKS, .. })));
    assert!(baker.bake(&level, ChunkId { x: i32::MAX, z: 0 }).is_err());
    level.add_machine(Pad::new(Vec3::ONE, Vec3::Y)).unwrap();
    assert!(baker.bake(&level, ChunkId::default()).unwrap_err().to_string().contains("machines"));
}
