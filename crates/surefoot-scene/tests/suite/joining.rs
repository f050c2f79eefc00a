//! A host that takes part in a scene while it plays.

use surefoot::{Body, Motion, Progress, Random, Status, Vec3};
use surefoot_scene::{Run, Scene};

/// Two floors with a gap of 7 m between them.
const CHASM: &str = r#"duration = 12
box = [{ center = [4, -0.5, 3], size = [8, 1, 6] }, { center = [19, -0.5, 3], size = [8, 1, 6] }]
agent = [{ name = "a", at = [2, 0, 3], go_to = [20, 0, 3] }]
"#;

#[test]
fn an_agent_keeps_its_order_when_its_body_changes() {
    let scene = Scene::parse(CHASM, "a.toml").unwrap();
    let mut run = Run::new(&scene, &Progress::default()).unwrap();
    let agent = run.agents().next().unwrap().1;
    while run.time() < 3.0 && run.step().unwrap() {}
    assert_eq!(run.world().status(agent), Ok(Status::Unreachable));
    let body = run.world().body_of(agent).unwrap();
    assert!(run.world_mut().set_body(body, Body::default().with_radius(-1.0)).is_err());
    run.world_mut().set_body(body, Body::default().with_speed(9.0)).unwrap();
    while run.step().unwrap() {}
    assert_eq!(run.world().status(agent), Ok(Status::Arrived));
}

#[test]
fn bodies_can_change_at_any_moment_of_the_tour() {
    let scene = Scene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/tour.toml")).unwrap();
    let (mut run, mut random) = (Run::new(&scene, &Progress::default()).unwrap(), Random::new(0));
    let agents: Vec<_> = run.agents().map(|(_, agent)| agent).collect();
    for &agent in agents.iter().cycle().take(200) {
        (0..10).for_each(|_| assert!(run.step().unwrap()));
        let id = run.world().body_of(agent).unwrap();
        let mut body = run.world().navmesh(id).unwrap().body().clone().with_height(2.0);
        body.crouch_height = body.crouch_height.and(Some(1.9)); // The widest body needs 1.8 m.
        let body = body.with_radius(random.between(0.1, 0.9));
        run.world_mut().set_body(id, body.clone()).unwrap();
        assert_eq!(run.world().navmesh(id).unwrap().body(), &body);
    }
}

#[test]
fn events_leave_a_released_agent_alone() {
    let text = format!("{CHASM}event = [{{ time = 1, agent = \"a\", warp = [20, 0, 3] }}]");
    let mut scene = Scene::parse(&text, "a.toml").unwrap();
    scene.add_agent("guest", Vec3::new(1.0, 0.0, 1.0));
    let mut run = Run::new(&scene, &Progress::default()).unwrap();
    let [(_, agent), ("guest", guest)] = run.agents().collect::<Vec<_>>()[..] else { panic!("no guest") };
    run.release(agent);
    while run.step().unwrap() {}
    assert_eq!([agent, guest].map(|agent| run.world().status(agent).unwrap()), [Status::Unreachable, Status::Idle]);
}

#[test]
fn the_host_can_warp_an_agent_off_a_custom_link() {
    let text = format!("{CHASM}link = [{{ from = [6, 0, 3], to = [17, 0, 3], kind = \"custom\", duration = 1 }}]");
    let scene = Scene::parse(&text, "a.toml").unwrap();
    let mut run = Run::new(&scene, &Progress::default()).unwrap();
    let agent = run.agents().next().unwrap().1;
    while run.world().pose(agent).unwrap().motion != Motion::Link {
        assert!(run.step().unwrap());
    }
    run.world_mut().warp(agent, Vec3::new(22.0, 0.0, 3.0)).unwrap();
    while run.step().unwrap() {}
    assert_eq!(run.world().status(agent), Ok(Status::Arrived));
}
