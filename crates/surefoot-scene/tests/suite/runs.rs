//! Playing scenes.

use surefoot::{Motion, Pose, Progress, Status, Vec3};
use surefoot_scene::{Run, Scene};

use crate::FLOOR;

/// The first agent's pose after each step.
fn play(text: &str) -> Vec<Pose> {
    let scene = Scene::parse(&format!("duration = 3\ntick_rate = 10\n{FLOOR}{text}"), "a.toml").unwrap();
    let mut run = Run::new(&scene, &Progress::default()).unwrap();
    let (_, agent) = run.agents().next().unwrap();
    std::iter::from_fn(|| run.step().unwrap().then(|| run.world().pose(agent).unwrap())).collect()
}

#[test]
fn an_event_takes_effect_in_the_step_that_starts_at_its_time() {
    let track = play("[[agent]]\nname = \"a\"\nat = [0, 0, 0]\n[[event]]\ntime = 0.7\nagent = \"a\"\nwarp = [5, 0, 0]");
    assert_eq!((track.len(), track.iter().position(|pose| pose.position.x == 5.0)), (30, Some(7)));
}

#[test]
fn events_add_and_remove_a_named_solid() {
    let track = play(
        "[[box]]\nname = \"gate\"\npresent = false\ncenter = [3, 1, 0]\nsize = [0.2, 2, 20]\n\
         [[agent]]\nname = \"a\"\nat = [0, 0, 0]\ndrive = [5, 0]\n\
         [[event]]\ntime = 2\nremove = \"gate\"\n[[event]]\ntime = 0.1\nadd = \"gate\"",
    );
    assert!((track[19].position.x - 2.5).abs() < 0.01 && track[29].position.x > 6.0);
}

#[test]
fn a_custom_link_takes_its_duration() {
    let track = play(
        "[[box]]\ncenter = [99, -0.5, 0]\nsize = [4, 1, 4]\n\
         [[link]]\nfrom = [0, 0, 0]\nto = [99, 0, 0]\nkind = \"custom\"\nduration = 1.5\n\
         [[agent]]\nname = \"a\"\nat = [0, 0, 0]\ngo_to = [100, 0, 0]",
    );
    assert!((15..=16).contains(&track.iter().filter(|pose| pose.motion == Motion::Link).count()));
    assert!(track[29].position.distance(Vec3::X * 100.0) < 0.01);
}

#[test]
fn in_the_courtyard_each_body_takes_its_own_way_to_the_top() {
    let scene = Scene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/courtyard.toml")).unwrap();
    let mut run = Run::new(&scene, &Progress::default()).unwrap();
    let mut moves = [[false; 2]; 3];
    while run.step().unwrap() {
        for ((_, agent), seen) in run.agents().zip(&mut moves) {
            let motion = run.world().pose(agent).unwrap().motion;
            *seen = [seen[0] || motion == Motion::Jump, seen[1] || motion == Motion::Climb];
        }
    }
    assert_eq!(moves, [[true, true], [true, false], [false, false]]);
    assert!(run.agents().all(|(_, agent)| run.world().status(agent) == Ok(Status::Arrived)));
}
