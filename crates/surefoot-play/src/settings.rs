//! What is shown.

use macroquad::input::KeyCode;
use surefoot::Vec3;
use surefoot_scene::Scene;

/// Metres above the selected agent's feet: at first, and the least and the most.
const CUT_OFFSET: f32 = 2.2;
pub const MIN_CUT_OFFSET: f32 = 0.5;
pub const MAX_CUT_OFFSET: f32 = 12.0;
/// In metres: more than a storey.
const TALL: f32 = 5.0;
/// Higher than any level.
const UNCUT: f32 = 1e9;

pub struct Settings {
    pub has_navmesh: bool,
    /// The navmesh is inked by where the selected agent can get to, and not by area.
    pub has_reach: bool,
    pub has_links: bool,
    pub has_paths: bool,
    pub has_sight: bool,
    pub has_states: bool,
    pub is_cut: bool,
    pub cut_offset: f32,
    pub has_panel: bool,
}

/// A setting that a key turns on and off.
pub struct Switch<'a> {
    pub key: KeyCode,
    pub key_name: &'static str,
    pub name: &'static str,
    pub is_on: &'a mut bool,
}

impl Settings {
    /// A level starts cut open if its first agent is under a ceiling, or hidden from `eye` by something tall.
    pub fn for_scene(scene: &Scene, eye: Vec3) -> Self {
        let head = scene.start().unwrap_or_default() + Vec3::Y;
        let top = scene.level.bounds().map_or(head.y, |bounds| bounds.max.y.max(head.y));
        let first_hit = |from, to| scene.level.raycast(from, to).ok().flatten();
        Self {
            has_navmesh: true,
            has_reach: false,
            has_links: true,
            has_paths: true,
            has_sight: true,
            has_states: true,
            is_cut: first_hit(head, head.with_y(top)).is_some()
                || first_hit(eye, head).is_some_and(|hit| hit.point.y > head.y + TALL),
            cut_offset: CUT_OFFSET,
            has_panel: true,
        }
    }

    pub fn switches(&mut self) -> [Switch<'_>; 7] {
        [
            Switch { key: KeyCode::Key1, key_name: "1", name: "navmesh", is_on: &mut self.has_navmesh },
            Switch { key: KeyCode::Key2, key_name: "2", name: "reachability", is_on: &mut self.has_reach },
            Switch { key: KeyCode::Key3, key_name: "3", name: "links", is_on: &mut self.has_links },
            Switch { key: KeyCode::Key4, key_name: "4", name: "paths", is_on: &mut self.has_paths },
            Switch { key: KeyCode::Key5, key_name: "5", name: "sight", is_on: &mut self.has_sight },
            Switch { key: KeyCode::Key6, key_name: "6", name: "states", is_on: &mut self.has_states },
            Switch { key: KeyCode::Key7, key_name: "7", name: "cut away ceilings", is_on: &mut self.is_cut },
        ]
    }

    /// Above which nothing is shown.
    pub fn cut_height(&self, storey: f32) -> f32 {
        if self.is_cut { storey + self.cut_offset } else { UNCUT }
    }
}
