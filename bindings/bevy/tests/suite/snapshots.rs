//! Snapshots and baked navmeshes.

use bevy_ecs::entity_disabling::Disabled;
use bevy_surefoot::surefoot::{self, Pose, Refusal};
use bevy_surefoot::{Error, restore, snapshot};
use twox_hash::XxHash3_64;

use crate::support::*;

struct Yard {
    game: Game,
    door: Entity,
    leader: Entity,
    follower: Entity,
}

fn yard() -> Yard {
    let mut game = Game::corridor();
    let door = game.spawn((wall(8.0), Name::new("door")));
    let leader = game.agent(at(0.0), (Name::new("leader"), Order::Wander(Wander::new(7.0))));
    let follower = game.agent(at(-3.0), Order::Follow(Follow::new(leader).with_stop_distance(2.0)));
    Yard { game, door, leader, follower }
}

fn future(game: &mut Game) -> Vec<Pose> {
    game.run(2.0);
    assert_eq!(game.refusals, []);
    game.surefoot().world().poses().map(|(_, pose)| pose).collect()
}

fn unreadable(refusal: Refusal) -> Error {
    Error::Library(surefoot::Error::Unreadable(refusal))
}

#[test]
fn a_restore_undoes_every_change_and_the_future_repeats() {
    let Yard { mut game, door, leader, follower } = yard();
    game.run(1.0);
    let (saved, state) = (snapshot(game.app.world_mut()), game.state(follower));
    let expected = future(&mut game);

    let human = game.human;
    game.edit(human).get_mut::<NavBody>().unwrap().body.speed = 1.0;
    game.edit(door).insert(block(at(6.0), Vec3::ONE));
    game.edit(leader).insert((HostMoved::default(), AgentSettings::default().with_priority(3)));
    game.edit(follower).insert((Order::Idle, Reaction::Flee(Flee::new(leader)), Disabled));
    let latecomers = [game.spawn(wall(-8.0)), game.agent(at(4.0), ())];
    game.run(0.5);

    assert_eq!(restore(game.app.world_mut(), &saved), Ok(vec![]));
    assert!(latecomers.iter().all(|&entity| game.app.world().get_entity(entity).is_err()));
    assert_eq!(game.get::<NavBody>(human).unwrap().body, Body::default());
    assert_eq!(game.transform(door).translation, vec3(8.0, 2.0, 0.0));
    assert_eq!((game.get::<HostMoved>(leader), game.get(leader)), (None, Some(&AgentSettings::default())));
    assert_eq!(game.get(follower), Some(&Order::Follow(Follow::new(leader).with_stop_distance(2.0))));
    assert_eq!((game.get(follower), game.state(follower)), (Some(&Reaction::None), state));
    game.assert_near(follower, state.pose.position, 0.001);
    assert_eq!(future(&mut game), expected);

    // The door's component has its old shape again, as adding it afresh shows.
    game.transform(door).scale.y = 2.0;
    game.step();
    assert_eq!(game.top_at(8.0, 1.5), Some((door, 6.0)));
}

#[test]
fn what_was_despawned_comes_back_under_its_name() {
    let Yard { mut game, door, leader, follower } = yard();
    game.transform(door).scale.y = 2.0;
    game.run(1.0);
    let saved = snapshot(game.app.world_mut());
    let expected = future(&mut game);
    game.edit(door).despawn();
    game.edit(leader).despawn();
    game.run(0.5);

    let [door, leader] = restore(game.app.world_mut(), &saved).unwrap()[..] else { panic!("two were despawned") };
    assert_eq!([door, leader].map(|entity| game.get::<Name>(entity).unwrap().as_str()), ["door", "leader"]);
    assert_eq!(game.get(leader), Some(&Agent::new(game.human)));
    assert!(matches!(game.get(follower), Some(Order::Follow(follow)) if follow.target == leader));
    assert_eq!(future(&mut game), expected);

    assert_eq!(game.top_at(8.0, 0.0), Some((door, 6.0)));
    game.transform(door).scale.y = 1.0;
    game.step();
    assert_eq!(game.top_at(8.0, 0.0), Some((door, 4.0)));
}

#[test]
fn another_run_goes_on_from_a_snapshot() {
    let Yard { game: mut first, .. } = yard();
    first.run(0.5);
    first.agent(at(5.0), (Name::new("orc"), Order::GoTo(at(-9.0))));
    let saved = snapshot(first.app.world_mut());

    let Yard { game: mut second, .. } = yard();
    let elf = second.agent(at(5.0), Name::new("elf"));
    let [orc] = restore(second.app.world_mut(), &saved).unwrap()[..] else { panic!("only the orc is missing") };
    assert_eq!((second.get::<Name>(elf), second.get(orc)), (None, Some(&Order::GoTo(at(-9.0)))));
    assert_eq!(future(&mut second), future(&mut first));
}

