//! The window, as users work it.
#![cfg(target_os = "linux")]

mod desktop;

use std::process::Command;

use desktop::Desktop;
use glam::Vec3;

/// The camera looks at the origin, from the south. North of the player is a wall with a ladder.
const YARD: &str = r#"
box = [{ center = [0, -0.5, 0], size = [24, 1, 24] }, { center = [-8, 1.5, -5], size = [8, 3, 14] }]
ladder = [{ bottom = [-8, 0, 2], top = [-8, 3, 2] }]
agent = [{ name = "player", at = [-7.4, 0, 4.5] }, { name = "npc", at = [8, 0, 8] }]
"#;
const TO_ORIGIN: &str = "mousemove 508 400";
const TO_TOP_OF_CRATE: &str = "mousemove 508 385";
const TO_TOP_OF_JUMP_SLIDER: &str = "mousemove 1204 370";

fn has_been(desktop: &Desktop, agent: &str, motion: &str) -> bool {
    desktop.track(agent).iter().any(|row| row.motion == motion)
}

#[test]
fn keys_make_the_player_run_climb_and_jump() {
    let mut desktop = Desktop::open(YARD);
    desktop.xdotool("keydown w");
    desktop.until("player", "runs on top of the wall", |row| row.position.y > 2.9 && row.position.z < 0.5);
    desktop.xdotool("keyup w");
    desktop.until("player", "stops", |row| row.status == "idle" && row.motion == "ground");
    assert!(has_been(&desktop, "player", "climb") && !has_been(&desktop, "player", "jump"));
    desktop.xdotool("key c key space");
    desktop.until("player", "jumps", |row| row.motion == "jump");
    assert!(desktop.quit());
}

#[test]
fn clicks_send_the_selected_agent_and_place_crates() {
    let mut desktop = Desktop::open(YARD);
    desktop.xdotool(&format!("key Tab {TO_ORIGIN} click 3"));
    desktop.settle();
    desktop.xdotool(&format!("{TO_TOP_OF_CRATE} click 1"));
    let end = desktop.until("npc", "arrives", |row| row.status == "arrived").position;
    assert!(end.with_y(0.0).length() < 1.0 && (end.y - 1.0).abs() < 0.01, "it is not on the crate: {end}");
    desktop.xdotool("click 3");
    desktop.until("npc", "comes down as the crate goes", |row| row.position.y < 0.01);
    assert!(desktop.track("player").iter().all(|row| row.position.distance(Vec3::new(-7.4, 0.0, 4.5)) < 0.01));
}

#[test]
fn a_slider_changes_the_body() {
    let mut desktop = Desktop::open(YARD);
    desktop.xdotool(&format!("{TO_TOP_OF_JUMP_SLIDER} click 1"));
    desktop.settle();
    desktop.xdotool("key space");
    desktop.until("player", "jumps 4 m", |row| row.position.y > 3.9);
}

#[test]
fn a_changed_file_is_read_again_and_a_broken_one_is_survived() {
    let mut desktop = Desktop::open(YARD);
    desktop.rewrite("[[box]]\ncentre = 1");
    desktop.settle();
    desktop.settle();
    desktop.rewrite(&YARD.replace("[8, 0, 8]", "[3, 0, 8]"));
    desktop.until("npc", "starts at its new place", |row| row.position.x == 3.0);
}

#[test]
fn a_missing_level_or_screen_is_an_error() {
    for (arguments, words) in [(&["gone.toml"][..], "gone.toml: "), (&[], "DISPLAY is not set")] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot-play"));
        let output = command.args(arguments).env_remove("DISPLAY").output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && errors.contains(words), "{errors}");
    }
}
