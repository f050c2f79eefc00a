//! From the nodes that Godot's physics collides with, to solids.

mod shapes;

use godot::classes::{CollisionObject3D, CsgShape3D, GridMap, Shape3D, StaticBody3D};
use godot::prelude::*;
use surefoot::{Result, Solid};

use crate::convert::{turn, vec3, yaw_of};
use shapes::Triangles;

type PlacedShape = (Gd<Shape3D>, Transform3D);

/// The collision layers of a static body, a CSG tree or a GridMap. `None` for any other node.
pub fn layers_of(node: &Gd<Node3D>) -> Option<u32> {
    match_class! { node.clone(),
        body @ StaticBody3D => Some(body.get_collision_layer()),
        tree @ CsgShape3D => {
            tree.is_root_shape().then(|| tree.get_collision_layer() * u32::from(tree.is_using_collision()))
        },
        grid @ GridMap => Some(grid.get_collision_layer()),
        _ => None,
    }
}

/// A CSG tree is built a frame after each change to it, into a new mesh. This names the latest.
pub fn build_of(node: &Gd<Node3D>) -> Option<InstanceId> {
    node.clone().try_cast::<CsgShape3D>().ok()?.get_meshes().back()?.object_id()
}

/// Those of such a node, where it stands.
pub fn solids_of(node: &Gd<Node3D>) -> Result<Vec<Solid>> {
    let transform = node.get_global_transform();
    let shapes = shapes_of(node).into_iter().map(|(shape, own)| (shape, transform * own));
    if node.is_class("GridMap") {
        // It has many small shapes.
        return Triangles::of_all(shapes).into_solid().map(|solid| vec![solid]);
    }
    shapes.map(|(shape, transform)| shapes::solid_of(&shape, transform)).collect()
}

/// One solid for a node that moves, round its origin, at the position and the yaw of `transform`.
pub fn moving_solid_of(node: &Gd<Node3D>, transform: Transform3D) -> Result<Solid> {
    let yaw = yaw_of(transform.basis);
    let unturned = Transform3D::new(turn(-yaw) * transform.basis, Vector3::ZERO);
    let triangles = Triangles::of_all(shapes_of(node).into_iter().map(|(shape, own)| (shape, unturned * own)));
    Ok(triangles.into_solid()?.at(vec3(transform.origin)).turned(yaw))
}

/// In the node's own space.
fn shapes_of(node: &Gd<Node3D>) -> Vec<PlacedShape> {
    match_class! { node.clone(),
        mut body @ CollisionObject3D => shapes_of_body(&mut body),
        mut tree @ CsgShape3D => {
            Vec::from_iter(tree.bake_collision_shape().map(|it| (it.upcast(), Transform3D::IDENTITY)))
        },
        grid @ GridMap => shapes_of_grid(&grid),
        _ => Vec::new(),
    }
}

/// Its `CollisionShape3D`s and `CollisionPolygon3D`s are the owners.
fn shapes_of_body(body: &mut CollisionObject3D) -> Vec<PlacedShape> {
    let owners = body.get_shape_owners();
    let enabled = owners.as_slice().iter().map(|&owner| owner as u32).filter(|&it| !body.is_shape_owner_disabled(it));
    let body = &*body;
    let shapes = |owner| {
        let shapes =
            (0..body.shape_owner_get_shape_count(owner)).filter_map(move |i| body.shape_owner_get_shape(owner, i));
        shapes.map(move |shape| (shape, body.shape_owner_get_transform(owner)))
    };
    enabled.flat_map(shapes).collect()
}

fn shapes_of_grid(grid: &GridMap) -> Vec<PlacedShape> {
    let Some(library) = grid.get_mesh_library() else { return Vec::new() };
    let mut cells = Vec::from_iter(grid.get_used_cells().iter_shared());
    // A saved navmesh knows the level by the order of its triangles.
    cells.sort_by_key(|cell| (cell.x, cell.y, cell.z));
    let mut shapes = Vec::new();
    for cell in cells {
        let basis = grid.get_cell_item_basis(cell).scaled(Vector3::splat(grid.get_cell_scale()));
        let transform = Transform3D::new(basis, grid.map_to_local(cell));
        // Each shape is followed by its transform.
        let entries = Vec::from_iter(library.get_item_shapes(grid.get_cell_item(cell)).iter_shared());
        let placed =
            |[shape, own]: &[Variant; 2]| Some((shape.try_to().ok()?, transform * own.try_to::<Transform3D>().ok()?));
        shapes.extend(entries.as_chunks().0.iter().filter_map(placed));
    }
    shapes
}
