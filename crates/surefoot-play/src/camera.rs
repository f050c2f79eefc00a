//! A free orbit, and a chase camera that stays out of walls.

use anyhow::Result;
use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use macroquad::window::{screen_height, screen_width};
use surefoot::{Capsule, Level};
use surefoot_scene::Scene;

use crate::game::Game;
use crate::layout::PANEL_WIDTH;

/// Angles are in radians, and lengths in metres.
const FIELD_OF_VIEW: f32 = 0.75;
const MIN_PITCH: f32 = -0.2;
const MAX_PITCH: f32 = 1.55;
const MIN_DISTANCE: f32 = 1.5;
const MAX_DISTANCE: f32 = 3000.0;
const FIRST_BEARING: f32 = 0.3;
const ORBIT_PITCH: f32 = 0.85;
const CHASE: Arm = Arm { pitch: 0.42, distance: 9.0 };
/// The first view shows only a part of a level that is wider.
const WIDEST_FRAME: f32 = 80.0;
/// The share of the window that the level fills at first.
const FILL: f32 = 0.94;
/// How far the chase camera keeps from walls.
const CLEARANCE: f32 = 0.2;
/// How fast it catches up, and backs off again, per second.
const EASING: f32 = 8.0;
const NEAR: ClipPlane = ClipPlane { arm_lengths: 0.02, min_distance: 0.05 };
const FAR: ClipPlane = ClipPlane { arm_lengths: 10.0, min_distance: 3000.0 };

/// Its distance from the eye grows with the camera's arm.
struct ClipPlane {
    arm_lengths: f32,
    min_distance: f32,
}

#[derive(Clone, Copy)]
struct Arm {
    pitch: f32,
    distance: f32,
}

pub struct Camera {
    pub is_chasing: bool,
    /// How far round from +Z the eye is.
    bearing: f32,
    orbit_arm: Arm,
    chase_arm: Arm,
    centre: Vec3,
    /// What the chase camera looks at, and from how far, for now.
    chase_target: Vec3,
    chase_distance: f32,
}

/// What the camera sees in one frame.
pub struct View {
    pub eye: Vec3,
    pub target: Vec3,
    pub matrix: Mat4,
    /// Nothing higher is shown.
    pub cut: f32,
    /// Of the window, in points.
    pub size: Vec2,
}

impl Camera {
    pub fn framing(scene: &Scene) -> Self {
        let start = scene.start().unwrap_or_default();
        let (low, high) = scene.level.bounds().map_or((start, start), |bounds| (bounds.min, bounds.max));
        let middle = low.midpoint(high).with_y(start.y);
        let (centre, distance) = match (high - low).xz().length() <= WIDEST_FRAME {
            true => (middle, fit(&scene.level, middle)),
            false => (start, WIDEST_FRAME / 2.0),
        };
        let orbit = Arm { pitch: ORBIT_PITCH, distance };
        Self {
            is_chasing: false,
            bearing: FIRST_BEARING,
            orbit_arm: orbit,
            chase_arm: CHASE,
            centre,
            chase_target: start,
            chase_distance: CHASE.distance,
        }
    }

    pub fn orbit_eye(&self) -> Vec3 {
        self.centre + self.outward(self.orbit_arm.pitch) * self.orbit_arm.distance
    }

    fn outward(&self, pitch: f32) -> Vec3 {
        Vec3::Z.rotate_x(-pitch).rotate_y(self.bearing)
    }

    fn arm(&mut self) -> &mut Arm {
        if self.is_chasing { &mut self.chase_arm } else { &mut self.orbit_arm }
    }

    /// Turns a step to the right and a step ahead, as seen on the screen, into steps along x and z.
    pub fn on_ground(&self, step: Vec2) -> Vec2 {
        Vec3::new(step.x, 0.0, -step.y).rotate_y(self.bearing).xz()
    }

    pub fn turn(&mut self, angles: Vec2) {
        self.bearing -= angles.x;
        self.arm().pitch = (self.arm().pitch + angles.y).clamp(MIN_PITCH, MAX_PITCH);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.arm().distance = (self.arm().distance * factor).clamp(MIN_DISTANCE, MAX_DISTANCE);
    }

