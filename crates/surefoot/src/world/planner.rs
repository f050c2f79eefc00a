//! Shares the budget for searches. Each request gets a short try, which is enough for most; the rest then have
//! their turn in the order in which they came, and meanwhile set off the way that the try pointed.

use std::collections::VecDeque;

use super::{AgentId, LiveMeshes, Members};
use crate::agent::Request;
use crate::level::Level;
use crate::path::{Hindrances, Obstruction, Search, TURN};
use crate::store::{Read, Reader, Writer, require};

/// The turns of a search in a short try.
const SHORT_TRY: u64 = 3;
/// Trying a mover out for one slice counts as looking at this many polygons.
const POLYGONS_PER_SLICE: u64 = 8;

#[derive(Debug, Clone, Default)]
struct Queue {
    waiting: VecDeque<AgentId>,
    search: Search,
    current: Option<(AgentId, Request)>,
    /// Kept for its memory.
    hindrances: Hindrances,
    /// What its last request took to plan over ground that is not loaded, in polygons. It is 0 between steps.
    far_work: u64,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Planner {
    short: Queue,
    long: Queue,
    /// Empty between steps.
    recovering: Vec<AgentId>,
}

impl Planner {
    /// `clock` is the machines' time, if there are any.
    pub fn run(
        &mut self,
        members: &mut Members,
        meshes: &LiveMeshes,
        jams: &[Obstruction],
        clock: Option<f64>,
        polygons: u64,
    ) {
        (self.short.hindrances.clock, self.long.hindrances.clock) = (clock, clock);
        for (id, member) in members.iter_mut() {
            if member.agent.seeks_recovery() {
                self.recovering.push(id);
            } else if !member.is_queued && member.agent.needs_plan() {
                member.is_queued = true;
                self.short.waiting.push_back(id);
            }
        }
        let mut turns = (polygons / u64::from(TURN)).max(2);
        let reserved = if self.long.is_idle() { 0 } else { turns / 8 };
        while turns > reserved && self.short.start_next(members, meshes, jams) {
            turns = turns.saturating_sub(self.short.work(members, meshes, SHORT_TRY) + self.short.take_far_turns());
            let Some((id, request)) = self.short.current.take() else { continue };
            if self.long.is_idle() {
                std::mem::swap(&mut self.short.search, &mut self.long.search);
                self.long.current = Some((id, request));
                continue;
            }
            self.long.waiting.push_back(id);
            let member = &mut members[id];
            if member.agent.stands_for_plan() {
                member.agent.set_off(self.short.search.first_stretch(member.mesh_key.mesh(meshes)));
            }
        }
        while turns > 0 && self.long.start_next(members, meshes, jams) {
            turns = turns.saturating_sub(self.long.take_far_turns());
            turns -= self.long.work(members, meshes, turns);
        }
    }

    /// Lets those who are off the navmesh look for a way back onto it, the first first.
    pub fn recover(&mut self, members: &mut Members, meshes: &LiveMeshes, level: &Level, polygons: u64) {
        let mut slices = (polygons / POLYGONS_PER_SLICE).max(1);
        for id in self.recovering.drain(..) {
            let member = &mut members[id];
            if slices > 0 {
                member.agent.seek_recovery(member.mesh_key.around(meshes, level), &mut slices);
            }
        }
    }

    /// Begins an agent's search again if it is in hand, since it would not survive a new navmesh.
    pub fn restart(&mut self, agent: AgentId) {
        if self.long.current.take_if(|current| current.0 == agent).is_some() {
            self.long.waiting.push_front(agent);
        }
    }

    /// Between steps only a long search is in hand. It is stored as what it takes to repeat it.
    pub fn write(&self, writer: &mut Writer) {
        writer.put(&self.short.waiting);
        writer.put(&self.long.waiting);
        writer.put(&self.long.current.map(|current| (current, self.long.search.history())));
    }

    pub fn read(reader: &mut Reader, members: &Members, meshes: &LiveMeshes) -> Read<Self> {
        let mut planner = Self::default();
        (planner.short.waiting, planner.long.waiting) = reader.take()?;
        let in_hand = reader.take::<Option<((AgentId, Request), (u32, Hindrances))>>()?;
        let Some(((id, request), (turns, hindrances))) = in_hand else { return Ok(planner) };
        planner.long.current = Some((id, request));
        if let Some(member) = members.get(id) {
            let (mesh, search) = (member.mesh_key.mesh(meshes), &mut planner.long.search);
            require(mesh.has(request.start.polygon) && request.goal.is_finite())?;
            search.begin(mesh, request.start, request.end(), &hindrances);
            // Another release may need fewer turns.
            if (0..turns).any(|_| search.advance(mesh).is_some()) {
                planner.restart(id);
            }
        }
        Ok(planner)
    }
}

impl Queue {
    fn is_idle(&self) -> bool {
        self.current.is_none() && self.waiting.is_empty()
    }

    fn take_far_turns(&mut self) -> u64 {
        std::mem::take(&mut self.far_work) / u64::from(TURN)
    }

    /// Returns whether there is a search in hand.
    fn start_next(&mut self, members: &mut Members, meshes: &LiveMeshes, jams: &[Obstruction]) -> bool {
        while self.current.is_none() {
            let Some(id) = self.waiting.pop_front() else { return false };
            let Some(member) = members.get_mut(id) else { continue };
            let mesh = member.mesh_key.mesh(meshes);
            self.current = member.agent.request(mesh, &mut self.far_work).map(|request| (id, request));
            match self.current {
                Some((_, request)) => {
                    member.agent.list_hindrances(jams, &mut self.hindrances);
                    self.search.begin(mesh, request.start, request.end(), &self.hindrances);
                }
                None => member.is_queued = false,
            }
        }
        true
    }

    /// Searches for up to `turns`, and gives the number that it took.
    fn work(&mut self, members: &mut Members, meshes: &LiveMeshes, turns: u64) -> u64 {
        let Some((id, request)) = self.current.take() else { return 0 };
        let Some(member) = members.get_mut(id) else { return 0 };
        let mesh = member.mesh_key.mesh(meshes);
        for turn in 1..=turns {
            if let Some(plan) = self.search.advance(mesh) {
                member.agent.receive(request, plan, mesh, member.holds_course());
                member.is_queued = false;
                return turn;
            }
        }
        self.current = Some((id, request));
        turns
    }
}
