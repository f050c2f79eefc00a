//! Motion that an animator can use.

use surefoot::*;

use crate::support::*;

fn wrapped(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

fn heading(pose: &Pose) -> f32 {
    pose.velocity.x.atan2(pose.velocity.z).to_degrees()
}

/// For each minute on the move: two opposite swings of `angle` by 10° or more, within half a second.
fn twitches(mut throng: Throng, seconds: f32, angle: fn(&Pose) -> f32) -> f32 {
    // For each agent: its last angle, and its last two swings with the times at which they began.
    let mut swings = vec![(None, [(0.0_f32, 0.0); 2]); throng.agents.len()];
    let (mut count, mut minutes) = (0, 0.0);
    while throng.time < seconds {
        throng.step();
        for (&(agent, _), (last, [before, now])) in throng.agents.iter().zip(&mut swings) {
            let pose = throng.world.pose(agent).unwrap();
            if pose.velocity.length() < 0.3 {
                continue;
            }
            minutes += throng.tick / 60.0;
            let turn = last.replace(angle(&pose)).map_or(0.0, |last| wrapped(angle(&pose) - last));
            if turn.abs() < 0.2 {
                continue;
            }
            if turn * now.0 <= 0.0 {
                (*before, *now) = (*now, (0.0, throng.time));
            }
            let is_twitch = |swing: f32| before.0.abs().min(swing.abs()) >= 10.0 && throng.time - before.1 <= 0.5;
            count += u16::from(!is_twitch(now.0) && is_twitch(now.0 + turn));
            now.0 += turn;
        }
    }
    f32::from(count) / minutes
}

#[test]
fn followers_of_a_stroller_hold_a_steady_course() {
    let party = || {
        let mut throng = Throng::new(keep());
        let leader = throng.add(walker().with_speed(1.4), v(8, 0, 8));
        throng.world.route(leader, &[v(40, 0, 8), v(56, 0, 24), v(24, 0, 28)]).unwrap();
        let body = throng.world.add_body(Body::default()).unwrap();
        for z in [7, 9, 11] {
            let follower = throng.spawn(body, v(6, 0, z));
            throng.world.order(follower, Follow::new(leader)).unwrap();
        }
        throng
    };
    let [facing, course] = [|pose: &Pose| pose.yaw, heading].map(|angle| twitches(party(), 60.0, angle));
    assert!(facing < 4.0 && course < 10.0, "{facing} and {course} a minute");
}

#[test]
fn two_groups_that_meet_in_a_hall_never_turn_back() {
    let west = (0..12).map(|i| v(2.0 + 1.3 * f64::from(i / 4), 0, 1.0 + 1.3 * f64::from(i % 4)));
    let trips: Vec<_> = west.flat_map(|west| [(west, west + Vec3::X * 33.0), (west + Vec3::X * 33.0, west)]).collect();
    let mut throng = Throng::travelling(floor(40, 6), &trips);
    let mut nearest = vec![f32::INFINITY; trips.len()];
    while throng.time < 6.0 {
        throng.step();
        for ((&(agent, _), (_, goal)), nearest) in throng.agents.iter().zip(&trips).zip(&mut nearest) {
            let left = (goal.x - throng.at(agent).x).abs();
            *nearest = nearest.min(left);
            assert!(left < *nearest + 0.4, "at {} s", throng.time);
        }
    }
    let rate = twitches(Throng::travelling(floor(40, 6), &trips), 12.0, |pose| pose.yaw);
    assert!(rate < 5.0, "{rate} a minute");
}

#[test]
fn it_faces_an_agent_a_point_or_a_direction_while_it_moves() {
    for kind in 0..3 {
        let mut stage = Stage::going(floor(30, 12), Body::default(), v(3, 0, 3), v(27, 0, 3));
        let other = stage.world.spawn(stage.world.body_of(stage.agent).unwrap(), v(15, 0, 9)).unwrap();
        let facing = [Facing::Agent(other), Facing::Point(v(15, 0, 9)), Facing::Yaw(0.0)][kind];
        stage.world.face(stage.agent, Some(facing)).unwrap();
        stage.run(2.48);
        let pose = stage.pose();
        assert!(pose.yaw.abs() < 2.0 && pose.local_velocity().distance(v(5, 0, 0)) < 0.2, "{pose:?}");
        stage.arrives(v(27, 0, 3), 3.0);
        stage.world.warp(other, v(27, 0, 9)).unwrap();
        stage.run(0.5);
        assert!((stage.pose().yaw - [0.0, -63.4, 0.0][kind]).abs() < 0.1);
    }
}

/// The end of a wall along z = 6 is at x = 12.
fn hairpin() -> Level {
    let mut level = floor(20, 12);
    block(&mut level, v(-5, 0, 5.9), v(12, 3, 6.1));
    level
}

#[test]
fn a_wall_margin_is_kept_where_there_is_room_and_shuts_no_door() {
    let body = walker().with_wall_margin(0.5);
    let mut stage = Stage::going(hairpin(), body.clone(), v(2, 0, 5), v(2, 0, 8));
    stage.arrives(v(2, 0, 8), 6.0);
    let wide = body.clone().with_radius(0.85);
    assert!(stage.track.iter().all(|pose| is_clear(stage.world.level(), &wide, pose.position)));
    Stage::going(two_rooms(&[(6.5, 7.5)]), body, v(13, 0, 1), v(17, 0, 2)).arrives(v(17, 0, 2), 3.6);
}

#[test]
fn a_corner_is_taken_on_an_arc_at_full_speed() {
    let mut stage = Stage::going(hairpin(), walker().with_speed(3.0).with_corner_radius(1.5), v(2, 0, 3), v(2, 0, 9));
    stage.arrives(v(2, 0, 9), 8.5);
    for pair in stage.track.windows(2).filter(|pair| pair[0].position.x > 5.0) {
        let curvature = wrapped(heading(&pair[1]) - heading(&pair[0])).to_radians().abs() / (3.0 * stage.tick);
        assert!(curvature < 1.02 / 1.5 && pair[1].velocity.length() > 2.99, "{pair:?}");
    }
}

#[test]
fn a_horse_goes_where_it_faces_when_it_is_driven_called_back_or_at_a_gap() {
    let horse = Body::default().with_sidestep(false).with_turn_rate(120.0);
    let mut stage = Stage::going(chasm(2.5), horse, v(7, 0, 1), v(20, 0, 5));
    stage.run(5.0);
    stage.go_to(v(3, 0, 3));
    stage.arrives(v(3, 0, 3), 12.0);
    stage.world.level_mut().add_solid(Solid::cuboid(v(1, 4, 20)).unwrap().at(v(7, 0, 3))).unwrap();
    stage.world.drive(stage.agent, Vec2::new(4.0, 0.0)).unwrap();
    stage.run(4.0);
    assert!(stage.has_been(Motion::Jump) && stage.pose().position.x > 6.0);
    for pose in &stage.track {
        let local = pose.local_velocity();
        assert!(local.x.abs() < 0.25 + 0.2 * local.z, "{pose:?}");
    }
}

#[test]
fn margins_arcs_and_horses_keep_the_promise() {
    each_seed(6, |seed, random| {
        let (level, hub) = match seed % 2 {
            0 => (clutter(random, 30.0, 45), None),
            _ => Some(platforms(random)).map(|(level, tops)| (level, Some(tops[12]))).unwrap(),
        };
        let body = random_body(random)
            .with_wall_margin(random.between(-0.5, 1.5).max(0.0))
            .with_corner_radius(random.between(-1.0, 3.0).max(0.0))
            .with_sidestep(seed % 3 == 0)
            .with_turn_rate(random.between(90.0, 500.0));
        let mut stage = Stage::new(level, body, Vec3::ZERO);
        stage.tick = 1.0 / random.between(20.0, 90.0);
        let mesh = stage.world.navmesh_of(stage.agent).unwrap().clone();
        let hub = mesh.nearest_point(hub.unwrap_or(v(0.5, 0, 0.5)), f32::INFINITY).unwrap().unwrap();
        for trip in mesh.random_points(hub, f32::INFINITY, 24, random).unwrap().chunks(2) {
            let path = mesh.path(trip[0], trip[1]).unwrap();
            if path.status == PathStatus::Complete {
                stage.world.warp(stage.agent, trip[0]).unwrap();
                stage.go_to(trip[1]);
                stage.arrives(trip[1], 8.0 + path.length + 4.0 * path.waypoints.len() as f32);
            }
        }
    });
}

#[test]
fn a_route_and_a_patrol_run_through_their_points() {
    let points = [v(10, 0, 5), v(18, 0, 5), v(26, 0, 8), v(34, 0, 5), v(46, 0, 5)];
    for (order, rate) in
        [Order::Route(points.into()), Patrol::new(points).into()].iter().flat_map(|it| [(it, 30.0), (it, 144.0)])
    {
        let mut stage = Stage::new(floor(50, 12), Body::default(), v(2, 0, 5));
        stage.tick = 1.0 / rate;
        stage.world.order(stage.agent, order.clone()).unwrap();
        stage.run(0.3);
        for (index, point) in points[..4].iter().enumerate() {
            stage.run_until(3.0, |stage| {
                assert!(stage.pose().velocity.length() > 4.6 && stage.status() == Status::Moving);
                stage.events.len() > index
            });
            assert!(matches!(stage.events[index], EventKind::Passed { index: passed, .. } if passed == index));
            assert!(stage.pose().position.distance(*point) <= 5.0 * stage.tick);
        }
    }
}

#[test]
fn a_pace_holds_on_links() {
    let mut level = floor(20, 12);
    block(&mut level, v(8, 0, 3), v(12, 0.6, 9));
    let over_the_rim = Patrol::new([v(3, 0, 6), v(17, 0, 6), v(10, 0.6, 6)]).with_pace(0.3);
    for order in [Order::from(over_the_rim), Wander::new(8.0).with_pace(0.3).into()] {
        let mut stage = Stage::new(level.clone(), Body::default(), v(6, 0, 6));
        stage.world.order(stage.agent, order.clone()).unwrap();
        stage.run(60.0);
        let fastest = stage.track.iter().map(|pose| pose.velocity.with_y(0.0).length()).fold(0.0, f32::max);
        assert!(fastest < 1.55, "{fastest} m/s under {order:?}");
        assert!(
            matches!(order, Order::Wander(_))
                || stage.track.iter().any(|pose| pose.position.distance(v(10, 0.6, 6)) < 0.1)
        );
    }
}

#[test]
fn it_tells_what_comes_next_and_how_soon() {
    let mut level = chasm(3.0);
    block(&mut level, v(18, 0, 0), v(24, 3, 6));
    block(&mut level, v(24, -1, 0), v(40, 0, 6));
    level.add_ladder(Ladder::new(v(18, 0, 3), v(18, 3, 3))).unwrap();
    let mut stage = Stage::going(level, Body::default(), v(1, 0, 3), v(36, 0, 3));
    let mut told: Vec<(Next, Vec<f32>)> = Vec::new();
    let mut happened = Vec::new();
    while stage.status() == Status::Moving {
        stage.step();
        happened.extend(stage.world.events().iter().map(|_| stage.time()));
        if let Some(Upcoming { what, seconds, .. }) = stage.world.upcoming(stage.agent).unwrap() {
            told.extend(told.last().is_none_or(|last| last.0 != what).then_some((what, Vec::new())));
            told.last_mut().unwrap().1.push(stage.time() + seconds);
        }
    }
    let moves = [Action::Jump, Action::Climb, Action::Drop].into_iter().flat_map(|it| [Next::Move(it), Next::Landing]);
    assert_eq!(Vec::from_iter(told.iter().map(|it| it.0)), Vec::from_iter(moves.chain([Next::Stop])));
    for ((what, times), actual) in told.iter().zip(happened) {
        assert!(times.iter().all(|time| (time - actual).abs() < 0.1), "{what:?} at {actual}: {times:?}");
    }
    assert_eq!(stage.world.upcoming(stage.agent), Ok(None));
}

#[test]
fn running_into_a_wall_is_reported_once() {
    for acceleration in [30.0, 2000.0] {
        let mut level = floor(20, 40);
        let wall = block(&mut level, v(10, 0, 0), v(11, 3, 40));
        let mut stage = Stage::new(level, Body::default().with_acceleration(acceleration), v(5, 0, 5));
        stage.world.drive(stage.agent, Vec2::new(4.0, 3.0)).unwrap();
        stage.run(4.0);
        let [EventKind::HitWall { point, normal, speed, solid, .. }] = stage.events[..] else {
            panic!("{:?}", stage.events)
        };
        assert!((point.x - 10.0).abs() < 0.01 && normal.x < -0.99 && (speed - 4.0).abs() < 0.1 && solid == wall);
    }
}
