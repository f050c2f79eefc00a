//! An agent in a snapshot.

use super::journey::{Journey, Need};
use super::{Agent, Mode};
use crate::error::MAX_COORDINATE;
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
        writer.field_unless(9, &self.own_style.speed_limit, f32::INFINITY);
        writer.field_unless(10, &self.own_style.gaze, None);
        writer.field_unless(11, &self.solidity.is_solid, true);
        writer.field_unless(12, &self.solidity.is_pushable, true);
        writer.field_unless(13, &self.solidity.priority, 0);
        writer.field_unless(14, &self.takeover, Default::default());
        writer.field_unless(15, &self.advice, None);
        writer.field_unless(16, &self.hides_arrival, false);
        writer.field_unless(17, &self.events, Vec::new());
        writer.end_record();
        writer.replay(|writer| {
            writer.put(&(self.foothold, self.urged_style, (self.epoch, self.asides)));
            writer.put(&self.journey);
            writer.put(&self.aside);
            writer.put(&(self.pushed, self.slice, (self.wanted, self.room_ahead)));
            writer.put(&(self.is_still, self.may_cross, self.shares_link));
            writer.put(&(self.is_hindered, self.is_waiting, self.is_queued));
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
        agent.own_style.speed_limit = reader.field_or(9, f32::INFINITY)?;
        agent.own_style.gaze = reader.field_or(10, None)?;
        agent.solidity.is_solid = reader.field_or(11, true)?;
        agent.solidity.is_pushable = reader.field_or(12, true)?;
        agent.solidity.priority = reader.field_or(13, 0)?;
        agent.takeover = reader.field_or(14, Default::default())?;
        agent.advice = reader.field_or(15, None)?;
        agent.hides_arrival = reader.field_or(16, false)?;
        agent.events.extend(reader.field_or(17, Vec::new())?);
        reader.end_record()?;
        require(agent.goal_index <= agent.task.goals().len() && agent.own_style.speed_limit >= 0.0)?;
        if reader.replay(|reader| agent.read_replay(reader))?.is_none() {
            agent.take_up_task();
        }
        Ok(agent)
    }
}

impl Agent {
    fn read_replay(&mut self, reader: &mut Reader) -> Read<()> {
        (self.foothold, self.urged_style, (self.epoch, self.asides)) = reader.take()?;
        (self.journey, self.aside) = reader.take()?;
        (self.pushed, self.slice, (self.wanted, self.room_ahead)) = reader.take()?;
        (self.is_still, self.may_cross, self.shares_link) = reader.take()?;
        (self.is_hindered, self.is_waiting, self.is_queued) = reader.take()?;
        require(self.slice > 0.0 && self.pushed.length() < MAX_COORDINATE && self.wanted.is_finite())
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
