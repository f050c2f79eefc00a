//! A step, from top to bottom: edit, decide, plan, move the crowd, report.

use super::{BodyId, Event, World};
use crate::body::MAX_STEP;
use crate::error::{Result, check_range};

/// Longer steps are cut into slices of at most this many seconds, so that steering works at any tick rate.
const LONGEST_SLICE: f32 = 1.0 / 29.0;

impl World {
    /// Moves everyone on by `seconds`, from 0 to [`MAX_STEP`]. One of over 1/29 s counts as several for the
    /// [`Budget`](crate::Budget).
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        check_range("the time step", seconds, 0.0, MAX_STEP)?;
        self.events.clear();
        let slices = (seconds / LONGEST_SLICE).ceil();
        for _ in 0..slices as u32 {
            self.follow_edits();
            self.decide(seconds / slices);
            self.plan();
            self.advance(seconds / slices);
        }
        Ok(())
    }

    fn follow_edits(&mut self) {
        if std::mem::take(&mut self.is_edited) {
            let level = self.level.snapshot();
            self.habitats.values_mut().for_each(|habitat| habitat.note_edits(&level));
            for member in self.members.values_mut() {
                member.agent.feel_edits(self.habitats[member.body].around(&self.level));
            }
        }
        let tiles = self.budget.tiles.max(1) as usize;
        let rebuilt = self.habitats.iter_mut().filter_map(|(body, habitat)| habitat.rebuild(tiles).then_some(body));
        for body in rebuilt.collect::<Vec<BodyId>>() {
            self.planner.finish(&mut self.members, &self.habitats);
            let Some(renewal) = self.habitats[body].take_new_mesh() else { continue };
            let around = self.habitats[body].around(&self.level);
            let dwellers = self.members.values_mut().filter(|member| member.body == body);
            dwellers.for_each(|member| member.agent.renew(around, &renewal));
        }
    }

    fn search_budget(&self) -> u64 {
        u64::from(self.budget.search) + u64::from(self.budget.search_per_agent) * self.members.len() as u64
    }

    fn decide(&mut self, seconds: f32) {
        let polygons = self.search_budget() / 2;
        self.minds.run(&mut self.members, &self.level, &self.habitats, seconds, polygons);
    }

    fn plan(&mut self) {
        let polygons = self.search_budget();
        self.planner.run(&mut self.members, &self.habitats, self.crowd.jams(), polygons);
    }

    fn advance(&mut self, seconds: f32) {
        let (ids, members) = self.members.as_mut_slices();
        self.crowd.advance(members, ids, &|body| self.habitats[body].around(&self.level), seconds);
        for (&id, member) in ids.iter().zip(members).filter(|(_, member)| !member.agent.events.is_empty()) {
            self.events.extend(member.agent.events.drain(..).map(|kind| Event { agent: id, kind }));
        }
    }
}
