//! The convex shadow in which an obstacle keeps a body's centre from standing.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::Rules;
use super::convex::{self, Line, Vertex};
use super::input::Plane;
use super::profile::Profile;
use super::rules::NEEDLESS_CUT;
use crate::geometry::{Outline, flat};

/// Edges that are shorter, in metres, give no reliable direction.
const SPECK: f32 = 0.001;

/// The part of a triangle or of a ledge that matters to one floor.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub part: Outline,
    pub kind: Kind,
    /// In metres: it may reach this much further than `part`.
    slack: f32,
    /// Of its shadow.
    pub min: Vec2,
    pub max: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Higher ground, which takes over from the floor that it lies on.
    Cover,
    /// The same ground, with a `strip` round it, in metres, in which the feet may be on it too.
    Tread {
        strip: f32,
    },
    /// Too high to step on. It is kept a whole radius away from `knee` above the floor.
    Wall {
        knee: f32,
    },
    /// It is kept a whole radius away at any height.
    Column,
    Ledge {
        outward: Vec2,
    },
}

impl Obstacle {
    pub fn new(part: Outline, kind: Kind, slack: f32, rules: &Rules) -> Self {
        let reach = match kind {
            Kind::Cover => 0.0,
            Kind::Tread { strip } => 2.0 * strip + slack,
            _ => rules.reach(),
        };
        let corners = part.corners().iter().map(|corner| corner.xz());
        let (min, max) = corners.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        Self { part, kind, slack, min: min - reach, max: max + reach }
    }
}

/// An obstacle's shadow: the hull of some discs, drawn round with lines.
#[derive(Default)]
pub(super) struct Blocker {
    pub lines: Vec<Line>,
    discs: Vec<(DVec2, f64)>,
    normals: Vec<DVec2>,
}

impl Blocker {
    pub fn build(&mut self, obstacle: &Obstacle, floor: &Plane, rules: &Rules, next_line: &mut u32) {
        self.place_discs(obstacle, floor, rules);
        self.find_normals(obstacle.part.corners());
        let sides = self.normals.len();
        if obstacle.kind != Kind::Cover || sides < 3 {
            for side in 0..sides {
                let (mut normal, last) = (self.normals[side], self.normals[(side + 1) % sides]);
                while normal.dot(last) < rules.arc_step.x - 1e-3 {
                    normal = rules.arc_step.rotate(normal);
                    self.normals.push(normal);
                }
            }
        }
        self.lines.clear();
        for i in 0..self.normals.len() {
            self.lines.push(Line { normal: self.normals[i], offset: self.support(self.normals[i]), id: 0 });
        }
        if matches!(obstacle.kind, Kind::Wall { .. } | Kind::Column) && floor.gradient != Vec2::ZERO {
            self.bound_by_true_heights(obstacle, floor, rules);
        }
        for line in &mut self.lines {
            line.id = *next_line;
            *next_line += 1;
        }
    }

    fn place_discs(&mut self, obstacle: &Obstacle, floor: &Plane, rules: &Rules) {
        self.discs.clear();
        let slack = if obstacle.kind == Kind::Cover { 0.0 } else { obstacle.slack };
        let mut add = |center: Vec2, radius: f32| self.discs.push((center.as_dvec2(), f64::from(radius + slack)));
        for (corner, next) in flat::ring(obstacle.part.corners()) {
            match obstacle.kind {
                Kind::Cover => add(corner.xz(), 0.0),
                Kind::Tread { strip } => add(corner.xz(), strip),
                Kind::Column => add(corner.xz(), rules.clearance),
                Kind::Wall { knee } => {
                    let profile = Profile::new(knee, floor, rules);
                    let (from, to) = (floor.rise_of(corner), floor.rise_of(next));
                    add(corner.xz(), profile.clearance_at(from));
                    for bend in profile.bends().filter(|bend| (from - bend.rise) * (to - bend.rise) < 0.0) {
                        add(corner.lerp(next, (from - bend.rise) / (from - to)).xz(), bend.clearance);
                    }
                }
                Kind::Ledge { outward } => {
                    add(corner.xz(), rules.ledge_margin);
                    if rules.apron > rules.ledge_margin {
                        // No apron may stick out on the far side.
                        add(corner.xz() + outward * (rules.apron - rules.ledge_margin), rules.ledge_margin);
                    }
                }
            }
        }
    }

    /// The outward normals of an outline seen from above, in order round it. A wall has two.
    fn find_normals(&mut self, corners: &[Vec3]) {
        let edges = || flat::ring(corners).map(|(a, b)| (b - a).xz());
        let longest = edges().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(Vec2::X);
        let area: f32 = flat::ring(corners).map(|(a, b)| (a - corners[0]).xz().perp_dot((b - corners[0]).xz())).sum();
        let outward = |edge: Vec2| -edge.as_dvec2().perp().normalize_or(DVec2::X);
        self.normals.clear();
        if area.abs() > 2.0 * SPECK * longest.length() {
            let proper = edges().filter(|edge| edge.length_squared() > SPECK * SPECK);
            self.normals.extend(proper.map(|edge| outward(edge * area.signum())));
            if area < 0.0 {
                self.normals.reverse();
            }
        }
        if self.normals.len() < 3 {
            self.normals.clear();
            self.normals.extend([outward(longest), -outward(longest)]);
        }
    }

    /// Heights are measured from a floor's plane, which overstates them where a slope levels out. An obstacle
    /// does not block where it is wholly over the head or under a step.
    fn bound_by_true_heights(&mut self, obstacle: &Obstacle, floor: &Plane, rules: &Rules) {
        let heights = obstacle.part.corners().iter().map(|corner| corner.y);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
        let (uphill, grade) = floor.gradient.as_dvec2().normalize_and_length();
        if grade > 1e-3 {
            let distance_to = |height: f32| f64::from(height - floor.height) / grade;
            let slack = if obstacle.slack > 0.0 { 2.0 * rules.tolerance } else { 0.0 };
            let (step, height) = (rules.metrics.step - slack, rules.metrics.height + slack);
            // A column is about what lifts the body, or what it meets when it is lifted.
            let [under, over] =
                if obstacle.kind == Kind::Column { [0.0, height + rules.highest_lift()] } else { [step, height] };
            self.lines.push(Line { normal: uphill, offset: distance_to(high - under), id: 0 });
            self.lines.push(Line { normal: -uphill, offset: -distance_to(low - over), id: 0 });
        }
    }

    fn support(&self, normal: DVec2) -> f64 {
        self.discs
            .iter()
            .map(|(center, radius)| normal.dot(*center) + radius)
            .fold(f64::MIN, |a, b| if b > a { b } else { a })
    }

    /// Whether `ground` is as good as clear of the true, round shadow. Cutting it would only add corners.
    pub fn spares(&self, obstacle: &Obstacle, ground: &[Vertex]) -> bool {
        let middle = convex::middle(ground);
        let (nearest, is_over) = obstacle.part.nearest_from_above(middle.as_vec2());
        if is_over || obstacle.kind == Kind::Cover {
            return false;
        }
        let away = (middle - nearest.xz().as_dvec2()).normalize_or(DVec2::X);
        let limit = self.support(away) - NEEDLESS_CUT;
        ground.iter().all(|corner| away.dot(corner.at) >= limit)
    }
}
