//! Roblox places and models as levels, and links for them.

use rbx_dom_weak::InstanceBuilder;
use rbx_dom_weak::types::{BinaryString, CFrame, Enum, Matrix3, Vector3};
use surefoot::{Action, Body, NavMesh, PathStatus, Status, Vec3};
use surefoot_scene::{Mesh, Run, Scene, WarningKind, save_roblox_links};

use crate::roblox_files::{encodings, frame, part};
use crate::{area, areas_at, bounds, corners, parse, write};

const STUD: f32 = 0.28;

fn floor(x: f32) -> InstanceBuilder {
    part("Part", [x, -0.5, 0.0], [20.0, 1.0, 20.0])
}

/// The same from every encoding.
fn model(roots: impl IntoIterator<Item = InstanceBuilder>) -> Mesh {
    let meshes = encodings(roots).map(|bytes| parse("a.RBXM", bytes).unwrap());
    assert!(meshes.iter().all(|mesh| *mesh == meshes[0]));
    meshes[0].clone()
}

fn place(children: impl IntoIterator<Item = InstanceBuilder>) -> Scene {
    let [.., bytes] = encodings([InstanceBuilder::new("Workspace").with_children(children)]);
    Scene::load(write(&tempfile::tempdir().unwrap(), "城.rbxl", bytes)).unwrap()
}

fn bake(scene: &Scene) -> NavMesh {
    NavMesh::bake(&scene.level, scene.body("default").unwrap()).unwrap()
}

fn modifier(label: &str, is_passable: bool) -> InstanceBuilder {
    InstanceBuilder::new("PathfindingModifier").with_property("Label", label).with_property("PassThrough", is_passable)
}

#[test]
fn each_shape_is_closed_and_has_its_volume_and_its_peak() {
    let shaped = |class: &str| part(class, [0.0; 3], [2.0, 4.0, 6.0]);
    let numbered = |shape: u32| shaped("Part").with_property("Shape", Enum::from_u32(shape));
    let cases = [
        (numbered(0), 4.19, [0.0, 0.0]),
        (numbered(1), 48.0, [0.0, 0.0]),
        (numbered(2), 25.13, [0.0, 0.0]),
        (numbered(3), 24.0, [0.0, 3.0]),
        (shaped("WedgePart"), 24.0, [0.0, 3.0]),
        (numbered(4), 16.0, [1.0, -3.0]),
        (shaped("CornerWedgePart"), 16.0, [1.0, -3.0]),
    ];
    for (part, volume, [x, z]) in cases {
        let mesh = model([part]);
        let found: f32 = corners(&mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0 / STUD.powi(3)).sum();
        assert!(area(&mesh).length() < 1e-4 && (0.93..1.001).contains(&(found / volume)), "{found} {volume}");
        let top = bounds(&mesh)[1].y;
        let [low, high] =
            [Vec3::min, Vec3::max].map(|most| corners(&mesh).flatten().filter(|at| at.y == top).reduce(most));
        assert!(low.unwrap().midpoint(high.unwrap()).distance(Vec3::new(x * STUD, top, z * STUD)) < 1e-4);
    }
}

#[test]
fn a_wedge_that_is_turned_to_face_x_rises_toward_x() {
    let rows = Matrix3::new(Vector3::new(0.0, 0.0, 1.0), Vector3::new(0.0, 1.0, 0.0), Vector3::new(-1.0, 0.0, 0.0));
    let mesh =
        model([part("WedgePart", [0.0; 3], [2.0; 3])
            .with_property("CFrame", CFrame::new(Vector3::new(0.0, 0.0, 0.0), rows))]);
    assert!(corners(&mesh).flatten().all(|at| at.y < 0.0 || at.x > 0.0));
}

#[test]
fn a_place_gives_its_workspace_its_gravity_and_its_player() {
    let ghost = floor(50.0).with_property("CanCollide", false);
    let workspace =
        InstanceBuilder::new("Workspace").with_property("Gravity", 100.0_f32).with_children([floor(0.0), ghost]);
    let starter = InstanceBuilder::new("StarterPlayer")
        .with_properties([("CharacterWalkSpeed", 25.0_f32), ("CharacterJumpPower", 40.0)]);
    let [bytes, ..] = encodings([workspace, starter, InstanceBuilder::new("ServerStorage").with_child(floor(90.0))]);
    let folder = tempfile::tempdir().unwrap();
    let scene = Scene::load(write(&folder, "a.rbxlx", bytes)).unwrap();
    assert_eq!((scene.level.triangle_count(), scene.level.gravity(), scene.warnings().count()), (12, 28.0, 0));
    let body = scene.body("default").unwrap();
    assert!((body.radius, body.speed) == (Body::roblox().radius, 7.0) && (body.jump_height - 8.0 * STUD).abs() < 1e-4);
    let gravity = |keys: &str| {
        Scene::load(write(&folder, "a.toml", format!("{keys}\n[[mesh]]\nfile = \"a.rbxlx\""))).unwrap().level.gravity()
    };
    assert_eq!([gravity(""), gravity("gravity = 5")], [28.0, 5.0]);
}

