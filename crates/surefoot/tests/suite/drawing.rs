//! Debug geometry shows what the library does.

use surefoot::{Access, Action, Area, Body, Chase, Drawing, Ink, Ladder, Level, Motion, NavMesh, Sight, Solid, Vec3};

use crate::support::{Stage, block, chasm, floor, tower, two_rooms, v};

fn bake(level: &Level) -> NavMesh {
    NavMesh::bake(level, &Body::default()).unwrap()
}

fn drawn(add: impl FnOnce(&mut Drawing)) -> Drawing {
    let mut drawing = Drawing::default();
    add(&mut drawing);
    drawing
}

/// Seen from above. A triangle that faces down counts against it.
fn area(drawing: &Drawing, ink: Ink) -> f32 {
    drawing.triangles.iter().filter(|item| item.1 == ink).map(|([a, b, c], _)| (b - a).cross(c - a).y / 2.0).sum()
}

fn points(drawing: &Drawing, ink: Ink) -> Vec<Vec3> {
    drawing.lines.iter().filter(|item| item.1 == ink).flat_map(|item| item.0).collect()
}

fn length(drawing: &Drawing) -> f32 {
    drawing.lines.iter().map(|([a, b], _)| a.distance(*b)).sum()
}

#[test]
fn the_ground_is_inked_by_area_and_has_a_rim() {
    let mut level = floor(10, 6);
    level.add_area(Area::new("mud", v(2, 1, 3)).at(v(5, 0, 3))).unwrap();
    let mut drawing = drawn(|drawing| drawing.add_ground(&bake(&level)));
    assert!((area(&drawing, Ink::Area(0)) - 6.0).abs() < 0.05);
    assert!((area(&drawing, Ink::Ground(Access::Open)) - (9.2 * 5.2 - 6.0)).abs() < 0.5);
    assert!((length(&drawing) - 2.0 * (9.2 + 5.2)).abs() < 0.5);
    drawing.clear();
    assert_eq!(drawing, Drawing::default());
}

#[test]
fn the_ground_lies_on_the_level() {
    let mut level = tower(2);
    level.add_solid(Solid::ramp(v(4, 2, 5)).unwrap().at(v(5.5, 1, 4)).turned(90.0)).unwrap();
    let mesh = bake(&level);
    let drawing = drawn(|drawing| drawing.add_ground(&mesh));
    // Floor that runs on under the ramp is drawn too, where it is hidden.
    assert!(area(&drawing, Ink::Ground(Access::Open)) > 0.99 * mesh.summary().area);
    assert!(drawing.triangles.iter().all(|([a, b, c], _)| (b - a).cross(c - a).y > -1e-4));
    for middle in drawing.triangles.iter().map(|([a, b, c], _)| (a + b + c) / 3.0) {
        assert!(level.raycast(middle + Vec3::Y * 0.01, middle - Vec3::Y * 0.01).unwrap().is_some(), "{middle}");
    }
}

#[test]
fn the_ground_is_inked_by_reach_from_a_start() {
    let mesh = bake(&tower(3));
    for (start, other) in [(v(2, 0, 4), Access::Unreachable), (v(12, 3, 4), Access::Trap)] {
        let drawing = drawn(|drawing| drawing.add_ground_from(&mesh, start).unwrap());
        assert!(area(&drawing, Ink::Ground(other)) > 30.0);
        for ([corner, ..], ink) in drawing.triangles {
            assert_eq!(ink, Ink::Ground(if corner.y == start.y { Access::Open } else { other }));
        }
    }
}

#[test]
fn a_path_is_drawn_along_the_arc_that_the_agent_flies() {
    let (level, from, to) = (chasm(3.5), v(2, 0, 3), v(20, 0, 3));
    let mesh = bake(&level);
    let path = drawn(|drawing| drawing.add_path(&mesh, from, to).unwrap());
    assert!(path.lines[0].0[0].distance(from) < 0.01 && path.lines.last().unwrap().0[1].distance(to) < 0.01);
    assert!(path.lines.windows(2).all(|pair| pair[0].0[1].distance(pair[1].0[0]) < 0.01));
    let (arc, links) = (points(&path, Ink::Way(Action::Jump)), drawn(|drawing| drawing.add_links(&mesh)));
    assert!(arc.iter().all(|point| points(&links, Ink::Way(Action::Jump)).contains(point)));
    let mut stage = Stage::going(level, Body::default(), from, to);
    stage.arrives(to, 8.0);
    assert!(stage.has_been(Motion::Jump));
    for pose in stage.track.iter().filter(|pose| pose.motion == Motion::Jump) {
        let is_near =
            |&[a, b]: &[Vec3; 2]| (0..10_u8).any(|i| a.lerp(b, f32::from(i) / 10.0).distance(pose.position) < 0.15);
        assert!(arc.as_chunks().0.iter().any(is_near), "{pose:?}");
    }
    assert!(Drawing::default().add_path(&mesh, from, Vec3::NAN).is_err());
}

