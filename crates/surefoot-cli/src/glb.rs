//! Writes a drawing as binary glTF, with a node for each ink.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use surefoot::{Drawing, Ink, Vec3};

/// glTF's names for them.
const LINES: u8 = 1;
const TRIANGLES: u8 = 4;
const FLOAT: u16 = 5126;

pub fn save(drawing: &Drawing, legend: &[(Ink, String)], file: &Path) -> Result<()> {
    let (mut bytes, mut parts): (Vec<u8>, Vec<[Value; 5]>) = Default::default();
    for (ink, name) in legend.iter().chain(&[(Ink::Rim, "rim".to_owned())]) {
        let triangles = drawing.triangles.iter().filter(|item| item.1 == *ink).flat_map(|item| item.0);
        let lines = drawing.lines.iter().filter(|item| item.1 == *ink).flat_map(|item| item.0);
        for (mode, points) in [(TRIANGLES, triangles.collect::<Vec<_>>()), (LINES, lines.collect())] {
            let [low, high] =
                [Vec3::min, Vec3::max].map(|most| points.iter().copied().reduce(most).map(|end| end.to_array()));
            let ((Some(low), Some(high)), index, start) = ((low, high), parts.len(), bytes.len()) else { continue };
            bytes.extend(points.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
            let [red, green, blue] = ink.color().map(|part| (f32::from(part) / 255.0).powf(2.2));
            parts.push([
                json!({"name": name, "mesh": index}),
                json!({"primitives": [{"attributes": {"POSITION": index}, "material": index, "mode": mode}]}),
                json!({"name": name, "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1], "metallicFactor": 0}}),
                json!({"bufferView": index, "componentType": FLOAT, "count": points.len(), "type": "VEC3", "min": low, "max": high}),
                json!({"buffer": 0, "byteOffset": start, "byteLength": bytes.len() - start}),
            ]);
        }
    }
    anyhow::ensure!(!parts.is_empty(), "{}: there is no navmesh to write", file.display());
    let all = |kind: usize| parts.iter().map(|part| &part[kind]).collect::<Vec<_>>();
    let document = json!({
        "asset": {"version": "2.0", "generator": "Surefoot"},
        "scene": 0,
        "scenes": [{"nodes": (0..parts.len()).collect::<Vec<_>>()}],
        "nodes": all(0), "meshes": all(1), "materials": all(2), "accessors": all(3), "bufferViews": all(4),
        "buffers": [{"byteLength": bytes.len()}],
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = gltf::Glb { header, json: serde_json::to_vec(&document)?.into(), bin: Some(bytes.into()) };
    std::fs::write(file, glb.to_vec()?).with_context(|| file.display().to_string())
}
