//! Reading scene files.

use surefoot::{Body, NavMesh, Vec3};
use surefoot_scene::Scene;

use crate::{FLOOR, write};

#[test]
fn an_empty_scene_has_the_defaults() {
    let scene = Scene::parse("", "empty.toml").unwrap();
    assert_eq!((scene.duration, scene.tick_rate, scene.seed, scene.level.gravity()), (30.0, 60.0, 0, 9.81));
    assert_eq!(scene.bodies().collect::<Vec<_>>(), [("default", &Body::default())]);
}

#[test]
fn a_body_takes_whole_numbers_and_costs() {
    let scene = Scene::parse("[body.ogre]\nradius = 1\nheight = 3\ncosts = { mud = 2, jump = inf }", "a.toml").unwrap();
    let ogre = Body::default().with_radius(1.0).with_height(3.0).with_cost("mud", 2.0).with_cost("jump", f32::INFINITY);
    assert_eq!(scene.body("ogre"), Some(&ogre));
}

#[test]
fn a_cost_that_names_nothing_is_told_with_the_nearest_name() {
    let area = "[[area]]\nname = \"swamp\"\ncenter = [0, 0, 0]\nsize = [4, 4, 4]\n";
    let warnings = |costs: &str| {
        let scene = Scene::parse(&format!("{FLOOR}{area}[body.default]\ncosts = {costs}"), "a.toml").unwrap();
        Vec::from_iter(scene.warnings().map(|warning| warning.message.clone()))
    };
    assert!(warnings("{ swamp = 2, jump = inf, swim = 3 }").is_empty());
    let misspelt = warnings("{ swmap = 2 }");
    assert!(misspelt.len() == 1 && misspelt[0].ends_with("the nearest name is \"swamp\""), "{misspelt:?}");
}

#[test]
fn each_mistake_is_told_with_its_line_and_cause() {
    let agent = "[[agent]]\nname = \"a\"\nat = [0, 0, 0]\n";
    let cases = [
        ("duration = 3\ntick_rat = 3".to_owned(), 2, "the nearest known one is \"tick_rate\""),
        ("\n[body.default]\nspeed = 3\nradius = -1".into(), 4, "radius is -1"),
        ("[[box]]\ncenter = [0, nan, 0]\nsize = [1, 1, 1]".into(), 2, "three finite numbers"),
        ("[[box]]\ncenter = [0, 0, 0]".into(), 1, "needs the key \"size\""),
        ("[box]\ncenter = [0, 0, 0]".into(), 1, "write [[box]]"),
        ("[[mesh]]\nfile = \"gone.obj\"".into(), 1, "gone.obj"),
        ("[[ladder]]\nbottom = [0, 1, 0]\ntop = [0, 0, 0]".into(), 3, "higher than the bottom"),
        ("[[link]]\nfrom = [0, 0, 0]\nto = [1, 0, 0]\nkind = \"jmp\"".into(), 4, "\"jump\""),
        ("[[platform]]\nname = \"a\"\nsize = [1, 1, 1]\nstops = []".into(), 4, "platform \"a\": stops is empty"),
        ("[[platform]]\nsize = [1, 1, 1]\nstops = [[0, 0, 0]]\nspeed = 0".into(), 4, "platform 1: speed is 0"),
        ("[[door]]\nname = \"a\"\ncenter = [0, 0, 0]\nsize = [1, 1, 1]".into(), 1, "door \"a\": "),
        (format!("{agent}keys = \"red\""), 4, "a list"),
        (format!("{agent}body = \"ogre\""), 4, "unknown body \"ogre\""),
        (format!("{agent}priority = 300"), 4, "from 0 to 255"),
        (format!("{agent}drive = [1, 0]\ngo_to = [1, 0, 0]"), 5, "not both"),
        (format!("{agent}{agent}"), 4, "two agents are named \"a\""),
        (format!("{agent}[[event]]\ntime = 1\nagent = \"b\"\njump = true"), 6, "unknown agent \"b\""),
        ("[[event]]\ntime = 1\nadd = \"door\"".into(), 3, "unknown solid \"door\""),
        (format!("{agent}team = \"wolves\"\nflee = {{ team = \"wolfs\" }}"), 5, "the nearest known one is \"wolves\""),
        (format!("{agent}team = \"x\"\nchase = {{ target = \"a\", team = \"x\" }}"), 5, "not both"),
        (format!("{agent}team = \"x\"\nchase = {{ team = \"x\", leash = -1 }}"), 5, "leash is -1"),
        (format!("{agent}stop_distance = 2"), 4, "stands beside go_to"),
        (format!("{agent}go_to = [1, 0, 0]\nstop_distance = -2"), 5, "stop_distance is -2"),
        (format!("{agent}face = \"a\""), 4, "another agent"),
        (format!("{agent}face = true"), 4, "a point"),
        (format!("{agent}[[marker]]\nname = \"a\"\nat = [0, 0, 0]"), 4, "are named \"a\""),
        ("duration = = 3".into(), 1, ""),
    ];
    for (text, line, words) in cases {
        let message = Scene::parse(&text, "bad.toml").unwrap_err().to_string();
        assert!(message.starts_with(&format!("bad.toml:{line}: ")) && message.contains(words), "{message}");
    }
}

