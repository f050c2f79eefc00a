//! The agents, their overlays and the machines, built anew in each frame.

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};
use surefoot::{Action, AgentId, Drawing, Ink, Pose, Status};

use super::batch::{Batch, Paint, SURFACE_PULL, normal_of, paint};
use super::shadows::SUN;
use crate::camera::View;
use crate::game::Game;
use crate::settings::Settings;

/// Widths in points.
const PATH_WIDTH: f32 = 3.0;
const SIGHT_WIDTH: f32 = 1.5;
const MARK_WIDTH: f32 = 2.5;
const SILHOUETTE_OPACITY: f32 = 0.3;
const CONE_OPACITY: f32 = 0.22;
const SHADOW_OPACITY: f32 = 0.28;
/// In metres.
const MARKER_RADIUS: f32 = 0.3;
const DEEPEST_SHADOW: f32 = 30.0;
const DISC_SIDES: u8 = 20;

#[derive(Default)]
pub struct AgentBatches {
    pub figures: Batch,
    /// Show where the level hides a figure.
    pub silhouettes: Batch,
    pub machines: Batch,
    pub marks: Batch,
    pub cones: Batch,
}

fn lit(corners: [Vec3; 3], ink: Ink) -> Paint {
    let normal = normal_of(corners);
    let light = 0.72 + 0.12 * normal.y + 0.3 * normal.dot(SUN).max(0.0);
    let [red, green, blue] = ink.color().map(|part| (f32::from(part) * light) as u8);
    [red, green, blue, u8::MAX]
}

impl AgentBatches {
    pub fn new(game: &Game, settings: &Settings, view: &View) -> Result<Self> {
        let mut batches = Self::default();
        for (index, (_, agent)) in (0..).zip(game.run().agents()) {
            let (pose, ink) = (game.world().pose(agent)?, Ink::Character(index));
            if pose.position.y > view.cut {
                continue;
            }
            let body = game.mesh_of(agent)?.body();
            // A wall can press the chase camera into the figure.
            if view.eye.distance(pose.position + Vec3::Y * (body.height - body.radius)) > 2.0 * body.radius {
                batches.add_figure(game, agent, ink)?;
            }
            batches.add_shadow(game, &pose, body.radius, (agent == game.selected()).then_some(ink));
            if settings.has_paths {
                batches.add_way(game, agent, ink)?;
            }
            if settings.has_sight {
                batches.add_sight(game, agent, pose.position)?;
            }
        }
        batches.add_goal(game)?;
        batches.add_machines(game);
        Ok(batches)
    }

    fn add_machines(&mut self, game: &Game) {
        let mut drawing = Drawing::default();
        drawing.add_machines(game.world().level());
        drawing.triangles.iter().for_each(|&(corners, ink)| self.machines.triangle(corners, lit(corners, ink), 0.0));
        self.marks.lines(&drawing, 1.0, SIGHT_WIDTH);
    }

    fn add_figure(&mut self, game: &Game, agent: AgentId, own: Ink) -> Result<()> {
        let mut drawing = Drawing::default();
        drawing.add_figure(game.world(), agent, own)?;
        for (corners, ink) in drawing.triangles {
            self.figures.triangle(corners, lit(corners, ink), 0.0);
            if ink == own {
                self.silhouettes.triangle(corners, paint(ink, SILHOUETTE_OPACITY), 0.0);
            }
        }
        Ok(())
    }

    /// Straight below, where it tells how high a jump is. The selected agent's has a ring.
    fn add_shadow(&mut self, game: &Game, pose: &Pose, radius: f32, ring: Option<Ink>) {
        let from = pose.position + Vec3::Y * radius;
        let Ok(Some(floor)) = game.world().level().raycast(from, from - Vec3::Y * DEEPEST_SHADOW) else { return };
        let (across, along) = floor.normal.any_orthonormal_pair();
        let rim = |side: u8, scale: f32| {
            let (sine, cosine) = (std::f32::consts::TAU * f32::from(side) / f32::from(DISC_SIDES)).sin_cos();
            floor.point + (across * cosine + along * sine) * scale * radius
        };
        for side in 0..DISC_SIDES {
            let corners = [floor.point, rim(side, 1.15), rim(side + 1, 1.15)];
            self.marks.triangle(corners, paint(Ink::Trim, SHADOW_OPACITY), 2.0 * SURFACE_PULL);
            if let Some(ink) = ring {
                self.marks.line([rim(side, 1.7), rim(side + 1, 1.7)], paint(ink, 1.0), MARK_WIDTH);
            }
        }
    }

    /// Its walks are in its own colour.
    fn add_way(&mut self, game: &Game, agent: AgentId, own: Ink) -> Result<()> {
        let mut drawing = Drawing::default();
        drawing.add_way(game.world(), agent)?;
        for (ends, ink) in drawing.lines {
            self.marks.line(ends, paint(if ink == Ink::Way(Action::Walk) { own } else { ink }, 1.0), PATH_WIDTH);
        }
        Ok(())
    }

    /// A cone is filled. Sight that goes all round would tint too much, and has only its outline.
    fn add_sight(&mut self, game: &Game, agent: AgentId, feet: Vec3) -> Result<()> {
        let mut drawing = Drawing::default();
        drawing.add_sight(game.world(), agent)?;
        self.marks.lines(&drawing, 0.9, SIGHT_WIDTH);
        if let Some(apex) = drawing.lines.first().map(|line| line.0[0]).filter(|first| first.xz() == feet.xz()) {
            for &([from, to], ink) in &drawing.lines {
                self.cones.triangle([apex, from, to], paint(ink, CONE_OPACITY), 0.0);
            }
        }
        Ok(())
    }

    fn add_goal(&mut self, game: &Game) -> Result<()> {
        let (mut drawing, has_arrived) = (Drawing::default(), game.world().status(game.selected())? == Status::Arrived);
        if let Some(goal) = game.goal().filter(|_| !has_arrived) {
            drawing.add_marker(goal, MARKER_RADIUS, Ink::Trim);
        }
        if let Some(miss) = game.miss() {
            drawing.add_line([miss.from, miss.to], Ink::Fault);
            drawing.add_marker(miss.from, MARKER_RADIUS, Ink::Fault);
        }
        self.marks.lines(&drawing, 1.0, MARK_WIDTH);
        Ok(())
    }
}
