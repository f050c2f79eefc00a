//! glTF and GLB: the triangles of the default scene.

use std::path::Path;

use base64::Engine;
use glam::{DMat4, DQuat, DVec3, Mat4};
use gltf::buffer::Source;
use gltf::json::validation::Checked;
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Node, Primitive, Semantic};
use surefoot::MAX_TRIANGLES;

use super::{Mesh, accessor};
use crate::error::{Error, Result};

const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub(super) fn parse(file: &Path, bytes: &[u8]) -> Result<Mesh> {
    read(file, bytes).map_err(|cause| Error::new(file, cause))
}

fn read(file: &Path, bytes: &[u8]) -> Result<Mesh, String> {
    let (document, mut blob) = open(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?;
    let load = |buffer: gltf::Buffer| match buffer.source() {
        Source::Bin => Ok(blob.take().unwrap_or_default()),
        Source::Uri(uri) => load_buffer(file, uri),
    };
    let buffers = document.buffers().map(load).collect::<Result<Vec<_>, _>>()?;
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let mut open: Vec<(Node, DMat4)> =
        scene.iter().flat_map(|scene| scene.nodes()).map(|node| (node, DMat4::IDENTITY)).collect();
    let mut is_seen = vec![false; document.nodes().len()];
    let mut mesh = Mesh::default();
    while let Some((node, parent)) = open.pop() {
        let blame = |cause: String| format!("node {} \"{}\": {cause}", node.index(), node.name().unwrap_or(""));
        if std::mem::replace(&mut is_seen[node.index()], true) {
            return Err(blame("it has two parents, or is its own ancestor".into()));
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        let instances = instances(&node, &document, &buffers).map_err(blame)?;
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let (vertices, triangles) = read_primitive(&primitive, &buffers).map_err(blame)?;
            for instance in &instances {
                append(&mut mesh, &vertices, &triangles, transform * *instance).map_err(blame)?;
            }
        }
        open.extend(node.children().map(|child| (child, transform)));
    }
    Ok(mesh)
}

fn open(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>), String> {
    /// The `gltf` crate subtracts the header's size from a GLB's stated length without checking.
    const GLB_HEADER: u32 = 12;
    if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes
        && !(GLB_HEADER as usize..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize))
    {
        return Err("its length is not the one that its header states: the file may be cut short".into());
    }
    let Gltf { document, blob } =
        Gltf::from_slice_without_validation(bytes).map_err(|cause| format!("it is not glTF: {cause}"))?;
    let mut json = document.into_json();
    if let Some(name) = json.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
        return Err(format!("it is compressed with {name}; export it again without mesh compression"));
    }
    // The other extensions, and all that is only for looks, do not change where a body can go.
    json.extensions_required.clear();
    (json.materials, json.textures, json.images, json.animations) = Default::default();
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        (primitive.material, primitive.targets) = (None, None);
        primitive.attributes.retain(|semantic, _| *semantic == Checked::Valid(Semantic::Positions));
        // The crate's own check of positions would panic on this.
        if let Some(index) = primitive.attributes.values().find(|index| index.value() >= json.accessors.len()) {
            return Err(format!("a mesh uses accessor {index}, but there are {}", json.accessors.len()));
        }
    }
    Ok((Document::from_json(json).map_err(|cause| cause.to_string())?, blob))
}

fn load_buffer(file: &Path, uri: &str) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        return base64::prelude::BASE64_STANDARD
            .decode(data)
            .map_err(|cause| format!("an embedded buffer is damaged: {cause}"));
    }
    let path = file.with_file_name(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy());
    std::fs::read(&path).map_err(|cause| format!("its buffer {}: {cause}", path.display()))
}

/// Where the copies of a node's mesh are, within the node.
fn instances(node: &Node, document: &Document, buffers: &[Vec<u8>]) -> Result<Vec<DMat4>, String> {
    let Some(extension) = node.extension_value("EXT_mesh_gpu_instancing") else { return Ok(vec![DMat4::IDENTITY]) };
    let attribute = |name: &str| {
        let index = extension["attributes"][name].as_u64()?;
        Some(
            document
                .accessors()
                .nth(index as usize)
                .ok_or(format!("its instances use accessor {index}, which is missing")),
        )
    };
    let vectors = |name: &str| attribute(name).map_or(Ok(Vec::new()), |found| accessor::read::<3>(&found?, buffers));
    let (shifts, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
    let turns = attribute("ROTATION").map_or(Ok(Vec::new()), |found| accessor::read::<4>(&found?, buffers))?;
    let instance = |i: usize| {
        DMat4::from_scale_rotation_translation(
            scales.get(i).map_or(DVec3::ONE, |&scale| scale.into()),
            turns.get(i).map_or(DQuat::IDENTITY, |&turn| DQuat::from_array(turn).normalize()),
            shifts.get(i).map_or(DVec3::ZERO, |&shift| shift.into()),
        )
    };
    Ok((0..shifts.len().max(scales.len()).max(turns.len())).map(instance).collect())
}

type Geometry = (Vec<[f64; 3]>, Vec<[u32; 3]>);

fn read_primitive(primitive: &Primitive, buffers: &[Vec<u8>]) -> Result<Geometry, String> {
    let is_surface = matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    let Some(positions) = primitive.get(&Semantic::Positions).filter(|_| is_surface) else {
        return Ok(Geometry::default());
    };
    let vertices = accessor::read::<3>(&positions, buffers)?;
    let indices: Vec<u32> = match primitive.indices() {
        Some(indices) => accessor::read::<1>(&indices, buffers)?.into_iter().map(|[index]| index as u32).collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
        return Err(format!("a triangle uses vertex {index}, but its mesh has {} vertices", vertices.len()));
    }
    let triangles = match primitive.mode() {
        Mode::TriangleStrip => {
            indices.windows(3).enumerate().map(|(i, three)| [three[0], three[1 + i % 2], three[2 - i % 2]]).collect()
        }
        Mode::TriangleFan => indices.windows(3).map(|three| [three[1], three[2], indices[0]]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    };
    Ok((vertices, triangles))
}

fn append(mesh: &mut Mesh, vertices: &[[f64; 3]], triangles: &[[u32; 3]], transform: DMat4) -> Result<(), String> {
    if mesh.triangles.len() + triangles.len() > MAX_TRIANGLES
        || mesh.vertices.len() + vertices.len() > 3 * MAX_TRIANGLES
    {
        return Err(format!("with it the file is past the limit of {MAX_TRIANGLES} triangles"));
    }
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(vertices.iter().map(|&vertex| transform.transform_point3(vertex.into()).as_vec3()));
    if let Some(index) = mesh.vertices[first as usize..].iter().position(|vertex| !vertex.is_finite()) {
        return Err(format!("vertex {index} is not a finite number"));
    }
    let is_mirrored = transform.determinant() < 0.0;
    mesh.triangles.extend(
        triangles.iter().map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index)),
    );
    Ok(())
}
