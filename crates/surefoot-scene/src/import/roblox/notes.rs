//! What a level does not get exactly as the file has it.

use std::collections::BTreeMap;
use std::path::Path;

use super::dom::Item;
use crate::warning::Warning;
use crate::warning::WarningKind::{Approximated, Skipped};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Note {
    EmptyWorkspace,
    Terrain,
    Shapeless,
    Unanchored,
    Character,
    OutOfBounds,
    Passable,
    IdlePassage,
    LooseVolume,
    StrayModifier,
    BrokenLink,
    Gravity,
}

/// How often each note was made, and of what first.
#[derive(Default)]
pub(super) struct Notes<'a>(BTreeMap<Note, (usize, &'a str)>);

impl<'a> Notes<'a> {
    pub fn add(&mut self, note: Note, item: Item<'a>) {
        self.0.entry(note).or_insert((0, item.name())).0 += 1;
    }

    pub fn into_warnings(self, file: &Path) -> Vec<Warning> {
        let warning = |(note, (count, first)): (Note, (usize, &str))| {
            let (kind, text) = match note {
                Note::EmptyWorkspace => {
                    (Skipped, "the Workspace has no parts, so only those that are in no service count")
                }
                Note::Terrain => (Skipped, "voxel terrain is left out; add it as a mesh or a heightmap"),
                Note::Shapeless => (Approximated, "MeshParts and unions are read as their boxes"),
                Note::Unanchored => (Approximated, "parts that are not anchored are fixed where they stand"),
                Note::Character => (Skipped, "models with a Humanoid and a torso are characters, and are left out"),
                Note::OutOfBounds => (Skipped, "parts that are not within 50 km of the origin are left out"),
                Note::Passable => (Skipped, "parts that a PassThrough modifier covers are left out"),
                Note::IdlePassage => (Skipped, "PassThrough modifiers that enclose no whole part open nothing"),
                Note::LooseVolume => {
                    (Approximated, "modifiers' parts that are not upright blocks are read as their boxes")
                }
                Note::StrayModifier => (Skipped, "PathfindingModifiers that are not on a part are left out"),
                Note::BrokenLink => (Skipped, "PathfindingLinks that lack an attachment are left out"),
                Note::Gravity => (Approximated, "gravity is brought within 0.1 to 1000 m/s²"),
            };
            let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            Warning::new(file, kind, format!("{text} (\"{first}\"{others})"))
        };
        self.0.into_iter().map(warning).collect()
    }
}
