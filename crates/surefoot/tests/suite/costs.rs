//! Costs that are laid over a body's, in queries and for one agent.

use surefoot::*;

use crate::support::*;

const WEST: Vec3 = Vec3::new(5.0, 0.0, 2.0);
const EAST: Vec3 = Vec3::new(25.0, 0.0, 2.0);

/// Two rooms. The near door is the area `vault`.
fn vault(has_far_door: bool) -> Level {
    let mut level = two_rooms(&[(1.0, 3.0), (11.0, 13.0)][..1 + usize::from(has_far_door)]);
    level.add_area(Area::new("vault", v(2, 6, 4)).at(v(15, 0, 2))).unwrap();
    level
}

/// Two banks 3 m apart, with a bridge far to one side.
fn river() -> Level {
    let mut level = floor(10, 24);
    block(&mut level, v(13, -1, 0), v(28, 0, 24));
    block(&mut level, v(10, -1, 21), v(13, 0, 24));
    level
}

fn length(mesh: &NavMesh, costs: Costs) -> Option<f32> {
    let path = mesh.with_costs(&costs).unwrap().path(WEST, EAST).unwrap();
    (path.status == PathStatus::Complete).then_some(path.length)
}

#[test]
fn costs_over_a_navmesh_give_the_paths_of_a_bake_with_those_costs() {
    each_seed(12, |_, random| {
        let mut level = clutter(random, 30.0, 10);
        for name in ["mud", "fire", "mud", "fire", "road"] {
            let size = v(random.between(1.0, 12.0), 8, random.between(1.0, 12.0));
            let area = Area::new(name, size).at(v(random.between(0.0, 30.0), 0, random.between(0.0, 30.0)));
            level.add_area(area.turned(random.between(0.0, 90.0))).unwrap();
        }
        let costs = Costs::new().forbidding("fire").with("mud", 3.0).with("road", 0.5);
        let body = costs.iter().fold(walker(), |body, (name, factor)| body.with_cost(name, factor));
        let laid = NavMesh::bake(&level, &walker()).unwrap().with_costs(&costs).unwrap();
        let baked = NavMesh::bake(&level, &body).unwrap();
        assert_eq!(laid.summary().area, baked.summary().area);
        for _ in 0..30 {
            let [from, to] = [(); 2].map(|()| v(random.between(0.0, 30.0), 0, random.between(0.0, 30.0)));
            let path = laid.path_with(from, to, &PathOptions::default().with_spacing(0.2)).unwrap();
            assert_eq!(laid.path(from, to), baked.path(from, to));
            assert_eq!(laid.is_reachable(from, to), Ok(path.status == PathStatus::Complete));
            assert!(path.waypoints.iter().all(|point| point.label() != "fire"));
        }
    });
}

#[test]
fn an_area_can_be_forbidden_or_made_dear_or_allowed_again() {
    let open = NavMesh::bake(&vault(true), &Body::default()).unwrap();
    assert!(length(&open, Costs::new()).unwrap() < 20.1);
    assert!(length(&open, Costs::new().forbidding("vault")).unwrap() > 27.0);
    assert!(length(&open, Costs::new().with("vault", 50.0)).unwrap() > 27.0);

    let locked = NavMesh::bake(&vault(false), &Body::default().with_cost("vault", f32::INFINITY)).unwrap();
    assert_eq!(length(&locked, Costs::new()), None);
    assert!(length(&locked, Costs::new().with("vault", 1.0)).unwrap() < 20.1);
    assert!(matches!(locked.explain(WEST, EAST).unwrap().unwrap().cause, Cause::Forbidden(name) if &*name == "vault"));
}

#[test]
fn a_move_or_a_label_can_be_forbidden_or_allowed_again() {
    let mut level = river();
    level.add_link(Link::new(LinkKind::Straight, v(9, 0, 8), v(14, 0, 8)).with_label("plank")).unwrap();
    let cautious = Body::default().with_cost("jump", f32::INFINITY).with_cost("plank", f32::INFINITY);
    for body in [Body::default(), cautious] {
        let mesh = NavMesh::bake(&level, &body).unwrap();
        let way = |jump, plank| length(&mesh, Costs::new().with("jump", jump).with("plank", plank)).unwrap();
        assert!(way(1.0, 1.0) < 21.0);
        assert!((22.0..26.0).contains(&way(f32::INFINITY, 1.0)));
        assert!(way(f32::INFINITY, f32::INFINITY) > 40.0);
    }
}

