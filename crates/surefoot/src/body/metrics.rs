use super::Body;
use crate::error::Result;

/// A checked body with its derived measures. The bake and the mover take their rules from here, so they agree.
///
/// The capsule floats `step` above the feet. What is lower is walked over; what is higher is kept `radius` away,
/// or less where it rises no more steeply than ground may (see `knee`).
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct Metrics {
    pub radius: f32,
    pub height: f32,
    pub step: f32,
    /// Rise over run of the steepest ground.
    pub max_grade: f32,
    /// The least y of the unit normal of ground.
    pub min_normal_y: f32,
    /// Ground this near the centre, seen from above, holds the body up.
    pub foot_radius: f32,
    /// The heights of the centres of the capsule's ends.
    pub hip: f32,
    pub head: f32,
    pub ledge_margin: f32,
    pub speed: f32,
    pub acceleration: f32,
    pub turn_rate: f32,
    pub jump_height: f32,
    pub air_speed: f32,
    pub max_drop: f32,
    pub climb_speed: f32,
    pub wall_margin: f32,
    pub corner_radius: f32,
    pub sidesteps: bool,
    pub mantle_height: f32,
    pub swim_speed: f32,
    /// How far under the surface its feet are when it swims.
    pub draught: f32,
    /// Upright and crouched. They are equal if it cannot crouch.
    pub heights: [f32; 2],
    /// Of the hip, if the body is tall enough for that.
    pub highest_hip: f32,
}

impl Metrics {
    /// As a share of the radius. More would let it stand on thin air; less would stop it on steep stairs.
    const FOOT_SHARE: f32 = 0.58;
    /// A round foot rolls over this share of its radius, whatever its step height.
    const LEAST_STEP_SHARE: f32 = 0.05;
    /// The share of its height that is under water when it swims.
    const DRAUGHT_SHARE: f32 = 0.7;
    /// The share of its speed that it keeps when it crouches.
    pub const CROUCHED_PACE: f32 = 0.5;
    /// Lets a step or a slope that is exactly at the limit pass in spite of rounding: metres, and degrees.
    const STEP_ROUNDING: f32 = 0.001;
    const SLOPE_ROUNDING: f32 = 0.05;

    pub fn new(body: &Body) -> Result<Self> {
        body.check()?;
        let (sin, cos) = libm::sincosf((body.max_slope + Self::SLOPE_ROUNDING).to_radians());
        let step = body.step_height.max(Self::LEAST_STEP_SHARE * body.radius) + Self::STEP_ROUNDING;
        let head = body.height - body.radius;
        Ok(Self {
            radius: body.radius,
            height: body.height,
            step,
            max_grade: sin / cos,
            min_normal_y: cos,
            foot_radius: Self::FOOT_SHARE * body.radius,
            hip: (body.step_height + body.radius).min(head),
            head,
            ledge_margin: body.ledge_margin.unwrap_or(body.radius),
            speed: body.speed,
            acceleration: body.acceleration,
            turn_rate: body.turn_rate,
            jump_height: body.jump_height,
            air_speed: body.air_speed.unwrap_or(body.speed),
            max_drop: body.max_drop,
            climb_speed: body.climb_speed,
            wall_margin: body.wall_margin,
            corner_radius: body.corner_radius,
            sidesteps: body.sidestep,
            mantle_height: body.mantle_height,
            swim_speed: body.swim_speed,
            draught: Self::DRAUGHT_SHARE * body.height,
            heights: [body.height, body.crouch_height.unwrap_or(body.height)],
            highest_hip: body.step_height + body.radius,
        })
    }

    pub fn can_crouch(&self) -> bool {
        self.heights[1] < self.heights[0]
    }

    pub fn is_crouched(&self) -> bool {
        self.height < self.heights[0]
    }

    /// The same body, crouched or upright.
    #[inline]
    pub fn posed(self, is_crouched: bool) -> Self {
        let height = self.heights[usize::from(is_crouched)];
        if height == self.height {
            return self;
        }
        let (head, pace) =
            (height - self.radius, if is_crouched { Self::CROUCHED_PACE } else { 1.0 / Self::CROUCHED_PACE });
        Self { height, head, hip: self.highest_hip.min(head), speed: pace * self.speed, ..self }
    }

    /// Whether it walks straight from corner to corner.
    pub fn follows_string(&self) -> bool {
        self.sidesteps && self.wall_margin == 0.0 && self.corner_radius == 0.0
    }

    /// The same body, kept under a speed on foot, in the air, on ladders and in water.
    pub fn capped(self, top: f32) -> Self {
        Self {
            speed: self.speed.min(top),
            air_speed: self.air_speed.min(top),
            climb_speed: self.climb_speed.min(top),
            swim_speed: self.swim_speed.min(top),
            ..self
        }
    }

    /// The height from which things are kept a whole `radius` away, on ground that may rise by `grade`.
    /// Lower things are kept away in proportion, or else a slope would wall off its own foot.
    ///
    /// That height is at most the hip's, but for a ramp: the body rolls onto one, whose grade is `ramp`, at any angle.
    pub fn knee(&self, radius: f32, grade: f32, ramp: Option<f32>) -> f32 {
        (radius * grade).min(self.hip).max(radius * ramp.unwrap_or(0.0))
    }

    /// Whether the capsule clears all that it may stand beside on level ground, so that it is never lifted there.
    pub fn floats_clear(&self) -> bool {
        self.hip + 2.0 * Self::STEP_ROUNDING >= self.step + self.radius && self.hip * self.min_normal_y >= self.radius
    }

    /// Two floors at one spot that are further apart than this are different storeys.
    pub fn storey_gap(&self) -> f32 {
        (self.step + self.heights[1]) / 2.0
    }
}
