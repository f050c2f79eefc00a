//! glTF and GLB: the triangles of the default scene.

mod accessor;
mod document;

use std::collections::BTreeMap;
use std::path::Path;

use document::Opened;
use glam::{DMat4, DQuat, DVec3, Mat4};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Node, Primitive, Semantic};

use super::names::Role;
use super::{Mesh, Names};
use crate::limits;

/// The most times that a file may place a primitive, were it empty or excluded.
const MAX_PLACEMENTS: u64 = 10_000_000;
const INSTANCE_ATTRIBUTES: [&str; 3] = ["TRANSLATION", "ROTATION", "SCALE"];

/// A node with a mesh.
struct Placement<'a> {
    node: Node<'a>,
    transform: DMat4,
    role: Role<'a>,
    /// By `INSTANCE_ATTRIBUTES`.
    instances: [Option<Accessor<'a>>; 3],
}

pub(super) fn read(file: &Path, bytes: &[u8], names: &mut Names) -> Result<Mesh, String> {
    let opened = document::open(file, bytes)?;
    let Opened { document, buffers, files, .. } = &opened;
    let materials: Vec<Role> = document.materials().map(|material| names.role(material.name().unwrap_or(""))).collect();
    let placements = place(&opened, names)?;
    let kept = |placement: &Placement<'_>, primitive: &Primitive| {
        let is_surface = matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
        let material = primitive.material().index().map_or(Role::default(), |index| materials[index]);
        is_surface && placement.copies() > 0 && !material.is_excluded
    };

    let (mut count, mut triangles, mut vertices) = (0, 0_u64, 0_u64);
    for placement in &placements {
        for primitive in placement.primitives() {
            count += 1;
            limits::check(count, MAX_PLACEMENTS, "or more placed primitives")?;
            if kept(placement, &primitive) {
                let [own_triangles, own_vertices] =
                    stated_size(&primitive).map(|n| n.saturating_mul(placement.copies()));
                (triangles, vertices) =
                    (triangles.saturating_add(own_triangles), vertices.saturating_add(own_vertices));
            }
        }
    }
    limits::check_mesh(triangles, vertices)?;

    let mut mesh = Mesh { buffers: files.clone(), ..Mesh::default() };
    for placement in &placements {
        let blame = |cause: String| blame(&placement.node, &cause);
        let mut primitives = placement.primitives().filter(|primitive| kept(placement, primitive)).peekable();
        if primitives.peek().is_none() {
            continue;
        }
        let instance = placement.read_instances(buffers).map_err(blame)?;
        for primitive in primitives {
            let (vertices, triangles) = read_primitive(&primitive, buffers).map_err(blame)?;
            let area = primitive.material().index().and_then(|index| materials[index].area).or(placement.role.area);
            for copy in 0..placement.copies() as usize {
                mesh.append(&vertices, &triangles, placement.transform * instance(copy), area);
            }
        }
    }
    Ok(mesh)
}

fn blame(node: &Node, cause: &str) -> String {
    format!("node {} \"{}\": {cause}", node.index(), node.name().unwrap_or(""))
}

/// The nodes that have a mesh and are not excluded. There is no recursion, so nodes may nest to any depth.
fn place<'a, 'n: 'a>(opened: &'a Opened, names: &mut Names<'n>) -> Result<Vec<Placement<'a>>, String> {
    let document = &opened.document;
    let meshes: Vec<Role> = document.meshes().map(|mesh| names.role_of_object(mesh.name().unwrap_or(""))).collect();
    let mut open: Vec<_> = roots(document).into_iter().map(|node| (node, DMat4::IDENTITY, Role::default())).collect();
    let (mut transforms, mut placements) = (vec![None; document.nodes().len()], Vec::new());
    while let Some((node, parent, outer)) = open.pop() {
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        if transforms[node.index()].replace(transform).is_some() {
            return Err(blame(&node, "it has two parents, or is its own ancestor"));
        }
        let role = names.role_of_object(node.name().unwrap_or("")).within(outer);
        open.extend(node.children().map(|child| (child, transform, Role { is_collider: false, ..role })));
        if let Some(role) = node.mesh().map(|mesh| meshes[mesh.index()].within(role)).filter(|&role| names.keeps(role))
        {
            let [shifts, turns, scales] = INSTANCE_ATTRIBUTES.map(|name| instance_accessor(document, &node, name));
            placements.push(Placement { instances: [shifts?, turns?, scales?], node, transform, role });
        }
    }
    let mut rests = BTreeMap::new();
    for placement in &mut placements {
        if let Some(skin) = opened.node_skins[placement.node.index()] {
            let rest = || rest_transform(opened, skin, &transforms).unwrap_or(DMat4::IDENTITY);
            placement.transform = *rests.entry(skin).or_insert_with(rest);
        }
    }
    Ok(placements)
}

