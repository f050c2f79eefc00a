//! Chasing and fleeing teams, calls, leashes, ranges and markers.

use surefoot::*;

use crate::support::*;

const GUARDS: Team = Team(1);
const PREY: Team = Team(2);

struct Field {
    throng: Throng,
    body: BodyId,
}

impl Field {
    fn new(level: Level) -> Self {
        let mut throng = Throng::new(level);
        Self { body: throng.world.add_body(Body::default()).unwrap(), throng }
    }

    fn member(&mut self, team: Team, at: Vec3) -> AgentId {
        let agent = self.throng.spawn(self.body, at);
        self.throng.world.set_team(agent, Some(team)).unwrap();
        agent
    }

    fn guard(&mut self, at: Vec3, chase: Chase) -> AgentId {
        let guard = self.member(GUARDS, at);
        self.throng.world.set_reaction(guard, chase).unwrap();
        guard
    }

    fn events_of(&self, agent: AgentId, name: &str) -> usize {
        let own = self.throng.events.iter().filter(|event| event.agent == agent);
        own.filter(|event| format!("{:?}", event.kind).starts_with(name)).count()
    }
}

fn hunt() -> Chase {
    Chase::team_members(PREY)
}

#[test]
fn a_chaser_takes_the_nearest_enemy_that_it_sees_and_then_the_next() {
    let mut field = Field::new(two_rooms(&[]));
    field.member(GUARDS, v(12, 0, 8));
    // More are nearer, behind the wall, than it looks for in one thought.
    (0..9).for_each(|z| _ = field.member(PREY, v(15.8, 0, 3 + z)));
    let [near, far] = [v(6, 0, 7), v(4.5, 0, 10)].map(|at| field.member(PREY, at));
    let guard = field.guard(v(14, 0, 7), hunt());
    field.throng.run(8.0);
    let world = &mut field.throng.world;
    assert!([Some(near), Some(far)].contains(&world.target_of(guard).unwrap()));
    let first = world.target_in_range(guard).unwrap().unwrap();
    world.set_team(first, Some(GUARDS)).unwrap();
    field.throng.run(3.0);
    assert_eq!(field.throng.world.target_in_range(guard), Ok(Some(if first == near { far } else { near })));
}

#[test]
fn a_chaser_keeps_to_its_target_until_another_is_much_nearer() {
    let mut field = Field::new(floor(80, 10));
    let [first, second] = [v(46, 0, 5), v(33, 0, 5)].map(|at| field.member(PREY, at));
    let guard = field.guard(v(40, 0, 5), hunt());
    field.throng.world.set_speed_limit(guard, 0.0).unwrap();
    field.throng.run(0.5);
    field.throng.world.warp(second, v(35, 0, 5)).unwrap();
    field.throng.run(1.0);
    assert_eq!((field.throng.world.target_of(guard), field.events_of(guard, "Noticed")), (Ok(Some(first)), 1));
    field.throng.world.warp(second, v(38, 0, 5)).unwrap();
    field.throng.run(0.5);
    assert_eq!((field.throng.world.target_of(guard), field.events_of(guard, "Lost")), (Ok(Some(second)), 1));
}

#[test]
fn a_moving_target_stays_in_range_until_it_gets_away() {
    let mut field = Field::new(floor(120, 10));
    let prey = field.member(PREY, v(10, 0, 5));
    let guard = field.guard(v(3, 0, 5), hunt());
    field.throng.world.drive(prey, Vec2::new(3.0, 0.0)).unwrap();
    field.throng.run(4.0);
    for _ in 0..600 {
        field.throng.step();
        assert_eq!(field.throng.world.target_in_range(guard), Ok(Some(prey)));
    }
    field.throng.world.set_speed_limit(guard, 1.0).unwrap();
    field.throng.run(1.0);
    assert_eq!([field.events_of(guard, "InRange"), field.events_of(guard, "OutOfRange")], [1, 1]);
    assert_eq!(field.throng.world.activity(guard), Ok(Some(Activity::Chase)));
}

