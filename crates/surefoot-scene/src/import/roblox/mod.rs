//! Roblox places and models.

mod binary;
mod dom;
mod links;
mod notes;
mod parts;
mod rungs;
mod shapes;
mod trusses;
mod xml;

use std::path::Path;

use dom::Item;
use glam::DMat4;
pub use links::save_roblox_links;
use notes::{Note, Notes};
use parts::Part;
use shapes::Shape;
use surefoot::Body;

use super::names::Role;
use super::{Mesh, Names, ROBLOX_GRAVITY, STUD, extension};
use crate::limits;

const MODIFIER: &str = "PathfindingModifier";
/// Each is tried on every part.
const MAX_PASSAGES: u64 = 2000;
/// The bytes of a `SmoothGrid` with no voxels.
const EMPTY_TERRAIN: usize = 2;

/// What has been found in the tree so far.
#[derive(Default)]
struct Importer<'a> {
    mesh: Mesh,
    notes: Notes<'a>,
    /// Each with its area.
    solids: Vec<(Part<'a>, String)>,
    /// The parts within which nothing is solid.
    passages: Vec<Part<'a>>,
}

pub(super) fn read(file: &Path, bytes: &[u8], names: &mut Names) -> Result<Mesh, String> {
    let dom = dom::open(bytes)?;
    let (root, mut importer) = (Item::root(&dom), Importer::default());
    let workspace = root.child("Workspace");
    if workspace.is_none() && extension(file).starts_with("rbxl") {
        return Err("this place has no Workspace".into());
    }
    let empty =
        workspace.filter(|workspace| workspace.children().all(|child| matches!(child.class(), "Camera" | "Terrain")));
    // A tool may have put the level beside the services instead.
    let is_loose =
        |item: &Item| empty.is_some() && (item.is_a("BasePart") || matches!(item.class(), "Model" | "Folder"));
    let tops = workspace.unwrap_or(root).children().chain(root.children().filter(is_loose));
    let mut open: Vec<_> = tops.rev().map(|item| (item, Role::default(), false)).collect();
    // Names are shown even below what is left out, so that a pattern for them still matches.
    while let Some((item, outer, is_on_part)) = open.pop() {
        let (mut role, is_part) = (names.role(item.name()).within(outer), item.is_a("BasePart"));
        if !role.is_excluded && is_character(item) {
            importer.notes.add(Note::Character, item);
            role.is_excluded = true;
        }
        // It only draws what it holds, into a picture.
        role.is_excluded |= item.is_a("ViewportFrame");
        open.extend(item.children().rev().map(|child| (child, role, is_part)));
        if is_part && item.class() != "Terrain" {
            let part = Part::new(item);
            let role = names.role(part.material()).within(role);
            importer.add_part(part, role);
        } else if !role.is_excluded {
            importer.add_other(item, is_on_part);
        }
    }
    importer.open_passages()?;
    importer.build_solids()?;
    empty.into_iter().for_each(|workspace| importer.notes.add(Note::EmptyWorkspace, workspace));
    if let Some(workspace) = workspace {
        let gravity = importer.gravity(workspace);
        importer.mesh.gravity = Some(gravity);
        importer.mesh.player = root.child("StarterPlayer").and_then(|starter| player(starter, gravity));
    }
    Ok(Mesh { warnings: importer.notes.into_warnings(file), ..importer.mesh })
}

impl<'a> Importer<'a> {
    fn add_part(&mut self, part: Part<'a>, role: Role) {
        let (item, modifier) = (part.item, part.item.child(MODIFIER));
        let collides = item.flag("CanCollide", true) && item.class() != "NegateOperation";
        if role.is_excluded || !(collides || modifier.is_some()) {
            return;
        }
        if !part.is_in_bounds() {
            return self.notes.add(Note::OutOfBounds, item);
        }
        let label = modifier.map(Item::label).filter(|label| !label.is_empty());
        let area = role.area.map(str::to_owned).or(label);
        let is_passable = modifier.is_some_and(|modifier| modifier.flag("PassThrough", false));
        if collides && !is_passable {
            let area = area.unwrap_or_else(|| part.material().to_owned());
            return self.solids.push((part, area));
        }
        if let Some((volume, is_exact)) = area.map(|area| part.volume(&area)) {
            self.mesh.volumes.push(volume);
            if !is_exact {
                self.notes.add(Note::LooseVolume, item);
            }
        }
        if collides {
            self.notes.add(Note::Passable, item);
        } else if is_passable {
            self.passages.push(part);
        }
    }

