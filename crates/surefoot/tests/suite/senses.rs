//! Sight, hearing and the query for places.

use surefoot::{Activity, Body, Chase, Cover, EventKind, Noise, PlaceQuery, Sight, Watch};

use crate::support::*;

#[test]
fn sight_has_a_range_and_an_angle_and_stops_at_walls_and_floors() {
    let mut level = two_rooms(&[]);
    block(&mut level, v(0, 2.8, 0), v(14, 3, 14));
    let mut throng = Throng::new(level);
    let [watcher, target] = [v(12, 0, 5), v(12, 0, 8)].map(|at| throng.add(Body::default(), at));
    let sight = Sight::new(8.0).with_field_of_view(200.0);
    let cases =
        [(v(12, 0, 12), true), (v(3, 0, 6), false), (v(12, 0, 2), false), (v(16, 0, 8), false), (v(12, 3, 8), false)];
    for (place, is_seen) in cases {
        throng.world.warp(target, place).unwrap();
        assert_eq!(throng.world.can_see(watcher, target, sight), Ok(is_seen), "{place}");
    }
}

#[test]
fn a_watcher_notices_loses_and_remembers() {
    let mut throng = Throng::new(floor(40, 8));
    let [watcher, target] = [v(20, 0, 1), v(1, 0, 7)].map(|at| throng.add(Body::default(), at));
    throng.world.set_reaction(watcher, Watch::new(target)).unwrap();
    throng.world.go_to(target, v(39, 0, 7)).unwrap();
    throng.run(9.0);
    let kinds: Vec<_> = throng.events.iter().filter(|event| event.agent == watcher).map(|event| &event.kind).collect();
    assert!(matches!(kinds[..], [EventKind::Noticed { .. }, EventKind::Lost { .. }]), "{kinds:?}");
    let sighting = throng.world.last_seen(watcher, target).unwrap().unwrap();
    assert!((27.0..=28.0).contains(&sighting.position.x) && sighting.velocity.x > 4.9 && sighting.age > 3.0);
}

#[test]
fn a_noise_carries_by_the_door_and_not_through_the_wall() {
    let mut throng = Throng::new(two_rooms(&[(11.0, 13.0)]));
    let [guard, player] = [v(14, 0, 2), v(29, 0, 2)].map(|at| throng.add(Body::default(), at));
    throng.world.set_reaction(guard, Chase::new(player)).unwrap();
    for (range, activity) in [(15.0, None), (21.0, Some(Activity::Search))] {
        throng.world.make_noise(Noise::new(v(16, 0, 2), range)).unwrap();
        throng.run(0.5);
        assert_eq!(throng.world.activity(guard), Ok(activity));
    }
    let on_foot = throng.world.walking_distance(player, v(25, 0, 5), f32::INFINITY).unwrap().unwrap();
    assert!((on_foot - 5.0).abs() < 0.01);
}

#[test]
fn places_are_sorted_reachable_and_hidden_or_not_as_asked() {
    each_seed(6, |_, random| {
        let mut level = floor(30, 30);
        for _ in 0..5 {
            let corner = v(random.between(2.0, 24.0), 0, random.between(6.0, 24.0));
            block(&mut level, corner, corner + v(4, 3, 1));
        }
        let mut throng = Throng::new(level);
        let [seeker, hider] = [v(12, 0, 2), v(18, 0, 3)].map(|at| throng.add(Body::default(), at));
        for cover in [Cover::Hidden, Cover::Visible] {
            let mut query = PlaceQuery::new(25.0).with_threat(seeker).with_cover(cover);
            query.count = 3;
            let places = throng.world.places(hider, &query).unwrap();
            assert!(places.len() == 3 && places.is_sorted_by(|a, b| a.score >= b.score));
            for place in places {
                let on_foot = throng.world.walking_distance(hider, place.position, 26.0).unwrap().unwrap();
                assert!((on_foot - place.distance).abs() < 0.3);
                let mut world = throng.world.clone();
                world.warp(hider, place.position).unwrap();
                assert_eq!(world.can_see(seeker, hider, Sight::new(50.0)), Ok(cover == Cover::Visible));
            }
        }
    });
}