#[test]
fn an_agents_way_shrinks_as_it_goes() {
    let mut stage = Stage::going(floor(24, 6), Body::default(), v(2, 0, 3), v(22, 0, 3));
    for _ in 0..3 {
        stage.run(1.0);
        let way = drawn(|drawing| drawing.add_way(&stage.world, stage.agent).unwrap());
        assert!((length(&way) - (22.0 - stage.pose().position.x)).abs() < 0.05);
    }
}

#[test]
fn sight_is_a_cone_that_walls_cut_short() {
    let mut stage = Stage::new(two_rooms(&[]), Body::default(), v(10, 0, 7));
    let sight = |stage: &Stage| points(&drawn(|it| it.add_sight(&stage.world, stage.agent).unwrap()), Ink::Sight);
    assert!(sight(&stage).is_empty());
    let target = stage.world.spawn(stage.world.body_of(stage.agent).unwrap(), v(20, 0, 7)).unwrap();
    let chase = Chase::new(target).with_sight(Sight::new(8.0).with_field_of_view(90.0));
    stage.world.set_reaction(stage.agent, chase).unwrap();
    stage.world.set_yaw(stage.agent, 90.0).unwrap();
    let outline = sight(&stage);
    assert!(outline.iter().all(|point| point.x < 14.91 && (point.z - 7.0).abs() <= point.x - 9.99));
    assert!(outline.iter().any(|point| point.z > 11.8));
}

#[test]
fn the_sight_of_a_chaser_that_has_noticed_its_target_reaches_all_round() {
    let mut stage = Stage::new(floor(40, 40), Body::default(), v(20, 0, 20));
    let target = stage.world.spawn(stage.world.body_of(stage.agent).unwrap(), v(20, 0, 22)).unwrap();
    let chase = Chase::new(target).with_sight(Sight::new(4.0).with_field_of_view(90.0)).with_lose_distance(9.0);
    stage.world.set_reaction(stage.agent, chase).unwrap();
    stage.run(1.0);
    let outline = points(&drawn(|it| it.add_sight(&stage.world, stage.agent).unwrap()), Ink::Sight);
    assert!(outline.iter().all(|point| (point.with_y(0.0).distance(stage.pose().position) - 9.0).abs() < 0.01));
    assert!(outline.iter().any(|point| point.z < 12.0));
}

#[test]
fn a_figure_has_the_size_of_its_body_and_shows_its_facing() {
    let mut stage = Stage::new(floor(8, 6), Body::default(), v(4, 0, 3));
    stage.world.set_yaw(stage.agent, 90.0).unwrap();
    let figure = drawn(|drawing| drawing.add_figure(&stage.world, stage.agent, Ink::Character(0)).unwrap());
    let corners = || figure.triangles.iter().flat_map(|(corners, ink)| corners.map(|corner| (corner, *ink)));
    assert!(corners().all(|(at, _)| (-0.01..=1.8).contains(&at.y) && (at - v(4, at.y, 3)).length() < 0.5));
    assert!(corners().any(|(at, _)| at.y > 1.7));
    let foremost = corners().max_by(|a, b| a.0.x.total_cmp(&b.0.x)).unwrap();
    assert!(foremost.1 == Ink::Trim && foremost.0.y > 1.2, "the visor does not lead: {foremost:?}");
    stage.world.despawn(stage.agent).unwrap();
    assert!(Drawing::default().add_figure(&stage.world, stage.agent, Ink::Trim).is_err());
}

#[test]
fn a_ladder_stands_before_its_wall() {
    let mut level = floor(14, 8);
    block(&mut level, v(8, 0, 0), v(14, 3, 8));
    level.add_ladder(Ladder::new(v(8, 0, 4), v(8, 3, 4))).unwrap();
    let ladder = points(&drawn(|drawing| drawing.add_ladders(&level)), Ink::Trim);
    assert!(ladder.len() > 12 && ladder.iter().all(|point| (7.8..8.0).contains(&point.x)), "{ladder:?}");
}
