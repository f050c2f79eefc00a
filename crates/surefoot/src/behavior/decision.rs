//! What a behaviour wants of its agent until it next thinks.

use glam::Vec3;

use crate::agent::{Agent, Ending, Guidance, Task};
use crate::body::Metrics;
use crate::navmesh::NavMesh;
use crate::path::Plan;
use crate::report::AgentId;

/// Seconds between two thoughts: about a person's reaction time, and half of it for one that keeps pace or is chased.
pub(super) const CALM_PERIOD: f32 = 0.2;
pub(super) const KEEN_PERIOD: f32 = 0.1;

pub(super) enum Move {
    /// Goes on as it is.
    Keep,
    Do(Task),
    /// Goes to a goal that keeps moving.
    Track(Vec3),
    Along(Plan),
    /// Ends its journey here, and keeps its status.
    Halt,
}

pub(super) struct Decision {
    pub movement: Move,
    pub guidance: Guidance,
    /// Whom it attends, and where it means to stand beside them.
    pub post: Option<(AgentId, Option<Vec3>)>,
    /// Seconds until it has to think again.
    pub period: f32,
}

impl Decision {
    pub const KEEP: Self = Self { movement: Move::Keep, guidance: Guidance::NONE, post: None, period: CALM_PERIOD };

    pub fn to(task: Task) -> Self {
        Self { movement: Move::Do(task), ..Self::KEEP }
    }

    pub fn limited_to(mut self, speed: f32) -> Self {
        self.guidance.speed_limit = speed;
        self
    }

    /// At a share of the body's speed, on links too.
    pub fn at_pace(mut self, pace: f32, body: &Metrics) -> Self {
        self.guidance.top_speed =
            if pace < 1.0 { (pace * body.speed).max(crate::Body::SLOWEST) } else { f32::INFINITY };
        self
    }

    pub fn facing(mut self, point: Vec3) -> Self {
        self.guidance.gaze = Some(point);
        self
    }

    pub fn carry_out(self, agent: &mut Agent, mesh: &NavMesh) {
        let is_tracking = matches!(self.movement, Move::Track(_));
        agent
            .guide(Guidance { ending: if is_tracking { Ending::Open } else { self.guidance.ending }, ..self.guidance });
        match self.movement {
            Move::Keep => {}
            Move::Do(task) => agent.set_task(task),
            Move::Track(goal) => agent.track(goal, mesh),
            Move::Along(plan) => agent.go_along(plan, mesh),
            Move::Halt => agent.settle(),
        }
    }
}
