//! Machines in a step: they move first, then agents make their plans with them, and last they act on those who touch
//! them.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{AgentId, World};
use crate::agent::{Bookings, Outlook};
use crate::error::Result;
use crate::level::{MachineId, Part};

/// Seconds between two reviews of who has no way, and of who can move up in a queue.
const REVIEW_PERIOD: f64 = 0.25;

/// What a slice knows of agents and machines. Nothing in it outlasts the slice.
#[derive(Debug, Clone, Default)]
pub(super) struct MachineWork {
    /// The members that have to do with machines, each with the platform that it stood on before.
    involved: Vec<(usize, Option<MachineId>)>,
    riders: Vec<usize>,
    doors: Vec<MachineId>,
    bookings: Bookings,
    outlook: Outlook,
}

impl World {
    /// Like [`Level::move_platform`](crate::Level::move_platform). Call it before each step in which the platform
    /// moves.
    pub fn move_platform(&mut self, platform: MachineId, position: Vec3, yaw: f32) -> Result<()> {
        Arc::make_mut(&mut self.level).move_platform(platform, position, yaw)
    }

    /// Like [`Level::call_platform`](crate::Level::call_platform), for a player's button.
    pub fn call_platform(&mut self, platform: MachineId, stop: usize) -> Result<()> {
        Arc::make_mut(&mut self.level).call_platform(platform, stop)
    }

    /// Like [`Level::open_door`](crate::Level::open_door), for a switch.
    pub fn open_door(&mut self, door: MachineId) -> Result<()> {
        Arc::make_mut(&mut self.level).open_door(door)
    }

    /// The platform that an agent stands on. Its [`velocity`](crate::Pose::velocity) is told from that.
    pub fn platform_of(&self, agent: AgentId) -> Result<Option<MachineId>> {
        self.agent(agent).map(|agent| agent.mover().platform())
    }

    pub(super) fn begin_machine_step(&mut self, seconds: f32) {
        if !self.level.parts.is_empty() {
            Arc::make_mut(&mut self.level).parts.begin_step(seconds);
        }
    }

    /// Moves the machines and those whom they carry or shove. Goals are bound first, to where the host saw the
    /// platforms.
    pub(super) fn move_machines(&mut self, seconds: f32) {
        let MachineWork { involved, outlook, .. } = &mut self.machine_work;
        involved.clear();
        if self.level.machines.is_unused() {
            return;
        }
        let (_, members) = self.members.as_mut_slices();
        for member in members.iter_mut() {
            member.agent.bind_goal(member.mesh_key.around(&self.meshes, &self.level));
        }
        let period = |clock: f64| (clock / REVIEW_PERIOD).floor();
        let before = period(self.level.parts.clock);
        Arc::make_mut(&mut self.level).parts.advance(seconds);
        outlook.begin(period(self.level.parts.clock) != before);
        for (index, member) in members.iter_mut().enumerate() {
            let (around, platform) =
                (member.mesh_key.around(&self.meshes, &self.level), member.agent.mover().platform());
            if member.agent.ride_machines(around, seconds) {
                member.agent.choose_transfers(around, outlook);
                involved.push((index, platform));
            }
        }
    }

    /// Gives riders their turns, and lets agents work doors and called platforms.
    pub(super) fn serve_riders(&mut self, seconds: f32) {
        let MachineWork { involved, riders, doors, bookings, outlook } = &mut self.machine_work;
        if involved.is_empty() {
            return;
        }
        let (_, members) = self.members.as_mut_slices();
        bookings.clear();
        riders.clear();
        for &(index, _) in involved.iter() {
            let member = &mut members[index];
            let around = member.mesh_key.around(&self.meshes, &self.level);
            member.agent.join_ride(around);
            member.agent.list_doors(around, doors);
            bookings.add(index, &member.agent);
            riders.extend(member.agent.turn_order().map(|_| index));
        }
        riders.sort_unstable_by_key(|&index| (members[index].agent.turn_order(), index));
        for &index in riders.iter() {
            let member = &mut members[index];
            let around = member.mesh_key.around(&self.meshes, &self.level);
            member.agent.take_turn(index, around, bookings, outlook.is_review, seconds);
        }
        let parts = &mut Arc::make_mut(&mut self.level).parts;
        for door in doors.drain(..) {
            parts.get_mut(door).map(Part::open);
        }
        for (platform, stop, is_called) in riders.iter().flat_map(|&index| members[index].agent.wanted_stops()) {
            let Some(part) = parts.get_mut(platform) else { continue };
            part.call(stop);
            if is_called {
                part.hold(stop);
            }
        }
    }

    /// After all have moved: who stands on what, and who is thrown or teleported.
    pub(super) fn meet_machines(&mut self) {
        let (_, members) = self.members.as_mut_slices();
        for &(index, old_platform) in &self.machine_work.involved {
            let (before, rest) = members.split_at_mut(index);
            let Some((member, after)) = rest.split_first_mut() else { continue };
            let (around, body) = (member.mesh_key.around(&self.meshes, &self.level), member.agent.mover().metrics);
            let is_room = |feet: Vec3| {
                let solid = before.iter().chain(after.iter()).filter(|other| other.agent.settings().is_solid);
                solid.map(|other| other.agent.mover()).all(|other| {
                    let offset = other.position - feet;
                    offset.xz().length() > body.radius + other.metrics.radius || offset.y.abs() > 2.0 * body.height
                })
            };
            if let Some((teleporter, exit)) = member.agent.meet_machines(around, old_platform, is_room) {
                member.agent.teleport(around, teleporter, exit);
            }
            // A player has no plan that says where to.
            let boarded =
                member.agent.mover().platform().filter(|&id| Some(id) != old_platform && member.agent.is_driven());
            if let Some(part) = boarded.and_then(|platform| Arc::make_mut(&mut self.level).parts.get_mut(platform)) {
                part.call_onward();
            }
        }
    }
}
