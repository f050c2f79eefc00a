//! `surefoot audit`.

use serde_json::{Value, json};

use crate::shell::Shell;

/// From the deck, the yard is a drop with no way back, and the island is out of reach.
const ESTATE: &str = r#"
box = [
    { center = [3, 1, 3], size = [6, 4, 6] },
    { center = [11, -0.5, 3], size = [10, 1, 6] },
    { center = [28, -0.5, 3], size = [4, 1, 4] },
]
agent = [{ name = "first", at = [3, 3, 3] }]
"#;

/// Two slabs, as a bare mesh.
const SLABS: &str =
    "v 0 0 0\nv 0 0 6\nv 8 0 6\nv 8 0 0\nf 1 2 3 4\nv 11 0 0\nv 11 0 6\nv 17 0 6\nv 17 0 0\nf 5 6 7 8\n";

fn estate() -> Shell {
    let shell = Shell::new();
    shell.write("estate.toml", ESTATE);
    shell
}

fn x_of(finding: &Value) -> f64 {
    finding["position"][0].as_f64().unwrap()
}

#[test]
fn trips_and_links_arrive_on_a_bare_mesh() {
    let shell = Shell::new();
    shell.write("slabs.obj", SLABS);
    let report = &shell.json("audit slabs.obj --trips 50 --fail-on=trips,traps,unreachable")[0];
    assert_eq!(report["trips"], json!({"count": 50, "arrived": 50, "failures": []}));
    assert!(report["links"]["count"].as_u64() >= Some(2) && report["links"]["arrived"] == report["links"]["count"]);
    assert!(shell.run("audit slabs.obj --trips 50").1.contains("trips that arrive: 50 of 50 (100.00%)"));
}

#[test]
fn traps_and_ground_out_of_reach_have_a_place_and_a_reason() {
    let shell = estate();
    let report = &shell.json("audit estate.toml")[0];
    for (kind, span, reason) in
        [("traps", 6.0..16.0, "the ledge is 3.00 m up"), ("unreachable", 26.0..30.0, "the gap is 10.0 m")]
    {
        let [finding] = &report[kind].as_array().unwrap()[..] else { panic!("{report}") };
        assert!(span.contains(&x_of(finding)) && finding["reason"].as_str().unwrap().starts_with(reason), "{finding}");
    }
    let from_yard = &shell.json("audit estate.toml --from=11,0,3")[0];
    assert_eq!((&from_yard["traps"], from_yard["unreachable"].as_array().unwrap().len()), (&json!([]), 2));
}

#[test]
fn only_the_findings_that_are_named_fail_it() {
    let shell = estate();
    for (flag, passes) in
        [("--seed 1", true), ("--fail-on", true), ("--fail-on=traps", false), ("--fail-on=unreachable", false)]
    {
        let (succeeded, output, _) = shell.run(&format!("audit estate.toml {flag}"));
        assert!(succeeded == passes && output.contains("no way back, in 1 region\n"), "{flag}: {output}");
    }
}

#[test]
fn a_start_on_no_ground_is_an_error() {
    let (succeeded, _, errors) = estate().run("audit estate.toml --from=-50,0,0");
    assert!(!succeeded && errors.contains("the start is on no walkable ground"), "{errors}");
}

#[test]
fn a_failure_fails_it_on_request_and_comes_with_a_scene_that_shows_it() {
    // It floats over the gap for over 20 s, which is far longer than a trip of that length may take.
    let moon = r#"
        gravity = 0.1
        body.blimp = { speed = 50, acceleration = 500, climb_speed = 0, jump_height = 10, air_speed = 0.2 }
        mesh = [{ file = "slabs.obj" }]
    "#;
    let shell = Shell::new();
    shell.write("slabs.obj", SLABS);
    shell.write("moon.toml", moon);
    let line = "audit moon.toml --body blimp --trips 8 --scenes found/here";
    let report = &shell.json(line)[0];
    let (trips, failure) = (&report["trips"], &report["trips"]["failures"][0]);
    assert_eq!(trips["arrived"].as_u64().unwrap() as usize + trips["failures"].as_array().unwrap().len(), 8);
    assert!(failure["cause"] == "too slow" && (7.0..12.0).contains(&x_of(failure)), "{report}");
    let replay = &shell.json(&format!("run {} --trace replay.csv", failure["scene"].as_str().unwrap()))[0];
    assert!(replay["agents"][0]["status"] == "moving" && replay["duration"].as_f64() > failure["time"].as_f64());
    assert!(std::fs::read_to_string(shell.path("replay.csv")).unwrap().ends_with("jump,moving,\n"));
    assert_eq!(&shell.json(&format!("{line} --threads 1"))[0], report);
    assert_ne!(&shell.json(&format!("{line} --seed 1"))[0]["trips"], trips);
    assert!(!shell.run(&format!("{line} --fail-on")).0);
}

#[test]
fn without_a_start_it_takes_the_ground_from_which_most_is_reached() {
    // Two decks a jump apart, far over a floor that is larger than either.
    let shell = Shell::new();
    shell.write(
        "arena.toml",
        "box = [
            { center = [0, -30, 0], size = [12, 1, 12] },
            { center = [-6, -0.5, 0], size = [10, 1, 10] },
            { center = [6, -0.5, 0], size = [10, 1, 10] },
        ]",
    );
    assert_eq!(shell.json("audit arena.toml --trips 1")[0]["start"][1].as_f64(), Some(0.0));
}
