//! Markers, teams, facing and impulses.

use bevy_surefoot::surefoot::Team;
use bevy_surefoot::{restore, snapshot};

use crate::support::*;

#[test]
fn a_marker_in_a_team_is_chased_and_faced_before_and_after_a_restore() {
    let mut game = Game::corridor();
    let mut marker = NavMarker::default();
    marker.team = Some(Team(1));
    let lure = game.spawn((marker, Transform::from_translation(at(6.0))));
    let told = (
        Reaction::Chase(Chase::team_members(Team(1))),
        AgentFacing::Target(lure),
        AgentSettings::default().with_top_speed(3.0),
    );
    let chaser = game.agent(at(0.0), told.clone());
    game.step();
    let saved = snapshot(game.app.world_mut());
    game.edit(chaser).remove::<AgentFacing>().insert((Reaction::None, AgentSettings::default()));
    restore(game.app.world_mut(), &saved).unwrap();
    assert_eq!((game.get(chaser), game.get(chaser), game.get(chaser)), (Some(&told.0), Some(&told.1), Some(&told.2)));
    game.run(3.0);
    assert!(game.has_had(chaser, |kind| matches!(kind, EventKind::InRange { target, .. } if *target == lure)));
    assert_eq!(game.refusals, []);
}

#[test]
fn a_blow_throws_an_agent_into_a_wall() {
    let mut game = Game::corridor();
    let (barrier, agent) = (game.spawn(wall(2.0)), game.agent(at(0.0), ()));
    game.step();
    assert_eq!(game.surefoot().add_impulse(agent, vec3(8.0, 3.0, 0.0)), Ok(true));
    game.run(1.0);
    assert!(game.has_had(agent, |kind| matches!(kind, EventKind::HitWall { solid, .. } if *solid == Some(barrier))));
}
