//! Playing scenes.

use surefoot::Activity::{Chase, Flee, Patrol, Search, Wander};
use surefoot::Motion::{Climb, Crouch, Fall, Jump, Mantle, Swim};
use surefoot::{Motion, Pose, Progress, Status, Vec3};
use surefoot_scene::{Run, Scene};

use crate::FLOOR;
use crate::recording::record;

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
fn events_change_an_agents_settings_and_its_body() {
    let track = play(
        "[body.slow]\nspeed = 1\n[[agent]]\nname = \"a\"\nat = [0, 0, 0]\ndrive = [5, 0]\nspeed_limit = 2\n\
         [[event]]\ntime = 0.5\nagent = \"a\"\npaused = true\n\
         [[event]]\ntime = 1\nagent = \"a\"\npaused = false\nspeed_limit = 3\ncosts = { jump = inf }\n\
         [[event]]\ntime = 2\nagent = \"a\"\nbody = \"slow\"",
    );
    assert_eq!([4, 9, 19, 29].map(|step| track[step].velocity.x.round()), [2.0, 0.0, 3.0, 1.0]);
}

#[test]
fn a_bad_setting_is_refused_with_its_key() {
    for (setting, key) in
        [("speed_limit = 0", "speed_limit"), ("turn_rate = -1", "turn_rate"), ("costs = { a = 0 }", "costs")]
    {
        let text = format!("{FLOOR}[[agent]]\nname = \"a\"\nat = [0, 0, 0]\n{setting}");
        assert!(Scene::parse(&text, "a.toml").unwrap_err().to_string().contains(key));
    }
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
    let tracks = record("courtyard");
    let moves = ["runner", "dog", "porter"].map(|name| [Jump, Climb].map(|motion| tracks[name].moved(&[motion])));
    assert_eq!(moves, [[true, true], [true, false], [false, false]]);
    assert!(tracks.values().all(|track| track.end().status == Status::Arrived));
}

#[test]
fn the_tour_shows_every_behaviour() {
    let tracks = record("tour");
    assert!(tracks["companion"].moved(&[Jump, Climb, Jump]));
    tracks["companion"].ends_beside(&tracks["player"]);
    assert!(tracks["guard"].did(&[Patrol, Chase, Search, Patrol]));
    assert_eq!(tracks["guard"].end().activity, Some(Patrol));
    assert!(tracks["hare"].did(&[Wander, Flee, Wander]));
    assert!(tracks["raider"].moved(&[Swim, Mantle, Mantle, Crouch]));
    assert!(
        tracks["raider"].ever(|moment| moment.position.y > 2.9) && tracks["raider"].end().status == Status::Arrived
    );
    assert!(["ewe", "ram"].iter().all(|&sheep| tracks[sheep].length() > 8.0));
}

#[test]
fn the_tours_villagers_leave_by_the_door_skirt_the_mud_and_return_by_the_gate() {
    let (tracks, wall, door, gate) = (record("tour"), 8.0, 19.4..20.6, 14.5..17.5);
    let is_in_mud = |place: Vec3| (place.x - 12.0).abs() < 1.0 && (place.z - 19.5).abs() < 1.5;
    for (name, returns) in [("baker", true), ("smith", true), ("potter", true), ("miller", false), ("weaver", false)] {
        let (track, crossings) = (&tracks[name], tracks[name].crossings(wall));
        assert!(door.contains(&crossings[0]), "{name}: {crossings:?}");
        assert_eq!(gate.contains(crossings.last().unwrap()), returns, "{name}: {crossings:?}");
        assert!(!track.ever(|moment| is_in_mud(moment.position)), "{name}");
        assert_eq!(track.end().status, Status::Arrived, "{name}");
    }
}

#[test]
fn the_companion_finishes_the_obstacle_course() {
    let tracks = record("obstacle_course");
    assert!(tracks["companion"].moved(&[Jump, Climb, Fall, Jump]));
    tracks["companion"].ends_beside(&tracks["player"]);
}

#[test]
fn the_ghost_comes_down_for_a_noise_chases_upstairs_and_gives_up() {
    let tracks = record("haunted_house");
    let (ghost, player) = (&tracks["ghost"], &tracks["player"]);
    let first_reaction = ghost.0.iter().find(|moment| moment.activity != Some(Patrol)).unwrap();
    assert_eq!(first_reaction.activity, Some(Search));
    assert!(ghost.did(&[Patrol, Search, Chase, Search, Patrol]));
    for storey in [-0.1..0.1, 2.0..3.1] {
        assert!(ghost.ever(|moment| moment.activity == Some(Chase) && storey.contains(&moment.position.y)));
    }
    assert!(player.moved(&[Fall]) && !ghost.moved(&[Fall]));
    assert_eq!((player.end().status, ghost.end().activity), (Status::Arrived, Some(Patrol)));
}

#[test]
fn in_the_game_of_tag_nobody_is_caught() {
    const ARMS_LENGTH: f32 = 1.0;
    let tracks = record("tag");
    for name in ["ada", "ben", "cleo"] {
        let child = &tracks[name];
        assert!(child.did(&[Flee]) && child.end().activity == Some(Wander), "{name}");
        assert!(child.nearest_to(&tracks["player"]) > ARMS_LENGTH, "{name}");
    }
}

#[test]
fn in_the_skirmish_the_sleeper_is_called_and_the_squad_gets_to_the_chest() {
    let tracks = record("skirmish");
    let player = &tracks["player"];
    assert!(tracks["lookout"].did(&[Patrol, Chase]) && tracks["sleeper"].did(&[Search]));
    assert!(["player", "left", "right", "rear"].iter().all(|&name| tracks[name].crossings(0.0).len() == 1));
    assert!(tracks["archer"].did(&[Chase]) && tracks["archer"].nearest_to(player) > 4.5);
    assert!(player.end().status == Status::Arrived && (22.0..23.0).contains(&player.end().position.x));
    assert!(tracks["rider"].length() > 150.0);
}

#[test]
fn in_the_harbour_all_but_the_thief_get_to_the_tower() {
    let tracks = record("harbour");
    for name in ["courier", "dog", "runner", "warden"] {
        assert!(tracks[name].end().status == Status::Arrived && tracks[name].end().position.y == 6.0, "{name}");
    }
    assert!(tracks["runner"].moved(&[Jump, Jump, Jump, Jump]) && !tracks["courier"].moved(&[Jump]));
    assert_eq!(tracks["thief"].end().status, Status::Unreachable);
    assert!(tracks["idler"].length() > 20.0);
}

#[test]
fn events_move_a_marker_and_tell_a_guard_of_it() {
    let text = r#"
        box = [{ center = [0, -0.5, 0], size = [60, 1, 20] }]
        marker = [{ name = "lure", at = [25, 0, 0], team = "prey" }]
        agent = [{ name = "guard", at = [-20, 0, 0], face = 90, chase = { team = "prey", through_walls = true } }]
        event = [
            { time = 1, marker = "lure", warp = [10, 0, 5] },
            { time = 1, agent = "guard", face = false, alert = { target = "lure", at = [5, 0, 0] } },
        ]
    "#;
    let scene = Scene::parse(text, "lure.toml").unwrap();
    let mut run = Run::new(&scene, &Progress::default()).unwrap();
    while run.step().unwrap() {}
    let guard = run.agents().next().unwrap().1;
    let lure = run.world().target_in_range(guard).unwrap().unwrap();
    assert_eq!((run.world().position_of(lure), run.world().facing(guard)), (Ok(Vec3::new(10.0, 0.0, 5.0)), Ok(None)));
}
