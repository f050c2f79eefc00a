//! The level's own triangles.

use anyhow::Result;
use glam::Vec3;
use surefoot::{Drawing, Level};

use super::batch::{Batch, Paint, normal_of};
use crate::game::Game;

const FLOOR: Vec3 = Vec3::new(240.0, 236.0, 226.0);
const WALL: Vec3 = Vec3::new(214.0, 206.0, 200.0);
const CRATE: Paint = [214, 156, 88, 255];
const SECTION: Paint = [84, 92, 112, 255];
/// Lets the underside of a wall win over the floor that it stands on.
const SECTION_PULL: f32 = 0.0004;
/// In metres: how far behind a face the inside of its solid is looked for.
const SKIN: f32 = 0.01;

#[derive(Default)]
pub struct Scenery {
    /// Only their fronts show, so that rooms are seen into from outside.
    faces: Vec<[Vec3; 3]>,
    pub surfaces: Batch,
    /// The insides of solids, which show where they are cut open.
    pub sections: Batch,
    pub ladders: Batch,
}

impl Scenery {
    pub fn new(game: &Game, is_cut: bool) -> Result<Self> {
        let ([level, crates], mut scenery) = (game.scenery_and_crates()?, Self::default());
        for corners @ [a, b, c] in level.triangles() {
            let (normal, middle) = (normal_of(corners), (a + b + c) / 3.0);
            scenery.add(corners, stone(normal));
            let is_closed = || level.contains(middle - normal * SKIN) == Ok(true);
            if is_cut && is_closed() {
                scenery.sections.triangle([a, c, b], SECTION, SECTION_PULL);
            } else if normal.y < -0.5 && is_over_nothing(&level, middle) && !is_closed() {
                // Ground that was modelled upside down.
                scenery.add([a, c, b], stone(-normal));
            }
        }
        for corners @ [a, b, c] in crates.triangles() {
            scenery.add(corners, CRATE);
            scenery.sections.triangle([a, c, b], SECTION, SECTION_PULL);
        }
        let mut ladders = Drawing::default();
        ladders.add_ladders(&level);
        ladders.add_water(&level);
        scenery.ladders.lines(&ladders, 1.0, 2.0);
        Ok(scenery)
    }

    fn add(&mut self, corners: [Vec3; 3], color: Paint) {
        self.faces.push(corners);
        self.surfaces.triangle(corners, color, 0.0);
    }

    /// The first point that shows along a ray, and its normal. The level's own rays would also stop at backs.
    pub fn pick(&self, (origin, direction): (Vec3, Vec3)) -> Option<(Vec3, Vec3)> {
        let meet = |&corners: &[Vec3; 3]| {
            let (normal, [a, b, c]) = (normal_of(corners), corners.map(|corner| corner - origin));
            let is_within = [(a, b), (b, c), (c, a)].iter().all(|(from, to)| from.cross(*to).dot(direction) <= 0.0);
            let distance = a.dot(normal) / direction.dot(normal);
            (is_within && direction.dot(normal) < 0.0 && distance > 0.0).then_some((distance, normal))
        };
        let first = self.faces.iter().filter_map(meet).min_by(|a, b| a.0.total_cmp(&b.0));
        first.map(|(distance, normal)| (origin + direction * distance, normal))
    }
}

fn stone(normal: Vec3) -> Paint {
    WALL.lerp(FLOOR, normal.y.max(0.0).powi(4)).as_u8vec3().extend(u8::MAX).into()
}

fn is_over_nothing(level: &Level, place: Vec3) -> bool {
    let bottom = level.bounds().map_or(place.y, |bounds| bounds.min.y) - 2.0 * SKIN;
    matches!(level.raycast(place - Vec3::Y * SKIN, place.with_y(bottom)), Ok(None))
}
