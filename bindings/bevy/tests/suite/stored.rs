//! A busy snapshot of format version 1, on a level of a few thousand triangles.
//!
//! The file is never made again, so `fort` never changes. The test asks only for what every later release must keep.

use bevy_ecs::entity_disabling::Disabled;
use bevy_surefoot::restore;

use crate::support::*;

const SNAPSHOT: &[u8] = include_bytes!("../stored/fort-snapshot-1.bin");

/// From west to east: hills, a yard, a moat 3 m wide, and a yard with a tower. All its numbers are exact.
fn fort() -> Game {
    const SAMPLES: usize = 33;
    let height = |i: usize| {
        let ridge = |at: usize| (at % 16).abs_diff(8).min(4);
        (ridge(i % SAMPLES + 8) * ridge(i / SAMPLES)) as f32 / 16.0
    };
    let hills = Terrain::new(SAMPLES, (0..SAMPLES * SAMPLES).map(height).collect(), vec3(32.0, 1.5, 32.0));
    let mut game = Game::empty();
    game.spawn((NavSolid(Solid::terrain(hills).unwrap()), Transform::from_translation(at(-32.0))));
    game.spawn(block(vec3(10.0, -0.5, 16.0), vec3(20.0, 1.0, 32.0)));
    game.spawn(block(vec3(31.5, -0.5, 16.0), vec3(17.0, 1.0, 32.0)));
    game.spawn(block(vec3(38.0, 2.0, 3.0), vec3(4.0, 4.0, 6.0)));
    game.spawn((Name::new("gate"), block(vec3(30.0, 1.5, 16.0), vec3(1.0, 3.0, 4.0))));
    game.spawn((Name::new("cart"), block(vec3(3.0, 1.0, 17.0), vec3(2.0, 2.0, 1.0))));
    game.spawn((NavArea(Area::new("mud", vec3(4.0, 1.0, 4.0))), Transform::from_xyz(8.0, 0.0, 16.0)));
    game.spawn(NavLadder(Ladder::new(vec3(36.0, 0.0, 3.0), vec3(36.0, 4.0, 3.0))));
    let ferry = Link::new(LinkKind::Custom, vec3(19.0, 0.0, 13.0), vec3(24.0, 0.0, 13.0));
    game.spawn((Name::new("ferry"), NavLink(ferry)));
    game
}

fn find(game: &mut Game, name: &str) -> Option<Entity> {
    let world = game.app.world_mut();
    let mut named = world.query_filtered::<(Entity, &Name), Allow<Disabled>>();
    named.iter(world).find(|(_, found)| found.as_str() == name).map(|(entity, _)| entity)
}

fn jumper_settings() -> AgentSettings {
    let mut settings = AgentSettings::default().with_speed_limit(4.0).with_priority(7).with_pushable(false);
    settings.takeover.climbs = true;
    settings.with_look_at(vec3(1.0, 2.0, 3.0))
}

fn dog_body() -> Body {
    Body::default().with_radius(0.25).with_height(0.75).with_cost("mud", 3.0)
}

fn rounds() -> Order {
    Order::Patrol(Patrol::new([vec3(2.0, 0.0, 7.0), vec3(10.0, 0.0, 7.0)]))
}

/// The gate is gone, the cart has moved, and a stack of crates, a dog's body and all agents have come.
#[test]
fn a_busy_snapshot_of_the_first_format_opens_and_plays_on() {
    let mut game = fort();
    restore(game.app.world_mut(), SNAPSHOT).unwrap();
    let [jumper, climber, passenger, dog, guard, thief] =
        ["jumper", "climber", "passenger", "dog", "guard", "thief"].map(|name| find(&mut game, name).unwrap());
    let [dogs, cart, stack, ferry] = ["dogs", "cart", "stack", "ferry"].map(|name| find(&mut game, name).unwrap());

    assert_eq!(find(&mut game, "gate"), None);
    assert_eq!([game.top_at(14.0, 17.0), game.top_at(34.0, 20.0)], [Some((cart, 2.0)), Some((stack, 3.0))]);
    assert_eq!(game.transform(stack).scale, vec3(1.0, 3.0, 1.0));
    assert_eq!((game.get(dog), &game.get::<NavBody>(dogs).unwrap().body), (Some(&Agent::new(dogs)), &dog_body()));

    let motions = [jumper, climber, passenger].map(|agent| game.state(agent).pose.motion);
    assert_eq!(motions, [Motion::Jump, Motion::Climb, Motion::Link]);
    game.assert_near(jumper, vec3(21.001, 0.874, 6.255), 0.01);
    assert_eq!(game.get::<Crossing>(passenger).unwrap().link, Some(ferry));
    assert_eq!(game.get(jumper), Some(&jumper_settings()));
    assert_eq!(game.get(dog), Some(&AgentSettings::default().with_solid(false)));
    assert_eq!(game.get(dog), Some(&Order::Follow(Follow::new(jumper))));
    assert_eq!((game.get(guard), game.get(guard)), (Some(&rounds()), Some(&Reaction::Chase(Chase::new(thief)))));
    assert_eq!(game.state(guard).activity, Some(Activity::Chase));

    game.edit(passenger).remove::<Crossing>();
    game.run(8.0);
    for (agent, goal) in
        [(jumper, vec3(28.0, 0.0, 6.0)), (climber, vec3(39.0, 4.0, 1.0)), (passenger, vec3(26.0, 0.0, 13.0))]
    {
        assert_eq!(game.state(agent).status, Status::Arrived);
        game.assert_near(agent, goal, 0.5);
    }
    game.assert_near(dog, vec3(28.0, 0.0, 6.0), 4.0);
    game.assert_near(guard, vec3(-16.0, 0.0, 8.0), 3.5);
    assert_eq!(game.refusals, []);
}