#[test]
fn a_building_with_a_name_over_it_stays_and_a_picture_of_one_does_not() {
    let shop = InstanceBuilder::new("Model").with_children([InstanceBuilder::new("Humanoid"), floor(0.0)]);
    let mesh = model([shop, InstanceBuilder::new("ViewportFrame").with_child(floor(40.0))]);
    assert!(mesh.triangles.len() == 12 && bounds(&mesh)[1].x < 11.0 * STUD && mesh.warnings.is_empty());
}

#[test]
fn a_character_passes_a_door_of_four_studs() {
    let wall = |z: f32| part("Part", [0.0, 10.0, z], [1.0, 20.0, 8.0]);
    let mesh = bake(&place([floor(0.0), wall(-6.0), wall(6.0)]));
    assert!(mesh.is_reachable(Vec3::X * -6.0 * STUD, Vec3::X * 6.0 * STUD).unwrap());
}

#[test]
fn a_ladder_of_parts_is_climbed() {
    let rungs = (1..=10).map(|rung| part("Part", [3.75, rung as f32 * 2.0 - 0.25, 0.0], [0.5, 0.5, 4.0]));
    let tower = part("Part", [7.0, 10.0, 0.0], [6.0, 20.0, 20.0]);
    let mesh = bake(&place(rungs.chain([floor(0.0), tower])));
    let path = mesh.path(Vec3::X * -6.0 * STUD, Vec3::new(7.0, 20.0, 0.0) * STUD).unwrap();
    assert!(path.status == PathStatus::Complete && path.waypoints.iter().any(|point| point.action == Action::Climb));
}

#[test]
fn a_navmesh_that_was_stored_for_a_radius_of_two_studs_opens_for_the_preset() {
    let level = place([floor(0.0)]).level;
    let stored = NavMesh::bake(&level, &Body::roblox().with_radius(2.0 * STUD)).unwrap().to_bytes();
    let opened = NavMesh::from_bytes(&stored, &level, &Body::roblox()).unwrap();
    assert!(opened.was_rebaked() && *opened.body() == Body::roblox());
    assert!(NavMesh::from_bytes(&stored, &level, &Body::roblox().with_speed(3.0)).is_err());
}

#[test]
fn what_is_approximated_or_skipped_is_told() {
    let torso = floor(40.0).with_name("Torso");
    let character = InstanceBuilder::new("Model").with_children([InstanceBuilder::new("Humanoid"), torso]);
    let terrain = InstanceBuilder::new("Terrain").with_property("SmoothGrid", BinaryString::from(vec![1, 5, 9, 9]));
    let [rock, arch] = ["MeshPart", "UnionOperation"].map(|class| part(class, [0.0; 3], [2.0; 3]).with_name("岩"));
    let mesh = model([rock, arch, character, terrain, floor(1e9), InstanceBuilder::new("PathfindingLink")]);
    assert_eq!(mesh.triangles.len(), 24);
    let words = ["voxel terrain", "boxes (\"岩\" and 1 more)", "Humanoid", "50 km", "lack an attachment"];
    assert_eq!(mesh.warnings.len(), words.len());
    assert!(mesh.warnings.iter().zip(words).all(|(warning, words)| warning.message.contains(words)));
    assert_eq!((mesh.warnings[0].kind, mesh.warnings[1].kind), (WarningKind::Skipped, WarningKind::Approximated));
}

#[test]
fn materials_and_modifiers_are_areas() {
    let grass = floor(0.0).with_property("Material", Enum::from_u32(1280));
    let zone = part("Part", [5.0, 2.0, 0.0], [4.0, 4.0, 20.0]).with_property("CanCollide", false);
    let scene =
        place([grass, floor(20.0).with_child(modifier("Bridge", false)), zone.with_child(modifier("Danger", false))]);
    assert_eq!(areas_at(&scene.level, [0.0, 5.0, 20.0].map(|x| [x * STUD, 0.0, 0.0])), ["Grass", "Danger", "Bridge"]);
}

