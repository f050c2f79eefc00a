//! What an agent does next, and how soon.

use glam::{Vec3, Vec3Swizzles};

use super::{Agent, Ending, Mode, Surroundings};
use crate::report::{Next, Upcoming};

impl Agent {
    pub fn upcoming(&self, around: Surroundings) -> Option<Upcoming> {
        if let Mode::Crossing(crossing) = &self.mode {
            return crossing.upcoming(&self.mover, around.level);
        }
        let (plan, start) = self.way(around.mesh).plan?;
        let (body, corridor) = (&self.mover.metrics, &plan.leg.corridor);
        let top = if self.aside.is_some() { body.speed } else { body.speed.min(self.speed_limit()) };
        let walk = |last_speed: f32| {
            let mut from = start.position.xz();
            let length =
                corridor.corners(from).map(|corner| std::mem::replace(&mut from, corner.at).distance(corner.at));
            body.travel_time(length.sum(), [self.mover.velocity.xz().length(), last_speed], top)
        };
        let upcoming = match plan.leg.link.as_deref() {
            None if self.aside.is_none() && self.stop_ahead().is_none() => return None,
            None => Upcoming { what: Next::Stop, seconds: walk(0.0), position: corridor.end.position },
            Some(link) => {
                let performer = self.settings.takeover.performer(link);
                let (position, lead) = performer.outset(link, around.mesh);
                let (entry, run_up) =
                    (performer.entry_speed(body), corridor.end.position.xz().distance(link.start().xz()));
                let seconds = match run_up > 0.0 {
                    true => walk(0.0) + body.travel_time(run_up, [0.0, entry], body.speed),
                    false => walk(entry),
                };
                Upcoming { what: Next::Move(link.action()), seconds: seconds + lead, position }
            }
        };
        upcoming.seconds.is_finite().then_some(upcoming)
    }

    /// Where the walk that it is on ends, if it is to stand there.
    pub fn stop_ahead(&self) -> Option<Vec3> {
        let goes_on = self.onward().is_some() || self.guidance.ending == Ending::Open;
        self.destination().filter(|_| self.is_on_last_leg() && !goes_on)
    }
}