    /// Drags the ground along with the mouse.
    pub fn pan(&mut self, points: Vec2, view: &View) {
        let step = self.on_ground(points * Vec2::new(-1.0, 1.0)) * view.point_angle() * self.orbit_arm.distance;
        self.centre += Vec3::new(step.x, 0.0, step.y);
    }

    pub fn centre_on(&mut self, place: Vec3) {
        self.centre = place;
    }

    pub fn view(&mut self, game: &Game, cut: f32, has_panel: bool, seconds: f32) -> Result<View> {
        let Arm { pitch, distance } = *self.arm();
        let outward = self.outward(pitch);
        self.chase(game, outward * distance, cut, 1.0 - (-EASING * seconds).exp())?;
        let (target, distance) =
            if self.is_chasing { (self.chase_target, self.chase_distance) } else { (self.centre, distance) };
        let (eye, size) = (target + outward * distance, Vec2::new(screen_width(), screen_height()).max(Vec2::ONE));
        let [near, far] = [NEAR, FAR].map(|plane| (plane.arm_lengths * distance).max(plane.min_distance));
        // The target is in the middle of what the panel leaves free.
        let shift = Mat4::from_translation(Vec3::NEG_X * f32::from(has_panel) * PANEL_WIDTH / size.x);
        let lens = opengl::perspective(FIELD_OF_VIEW, size.x / size.y, near, far);
        Ok(View { matrix: shift * lens * view::look_to_mat4(eye, -outward, Vec3::Y), eye, target, cut, size })
    }

    fn chase(&mut self, game: &Game, arm: Vec3, cut: f32, ease: f32) -> Result<()> {
        let (pose, body) = (game.selected_pose()?, game.mesh_of(game.selected())?.body());
        let head = pose.smooth_position + Vec3::Y * (body.height - body.radius);
        let free = |from: Vec3, travel: Vec3| -> Result<f32> {
            let ball = Capsule { start: from, end: from, radius: CLEARANCE.min(0.9 * body.radius) };
            // What is cut away is no obstacle.
            let shown = if travel.y > 0.0 { ((cut - from.y - ball.radius) / travel.y).clamp(0.0, 1.0) } else { 1.0 };
            Ok(game.world().level().sweep(ball, travel * shown)?.map_or(travel.length(), |hit| hit.distance))
        };
        let lag = (self.chase_target - head) * (1.0 - ease);
        let target = head + lag.normalize_or_zero() * free(head, lag)?;
        let room = free(target, arm)?;
        self.chase_target = target;
        self.chase_distance = room.min(self.chase_distance + (room - self.chase_distance) * ease);
        Ok(())
    }
}

/// The distance from `centre` at which the whole level shows.
fn fit(level: &Level, centre: Vec3) -> f32 {
    let aspect = ((screen_width() - PANEL_WIDTH) / screen_height()).max(0.5);
    let spread = Vec2::new(aspect, 1.0) * FILL * (FIELD_OF_VIEW / 2.0).tan();
    let needed = |corner: Vec3| {
        let seen = (corner - centre).rotate_y(-FIRST_BEARING).rotate_x(ORBIT_PITCH);
        seen.z + (seen.xy().abs() / spread).max_element()
    };
    level.triangles().flatten().map(needed).fold(CHASE.distance, f32::max)
}

impl View {
    /// The width of one point of the screen, a metre from the eye.
    pub fn point_angle(&self) -> f32 {
        2.0 * (FIELD_OF_VIEW / 2.0).tan() / self.size.y
    }

    /// In points from the top left. `None` behind the eye.
    pub fn project(&self, place: Vec3) -> Option<Vec2> {
        let clip = self.matrix * place.extend(1.0);
        (clip.w > 0.0).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * self.size)
    }

    /// The line of sight through a point of the screen: where it comes under the cut, and its direction.
    pub fn ray(&self, point: Vec2) -> (Vec3, Vec3) {
        let clip = (2.0 * point / self.size - 1.0) * Vec2::new(1.0, -1.0);
        let ahead = self.matrix.as_dmat4().inverse().project_point3(clip.extend(0.99).as_dvec3());
        let direction = (ahead - self.eye.as_dvec3()).normalize().as_vec3();
        let to_cut = if direction.y < 0.0 { ((self.cut - self.eye.y) / direction.y).max(0.0) } else { 0.0 };
        (self.eye + direction * to_cut, direction)
    }
}
