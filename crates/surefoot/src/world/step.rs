//! A step, from top to bottom: edit, decide, move the machines, plan, move the crowd, report.

use super::{Event, World};
use crate::agent::LiveMesh;
use crate::error::{MAX_STEP, Result, check_range};

/// Longer steps are cut into slices of at most this many seconds, so that steering works at any tick rate.
const LONGEST_SLICE: f32 = 1.0 / 29.0;

impl World {
    /// Moves everyone on by `seconds`, from 0 to [`MAX_STEP`]. One of over 1/29 s counts as several for the
    /// [`Budget`](crate::Budget).
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        check_range("the time step", seconds, 0.0, MAX_STEP)?;
        self.events.clear();
        let slices = (seconds / LONGEST_SLICE).ceil();
        if seconds > 0.0 {
            self.minds.markers.measure_velocities(seconds);
            self.begin_machine_step(seconds);
        }
        for _ in 0..slices as u32 {
            self.note_chunks();
            self.follow_edits();
            self.finish_body_changes();
            let spent = self.catch_up(self.search_budget());
            self.decide(seconds / slices);
            self.move_machines(seconds / slices);
            self.plan(spent);
            self.serve_riders(seconds / slices);
            self.move_crowd(seconds / slices);
            self.meet_machines();
            self.report_events();
        }
        Ok(())
    }

    fn follow_edits(&mut self) {
        if std::mem::take(&mut self.is_edited) {
            self.meshes.values_mut().for_each(|live_mesh| live_mesh.note_edits(&self.level));
            for member in self.members.values_mut() {
                member.agent.feel_edits(member.mesh_key.around(&self.meshes, &self.level));
            }
        }
        let work = self.budget.rebuilding_work();
        for (body, live_mesh) in self.meshes.iter_mut() {
            if live_mesh.rebuild(work) {
                live_mesh.take_new_mesh();
                let users = self.members.values_mut().filter(|member| member.mesh_key.body == body);
                users.for_each(|member| member.mesh_key.is_behind = true);
            }
        }
    }

    /// Moves agents onto their new navmeshes, and gives the work that this took.
    fn catch_up(&mut self, polygons: u64) -> u64 {
        if self.meshes.values().all(|live_mesh| live_mesh.diff().is_none()) {
            return 0;
        }
        let mut work = 0;
        for (id, member) in self.members.iter_mut().filter(|(_, member)| member.mesh_key.is_behind) {
            if work >= polygons.max(1) {
                return work;
            }
            self.planner.restart(id);
            member.mesh_key.is_behind = false;
            if let Some(diff) = self.meshes[member.mesh_key.body].diff() {
                work += 1 + member.agent.plan_size() as u64;
                member.agent.renew(member.mesh_key.around(&self.meshes, &self.level), diff);
            }
        }
        self.meshes.values_mut().for_each(LiveMesh::forget_former);
        work
    }

    fn search_budget(&self) -> u64 {
        u64::from(self.budget.search) + u64::from(self.budget.search_per_agent) * self.members.len() as u64
    }

    fn decide(&mut self, seconds: f32) {
        let polygons = 2 * self.search_budget();
        self.minds.run(&mut self.members, &self.level, &self.meshes, seconds, polygons);
        for &id in &self.facing_others {
            let point = self.members[id].agent.faced_target().and_then(|target| self.position_of(target).ok());
            self.members[id].agent.note_faced_target(point);
        }
    }

    fn plan(&mut self, spent: u64) {
        let polygons = self.search_budget().saturating_sub(spent);
        let clock = self.level.has_machines().then_some(self.level.parts.clock);
        self.planner.run(&mut self.members, &self.meshes, self.crowd.jams(), clock, polygons);
        self.planner.recover(&mut self.members, &self.meshes, &self.level, polygons);
    }

    fn move_crowd(&mut self, seconds: f32) {
        let (ids, members) = self.members.as_mut_slices();
        self.crowd.advance(members, ids, &|mesh_key| mesh_key.around(&self.meshes, &self.level), seconds);
    }

    fn report_events(&mut self) {
        let (ids, members) = self.members.as_mut_slices();
        for (&id, member) in ids.iter().zip(members).filter(|(_, member)| member.agent.has_events()) {
            self.events.extend(member.agent.take_events().map(|kind| Event { agent: id, kind }));
        }
    }
}