#[test]
fn a_leap_through_a_forbidden_box_is_forbidden_and_one_over_it_is_not() {
    for (height, is_allowed) in [(0.5, true), (8.0, false)] {
        let mut level = river();
        level.add_area(Area::new("fire", v(0.1, height, 40)).at(v(11.5, 0, 0))).unwrap();
        let fearful = NavMesh::bake(&level, &Body::default().with_cost("fire", f32::INFINITY)).unwrap();
        let plain = NavMesh::bake(&level, &Body::default()).unwrap();
        for metres in [length(&fearful, Costs::new()), length(&plain, Costs::new().forbidding("fire"))] {
            assert_eq!(metres.unwrap() < 21.0, is_allowed);
        }
    }
}

#[test]
fn a_cheap_link_is_taken_where_it_helps_and_slows_no_other_search() {
    let steps_until_planned = |has_portal: bool, goal: Vec3| {
        let mut level = floor(120, 120);
        for i in 0..28 * 28 {
            let corner = v(4 + 4 * (i % 28), 0, 4 + 4 * (i / 28));
            block(&mut level, corner, corner + v(1, 3, 1));
        }
        if has_portal {
            level.add_link(Link::new(LinkKind::Straight, v(2, 0, 118), v(118, 0, 118)).with_label("portal")).unwrap();
        }
        let mut stage = Stage::new(level, walker().with_cost("portal", 0.001), v(2, 0, 62.5));
        let mut budget = Budget::default();
        (budget.search, budget.search_per_agent) = (48, 0);
        stage.world.set_budget(budget);
        stage.go_to(goal);
        stage.run_until(20.0, |stage| stage.world.remaining_distance(stage.agent).unwrap().is_some());
        (stage.track.len(), stage.world.navmesh_of(stage.agent).unwrap().path(v(2, 0, 62.5), goal).unwrap())
    };
    let near = v(70, 0, 50.5);
    assert_eq!(steps_until_planned(true, near), steps_until_planned(false, near));
    assert!(steps_until_planned(true, v(118, 0, 100)).1.waypoints.iter().any(|point| point.label() == "portal"));
}

#[test]
fn an_agent_turns_to_another_way_without_stopping_and_its_kind_does_not() {
    let mut stage = Stage::going(river(), Body::default(), v(1, 0, 5), v(22, 0, 5));
    let other = stage.world.spawn(stage.world.body_of(stage.agent).unwrap(), v(1, 0, 2)).unwrap();
    stage.world.go_to(other, v(22, 0, 2)).unwrap();
    stage.run(0.5);
    stage.world.set_costs(stage.agent, Costs::new().forbidding("jump")).unwrap();
    stage.run(4.5);
    assert!(stage.track[30..].iter().all(|pose| pose.velocity.length() > 2.0));
    assert_eq!(stage.world.status(other), Ok(Status::Arrived));
    stage.arrives(v(22, 0, 5), 6.0);
    assert!(!stage.has_been(Motion::Jump));
}

#[test]
fn an_agent_that_is_given_a_key_goes_on_and_keeps_it_through_a_rebake_and_a_snapshot() {
    let mut stage = Stage::going(vault(false), Body::default().with_cost("vault", f32::INFINITY), WEST, EAST);
    stage.run(4.0);
    assert_eq!(stage.status(), Status::Unreachable);
    let key = Costs::new().with("vault", 1.0);
    stage.world.set_costs(stage.agent, key.clone()).unwrap();
    block(stage.world.level_mut(), v(19, 0, 0), v(20, 3, 4));
    stage.step();
    let snapshot = stage.world.snapshot();
    stage.world = World::new(vault(false));
    stage.world.restore(&snapshot).unwrap();
    assert_eq!(stage.world.costs(stage.agent), Ok(&key));
    stage.arrives(EAST, 5.0);
}

#[test]
fn an_agent_deep_in_forbidden_ground_walks_out_by_the_nearest_side() {
    let mut level = floor(40, 40);
    level.add_area(Area::new("fire", v(20, 4, 20)).at(v(20, 0, 20))).unwrap();
    let mut stage = Stage::going(level, Body::default().with_cost("fire", f32::INFINITY), v(15, 0, 20), v(35, 0, 20));
    stage.arrives(v(35, 0, 20), 14.0);
    let is_burning = |pose: &&Pose| (pose.position - v(20, 0, 20)).abs().max_element() < 9.99;
    assert!(stage.track.iter().filter(is_burning).count() < 80);
}

#[test]
fn a_bad_factor_is_named_and_changes_nothing() {
    let mut stage = Stage::new(floor(4, 4), Body::default(), v(1, 0, 1));
    for factor in [0.0, -1.0, f32::NAN] {
        let costs = Costs::new().with("mud", factor);
        assert!(stage.world.navmesh_of(stage.agent).unwrap().with_costs(&costs).is_err());
        assert!(stage.world.set_costs(stage.agent, costs).unwrap_err().to_string().contains("\"mud\""));
    }
    assert!(stage.world.costs(stage.agent).unwrap().is_empty());
}