#[test]
fn a_target_behind_a_fence_is_not_in_range_and_one_that_is_removed_goes_out_of_it() {
    let mut level = floor(20, 20);
    block(&mut level, v(9.9, 0, -5), v(10.1, 1.3, 16));
    let mut field = Field::new(level);
    let prey = field.member(PREY, v(10.8, 0, 3));
    let guard = field.guard(v(9.2, 0, 3), hunt().with_lose_distance(30.0));
    field.throng.run(2.0);
    assert_eq!(field.events_of(guard, "InRange"), 0);
    field.throng.run(6.0);
    field.throng.agents.remove(0);
    field.throng.world.despawn(prey).unwrap();
    field.throng.run(0.5);
    assert_eq!([field.events_of(guard, "InRange"), field.events_of(guard, "OutOfRange")], [1, 1]);
}

#[test]
fn a_leash_is_measured_on_foot_and_blinds_the_chaser_until_it_is_back() {
    let mut field = Field::new(two_rooms(&[(12.0, 14.0)]));
    field.member(PREY, v(17, 0, 2));
    let post = v(13, 0, 2);
    let guard = field.guard(post, hunt().with_sight(Sight::new(12.0).through_walls()).with_leash(14.0));
    let mut has_left = false;
    while !has_left || field.throng.at(guard).distance(post) > 0.1 {
        field.throng.step();
        let at = field.throng.at(guard);
        has_left |= at.x > 15.0;
        assert!(field.throng.time < 8.0 && (at.x < 15.0 || at.z > 8.0), "{at}");
    }
    assert_eq!(field.events_of(guard, "Noticed"), 1);
    field.throng.run(0.6);
    assert_eq!(field.events_of(guard, "Noticed"), 2);
}

#[test]
fn a_target_cannot_draw_a_leashed_guard_away_in_stages() {
    let mut field = Field::new(floor(90, 10));
    let prey = field.member(PREY, v(85, 0, 5));
    let guard = field.guard(v(5, 0, 5), hunt().with_leash(20.0).with_search_time(0.5));
    for lure in 0..24 {
        let at = if lure % 2 == 0 { field.throng.at(guard) + Vec3::X * 9.0 } else { v(85, 0, 5) };
        field.throng.world.warp(prey, at).unwrap();
        for _ in 0..60 {
            field.throng.step();
            assert!(field.throng.at(guard).x < 26.0);
        }
    }
    field.throng.run(6.0);
    assert!(field.throng.at(guard).distance(v(5, 0, 5)) < 0.1);
}

#[test]
fn a_call_reaches_allies_within_a_walk_and_no_others() {
    let mut field = Field::new(two_rooms(&[(0.5, 2.5)]));
    let chase = hunt().with_alert_distance(9.0).with_sight(Sight::new(8.0));
    let prey = field.member(PREY, v(23, 0, 5));
    let lookout = field.guard(v(17, 0, 5), chase);
    let [called, too_far, stranger] = [v(13, 0, 4), v(13, 0, 13), v(12, 0, 3)].map(|at| field.guard(at, chase));
    field.throng.world.set_team(stranger, Some(Team(3))).unwrap();
    field.throng.run(6.0);
    let is_call = |event: &&Event| matches!(event.kind, EventKind::Alerted { caller, .. } if caller == Some(lookout));
    assert_eq!(Vec::from_iter(field.throng.events.iter().filter(is_call).map(|event| event.agent)), [called]);
    assert_eq!(field.throng.world.target_in_range(called), Ok(Some(prey)));
    assert_eq!([too_far, stranger].map(|guard| field.throng.world.activity(guard)), [Ok(None), Ok(None)]);
}

#[test]
fn the_way_to_a_noise_or_a_sighting_does_not_count_as_searching() {
    for is_noise in [true, false] {
        let mut field = Field::new(floor(120, 10));
        let (prey, place) = (field.member(PREY, v(115, 0, 5)), v(50, 0, 5));
        let guard = field.guard(v(5, 0, 5), hunt().with_search_time(2.0));
        if is_noise {
            field.throng.world.make_noise(Noise::new(place, 60.0).by(prey)).unwrap();
        } else {
            field.throng.world.alert(guard, prey, place).unwrap();
            assert_eq!(field.throng.world.last_seen(guard, prey).unwrap().map(|seen| seen.position), Some(place));
        }
        field.throng.run(10.5);
        assert!(field.throng.at(guard).distance(place) < 5.5);
        assert_eq!(field.throng.world.activity(guard), Ok(Some(Activity::Search)));
        field.throng.run(1.5);
        assert_eq!(field.throng.world.activity(guard), Ok(None));
    }
}

