//! The ways in which a glTF may store its triangles.

use base64::Engine;
use surefoot::{Level, Vec3};
use surefoot_scene::{Mesh, MeshOptions, WarningKind};

use crate::{area, areas_at, bounds, parse};

const PLAIN: &str = r#"{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}"#;
const FAN: &str = r#"{"attributes": {"POSITION": 0}, "mode": 6}"#;

/// View 0 is a square of 4 m as a fan, 1 is the same in padded bytes, and 2 is the indices 0, 1, 2, 0, 2, 3.
pub fn document(nodes: &str, primitive: &str, accessors: &str, more: &str) -> String {
    let corners = [[0_u8, 0, 0], [0, 0, 4], [4, 0, 4], [4, 0, 0]];
    let floats = corners.as_flattened().iter().flat_map(|&part| f32::from(part).to_le_bytes());
    let bytes: Vec<u8> =
        floats.chain(corners.iter().flat_map(|&[x, y, z]| [x, y, z, 0])).chain([0, 1, 2, 0, 2, 3]).collect();
    format!(
        r#"{{"asset": {{"version": "2.0"}}, {more} "nodes": [{nodes}], "meshes": [{{"primitives": [{primitive}]}}],
        "accessors": [{accessors}],
        "bufferViews": [{{"buffer": 0, "byteLength": 48}},
            {{"buffer": 0, "byteOffset": 48, "byteLength": 16, "byteStride": 4}},
            {{"buffer": 0, "byteOffset": 64, "byteLength": 6}}],
        "buffers": [{{"byteLength": 70, "uri": "data:application/octet-stream;base64,{}"}}]}}"#,
        base64::prelude::BASE64_STANDARD.encode(bytes)
    )
}

pub fn instanced(count: usize) -> String {
    let node = r#"{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}"#;
    document(node, FAN, &format!("{PLAIN}, {}", PLAIN.replace(": 4", &format!(": {count}"))), "")
}

