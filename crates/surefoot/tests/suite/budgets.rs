//! What a step may spend, and what a search may leave undone.

use surefoot::{
    Body, Budget, Costs, EventKind, Level, Link, LinkKind, NavMesh, PathOptions, PathStatus, Random, Solid, Status,
    Vec3,
};

use crate::support::*;

/// 120 m of pillars on a kerbed floor, with a snail shell of walls round two opposite corners.
fn town(random: &mut Random) -> Level {
    let mut level = floor(120, 120);
    for cell in 0..100_u8 {
        let center = v(cell % 10, 0, cell / 10) * 9.0 + v(random.between(17.0, 22.0), 0, random.between(17.0, 22.0));
        let height = if cell % 3 == 0 { 0.3 } else { 8.0 };
        level.add_solid(Solid::cuboid(v(3, height, 4)).unwrap().at(center).turned(random.between(0.0, 90.0))).unwrap();
    }
    for corner in [|x, z| v(x, 0, z), |x, z| v(120 - x, 0, 120 - z)] {
        for (a, b) in [(corner(3, 12), corner(13, 13)), (corner(12, 0), corner(13, 13)), (corner(0, 8), corner(9, 9))] {
            block(&mut level, a.min(b), a.max(b) + Vec3::Y * 4.0);
        }
    }
    level
}

/// Each goes from the near side to the far one.
fn crossing(level: Level, count: u8) -> Throng {
    let mut throng = Throng::new(level);
    let body = throng.world.add_body(walker()).unwrap();
    for i in 0..count {
        let agent = throng.spawn(body, v(16.0 + 2.2 * f64::from(i), 0, 4));
        throng.world.go_to(agent, v(16.0 + 2.2 * f64::from(i), 0, 116)).unwrap();
    }
    throng
}

#[test]
fn long_paths_are_nearly_as_short_as_exact_ones() {
    each_seed(3, |_, random| {
        let mesh = NavMesh::bake(&town(random), &walker()).unwrap();
        let mut places = mesh.random_points(v(2, 0, 2), f32::INFINITY, 200, random).unwrap();
        places.extend([v(2, 0, 2), v(118, 0, 118)]);
        for &[from, to] in places.as_chunks().0 {
            let [path, exact] =
                [false, true].map(|exact| mesh.path_with(from, to, &PathOptions::default().with_exact(exact)).unwrap());
            assert_eq!(path.status, PathStatus::Complete);
            assert!((0.995..1.03).contains(&(path.length / exact.length)), "from {from} to {to}");
            assert!(path.waypoints.last().unwrap().position.distance(to) < 0.01);
        }
    });
}

#[test]
fn a_steady_step_allocates_nothing() {
    let mut throng = crossing(town(&mut Random::new(1)), 40);
    throng.run(12.0);
    let mut step = || allocation_counter::measure(|| throng.world.step(1.0 / 60.0).unwrap()).count_total;
    let allocating = (0..300).filter(|_| step() > 0).count();
    // A buffer may still grow, or someone make way.
    assert!(allocating <= 3, "{allocating} steps allocate");
}

#[test]
fn agents_set_off_while_they_wait_for_a_search() {
    let mut throng = crossing(town(&mut Random::new(2)), 40);
    for &(agent, _) in &throng.agents {
        let goal = throng.at(agent).with_z(116.0);
        throng.world.go_to(agent, goal.with_x(120.0 - goal.x)).unwrap();
    }
    let mut budget = Budget::default();
    (budget.search, budget.search_per_agent) = (200, 0);
    throng.world.set_budget(budget);
    throng.run(0.5);
    assert!(throng.agents.iter().all(|&(agent, _)| throng.speed(agent) > 0.5));
    throng.all_arrive(50.0);
}

