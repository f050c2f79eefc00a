//! Avoidance, right of way and arrival as a group.

use surefoot::{Body, EventKind, Ladder, Level, Random, Status, Vec3};

use crate::support::*;

fn grid(corner: Vec3, columns: u8, rows: u8) -> Vec<Vec3> {
    (0..columns * rows).map(|i| corner + v(i / rows, 0, i % rows) * 1.5).collect()
}

fn swaps(west: &[Vec3], east: &[Vec3]) -> Vec<(Vec3, Vec3)> {
    west.iter().zip(east).flat_map(|(&a, &b)| [(a, b), (b, a)]).collect()
}

fn pass(level: Level, trips: &[(Vec3, Vec3)], limit: f32) -> Throng {
    let mut throng = Throng::travelling(level, trips);
    throng.all_arrive(limit);
    throng.run(3.0);
    for (&(agent, _), trip) in throng.agents.iter().zip(trips) {
        assert!(throng.at(agent).distance(trip.1) < 0.15, "{} is not at {}", throng.at(agent), trip.1);
    }
    throng
}

/// Two rooms, and between x = 10 and 20 a corridor for one along z = 5.
fn corridor() -> Level {
    let mut level = floor(30, 10);
    block(&mut level, v(10, 0, -9), v(20, 3, 4.5));
    block(&mut level, v(10, 0, 5.5), v(20, 3, 19));
    level
}

#[test]
fn two_that_meet_head_on_pass_without_touching_or_dithering() {
    let mut throng = Throng::travelling(floor(20, 20), &swaps(&[v(2, 0, 10)], &[v(18, 0, 10)]));
    let mut sides = Vec::new();
    for _ in 0..215 {
        throng.step();
        let sideways = throng.world.pose(throng.agents[0].0).unwrap().velocity.z;
        sides.extend((sideways.abs() > 0.05).then_some(sideways > 0.0));
    }
    sides.dedup();
    assert_eq!(sides.len(), 2);
    assert!(throng.events.len() == 2 && throng.events.iter().all(|event| event.kind == EventKind::Arrived));
}

#[test]
fn the_one_with_the_lower_priority_does_the_dodging() {
    let mut throng = Throng::travelling(floor(20, 20), &swaps(&[v(2, 0, 10)], &[v(18, 0, 10)]));
    throng.world.set_priority(throng.agents[0].0, 1).unwrap();
    throng.run(1.7);
    let [high, low] = [0, 1].map(|i| (throng.at(throng.agents[i].0).z - 10.0).abs());
    assert!(high < 0.1 && low > 0.7, "{high} and {low}");
}

#[test]
fn a_ring_swaps_sides() {
    let place = |i: u8| v(20, 0, 20) + v(12, 0, 0).rotate_y(f32::from(i) * std::f32::consts::TAU / 50.0);
    pass(floor(40, 40), &(0..50).map(|i| (place(i), place(i + 25))).collect::<Vec<_>>(), 14.0);
}

#[test]
fn a_door_is_shared_both_ways() {
    for width in [0.95, 1.6, 2.2] {
        let level = two_rooms(&[(7.0 - width / 2.0, 7.0 + width / 2.0)]);
        pass(level, &swaps(&grid(v(3, 0, 4), 3, 5), &grid(v(24, 0, 4), 3, 5)), 30.0);
    }
}

#[test]
fn nobody_enters_a_corridor_against_another() {
    let mut throng = Throng::travelling(corridor(), &swaps(&grid(v(4, 0, 3), 1, 4), &grid(v(26, 0, 3), 1, 4)));
    for _ in 0..15 * 60 {
        throng.step();
        let inside = || throng.world.poses().filter(|(_, pose)| (10.5..19.5).contains(&pose.position.x));
        assert!(inside().all(|(_, pose)| pose.velocity.x >= 0.0) || inside().all(|(_, pose)| pose.velocity.x <= 0.0));
    }
    throng.all_arrive(0.0);
}

#[test]
fn those_who_meet_inside_a_corridor_back_out() {
    let trips =
        [(12, 27), (13, 25), (14, 23), (16, 3), (17, 5), (18, 7)].map(|(from, to)| (v(from, 0, 5), v(to, 0, 2)));
    pass(corridor(), &trips, 12.0);
}

#[test]
fn a_passing_bay_is_used() {
    let mut level = floor(60, 2.2);
    for (from, to) in [(0.0, 29.0), (31.0, 60.0)] {
        block(&mut level, v(from, 0, 1.1), v(to, 3, 9));
    }
    pass(level, &swaps(&[v(1, 0, 0.55)], &[v(59, 0, 0.55)]), 19.0);
}

