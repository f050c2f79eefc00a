//! Reports, traces and errors.

use serde_json::json;

use crate::shell::{SCENE, Shell};

#[test]
fn run_reports_and_writes_a_row_for_each_tick() {
    let shell = Shell::new();
    assert_eq!(shell.json("run a.toml --trace a.csv --threads 1")[0]["agents"][0]["status"], "arrived");
    let mut trace = csv::Reader::from_path(shell.path("a.csv")).unwrap();
    assert_eq!(trace.headers().unwrap(), vec!["time", "agent", "x", "y", "z", "yaw", "motion", "status", "behavior"]);
    let rows: Vec<_> = trace.records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][1], &rows[0][2], &rows[80][0]), (81, "勇者, \"first\"", "2.00000", "4.00000"));
    assert!(rows.iter().any(|row| &row[6] == "jump"));
    assert!(shell.run("run a.toml").1.contains("arrived"));
}

#[test]
fn run_traces_platforms_and_warns_of_a_machine_that_does_not_work() {
    let shell = Shell::new();
    let machines = "platform = [{ name = 'lift', size = [1, 1, 1], stops = [[0, 0, 9], [0, 4, 9]], wait = 0 }]
        pad = [{ center = [5, 0, 1], size = [1, 0.2, 1], velocity = [0, 9, -40] }]";
    shell.write("b.toml", &format!("{machines}\n{SCENE}"));
    assert!(shell.run("run b.toml --trace-parts b.csv").2.contains("pad 1 does not work as it should: it throws"));
    let trace = std::fs::read_to_string(shell.path("b.csv")).unwrap();
    assert!(
        trace.starts_with("time,part,x,y,z,yaw\n0.00000,lift,") && trace.contains("\n1.00000,lift,0.00000,2.00000,9")
    );
}

#[test]
fn bake_reports_the_level_and_each_body() {
    let report = &Shell::new().json("bake a.toml")[0];
    assert_eq!((&report["triangles"], &report["bounds"]), (&json!(24), &json!([[0.0, -1.0, 0.0], [19.0, 0.0, 6.0]])));
    assert_eq!((&report["bodies"][1]["name"], &report["bodies"][1]["jumps"]), (&json!("walker"), &json!(0)));
    assert!(report["bodies"][0]["jumps"].as_u64() >= Some(2));
}

#[test]
fn path_answers_one_pair_or_a_file_of_them() {
    let shell = Shell::new();
    let path = &shell.json("path a.toml --from=2,0,3 --to=5,0,3")[0];
    let waypoint = |x: f32| json!({"position": [x, 0.0, 3.0], "action": "walk", "label": ""});
    assert_eq!(path, &json!({"status": "complete", "length": 3.0, "waypoints": [waypoint(2.0), waypoint(5.0)]}));
    shell.write("pairs.csv", "\u{feff}2,0,3, 16,0,3\r\n\r\n,,,\r\n\"-9\",0,3,16,0,3,\r\n");
    for (body, first) in [("default", "complete"), ("walker", "partial")] {
        let answers = shell.json(&format!("path a.toml --pairs pairs.csv --body {body}"));
        assert_eq!(answers.iter().map(|answer| &answer["status"]).collect::<Vec<_>>(), [first, "none"]);
    }
}

#[test]
fn pairs_are_read_as_spreadsheets_save_them() {
    let shell = Shell::new();
    let files = [
        "x1,y1,z1,x2,y2,z2\n2,0,3,4.5,0,3\n",
        "Start X;Start Y;Start Z;Ziel X;Ziel Y;Ziel Z\r\n2;0;3;4,5;0;3;;\r\n",
        "x1,y1,z1,x2,y2,z2\r2,0,3,4.5,0,3\r",
        "2\t0\t3\t4.5\t0\t3\n",
        "2,\t0,\t3,\t4.5,\t0,\t3\n",
    ];
    for text in files {
        shell.write("pairs.csv", text);
        let answers = shell.json("path a.toml --pairs pairs.csv");
        assert_eq!(Vec::from_iter(answers.iter().map(|answer| &answer["length"])), [2.5], "{text}");
    }
}

#[test]
fn a_ladder_that_leads_nowhere_is_a_warning() {
    let shell = Shell::new();
    shell.write("b.toml", &format!("{SCENE}[[ladder]]\nbottom = [1, 0, 1]\ntop = [1, 9, 1]"));
    let (succeeded, _, errors) = shell.run("run b.toml");
    assert!(succeeded && errors.starts_with("warning: b.toml:15: this ladder"), "{errors}");
}

#[test]
fn bad_input_fails_with_the_file_the_place_and_the_cause() {
    let shell = Shell::new();
    shell.write("b.toml", &SCENE.replace("go_to", "goto"));
    shell.write("pairs.csv", "1,0,1,2,0,2\n1,0,1,2,nan,2\n");
    let cases = [
        ("run b.toml", "b.toml:14: unknown key \"goto\"; the nearest known one is \"go_to\""),
        ("bake gone.obj", "gone.obj: "),
        ("bake a.fbx", ".obj, .gltf or .glb"),
        ("path a.toml --pairs pairs.csv", "pairs.csv:2: \"nan\""),
        ("path a.toml --from=1,0 --to=1,0,1", "3 numbers"),
        ("path a.toml --from=1,0,1 --to=1,0,1 --body ogre", "it has default, walker"),
        ("run a.toml --trace nowhere/a.csv", "nowhere/a.csv"),
    ];
    for (line, words) in cases {
        let (succeeded, output, errors) = shell.run(line);
        assert!(!succeeded && output.is_empty() && errors.contains(words), "{line}: {errors}");
    }
}
