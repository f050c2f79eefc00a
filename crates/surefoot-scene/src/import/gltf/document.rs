//! A glTF's JSON, cut down to what gives geometry, and its buffers.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::buffer::Source;
use gltf::json::validation::Checked;
use gltf::json::{self, Root, Value};
use gltf::{Document, Glb, Semantic};

use crate::limits::{self, MAX_FILE_BYTES};

const DRACO: &str = "KHR_draco_mesh_compression";
const COMPRESSIONS: [&str; 3] = [DRACO, "EXT_meshopt_compression", "KHR_meshopt_compression"];
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct Opened {
    pub document: Document,
    pub buffers: Vec<Vec<u8>>,
    /// Of those buffers that are files.
    pub files: Vec<PathBuf>,
    /// `None` for one that lacks a joint.
    pub skins: Vec<Option<Skin>>,
    /// By node: into `skins`, and perhaps past its end.
    pub node_skins: Vec<Option<usize>>,
}

/// As much of a skin as tells where its meshes rest. The indices have not been checked.
#[derive(Clone, Copy)]
pub(super) struct Skin {
    pub first_joint: usize,
    /// An accessor.
    pub inverse_bind_matrices: Option<usize>,
}

impl Skin {
    fn of(skin: &Value) -> Option<Self> {
        let index = |value: &Value| usize::try_from(value.as_u64()?).ok();
        Some(Self {
            first_joint: index(&skin["joints"][0])?,
            inverse_bind_matrices: index(&skin["inverseBindMatrices"]),
        })
    }
}

pub(super) fn open(file: &Path, bytes: &[u8]) -> Result<Opened, String> {
    /// The `gltf` crate subtracts the header's size from a GLB's stated length without checking.
    const GLB_HEADER: usize = 12;
    if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes
        && !(GLB_HEADER..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize))
    {
        return Err("its length is not the one that its header states: the file may be cut short".into());
    }
    let refusal = |cause: &dyn std::fmt::Display| format!("it is not glTF 2.0: {cause}");
    let (text, mut blob) = match bytes.starts_with(b"glTF").then(|| Glb::from_slice(bytes)) {
        Some(glb) => glb.map(|glb| (glb.json, glb.bin.map(Cow::into_owned))).map_err(|cause| refusal(&cause))?,
        None => (bytes.into(), None),
    };
    let mut value: Value = json::deserialize::from_slice(&text).map_err(|cause| refusal(&cause))?;
    let skins = value["skins"].as_array().into_iter().flatten().map(Skin::of).collect();
    loosen(&mut value);
    let mut json: Root = json::deserialize::from_value(value).map_err(|cause| refusal(&cause))?;
    let node_skins = json.nodes.iter().map(|node| node.skin.map(|skin| skin.value())).collect();
    refuse_compression(&json)?;
    strip(&mut json)?;
    let stated = json.buffers.iter().fold(0, |sum: u64, buffer| sum.saturating_add(buffer.byte_length.0));
    limits::check_bytes(stated, MAX_FILE_BYTES).map_err(|cause| format!("with its buffers {cause}"))?;
    let document = Document::from_json(json).map_err(|cause| cause.to_string())?;
    let mut files = Vec::new();
    let load = |buffer: gltf::Buffer| match buffer.source() {
        Source::Bin => Ok(blob.take().unwrap_or_default()),
        Source::Uri(uri) => match uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            Some((_, data)) => BASE64.decode(data).map_err(|cause| format!("an embedded buffer is damaged: {cause}")),
            None => {
                let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                let path = file.with_file_name(name.replace('\\', "/"));
                files.push(path.clone());
                let bytes = limits::read_start(&path, buffer.length() as u64);
                bytes.map_err(|cause| format!("its buffer {}: {cause}", path.display()))
            }
        },
    };
    let buffers = document.buffers().map(load).collect::<Result<_, _>>()?;
    Ok(Opened { document, buffers, files, skins, node_skins })
}

fn refuse_compression(json: &Root) -> Result<(), String> {
    // Some exporters leave out Draco's plain copy, and yet do not list Draco as required.
    let lacks_data = json.accessors.iter().any(|accessor| accessor.buffer_view.is_none() && accessor.sparse.is_none());
    let needed = json.extensions_used.iter().filter(|name| lacks_data && *name == DRACO);
    match json.extensions_required.iter().chain(needed).find(|name| COMPRESSIONS.contains(&name.as_str())) {
        Some(name) => Err(format!("it is compressed with {name}; export it again without mesh compression")),
        None => Ok(()),
    }
}

/// The `gltf` crate asks for more than the format does. So what is only for looks goes before it sees that, and a scene
/// without nodes gets an empty list.
fn loosen(value: &mut Value) {
    let Some(root) = value.as_object_mut() else { return };
    root.retain(|key, _| !["animations", "cameras", "images", "samplers", "skins", "textures"].contains(&key.as_str()));
    for scene in
        root.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
    {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
}

/// What is only for looks does not change where a body can go, so it may be missing or wrong.
fn strip(json: &mut Root) -> Result<(), String> {
    json.extensions_required.clear();
    for material in &mut json.materials {
        *material = json::Material { name: material.name.take(), ..Default::default() };
    }
    json.nodes.iter_mut().for_each(|node| (node.skin, node.camera) = (None, None));
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.targets = None;
        primitive.material.take_if(|index| index.value() >= json.materials.len());
        primitive.attributes.retain(|semantic, _| *semantic == Checked::Valid(Semantic::Positions));
        for index in primitive.attributes.values() {
            // The crate's own check of positions would panic on this. It also wants their box, which is not used.
            let count = json.accessors.len();
            let accessor = json.accessors.get_mut(index.value());
            let accessor = accessor.ok_or_else(|| format!("a mesh uses accessor {index}, but there are {count}"))?;
            [accessor.min, accessor.max] = [(); 2].map(|()| Some([0, 0, 0].into()));
        }
    }
    json.meshes.iter_mut().for_each(|mesh| mesh.primitives.retain(|primitive| !primitive.attributes.is_empty()));
    Ok(())
}
