//! The library's drawing as a mesh.

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::PrimitiveType;
use godot::classes::{ImmediateMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use surefoot::{BodyId, Drawing, Ink, Vec3, World};

use crate::convert::vector3;

/// In metres. The drawing lies on the level, and would flicker there.
const LIFT: Vec3 = Vec3::new(0.0, 0.03, 0.0);
const GROUND_OPACITY: f32 = 0.45;

pub fn new_instance() -> Gd<MeshInstance3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    let mut instance = MeshInstance3D::new_alloc();
    instance.set_material_override(&material);
    instance.set_as_top_level(true);
    instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    instance
}

pub fn mesh_of(world: &World, body: BodyId) -> Gd<ImmediateMesh> {
    let mut drawing = Drawing::default();
    if let Ok(navmesh) = world.navmesh(body) {
        drawing.add_ground(navmesh);
        drawing.add_links(navmesh);
    }
    drawing.add_ladders(world.level());
    drawing.add_water(world.level());
    // The scene has its own models of the machines, so only their tracks and boxes are wanted.
    let ground = drawing.triangles.len();
    drawing.add_machines(world.level());

    let mut mesh = ImmediateMesh::new_gd();
    add_surface(&mut mesh, PrimitiveType::TRIANGLES, &drawing.triangles[..ground], GROUND_OPACITY);
    add_surface(&mut mesh, PrimitiveType::LINES, &drawing.lines, 1.0);
    mesh
}

fn add_surface<const N: usize>(
    mesh: &mut ImmediateMesh,
    kind: PrimitiveType,
    shapes: &[([Vec3; N], Ink)],
    opacity: f32,
) {
    if shapes.is_empty() {
        return;
    }
    mesh.surface_begin(kind);
    for (corners, ink) in shapes {
        let [red, green, blue] = ink.color();
        mesh.surface_set_color(Color::from_rgba8(red, green, blue, u8::MAX).with_alpha(opacity));
        corners.iter().for_each(|&corner| mesh.surface_add_vertex(vector3(corner + LIFT)));
    }
    mesh.surface_end();
}
