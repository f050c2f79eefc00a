//! What bodies stand on and bump into.

use std::mem::MaybeUninit;

use surefoot::{Mat3, Solid, Terrain, Vec3};

use crate::boundary::*;

/// Triangles. They may overlap, and need not be closed. The front of a, b, c faces along (b - a) × (c - a).
/// It will not grow: what else there is to say of a mesh goes into `SurefootSolid`.
#[repr(C)]
pub struct SurefootMesh {
    pub vertices: *const SurefootVec3,
    pub vertex_count: usize,
    /// Three to a triangle.
    pub indices: *const u32,
    pub index_count: usize,
}

impl SurefootMesh {
    unsafe fn solid(&self) -> Outcome<Solid> {
        let (vertices, triangles) = unsafe { self.parts() }?;
        Ok(Solid::mesh(vertices, triangles.to_vec())?)
    }

    pub(super) unsafe fn parts(&self) -> Outcome<(Vec<Vec3>, &[[u32; 3]])> {
        let (triangles, []) = unsafe { items("indices", self.indices, self.index_count) }?.as_chunks() else {
            let message = format!("there are {} indices, which is not three to a triangle", self.index_count);
            return Err(SurefootResult::InvalidValue.because(message));
        };
        Ok((unsafe { list("vertices", self.vertices, self.vertex_count) }?, triangles))
    }
}

/// A heightmap. Its columns span x from 0 to `size.x`, and its rows span z from 0 to `size.z`.
#[repr(C)]
pub struct SurefootTerrain {
    /// Row after row. A sample of 1 is `size.y` high.
    pub heights: *const f32,
    pub height_count: usize,
    pub columns: usize,
    /// Optional: walls off the ground where it is 0. It spans the whole terrain, row after row, at any resolution.
    pub mask: *const u8,
    pub mask_count: usize,
    pub mask_columns: usize,
    pub size: SurefootVec3,
    pub reserved: [u32; 7],
}

/// With no samples and no mask.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_terrain_default() -> SurefootTerrain {
    SurefootTerrain {
        heights: std::ptr::null(),
        height_count: 0,
        columns: 0,
        mask: std::ptr::null(),
        mask_count: 0,
        mask_columns: 0,
        size: Vec3::ONE.into(),
        reserved: Default::default(),
    }
}

impl SurefootTerrain {
    unsafe fn solid(&self) -> Outcome<Solid> {
        check_reserved("terrain", &self.reserved)?;
        let heights = unsafe { items("heights", self.heights, self.height_count) }?;
        let terrain = Terrain::new(self.columns, heights.to_vec(), self.size.into());
        Ok(Solid::terrain(match unsafe { items("mask", self.mask, self.mask_count) }? {
            [] => terrain,
            mask => terrain.with_mask(self.mask_columns, mask.iter().map(|&sample| sample != 0).collect()),
        })?)
    }
}

#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SurefootSolidKind {
    Box = 0,
    Ramp = 1,
    Mesh = 2,
    Terrain = 3,
}

/// Any solid, with its place.
#[repr(C)]
pub struct SurefootSolid {
    /// Each is read only for its own kind.
    pub mesh: *const SurefootMesh,
    pub terrain: *const SurefootTerrain,
    /// Unless NULL, three vectors that its own X, Y and Z become: they scale, tilt or mirror anything but terrain.
    pub axes: *const SurefootVec3,
    pub kind: MaybeUninit<SurefootSolidKind>,
    /// Of a box or a ramp.
    pub size: SurefootVec3,
    pub position: SurefootVec3,
    pub yaw: f32,
    pub reserved: [u32; 10],
}

/// A box of 1 m at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_solid_default() -> SurefootSolid {
    SurefootSolid {
        mesh: std::ptr::null(),
        terrain: std::ptr::null(),
        axes: std::ptr::null(),
        kind: MaybeUninit::new(SurefootSolidKind::Box),
        size: Vec3::ONE.into(),
        position: Default::default(),
        yaw: 0.0,
        reserved: Default::default(),
    }
}