/// The file is of `yard` after half a second, with the door gone and an orc on its way. It is never made again.
#[test]
fn the_first_format_opens() {
    let Yard { mut game, door, leader, follower } = yard();
    let spawned = restore(game.app.world_mut(), include_bytes!("../stored/snapshot-1.bin")).unwrap();
    let [orc] = spawned[..] else { panic!("only the orc is missing") };
    assert_eq!((game.get::<Name>(door), game.get(orc)), (None, Some(&Name::new("orc"))));
    assert_eq!(game.get::<AgentSettings>(orc).unwrap().priority, 7);
    assert_eq!(game.get(follower), Some(&Order::Follow(Follow::new(leader).with_stop_distance(2.0))));
    game.run(3.0);
    game.assert_near(orc, at(9.5), 0.1);
}

#[test]
fn a_solid_goes_back_though_its_parent_stays() {
    let mut game = Game::corridor();
    let hinge = game.spawn(Transform::IDENTITY);
    let door = game.spawn((wall(3.0), ChildOf(hinge)));
    let saved = snapshot(game.app.world_mut());
    game.transform(hinge).rotate_y(1.0);
    game.step();
    restore(game.app.world_mut(), &saved).unwrap();
    game.step();
    assert_eq!(game.top_at(3.0, 0.0), Some((door, 4.0)));
    assert!(game.get::<GlobalTransform>(door).unwrap().translation().distance(vec3(3.0, 2.0, 0.0)) < 1e-4);
}

#[test]
fn an_agent_that_was_disabled_is_so_again_until_it_is_enabled() {
    let mut game = Game::corridor();
    let npc = game.agent(at(-3.0), (Order::GoTo(at(3.0)), Disabled));
    let saved = snapshot(game.app.world_mut());
    for _ in 0..2 {
        game.run(0.5);
        game.assert_near(npc, at(-3.0), 0.0);
        game.edit(npc).remove::<Disabled>();
        game.run(2.0);
        game.assert_near(npc, at(3.0), 0.05);
        restore(game.app.world_mut(), &saved).unwrap();
    }
}

#[test]
fn a_crossing_is_restored() {
    let (mut game, portal) = Game::islands(LinkKind::Custom);
    let npc = game.agent(at(-8.0), Order::GoTo(at(8.0)));
    game.run(2.0);
    let saved = snapshot(game.app.world_mut());
    game.edit(npc).remove::<Crossing>();
    game.edit(portal).despawn();
    game.run(1.0);

    let [portal] = restore(game.app.world_mut(), &saved).unwrap()[..] else { panic!("one was despawned") };
    game.run(0.5);
    assert_eq!(game.get::<Crossing>(npc).unwrap().link, Some(portal));
    assert_eq!(game.get(portal), Some(&NavLink(Link::new(LinkKind::Custom, Vec3::ZERO, at(12.0)))));
    game.assert_near(npc, at(-6.0), 0.3);
}

#[test]
fn bad_bytes_are_refused_and_change_nothing() {
    let (Yard { mut game, .. }, Yard { game: mut untouched, .. }) = (yard(), yard());
    let saved = snapshot(game.app.world_mut());
    let mut damaged = saved.clone();
    damaged[30] ^= 1;
    let of_another_level = snapshot(Game::corridor().app.world_mut());
    for (bytes, refusal) in [
        (&saved[..saved.len() - 1], Refusal::CutShort),
        (&saved[..3], Refusal::CutShort),
        (&damaged, Refusal::Damaged),
        (b"a shopping list", Refusal::OtherFormat),
        (&of_another_level, Refusal::OtherLevel),
    ] {
        assert_eq!(restore(game.app.world_mut(), bytes), Err(unreadable(refusal)));
    }
    assert_eq!(future(&mut game), future(&mut untouched));
}

#[test]
fn an_unknown_version_is_refused() {
    const VERSION_OFFSET: usize = 8;
    let Yard { mut game, .. } = yard();
    let saved = snapshot(game.app.world_mut());
    for (version, error) in [(0, unreadable(Refusal::Damaged)), (200, Error::NewerSnapshot)] {
        let mut bytes = saved.clone();
        bytes[VERSION_OFFSET] = version;
        let (contents, checksum) = bytes.split_last_chunk_mut().unwrap();
        *checksum = XxHash3_64::oneshot(contents).to_le_bytes();
        assert_eq!(restore(game.app.world_mut(), &bytes), Err(error));
    }
}

#[test]
fn a_baked_navmesh_is_loaded_and_a_stale_one_is_baked_afresh() {
    let mut first = Game::corridor();
    first.step();
    let human = first.human;
    let bytes = first.surefoot().navmesh(human).unwrap().to_bytes();

    let mut game = Game::corridor();
    let [fits, stale] = [Body::default(), Body::default().with_radius(0.6)]
        .map(|body| game.spawn(NavBody::new(body).with_navmesh(bytes.clone())));
    game.step();
    let [refused] = &game.refusals[..] else { panic!("{:?}", game.refusals) };
    assert_eq!((refused.entity, &refused.error), (stale, &unreadable(Refusal::OtherBody)));
    for body in [fits, stale] {
        assert_eq!(game.surefoot().navmesh(body).unwrap().is_reachable(at(-9.0), at(9.0)), Ok(true));
    }
}