#[test]
fn an_archer_stays_within_its_band_and_does_not_stop_and_start() {
    let mut field = Field::new(floor(80, 30));
    let prey = field.member(PREY, v(50, 0, 15));
    let archer =
        field.guard(v(36, 0, 15), hunt().with_sight(Sight::new(20.0)).with_keep_distance(6.0).with_stop_distance(9.0));
    field.throng.run(2.0);
    for velocity in [-2.0, 2.0] {
        field.throng.world.drive(prey, Vec2::new(velocity, 0.0)).unwrap();
        for step in 0..480 {
            field.throng.step();
            assert!((5.4..9.6).contains(&field.throng.apart(archer, prey)), "{}", field.throng.apart(archer, prey));
            assert!(step < 150 || field.throng.speed(archer) > 1.5);
        }
    }
}

#[test]
fn an_archer_with_its_back_to_a_wall_finds_another_place_in_sight() {
    let mut field = Field::new(two_rooms(&[]));
    let prey = field.member(PREY, v(11, 0, 4));
    let archer = field.guard(v(14, 0, 4), hunt().with_keep_distance(6.0).with_stop_distance(7.0));
    field.throng.run(4.0);
    assert!((6.0..=7.0).contains(&field.throng.apart(archer, prey)) && field.throng.speed(archer) == 0.0);
    assert_eq!(field.throng.world.target_in_range(archer), Ok(Some(prey)));
}

#[test]
fn places_keep_to_a_band_however_narrow() {
    let mut field = Field::new(floor(40, 40));
    let [agent, threat] = [v(20, 0, 20), v(24, 0, 20)].map(|at| field.member(PREY, at));
    let mut query = PlaceQuery::new(16.0).with_threat(threat).with_distance_band(7.0, 7.1);
    query.count = 10;
    let places = field.throng.world.places(agent, &query).unwrap();
    assert!(places.len() == 10 && places[0].distance < 3.3);
    assert!(places.iter().all(|place| (7.0..=7.1).contains(&place.position.distance(v(24, 0, 20)))));
    assert!(field.throng.world.places(agent, &query.with_distance_band(3.0, 2.0)).is_err());
}

#[test]
fn a_runaway_flees_every_member_of_a_team_and_no_other() {
    let mut field = Field::new(floor(80, 80));
    field.member(PREY, v(43, 0, 40));
    let wolves = [v(5, 0, 5), v(8, 0, 5)].map(|at| field.member(GUARDS, at));
    let sheep = field.member(PREY, v(40, 0, 40));
    field.throng.world.set_reaction(sheep, Flee::team_members(GUARDS).with_calm_time(1.0)).unwrap();
    field.throng.run(1.0);
    assert_eq!(field.throng.world.activity(sheep), Ok(None));
    field.throng.world.warp(wolves[0], v(40, 0, 35)).unwrap();
    field.throng.world.warp(wolves[1], v(35, 0, 40)).unwrap();
    field.throng.run(7.0);
    assert!(wolves.iter().all(|&wolf| field.throng.apart(wolf, sheep) >= 15.0));
    assert_eq!([field.events_of(sheep, "Noticed"), field.events_of(sheep, "Lost")], [2, 2]);
}

#[test]
fn a_marker_is_followed_at_its_pace_and_chased_and_is_no_agent() {
    let mut field = Field::new(floor(60, 20));
    let marker = field.throng.world.add_marker(v(6, 1, 5)).unwrap();
    field.throng.world.set_team(marker, Some(PREY)).unwrap();
    let (follower, guard) = (field.member(GUARDS, v(3, 0, 5)), field.guard(v(30, 0, 12), hunt()));
    field.throng.world.order(follower, Follow::new(marker)).unwrap();
    for step in 0..900 {
        // A host may move it less often than it steps.
        field.throng.world.move_marker(marker, v(6.0 + f64::from(step - step % 3) / 30.0, 1, 5)).unwrap();
        field.throng.step();
        assert!(!(180..500).contains(&step) || (field.throng.speed(follower) - 2.0).abs() < 0.5);
    }
    let world = &mut field.throng.world;
    assert_eq!((world.target_in_range(guard), world.poses().count()), (Ok(Some(marker)), 2));
    assert!(world.pose(marker).is_err() && world.despawn(marker).is_err() && world.remove_marker(guard).is_err());
    world.remove_marker(marker).unwrap();
    assert!(world.move_marker(marker, Vec3::ZERO).is_err() && world.add_marker(Vec3::NAN).is_err());
    field.throng.run(1.0);
    assert_eq!(field.throng.world.status(follower), Ok(Status::Idle));
}