#[test]
fn pass_through_opens_a_door() {
    let door = || part("Part", [0.0, 10.0, 0.0], [1.0, 20.0, 20.0]);
    let volume = part("Part", [0.0, 10.0, 0.0], [3.0, 21.0, 21.0]).with_property("CanCollide", false);
    let is_open = |parts: Vec<InstanceBuilder>| {
        bake(&place(parts.into_iter().chain([floor(0.0)]))).is_reachable(Vec3::X * -2.0, Vec3::X * 2.0).unwrap()
    };
    let cases = [
        vec![door()],
        vec![door().with_child(modifier("", true))],
        vec![door(), volume.with_child(modifier("", true))],
    ];
    assert_eq!(cases.map(is_open), [false, true, true]);
}

#[test]
fn stacked_trusses_are_one_ladder() {
    let trusses = [5.0, 15.0].map(|y| part("TrussPart", [9.0, y, 0.0], [2.0, 10.0, 2.0]));
    let scene = place(trusses.into_iter().chain([floor(0.0), part("Part", [20.0, 10.0, 0.0], [20.0; 3])]));
    let mesh = bake(&scene);
    let path = mesh.path(Vec3::ZERO, Vec3::new(20.0, 20.0, 0.0) * STUD).unwrap();
    let climbs = path.waypoints.iter().filter(|waypoint| waypoint.action == Action::Climb).count();
    assert_eq!((path.status, climbs, scene.flaws(&mesh).count()), (PathStatus::Complete, 1, 0));
}

#[test]
fn a_link_keeps_its_label_and_its_direction() {
    let [from, to] =
        [(); 2].map(|()| InstanceBuilder::new("Attachment").with_property("CFrame", frame([1.0, 0.5, 0.0])));
    let link = InstanceBuilder::new("PathfindingLink")
        .with_properties([("Attachment0", from.referent()), ("Attachment1", to.referent())])
        .with_property("Label", "舟")
        .with_property("IsBidirectional", false);
    let mesh = bake(&place([floor(0.0).with_child(from), floor(100.0).with_child(to), link]));
    let links: Vec<_> = mesh.connections().collect();
    assert_eq!((links.len(), links[0].label(), links[0].action()), (1, "舟", Action::Link));
    assert!(links[0].end().distance(Vec3::X * 101.0 * STUD) < 0.01);
}

#[test]
fn exported_links_come_back_and_are_flown() {
    let folder = tempfile::tempdir().unwrap();
    let [.., bytes] = encodings([floor(0.0), floor(25.0), part("Part", [40.0, -9.0, 0.0], [10.0, 1.0, 20.0])]);
    let baked = bake(&Scene::load(write(&folder, "course.rbxm", bytes)).unwrap());
    assert!([Action::Jump, Action::Drop].iter().all(|&action| baked.connections().any(|link| link.action() == action)));
    for name in ["links.rbxm", "links.rbxmx"] {
        assert_eq!(save_roblox_links(&baked, folder.path().join(name)), Ok(baked.connections().count()));
        let text = format!(
            "duration = 8\ngravity = 54.936\nbake.auto_links = false\nbody.default.preset = \"roblox\"\n\
            mesh = [{{ file = \"course.rbxm\" }}, {{ file = \"{name}\" }}]\n\
            agent = [{{ name = \"a\", at = [0, 0, 0], go_to = [11.2, -2.38, 0] }}]"
        );
        let scene = Scene::load(write(&folder, "a.toml", text)).unwrap();
        let again = bake(&scene);
        assert_eq!(again.connections().count(), baked.connections().count());
        for link in baked.connections() {
            let twin = again
                .connections()
                .find(|twin| twin.start().distance(link.start()) + twin.end().distance(link.end()) < 0.01);
            assert_eq!(twin.unwrap().label().to_lowercase(), format!("surefoot{}", link.action().name()));
        }
        let mut run = Run::new(&scene, &Default::default()).unwrap();
        while run.step().unwrap() {}
        assert_eq!(run.world().status(run.agents().next().unwrap().1), Ok(Status::Arrived));
    }
}

#[test]
fn a_place_with_an_empty_workspace_says_so_and_gives_the_parts_that_are_in_no_service() {
    let stored = || InstanceBuilder::new("ServerStorage").with_child(floor(90.0));
    let [bytes, ..] = encodings([InstanceBuilder::new("Workspace"), stored(), floor(0.0)]);
    let mesh = parse("a.rbxlx", bytes).unwrap();
    assert!(mesh.triangles.len() == 12 && mesh.warnings[0].to_string().contains("the Workspace has no parts"));
    let [bytes, ..] = encodings([InstanceBuilder::new("Workspace"), stored()]);
    assert!(parse("a.rbxlx", bytes).unwrap_err().cause.contains("the Workspace has no parts"));
}
