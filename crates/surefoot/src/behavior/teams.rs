//! Teams, and finding the members of one that are near a place.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use crate::geometry::Grid;
use crate::report::AgentId;
use crate::store::{Read, Reader, Stored, Writer, stored};

/// The side of a cell of a roster's grid, in metres: about as far as agents see.
const CELL: f32 = 12.0;

/// A side in a game, by any number that the host likes. Agents [chase](crate::Chase::team_members) or
/// [flee](crate::Flee::team_members) the members of one, and call those of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Team(pub u32);

stored!(fixed Team { 0 });

#[derive(Debug, Clone, Default)]
struct Roster {
    /// Sorted by id, each with where it was at the start of the slice.
    members: Vec<(AgentId, Vec3)>,
    grid: Grid,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Teams {
    by_member: BTreeMap<AgentId, Team>,
    rosters: BTreeMap<Team, Roster>,
}

impl PartialEq for Teams {
    fn eq(&self, other: &Self) -> bool {
        self.by_member == other.by_member
    }
}

impl Stored for Teams {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.by_member);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let mut teams = Self::default();
        reader.take::<BTreeMap<AgentId, Team>>()?.into_iter().for_each(|(id, team)| teams.set(id, Some(team)));
        Ok(teams)
    }
}

impl Teams {
    pub fn of(&self, id: AgentId) -> Option<Team> {
        self.by_member.get(&id).copied()
    }

    /// With `None` it leaves its team.
    pub fn set(&mut self, id: AgentId, team: Option<Team>) {
        if self.of(id) == team {
            return;
        }
        if let Some(old) = self.by_member.remove(&id) {
            self.rosters.entry(old).and_modify(|roster| roster.members.retain(|member| member.0 != id));
        }
        if let Some(team) = team {
            let members = &mut self.rosters.entry(team).or_default().members;
            members.insert(members.partition_point(|member| member.0 < id), (id, Vec3::ZERO));
            self.by_member.insert(id, team);
        }
    }

    /// Notes where everyone is. `near` holds only from now until the next `set`.
    pub(super) fn locate(&mut self, feet_of: impl Fn(AgentId) -> Option<Vec3>) {
        self.rosters.retain(|_, Roster { members, grid }| {
            members.retain_mut(|member| feet_of(member.0).map(|feet| member.1 = feet).is_some());
            grid.rebuild(CELL, members.len(), members.iter().map(|member| member.1.xz()).zip(0..));
            !members.is_empty()
        });
    }

    /// Visits the members that are within `range` of `center` in a straight line, with their feet.
    pub(super) fn near(&self, team: Team, center: Vec3, range: f32, mut visit: impl FnMut(AgentId, Vec3)) {
        let Some(Roster { members, grid }) = self.rosters.get(&team) else { return };
        grid.visit(center.xz() - range, center.xz() + range, |index| {
            let (id, feet) = members[index];
            if feet.distance_squared(center) <= range * range {
                visit(id, feet);
            }
        });
    }
}
