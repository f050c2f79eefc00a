//! What is shown.

use macroquad::input::KeyCode;
use surefoot::Vec3;
use surefoot_scene::Scene;

/// Metres above the selected agent's feet: at first, and the least and the most.
const CUT_OFFSET: f32 = 2.2;
pub const CUT_OFFSETS: [f32; 2] = [0.5, 12.0];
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

impl Settings {
    /// A level starts cut open if its first agent is under a ceiling, or hidden from `eye` by something tall.
    pub fn suiting(scene: &Scene, eye: Vec3) -> Self {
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

    /// Each with its key, the name of that key, and its own name.
    pub fn switches(&mut self) -> [(KeyCode, &'static str, &'static str, &mut bool); 7] {
        [
            (KeyCode::Key1, "1", "navmesh", &mut self.has_navmesh),
            (KeyCode::Key2, "2", "reachability", &mut self.has_reach),
            (KeyCode::Key3, "3", "links", &mut self.has_links),
            (KeyCode::Key4, "4", "paths", &mut self.has_paths),
            (KeyCode::Key5, "5", "sight", &mut self.has_sight),
            (KeyCode::Key6, "6", "states", &mut self.has_states),
            (KeyCode::Key7, "7", "cut away ceilings", &mut self.is_cut),
        ]
    }

    /// Above which nothing is shown.
    pub fn cut_height(&self, storey: f32) -> f32 {
        if self.is_cut { storey + self.cut_offset } else { UNCUT }
    }
}
