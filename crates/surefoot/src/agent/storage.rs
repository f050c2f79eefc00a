//! An agent in a snapshot.

use super::journey::{Journey, Need};
use super::{Agent, Mode};
use crate::report::Status;
use crate::store::{Read, Reader, Stored, Writer, require};

impl Stored for Agent {
    fn write(&self, writer: &mut Writer) {
        writer.field(1, &self.mover);
        writer.field(2, &self.mode);
        writer.field(3, &self.posture.yaw);
        writer.field(4, &self.posture.yaw_rate);
        writer.field(5, &self.posture.step_lag);
        writer.field(6, &self.task);
        writer.field_unless(7, &self.goal_index, 0);
        writer.field(8, &self.status);
        writer.field_unless(9, &self.settings.speed_limit, f32::INFINITY);
        writer.field_unless(10, &self.settings.gaze, None);
        writer.field_unless(11, &self.settings.is_solid, true);
        writer.field_unless(12, &self.settings.is_pushable, true);
        writer.field_unless(13, &self.settings.priority, 0);
        writer.field_unless(14, &self.settings.takeover, Default::default());
        writer.field_unless(15, &self.advice, None);
        writer.field_unless(16, &self.hides_arrival, false);
        writer.field_unless(17, &self.events, Vec::new());
        writer.field_unless(18, &self.settings.top_speed, f32::INFINITY);
        writer.field_unless(19, &self.settings.turn_rate, None);
        writer.field_unless(20, &self.settings.is_paused, false);
        writer.field_unless(21, &self.settings.facing, None);
        if !writer.is_durable() || self.bound_goal.is_some() {
            writer.field(22, &self.bound_goal);
        }
        writer.field_unless(23, &self.jump_velocity, None);
        writer.field_unless(24, &self.settings.auto_climb, false);
        writer.field_unless(25, &self.settings.is_crouching, false);
        writer.end_record();
        writer.replay(|writer| {
            writer.put(&(self.foothold, self.guidance, self.revisions));
            writer.put(&self.journey);
            writer.put(&self.aside);
            writer.put(&self.recovery);
            writer.put(&(self.progress, self.steering, self.is_still));
            writer.put(&self.posture.faced_target);
            writer.put(&self.rider);
            writer.put(&self.want);
        });
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let mut agent = Self::of(reader.field(1)?);
        agent.mode = reader.field::<Mode>(2)?;
        agent.posture.yaw = reader.field(3)?;
        agent.posture.yaw_rate = reader.field(4)?;
        agent.posture.step_lag = reader.field(5)?;
        agent.task = reader.field(6)?;
        agent.goal_index = reader.field_or(7, 0)?;
        agent.status = reader.field(8)?;
        agent.settings.speed_limit = reader.field_or(9, f32::INFINITY)?;
        agent.settings.gaze = reader.field_or(10, None)?;
        agent.settings.is_solid = reader.field_or(11, true)?;
        agent.settings.is_pushable = reader.field_or(12, true)?;
        agent.settings.priority = reader.field_or(13, 0)?;
        agent.settings.takeover = reader.field_or(14, Default::default())?;
        agent.advice = reader.field_or(15, None)?;
        agent.hides_arrival = reader.field_or(16, false)?;
        agent.events.extend(reader.field_or(17, Vec::new())?);
        agent.settings.top_speed = reader.field_or(18, f32::INFINITY)?;
        agent.settings.turn_rate = reader.field_or(19, None)?;
        agent.settings.is_paused = reader.field_or(20, false)?;
        agent.settings.facing = reader.field_or(21, None)?;
        agent.bound_goal = reader.field_or(22, None)?;
        agent.jump_velocity = reader.field_or(23, None)?;
        agent.settings.auto_climb = reader.field_or(24, false)?;
        agent.settings.is_crouching = reader.field_or(25, false)?;
        reader.end_record()?;
        if reader.replay(|reader| agent.read_replay(reader))?.is_none() {
            agent.take_up_task();
        }
        require(agent.is_sound()).map(|()| agent)
    }
}

impl Agent {
    fn read_replay(&mut self, reader: &mut Reader) -> Read<()> {
        (self.foothold, self.guidance, self.revisions) = reader.take()?;
        (self.journey, self.aside, self.recovery) = reader.take()?;
        (self.progress, self.steering, self.is_still) = reader.take()?;
        (self.posture.faced_target, self.rider, self.want) = reader.take()?;
        Ok(())
    }

    /// Makes the journey that its task and its status imply, so that it does not report that status a second time.
    fn take_up_task(&mut self) {
        self.journey = self.task.goals().get(self.goal_index).copied().map(Journey::new);
        if let Some(journey) = &mut self.journey {
            journey.is_reachable = self.status != Status::Unreachable;
            journey.need = if self.status == Status::Arrived { Need::Nothing } else { Need::Plan };
        }
    }
}