#[test]
fn one_at_the_end_of_a_blind_alley_is_let_out_first() {
    let mut level = corridor();
    block(&mut level, v(20, 0, 0), v(21, 3, 10));
    pass(level, &[(v(11, 0, 5), v(19.5, 0, 5)), (v(18, 0, 5), v(2, 0, 5))], 9.0);
}

#[test]
fn an_idler_steps_aside_and_returns() {
    for spot in [v(10.5, 0, 5), v(15, 0, 5)] {
        let mut throng = Throng::travelling(corridor(), &[(v(2, 0, 5), v(28, 0, 5))]);
        let idler = throng.spawn(throng.agents[0].1, spot);
        throng.all_arrive(7.5);
        throng.run(5.0);
        assert!(throng.at(idler).distance(spot) < 0.1 && throng.world.status(idler) == Ok(Status::Idle));
        assert!(
            throng.events.iter().all(|event| event.agent != idler || matches!(event.kind, EventKind::Bumped { .. }))
        );
    }
}

#[test]
fn one_that_will_not_move_is_planned_round_or_else_waited_for() {
    for has_other_door in [true, false] {
        let doors = [(1.5, 2.6), (11.0, 12.1)];
        let mut throng =
            Throng::travelling(two_rooms(&doors[..1 + usize::from(has_other_door)]), &[(v(8, 0, 2), v(22, 0, 2))]);
        let guard = throng.spawn(throng.agents[0].1, v(15, 0, 2));
        throng.world.set_pushable(guard, false).unwrap();
        if !has_other_door {
            throng.run(12.0);
            assert_eq!((throng.world.status(throng.agents[0].0), throng.at(guard)), (Ok(Status::Stuck), v(15, 0, 2)));
            throng.world.go_to(guard, v(25, 0, 10)).unwrap();
        }
        throng.all_arrive(7.0);
    }
}

#[test]
fn a_ladder_is_shared_both_ways() {
    let mut level = floor(20, 12);
    block(&mut level, v(10, 0, 0), v(20, 6, 12));
    level.add_ladder(Ladder::new(v(10, 0, 6), v(10, 6, 6))).unwrap();
    pass(level, &swaps(&grid(v(3, 0, 3), 1, 5), &grid(v(17, 6, 3), 1, 5)), 26.0);
}

#[test]
fn small_posts_are_shared_both_ways() {
    let mut level = floor(8, 10);
    for x in [11.0, 15.0] {
        block(&mut level, v(x, -8, 4.4), v(x + 1.2, 0, 5.6));
    }
    block(&mut level, v(19, -1, 0), v(28, 0, 10));
    pass(level, &swaps(&grid(v(2, 0, 3), 1, 4), &grid(v(26, 0, 3), 1, 4)), 30.0);
}

#[test]
fn those_sent_to_one_point_settle_round_it_and_rest() {
    let trips: Vec<_> = grid(v(2, 0, 6), 5, 8).into_iter().map(|start| (start, v(25, 0, 12))).collect();
    let mut throng = Throng::travelling(floor(40, 24), &trips);
    throng.all_arrive(10.0);
    throng.run(3.0);
    let before: Vec<_> = throng.world.poses().collect();
    throng.run(2.0);
    assert_eq!(before, throng.world.poses().collect::<Vec<_>>());
    assert!(before.iter().all(|(_, pose)| pose.position.distance(v(25, 0, 12)) < 4.5));
}

#[test]
fn a_waypoint_that_many_share_is_no_jam() {
    let mut throng = Throng::new(floor(30, 20));
    let body = throng.world.add_body(Body::default()).unwrap();
    for start in grid(v(2, 0, 5), 2, 6) {
        let agent = throng.spawn(body, start);
        throng.world.route(agent, &[v(15, 0, 10), start + v(24, 0, 0)]).unwrap();
    }
    throng.all_arrive(16.0);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let poses = |threads: usize| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let random = &mut Random::new(1);
            let mut throng = Throng::mixed(keep(), v(8, 0, 8), 300, random);
            throng.soak(v(8, 0, 8), 8.0, random);
            throng.world.poses().collect::<Vec<_>>()
        })
    };
    assert_eq!(poses(1), poses(3));
}

#[test]
fn two_hundred_roam_for_ten_minutes_with_no_overlap_fall_or_jam() {
    each_seed(1, |_, random| {
        let mut throng = Throng::mixed(keep(), v(8, 0, 8), 200, random);
        throng.tick = 1.0 / 30.0;
        let soak = throng.soak(v(8, 0, 8), 600.0, random);
        assert!(soak.trips > 4000 && soak.falls.is_empty() && soak.longest_stuck < 10.0, "{soak:?}");
        assert!(soak.longest_wait.0 < 10.0, "{soak:?}");
    });
}