/// A skinned mesh goes where its joints put it, whatever its own node says. It is moved as a whole, with its first
/// joint.
fn rest_transform(opened: &Opened, skin: usize, transforms: &[Option<DMat4>]) -> Option<DMat4> {
    let skin = (*opened.skins.get(skin)?)?;
    let inverse_bind = match skin.inverse_bind_matrices {
        Some(index) => {
            let matrices = accessor::read::<16>(&opened.document.accessors().nth(index)?, &opened.buffers).ok()?;
            DMat4::from_cols_array(matrices.first()?)
        }
        None => DMat4::IDENTITY,
    };
    Some((*transforms.get(skin.first_joint)?)? * inverse_bind)
}

/// Those of the default scene, or of the first; in a file with no scene, the nodes that have no parent.
fn roots(document: &Document) -> Vec<Node<'_>> {
    if let Some(scene) = document.default_scene().or_else(|| document.scenes().next()) {
        return scene.nodes().collect();
    }
    let mut is_child = vec![false; document.nodes().len()];
    document.nodes().flat_map(|node| node.children()).for_each(|child| is_child[child.index()] = true);
    document.nodes().filter(|node| !is_child[node.index()]).collect()
}

fn instance_accessor<'a>(document: &'a Document, node: &Node, name: &str) -> Result<Option<Accessor<'a>>, String> {
    let index = node.extension_value("EXT_mesh_gpu_instancing").and_then(|value| value["attributes"][name].as_u64());
    let find = |index: u64| {
        let accessor = usize::try_from(index).ok().and_then(|index| document.accessors().nth(index));
        accessor.ok_or_else(|| blame(node, &format!("its instances use accessor {index}, which is missing")))
    };
    index.map(find).transpose()
}

impl<'a> Placement<'a> {
    fn primitives(&self) -> impl Iterator<Item = Primitive<'a>> + use<'a> {
        self.node.mesh().into_iter().flat_map(|mesh| mesh.primitives())
    }

    fn copies(&self) -> u64 {
        self.instances.iter().flatten().map(|accessor| accessor.count() as u64).max().unwrap_or(1)
    }

    /// Tells where each copy is, within the node.
    fn read_instances(&self, buffers: &[Vec<u8>]) -> Result<impl Fn(usize) -> DMat4 + use<>, String> {
        fn all<const N: usize>(found: &Option<Accessor>, buffers: &[Vec<u8>]) -> Result<Vec<[f64; N]>, String> {
            found.as_ref().map_or(Ok(Vec::new()), |accessor| accessor::read(accessor, buffers))
        }
        let [shifts, turns, scales] = &self.instances;
        let (shifts, turns, scales) =
            (all::<3>(shifts, buffers)?, all::<4>(turns, buffers)?, all::<3>(scales, buffers)?);
        Ok(move |i: usize| {
            DMat4::from_scale_rotation_translation(
                scales.get(i).map_or(DVec3::ONE, |&scale| scale.into()),
                turns.get(i).map_or(DQuat::IDENTITY, |&turn| DQuat::from_array(turn)),
                shifts.get(i).map_or(DVec3::ZERO, |&shift| shift.into()),
            )
        })
    }
}

/// The triangles and vertices that it says it has. An empty one counts as a vertex, as copying it is still work.
fn stated_size(primitive: &Primitive) -> [u64; 2] {
    let vertices = primitive.get(&Semantic::Positions).map_or(0, |accessor| accessor.count() as u64);
    let corners = primitive.indices().map_or(vertices, |accessor| accessor.count() as u64);
    [if primitive.mode() == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) }, vertices.max(1)]
}

type Geometry = (Vec<[f64; 3]>, Vec<[u32; 3]>);

fn read_primitive(primitive: &Primitive, buffers: &[Vec<u8>]) -> Result<Geometry, String> {
    let Some(positions) = primitive.get(&Semantic::Positions) else { return Ok(Geometry::default()) };
    let vertices = accessor::read::<3>(&positions, buffers)?;
    if let Some(index) = vertices.iter().position(|&vertex| !DVec3::from(vertex).is_finite()) {
        return Err(format!("vertex {index} is not a finite number"));
    }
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
