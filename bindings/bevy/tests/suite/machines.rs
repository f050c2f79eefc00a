//! Machines, water and chunks.

use bevy_surefoot::surefoot::{
    Chunk, ChunkBaker, ChunkIndex, ChunkLoader, Costs, Door, Level, Operation, Platform, Progress, Water,
};
use bevy_surefoot::{restore, snapshot};

use crate::support::*;

fn deck() -> Solid {
    Solid::cuboid(vec3(3.0, 0.2, 3.0)).unwrap()
}

#[test]
fn a_lift_carries_an_agent_moves_its_entity_and_is_restored() {
    let mut game = Game::corridor();
    game.spawn(block(vec3(15.0, 3.5, 0.0), vec3(4.0, 1.0, 4.0)));
    let stops = [vec3(11.5, -0.1, 0.0), vec3(11.5, 3.9, 0.0)];
    let lift = game.spawn(NavMachine(Platform::new(deck(), &stops).with_operation(Operation::Called).into()));
    let rider = game.agent(at(8.0), Order::GoTo(vec3(15.0, 4.0, 0.0)));
    game.step();
    let saved = snapshot(game.app.world_mut());
    for _ in 0..2 {
        game.assert_near(lift, stops[0], 0.01);
        game.run(8.0);
        game.assert_near(rider, vec3(15.0, 4.0, 0.0), 0.05);
        game.assert_near(lift, stops[1], 0.01);
        restore(game.app.world_mut(), &saved).unwrap();
    }
    assert!(game.has_had(rider, |kind| matches!(kind, EventKind::Boarded { platform, .. } if *platform == lift)));
    assert_eq!(game.refusals, []);
}

#[test]
fn a_platform_that_the_game_moves_carries_its_rider() {
    let mut game = Game::corridor();
    let start = vec3(0.0, 2.9, 0.0);
    let raft = game.spawn((NavMachine(Platform::hosted(deck().at(start)).into()), Transform::from_translation(start)));
    let rider = game.agent(Vec3::Y * 3.0, ());
    game.run(0.2);
    for _ in 0..60 {
        game.transform(raft).translation.x += 0.03;
        game.step();
    }
    game.assert_near(rider, vec3(1.8, 3.0, 0.0), 0.05);
    assert_eq!(game.top_at(3.0, 0.0), Some((raft, 3.0)));
}

#[test]
fn a_door_opens_for_a_key_and_deep_water_stops_a_walker() {
    let mut game = Game::corridor();
    let leaf = Solid::cuboid(vec3(0.2, 4.0, 4.0)).unwrap().at(Vec3::Y * 2.0);
    game.spawn(NavMachine(Door::new(leaf, Vec3::Y * 4.0).with_key("red").into()));
    game.spawn((NavWater(Water::new(vec3(4.0, 4.0, 6.0))), Transform::from_translation(at(9.0))));
    let agent = game.agent(at(-4.0), Order::GoTo(at(4.0)));
    game.run(2.0);
    assert_eq!(game.state(agent).status, Status::Unreachable);
    game.edit(agent).insert(AgentCosts(Costs::new().with_key("red")));
    game.run(4.0);
    game.assert_near(agent, at(4.0), 0.05);
    assert!(!game.is_reachable(at(4.0), at(9.0)));
}

#[test]
fn an_agent_crosses_chunks_that_a_loader_names() {
    let mut level = Level::new();
    level.add_solid(Solid::cuboid(vec3(40.0, 1.0, 4.0)).unwrap().at(vec3(22.0, -0.5, 8.0))).unwrap();
    let baker = ChunkBaker::new(16, &[Body::default()]).unwrap();
    let (ids, read) = (baker.chunks_of(&level).unwrap(), |id| baker.bake(&level, id).ok());
    let index = ChunkIndex::from_bytes(&ChunkIndex::make(&ids, read, None, &Progress::default()).unwrap()).unwrap();

    let mut game = Game::with(SurefootPlugin::default().without_easing().streamed(index));
    let agent = game.agent(vec3(4.0, 0.0, 8.0), Order::GoTo(vec3(40.0, 0.0, 8.0)));
    game.step();
    let mut loader = ChunkLoader::new(5.0).unwrap();
    loader.follow(game.surefoot().agent_id(agent).unwrap());
    for _ in 0..60 {
        for id in game.surefoot().update_loader(&mut loader).unwrap() {
            game.surefoot().load_chunk(&Chunk::from_bytes(id, &read(id).unwrap()).unwrap()).unwrap();
        }
        game.run(0.2);
    }
    game.assert_near(agent, vec3(40.0, 0.0, 8.0), 0.05);
}