pub(super) unsafe fn read_solid(solid: Option<&SurefootSolid>) -> Outcome<Solid> {
    use SurefootSolidKind as Kind;
    let given = required("solid", solid)?;
    check_reserved("solid", &given.reserved)?;
    let mut solid = match choose("kind", given.kind, choices!(Kind => Kind: Box, Ramp, Mesh, Terrain))? {
        Kind::Box => Solid::cuboid(given.size.into())?,
        Kind::Ramp => Solid::ramp(given.size.into())?,
        Kind::Mesh => unsafe { required("mesh", given.mesh.as_ref())?.solid() }?,
        Kind::Terrain => unsafe { required("terrain", given.terrain.as_ref())?.solid() }?,
    };
    if let Some(&[x, y, z]) = unsafe { given.axes.cast::<[SurefootVec3; 3]>().as_ref() } {
        solid = solid.transformed(Mat3::from_cols(x.into(), y.into(), z.into()))?;
    }
    Ok(solid.at(given.position.into()).turned(given.yaw))
}

/// Adds any solid. In every call that adds to the level, `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_solid(
    world: SurefootWorld,
    solid: Option<&SurefootSolid>,
    id: Option<&mut MaybeUninit<SurefootSolidId>>,
) -> SurefootResult {
    world.change(|world| {
        let solid = unsafe { read_solid(solid) }?;
        offer(id, world.level_mut().add_solid(solid)?)
    })
}

fn add_solid(
    world: SurefootWorld,
    (position, yaw): (SurefootVec3, f32),
    id: Option<&mut MaybeUninit<SurefootSolidId>>,
    make: impl FnOnce() -> Outcome<Solid>,
) -> SurefootResult {
    world.change(|world| {
        let solid = make()?.at(position.into()).turned(yaw);
        offer(id, world.level_mut().add_solid(solid)?)
    })
}

/// Adds a box, turned by `yaw` about its centre.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_add_box(
    world: SurefootWorld,
    center: SurefootVec3,
    size: SurefootVec3,
    yaw: f32,
    id: Option<&mut MaybeUninit<SurefootSolidId>>,
) -> SurefootResult {
    add_solid(world, (center, yaw), id, || Ok(Solid::cuboid(size.into())?))
}

/// Adds the half of a box that lies under its diagonal: a wedge that rises toward its own +Z.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_add_ramp(
    world: SurefootWorld,
    center: SurefootVec3,
    size: SurefootVec3,
    yaw: f32,
    id: Option<&mut MaybeUninit<SurefootSolidId>>,
) -> SurefootResult {
    add_solid(world, (center, yaw), id, || Ok(Solid::ramp(size.into())?))
}

/// Adds triangles, with their origin at `position`. Both sides are solid, and the front is ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_mesh(
    world: SurefootWorld,
    mesh: Option<&SurefootMesh>,
    position: SurefootVec3,
    yaw: f32,
    id: Option<&mut MaybeUninit<SurefootSolidId>>,
) -> SurefootResult {
    add_solid(world, (position, yaw), id, || unsafe { required("mesh", mesh)?.solid() })
}

/// Adds a heightmap, with its first sample over `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_terrain(
    world: SurefootWorld,
    terrain: Option<&SurefootTerrain>,
    position: SurefootVec3,
    yaw: f32,
    id: Option<&mut MaybeUninit<SurefootSolidId>>,
) -> SurefootResult {
    add_solid(world, (position, yaw), id, || unsafe { required("terrain", terrain)?.solid() })
}

/// Puts a solid somewhere else. It carries nobody along.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_move_solid(
    world: SurefootWorld,
    solid: SurefootSolidId,
    position: SurefootVec3,
    yaw: f32,
) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().move_solid(solid.into(), position.into(), yaw)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remove_solid(world: SurefootWorld, solid: SurefootSolidId) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().remove_solid(solid.into()).map(drop)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_solid_placement(
    world: SurefootWorld,
    solid: SurefootSolidId,
    placement: Option<&mut MaybeUninit<SurefootPlacement>>,
) -> SurefootResult {
    world.read(|world| give("placement", placement, || Ok(world.level().solid_placement(solid.into())?.into())))
}
