//! Debug geometry.

use surefoot::{Drawing, Ink, World};

use crate::boundary::*;

/// In sRGB.
#[repr(C)]
pub struct SurefootColor {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: u8,
}

impl From<Ink> for SurefootColor {
    fn from(ink: Ink) -> Self {
        let [red, green, blue] = ink.color();
        Self { red, green, blue, alpha: u8::MAX }
    }
}

#[repr(C)]
pub struct SurefootLine {
    pub start: SurefootVec3,
    pub end: SurefootVec3,
    pub color: SurefootColor,
}

/// Those of the ground lie on the level, so they need a depth bias.
#[repr(C)]
pub struct SurefootTriangle {
    pub a: SurefootVec3,
    pub b: SurefootVec3,
    pub c: SurefootVec3,
    pub color: SurefootColor,
}

/// Your arrays, for the `surefoot_draw_` functions to add to. A count goes on past its capacity, to tell how much
/// room it all takes. Set the counts to 0 to start again.
#[repr(C)]
pub struct SurefootDrawing {
    pub lines: *mut SurefootLine,
    pub line_capacity: usize,
    pub line_count: usize,
    pub triangles: *mut SurefootTriangle,
    pub triangle_capacity: usize,
    pub triangle_count: usize,
}

unsafe fn draw(
    world: SurefootWorld,
    target: Option<&mut SurefootDrawing>,
    add: impl FnOnce(&mut Drawing, &World) -> surefoot::Result<()>,
) -> SurefootResult {
    world.read(|world| {
        let (target, mut drawing) = (required("drawing", target)?, Drawing::default());
        let line_room = unsafe { room("lines", target.lines, target.line_capacity) }?;
        let triangle_room = unsafe { room("triangles", target.triangles, target.triangle_capacity) }?;
        add(&mut drawing, world)?;
        let lines = drawing.lines.iter().map(|&(ends, ink)| {
            let [start, end] = ends.map(Into::into);
            SurefootLine { start, end, color: ink.into() }
        });
        let triangles = drawing.triangles.iter().map(|&(corners, ink)| {
            let [a, b, c] = corners.map(Into::into);
            SurefootTriangle { a, b, c, color: ink.into() }
        });
        let added_lines = fill(line_room.get_mut(target.line_count..).unwrap_or_default(), lines);
        let added_triangles = fill(triangle_room.get_mut(target.triangle_count..).unwrap_or_default(), triangles);
        target.line_count = target.line_count.saturating_add(added_lines);
        target.triangle_count = target.triangle_count.saturating_add(added_triangles);
        Ok(())
    })
}

/// Draws a body's ground, its links and the ladders. It takes a while: keep the result until the level changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_draw_navmesh(
    world: SurefootWorld,
    body: SurefootBodyId,
    drawing: Option<&mut SurefootDrawing>,
) -> SurefootResult {
    let add = |drawing: &mut Drawing, world: &World| {
        let mesh = world.navmesh(body.into())?;
        drawing.add_ground(mesh);
        drawing.add_links(mesh);
        drawing.add_ladders(world.level());
        Ok(())
    };
    unsafe { draw(world, drawing, add) }
}

/// Draws a body's ground, coloured by whether it gets there from `start`, and back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_draw_access(
    world: SurefootWorld,
    body: SurefootBodyId,
    start: SurefootVec3,
    drawing: Option<&mut SurefootDrawing>,
) -> SurefootResult {
    unsafe { draw(world, drawing, |drawing, world| drawing.add_ground_from(world.navmesh(body.into())?, start.into())) }
}

/// Draws the machines where they are now, with their tracks, and the edges of the water.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_draw_machines(
    world: SurefootWorld,
    drawing: Option<&mut SurefootDrawing>,
) -> SurefootResult {
    let add = |drawing: &mut Drawing, world: &World| {
        drawing.add_machines(world.level());
        drawing.add_water(world.level());
        Ok(())
    };
    unsafe { draw(world, drawing, add) }
}

/// Draws a body's path from `from` to `to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_draw_path(
    world: SurefootWorld,
    body: SurefootBodyId,
    from: SurefootVec3,
    to: SurefootVec3,
    drawing: Option<&mut SurefootDrawing>,
) -> SurefootResult {
    unsafe {
        draw(world, drawing, |drawing, world| drawing.add_path(world.navmesh(body.into())?, from.into(), to.into()))
    }
}

/// Draws what is left of an agent's way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_draw_way(
    world: SurefootWorld,
    agent: SurefootAgentId,
    drawing: Option<&mut SurefootDrawing>,
) -> SurefootResult {
    unsafe { draw(world, drawing, |drawing, world| drawing.add_way(world, agent.into())) }
}

/// Draws the outline of what an agent's reaction sees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_draw_sight(
    world: SurefootWorld,
    agent: SurefootAgentId,
    drawing: Option<&mut SurefootDrawing>,
) -> SurefootResult {
    unsafe { draw(world, drawing, |drawing, world| drawing.add_sight(world, agent.into())) }
}

/// Draws an agent as a capsule with a visor and feet. `tint` is any number, and picks its colour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_draw_figure(
    world: SurefootWorld,
    agent: SurefootAgentId,
    tint: u32,
    drawing: Option<&mut SurefootDrawing>,
) -> SurefootResult {
    unsafe { draw(world, drawing, |drawing, world| drawing.add_figure(world, agent.into(), Ink::Character(tint))) }
}