#[test]
fn a_scene_saved_on_windows_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(&folder, "庭.TOML", format!("\u{feff}{}", FLOOR.replace('\n', "\r\n")));
    assert_eq!(Scene::load(file).unwrap().level.bounds(), Scene::parse(FLOOR, "a.toml").unwrap().level.bounds());
}

#[test]
fn a_mesh_is_scaled_stood_up_turned_and_placed_in_that_order() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "a.obj", "v 0 0 0\nv 100 0 0\nv 0 200 300\nf 1 2 3\n");
    let text = "[[mesh]]\nfile = \"a.obj\"\nscale = 0.01\nup = \"z\"\nyaw = 90\nposition = [10, 0, 0]";
    let corners = Scene::load(write(&folder, "a.toml", text)).unwrap().level.triangles().next().unwrap();
    for expected in [Vec3::new(10.0, 0.0, 0.0), Vec3::new(10.0, 0.0, -1.0), Vec3::new(8.0, 3.0, 0.0)] {
        assert!(corners.iter().any(|corner| corner.distance(expected) < 1e-5), "{corners:?}");
    }
}

#[test]
fn a_heightmap_of_8_or_16_bits_spans_its_size() {
    let folder = tempfile::tempdir().unwrap();
    image::GrayImage::from_fn(3, 2, |x, _| [[0, 51, 255][x as usize]].into())
        .save(folder.path().join("a.bmp"))
        .unwrap();
    let deep = image::ImageBuffer::<image::Luma<u16>, _>::from_fn(3, 2, |x, _| [[0, 13107, 65535][x as usize]].into());
    deep.save(folder.path().join("a.png")).unwrap();
    for name in ["a.bmp", "a.png"] {
        let text = format!("[[terrain]]\nheightmap = \"{name}\"\nsize = [20, 5, 4]");
        let level = Scene::load(write(&folder, "a.toml", text)).unwrap().level;
        let hit = level.raycast(Vec3::new(15.0, 9.0, 3.0), Vec3::new(15.0, -1.0, 3.0)).unwrap().unwrap();
        assert!((hit.point.y - 3.0).abs() < 1e-3, "{name}: {hit:?}");
    }
}

#[test]
fn a_link_that_attaches_to_nothing_is_told_with_its_line() {
    let text = format!("{FLOOR}[[link]]\nfrom = [0, 0, 0]\nto = [40, 0, 0]\nkind = \"straight\"");
    let scene = Scene::parse(&text, "a.toml").unwrap();
    let mesh = NavMesh::bake(&scene.level, &Body::default()).unwrap();
    let flaws: Vec<String> = scene.flaws(&mesh).map(|flaw| flaw.to_string()).collect();
    assert!(matches!(&flaws[..], [flaw] if flaw.starts_with("a.toml:4: ") && flaw.contains("(40.00, 0.00, 0.00)")));
}
