//! Agents whose bodies the host moves.

use surefoot::{Body, Control, Cue, Error, Ladder, Motion, Mover, Status, Vec2, Vec3};

use crate::support::*;

#[test]
fn a_player_that_the_host_moves_is_avoided_and_never_pushed() {
    let mut throng = Throng::travelling(floor(20, 20), &[(v(2, 0, 10), v(18, 0, 10))]);
    let player = throng.spawn(throng.agents[0].1, v(14, 0, 10));
    assert_eq!(throng.world.report(player, Vec3::ZERO, Vec3::ZERO, Motion::Ground), Err(Error::NotHandedOver));
    throng.world.set_control(player, Control::Host).unwrap();
    for tick in 0..230 {
        let place = v(14.0 - tick as f32 / 30.0, 0, 10);
        throng.world.report(player, place, v(-2, 0, 0), Motion::Ground).unwrap();
        throng.step();
        assert_eq!(throng.at(player), place);
    }
    assert_eq!(throng.events.len(), 1, "{:?}", throng.events);
    throng.all_arrive(0.0);
}

#[test]
fn a_player_that_the_host_moves_pushes_others() {
    let mut throng = Throng::new(floor(20, 20));
    let [player, idler] = [2, 5].map(|x| throng.add(Body::default(), v(x, 0, 10)));
    throng.world.set_control(player, Control::Host).unwrap();
    for tick in 0..120 {
        throng.world.report(player, v(2.0 + tick as f32 / 20.0, 0, 10), v(3, 0, 0), Motion::Ground).unwrap();
        throng.step();
    }
    assert!(throng.at(idler).distance(v(5, 0, 10)) > 0.7);
}

#[test]
fn advice_takes_the_hosts_own_controller_over_a_gap_up_a_ladder_and_down_a_drop() {
    let mut level = chasm(3.0);
    block(&mut level, v(16, 0, -3), v(19, 3.5, 9));
    level.add_ladder(Ladder::new(v(16, 0, 1), v(16, 3.5, 1))).unwrap();
    let (body, goal) = (Body::default(), v(23, 0, 5));
    let mut throng = Throng::travelling(level.clone(), &[(v(1, 0, 5), goal)]);
    let agent = throng.agents[0].0;
    throng.world.set_control(agent, Control::Host).unwrap();
    let mut mover = Mover::new(&level, &body, v(1, 0, 5)).unwrap();
    let (mut climbing, mut motions) = (None, Vec::new());
    while throng.world.status(agent) != Ok(Status::Arrived) {
        assert!(throng.time < 9.0, "{mover:?} {:?}", throng.world.advice(agent));
        throng.step();
        let advice = throng.world.advice(agent).unwrap();
        if let Some(Cue::Climb { .. }) = advice.cue {
            let feet = climbing.unwrap_or(mover.position()) + advice.velocity * throng.tick;
            climbing = Some(feet);
            throng.world.report(agent, feet, advice.velocity, Motion::Climb).unwrap();
        } else {
            mover = climbing.take().map_or(mover, |feet| Mover::new(&level, &body, feet).unwrap());
            if let Some(Cue::Jump { .. }) = advice.cue {
                mover.jump(&level);
            }
            mover.step(&level, Vec2::new(advice.velocity.x, advice.velocity.z), throng.tick).unwrap();
            throng.world.report(agent, mover.position(), mover.velocity(), mover.motion()).unwrap();
        }
        motions.push(throng.world.pose(agent).unwrap().motion);
    }
    motions.retain(|&motion| motion != Motion::Ground);
    motions.dedup();
    assert_eq!(motions, [Motion::Jump, Motion::Climb, Motion::Fall]);
    assert!(mover.position().distance(goal) < 0.15);
}