    fn add_other(&mut self, item: Item<'a>, is_on_part: bool) {
        match item.class() {
            "Terrain" if item.bytes("SmoothGrid").len() > EMPTY_TERRAIN => self.notes.add(Note::Terrain, item),
            MODIFIER if !is_on_part => self.notes.add(Note::StrayModifier, item),
            "PathfindingLink" => match links::read(item) {
                Some(link) => self.mesh.link_sources.push(link),
                None => self.notes.add(Note::BrokenLink, item),
            },
            _ => {}
        }
    }

    fn open_passages(&mut self) -> Result<(), String> {
        /// Half of a passage's box, and a little for a part that fills it exactly.
        const WITHIN: f64 = 0.501;
        limits::check(self.passages.len() as u64, MAX_PASSAGES, "PassThrough volumes")?;
        let inverse = |passage: &Part| (passage.frame.determinant() != 0.0).then(|| passage.frame.inverse());
        let mut boxes: Vec<_> = self.passages.iter().map(|passage| (inverse(passage), false)).collect();
        self.solids.retain(|(part, _)| {
            let encloses =
                |into: DMat4| part.corners().all(|at| into.transform_point3(at).abs().max_element() <= WITHIN);
            let around = boxes.iter_mut().filter(|(into, _)| into.is_some_and(encloses));
            let is_passable = around.map(|(_, is_used)| *is_used = true).count() > 0;
            if is_passable {
                self.notes.add(Note::Passable, part.item);
            }
            !is_passable
        });
        for (passage, _) in self.passages.iter().zip(boxes).filter(|(_, (_, is_used))| !is_used) {
            self.notes.add(Note::IdlePassage, passage.item);
        }
        Ok(())
    }

    fn build_solids(&mut self) -> Result<(), String> {
        let hull = |part: &Part| part.shape.unwrap_or(Shape::Block).hull();
        limits::check_mesh(self.solids.iter().map(|(part, _)| hull(part).triangles.len() as u64).sum(), 0)?;
        for (part, area) in &self.solids {
            let area = Some(area.as_str()).filter(|area| !area.is_empty());
            self.mesh.append(&hull(part).vertices, &hull(part).triangles, part.frame, area);
            if part.shape.is_none() {
                self.notes.add(Note::Shapeless, part.item);
            }
            if !part.item.flag("Anchored", false) {
                self.notes.add(Note::Unanchored, part.item);
            }
        }
        let parts = self.solids.iter().map(|(part, _)| part);
        let trusses: Vec<&Part> = parts.filter(|part| part.item.class() == "TrussPart").collect();
        self.mesh.link_sources.extend(trusses::ladders(&trusses));
        self.mesh.link_sources.extend(rungs::ladders(self.solids.iter().map(|(part, _)| part)));
        Ok(())
    }

    fn gravity(&mut self, workspace: Item<'a>) -> f32 {
        /// What a level allows, in m/s².
        const MIN_GRAVITY: f32 = 0.1;
        const MAX_GRAVITY: f32 = 1000.0;
        let stated = workspace.number("Gravity").map_or(ROBLOX_GRAVITY, metres);
        let gravity = if stated.is_nan() { ROBLOX_GRAVITY } else { stated.clamp(MIN_GRAVITY, MAX_GRAVITY) };
        if gravity != stated {
            self.notes.add(Note::Gravity, workspace);
        }
        gravity
    }
}

/// A `Humanoid` alone only shows a name over a model.
fn is_character(item: Item) -> bool {
    let is_trunk =
        |child: Item| matches!(child.name(), "HumanoidRootPart" | "Torso" | "UpperTorso") && child.is_a("BasePart");
    item.class() == "Model" && item.child("Humanoid").is_some() && item.children().any(is_trunk)
}

/// `None` if it could not move, as in a game whose scripts set these.
fn player(starter: Item, gravity: f32) -> Option<Body> {
    /// Of a new `StarterPlayer`, in studs a second.
    const JUMP_POWER: f32 = 50.0;
    let mut body = Body::roblox();
    body.speed = starter.number("CharacterWalkSpeed").map_or(body.speed, metres);
    body.max_slope = starter.number("CharacterMaxSlopeAngle").map_or(body.max_slope, |slope| slope.min(body.max_slope));
    body.jump_height = if starter.flag("CharacterUseJumpPower", true) {
        let rise = metres(starter.number("CharacterJumpPower").unwrap_or(JUMP_POWER));
        rise * rise / (2.0 * gravity)
    } else {
        starter.number("CharacterJumpHeight").map_or(body.jump_height, metres)
    };
    body.check().is_ok().then_some(body)
}

fn metres(studs: f32) -> f32 {
    (f64::from(studs) * STUD) as f32
}