#[test]
fn all_are_told_of_a_change_though_they_meet_it_in_turn() {
    let mut throng = crossing(town(&mut Random::new(3)), 40);
    throng.run(1.0);
    let mut budget = Budget::default();
    (budget.search, budget.search_per_agent) = (50, 0);
    throng.world.set_budget(budget);
    let wall = block(throng.world.level_mut(), v(0, 0, 108), v(120, 5, 109));
    let is_told = |throng: &Throng| throng.events.iter().filter(|event| event.kind == EventKind::Blocked).count();
    while is_told(&throng) == 0 {
        throng.step();
    }
    assert!(is_told(&throng) < 40 && !throng.world.is_up_to_date());
    // Another edit, while some are still on the old navmesh.
    throng.world.level_mut().remove_solid(wall).unwrap();
    throng.run(1.0);
    assert_eq!(is_told(&throng), 40);
    let late = throng.add(Body::default(), v(60, 0, 2));
    throng.world.set_budget(Budget::default());
    throng.run(2.0);
    throng.all_arrive(40.0);
    assert!(throng.agents.iter().all(|&(agent, _)| agent == late || throng.world.status(agent) == Ok(Status::Arrived)));
}

/// Storeys with crates, joined by ramps at opposite ends, so that a straight line tells nothing about the way.
fn car_park(random: &mut Random) -> Level {
    let mut level = Level::new();
    for storey in 0..8 {
        let (y, is_odd) = (3.0 * f64::from(storey), storey % 2 == 1);
        block(&mut level, v(0, y - 0.2, 0), v(20, y, 16));
        let (z, yaw) = if is_odd { (17.5, 90.0) } else { (-1.5, 270.0) };
        let [foot, head] = if is_odd { [3.0, 13.0] } else { [13.0, 3.0] };
        level.add_solid(Solid::ramp(v(3, 3, 6)).unwrap().at(v(10, y + 1.5, z)).turned(yaw)).unwrap();
        block(&mut level, v(foot, y - 0.2, z - 1.5), v(foot + 4.0, y, z + 1.5));
        block(&mut level, v(head, y + 2.8, z - 1.5), v(head + 4.0, y + 3.0, z + 1.5));
        for _ in 0..10 {
            let at = v(random.between(2.0, 18.0), y + 0.4, random.between(3.0, 13.0));
            level.add_solid(Solid::cuboid(v(1.5, 0.8, 1)).unwrap().at(at).turned(random.between(0.0, 90.0))).unwrap();
        }
    }
    level
}

#[test]
fn paths_between_storeys_are_nearly_as_cheap_as_exact_ones_with_any_moves_and_costs() {
    each_seed(2, |_, random| {
        let mut level = car_park(random);
        level.add_link(Link::new(LinkKind::Custom, v(1, 0, 1), v(19, 18, 15)).with_label("lift")).unwrap();
        let [walking, leaping] = [walker(), Body::default()].map(|body| NavMesh::bake(&level, &body).unwrap());
        let places = walking.random_points(v(1, 0, 1), f32::INFINITY, 120, random).unwrap();
        let without = |name| leaping.with_costs(&Costs::new().forbidding(name)).unwrap();
        for mesh in [&walking, &leaping, &without("lift"), &without("drop")] {
            let excess = places.as_chunks().0.iter().map(|&[from, to]| {
                let [path, exact] = [false, true]
                    .map(|exact| mesh.path_with(from, to, &PathOptions::default().with_exact(exact)).unwrap());
                assert_eq!(path.status, PathStatus::Complete);
                assert!(path.length / exact.length < 1.05, "from {from} to {to}");
                path.length / exact.length - 1.0
            });
            assert!(excess.sum::<f32>() / 60.0 < 0.005);
        }
    });
}

#[test]
fn a_search_between_storeys_does_not_flood_them() {
    let level = car_park(&mut Random::new(1));
    let polygons = NavMesh::bake(&level, &walker()).unwrap().summary().polygons;
    let mut stage = Stage::new(level, walker(), v(1, 9, 1));
    let mut budget = Budget::default();
    (budget.search, budget.search_per_agent) = (polygons as u32 / 2, 0);
    stage.world.set_budget(budget);
    stage.go_to(v(1, 21, 1));
    stage.step();
    assert!(stage.world.remaining_distance(stage.agent).unwrap().is_some_and(|distance| distance > 60.0));
}