pub fn with_nodes(nodes: &str) -> String {
    document(nodes, FAN, PLAIN, r#""scenes": [{"nodes": [0]}],"#)
}

#[test]
fn every_way_to_store_a_square_gives_that_square() {
    let indices = format!(r#"{PLAIN}, {{"bufferView": 2, "componentType": 5121, "count": 6, "type": "SCALAR"}}"#);
    let quantized = r#"{"bufferView": 1, "componentType": 5121, "count": 4, "type": "VEC3", "normalized": true}"#;
    let sparse = r#"{"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 3,
        "indices": {"bufferView": 0, "byteOffset": 0, "componentType": 5121}, "values": {"bufferView": 0}}}"#;
    let lifted = r#"{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1,
        "indices": {"bufferView": 2, "byteOffset": 1, "componentType": 5121}, "values": {"bufferView": 0}}}"#;
    let looks = r#""materials": [{"normalTexture": {"index": 7}}], "images": [{"uri": "gone.png"}],"#;
    let node = r#"{"mesh": 0}"#;
    let squares = [
        document(node, FAN, PLAIN, ""),
        document(node, r#"{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}"#, &indices, looks),
        document(
            r#"{"mesh": 0, "scale": [255, 255, 255]}"#,
            FAN,
            quantized,
            r#""extensionsRequired": ["KHR_mesh_quantization"],"#,
        ),
        document(node, &format!(r#"{FAN}, {{"attributes": {{"POSITION": 0}}, "mode": 1}}"#), PLAIN, ""),
    ];
    for text in squares {
        let mesh = parse("床.GLTF", format!("\u{feff}{text}")).unwrap();
        assert_eq!((area(&mesh), bounds(&mesh)), (Vec3::Y * 16.0, [Vec3::ZERO, Vec3::new(4.0, 0.0, 4.0)]), "{text}");
    }
    assert_eq!(area(&parse("a.gltf", document(node, FAN, lifted, "")).unwrap()), Vec3::Y * 8.0);
    assert_eq!(parse("a.gltf", document(node, FAN, sparse, "")).unwrap().vertices[0], Vec3::new(4.0, 0.0, 4.0));
}

#[test]
fn what_gives_no_geometry_may_be_as_sparse_as_the_format_allows() {
    let pointer = r#""animations": [{"channels": [{"sampler": 0, "target": {"path": "pointer"}}], "samplers": []}],"#;
    for more in [pointer, r#""scene": 0, "scenes": [{"nodes": [0]}, {"name": "Empty"}],"#] {
        assert_eq!(area(&parse("a.gltf", document(r#"{"mesh": 0}"#, FAN, PLAIN, more)).unwrap()), Vec3::Y * 16.0);
    }
}

#[test]
fn a_skinned_mesh_goes_with_its_joint_and_not_with_its_node() {
    let nodes = r#"{"mesh": 0, "skin": 0, "translation": [100, 10, 0]}, {"translation": [0, 2, 0]}"#;
    let mesh = parse("a.gltf", document(nodes, FAN, PLAIN, r#""skins": [{"joints": [1]}],"#)).unwrap();
    assert_eq!(bounds(&mesh), [Vec3::Y * 2.0, Vec3::new(4.0, 2.0, 4.0)]);
}

#[test]
fn collision_names_are_heeded_when_asked_for_and_else_warned_of() {
    let read = |names: &[&str], options: MeshOptions| {
        let nodes = Vec::from_iter(names.iter().map(|name| format!(r#"{{"mesh": 0, "name": "{name}"}}"#)));
        let mesh = Mesh::parse(document(&nodes.join(","), FAN, PLAIN, "").as_bytes(), "a.gltf", &options).unwrap();
        (mesh.triangles.len() / 2, mesh.warnings.iter().any(|warning| warning.kind == WarningKind::CollisionNames))
    };
    let names = ["Floor-col", "Post_ColOnly.001", "UCX_Tree_00", "Tree", "Protocol", "Guide-noimp"];
    let heeding = |is_heeded| MeshOptions::default().with_collision_names(is_heeded);
    assert_eq!(read(&names, MeshOptions::default()), (6, true));
    assert_eq!([read(&names, heeding(false)), read(&names, heeding(true))], [(6, false), (3, false)]);
    assert_eq!(read(&names[3..], heeding(true)), (2, false));
}

#[test]
fn instances_are_each_a_copy() {
    let mesh = parse("a.gltf", instanced(4)).unwrap();
    assert_eq!((mesh.triangles.len(), bounds(&mesh)[1]), (8, Vec3::new(8.0, 0.0, 8.0)));
}

#[test]
fn a_compression_is_named_with_its_cure() {
    let no_data = r#"{"componentType": 5126, "count": 4, "type": "VEC3"}"#;
    let cases = [
        ("Required", "KHR_draco_mesh_compression"),
        ("Used", "KHR_draco_mesh_compression"),
        ("Required", "EXT_meshopt_compression"),
    ];
    for (list, name) in cases {
        let text = document(r#"{"mesh": 0}"#, FAN, no_data, &format!(r#""extensions{list}": ["{name}"],"#));
        let cause = parse("a.gltf", text).unwrap_err().cause;
        assert!(cause.contains(name) && cause.contains("without mesh compression"), "{cause}");
    }
}

#[test]
fn a_name_holds_for_the_nodes_below_it() {
    let text = with_nodes(
        r#"{"children": [1, 3]}, {"name": "沼", "children": [2]}, {"mesh": 0},
        {"name": "Tree", "children": [4]}, {"mesh": 0, "translation": [9, 0, 0]}"#,
    );
    let options = MeshOptions::default().with_area("沼", "mud").excluding("Tree");
    let (mesh, mut level) = (Mesh::parse(text.as_bytes(), "a.gltf", &options).unwrap(), Level::new());
    mesh.add_to(&mut level, Vec3::Y, 90.0).unwrap();
    assert_eq!((mesh.triangles.len(), areas_at(&level, [[2.0, 1.0, -2.0]])), (2, ["mud".into()]));
}
