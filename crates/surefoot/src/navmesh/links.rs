//! The ways between polygons other than walking.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Action, Launch, NavMesh, PolygonId, Spot, Technique, Teleport};
use crate::level::{Ladder, LadderId, LinkId, MachineId};
use crate::store::{Read, Reader, Stored, Writer, record, stored};

/// A one-way link that this body is known to manage.
#[derive(Debug, Clone, PartialEq)]
pub struct Connection {
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    pub(crate) technique: Technique,
    pub(crate) label: Option<Arc<str>>,
    pub(crate) placed: Option<LinkId>,
    pub(crate) areas: PassedAreas,
}

/// The names of the areas that a link passes on its way. It is forbidden if one of them is.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct PassedAreas(Option<Arc<[Arc<str>]>>);

impl PassedAreas {
    pub fn new(mut names: Vec<Arc<str>>) -> Self {
        names.sort_unstable();
        names.dedup();
        Self((!names.is_empty()).then(|| names.into()))
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Arc<str>> {
        self.0.as_deref().unwrap_or_default().iter()
    }
}

impl Stored for PassedAreas {
    fn write(&self, writer: &mut Writer) {
        writer.put_all(self.iter());
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        reader.take().map(Self::new)
    }
}

record!(Connection { 1 => from, 2 => to, 3 => technique, 4 => label = None, 5 => placed = None; replay areas });

/// By value, so that a snapshot's bytes do not depend on which agents share one.
impl Stored for Arc<Connection> {
    fn write(&self, writer: &mut Writer) {
        writer.put::<Connection>(self);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        reader.take().map(Self::new)
    }
}

impl Connection {
    pub(crate) fn new(from: Spot, to: Spot, technique: Technique) -> Self {
        Self { from, to, technique, label: None, placed: None, areas: PassedAreas::default() }
    }

    /// Where it leaves the ground that the body walks on.
    pub fn start(&self) -> Vec3 {
        self.from.position
    }

    /// Where it comes back to it.
    pub fn end(&self) -> Vec3 {
        self.to.position
    }

    /// Never `Walk`.
    pub fn action(&self) -> Action {
        self.technique.action()
    }

    /// That of its placed link, or else empty.
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or("")
    }

    /// The placed link that it comes from, if the bake did not find it.
    pub fn link(&self) -> Option<LinkId> {
        self.placed
    }

    /// What a body makes for as it sets out.
    pub(crate) fn aim(&self) -> Vec3 {
        match self.technique {
            Technique::Launch(Launch { entry, .. }) | Technique::Teleport(Teleport { entry }) => entry.point,
            Technique::Ride(_) => self.start(),
            _ => self.end(),
        }
    }

    /// In a straight line.
    pub(crate) fn length(&self) -> f32 {
        self.start().distance(self.end())
    }

    /// Where its start and its end get to, if they slide along the ground by `shifts`.
    pub(crate) fn ends_after(&self, mesh: &NavMesh, shifts: [Vec2; 2]) -> [Spot; 2] {
        [(self.from, shifts[0]), (self.to, shifts[1])].map(|(end, shift)| {
            let moved = mesh.glide(end, shift, |_, _| {});
            if shift == Vec2::ZERO { end } else { mesh.inset(moved.polygon, moved.position.xz()) }
        })
    }

    /// Whether the two are the same move, though the polygons under them may have been rebuilt.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.start() == other.start() && self.end() == other.end() && self.technique == other.technique
    }
}

/// Something that the level's maker placed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Placed {
    /// A [`Link`](crate::Link).
    Link(LinkId),
    /// A [`Ladder`](crate::Ladder).
    Ladder(LadderId),
    /// A [`Machine`](crate::Machine).
    Machine(MachineId),
}

stored!(enum Placed { 0 => Link(link_id), 1 => Ladder(ladder_id), 2 => Machine(machine_id) });

/// Why a body cannot use a placed link, a ladder or a machine.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// There is no ground for this body near one end.
    #[error("there is no walkable ground near ({:.2}, {:.2}, {:.2})", .0.x, .0.y, .0.z)]
    NoGround(Vec3),
    /// The landing is this many metres higher than the body jumps.
    #[error("the landing is {0:.2} m higher than the body jumps")]
    TooHigh(f32),
    /// The landing is this many metres lower than the body may drop.
    #[error("the landing is {0:.2} m lower than the body may drop")]
    TooDeep(f32),
    /// The body comes down short, given its speed and the room to run up and to stop.
    #[error("it is further than the body can fly, with the room that it has to run up and to stop")]
    TooFar,
    /// The body would hit something.
    #[error("something is in the body's way")]
    Obstructed,
    /// A teleporter's exit is in a wall, or too near one. Bodies appear on free ground beside it, if there is any.
    #[error("there is no room for the body at the exit, ({:.2}, {:.2}, {:.2})", .0.x, .0.y, .0.z)]
    BlockedExit(Vec3),
    /// A pad throws the body out of the level, however it steers.
    #[error("it throws the body into the void")]
    Void,
}

stored!(enum Flaw {
    0 => NoGround(point), 1 => TooHigh(metres), 2 => TooDeep(metres), 3 => TooFar, 4 => Obstructed,
    5 => BlockedExit(point), 6 => Void
});

/// All links, by the polygons that they leave and enter.
#[derive(Debug, Clone)]
pub(crate) struct Links {
    all: Vec<Arc<Connection>>,
    /// Twice a polygon's index, plus 1 for an arrival; and the link. Sorted within each tile.
    ends: Vec<(u32, u32)>,
    /// Where each tile's `ends` start.
    first_end: Vec<u32>,
}

impl Links {
    pub fn new(all: Vec<Arc<Connection>>, tiles: usize) -> Self {
        let each_end =
            || (0..).zip(&all).flat_map(|(index, link)| [(link.from.polygon, 0, index), (link.to.polygon, 1, index)]);
        let mut counts = vec![0; tiles];
        each_end().for_each(|(polygon, ..)| counts[polygon.tile as usize] += 1);
        let first_end = super::starts(counts.into_iter());
        let (mut ends, mut next) = (vec![(0, 0); 2 * all.len()], first_end.clone());
        for (polygon, is_arrival, index) in each_end() {
            ends[next[polygon.tile as usize] as usize] = (2 * polygon.index + is_arrival, index);
            next[polygon.tile as usize] += 1;
        }
        first_end.windows(2).for_each(|range| ends[range[0] as usize..range[1] as usize].sort_unstable());
        Self { all, ends, first_end }
    }

    pub fn get(&self, index: u32) -> &Arc<Connection> {
        &self.all[index as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Connection>> {
        self.all.iter()
    }

    /// The links that leave a polygon, or those that arrive in it.
    #[inline]
    pub(super) fn at(&self, id: PolygonId, arriving: bool) -> impl Iterator<Item = (u32, &Arc<Connection>)> {
        let ends = &self.ends[self.first_end[id.tile as usize] as usize..self.first_end[id.tile as usize + 1] as usize];
        let key = 2 * id.index + u32::from(arriving);
        let own = ends[ends.partition_point(|end| end.0 < key)..].iter().take_while(move |end| end.0 == key);
        own.map(|&(_, index)| (index, self.get(index)))
    }
}

/// What the bake made of one placed link, ladder or machine.
#[derive(Debug, Clone, Default)]
pub(crate) struct Attachment {
    pub links: Vec<Arc<Connection>>,
    pub flaw: Option<Flaw>,
}

stored!(Attachment { links, flaw });

impl FromIterator<Result<Connection, Flaw>> for Attachment {
    fn from_iter<I: IntoIterator<Item = Result<Connection, Flaw>>>(directions: I) -> Self {
        let mut attachment = Self::default();
        for direction in directions {
            match direction {
                Ok(link) => attachment.links.push(Arc::new(link)),
                Err(flaw) => attachment.flaw = attachment.flaw.or(Some(flaw)),
            }
        }
        attachment
    }
}

impl NavMesh {
    /// Every jump, drop, climb, mantle, vault, placed link and way by a machine that the body can take. One that goes
    /// both ways counts twice.
    pub fn connections(&self) -> impl Iterator<Item = &Connection> {
        self.allowed_links().filter(|link| self.is_open(link.from.polygon)).map(|link| &**link)
    }

    /// Each ladder, placed or detected, with the links between its landings.
    pub(crate) fn ladders(&self) -> impl Iterator<Item = (&Ladder, &[Arc<Connection>])> {
        let placed =
            self.level.ladders.iter().filter_map(|(id, it)| Some((it, self.attachments.get(&Placed::Ladder(id))?)));
        let detected = self.detected_ladders.iter().map(|(ladder, attachment)| (ladder, attachment));
        placed.chain(detected).map(|(ladder, attachment)| (ladder, &attachment.links[..]))
    }

    /// The placed links, ladders, pads and teleporters that the body cannot use, in one direction or both, and why.
    /// Those that its costs forbid are not listed, nor ladders if it cannot climb.
    pub fn flaws(&self) -> impl Iterator<Item = (Placed, Flaw)> + '_ {
        self.attachments.iter().filter_map(|(&placed, attachment)| Some((placed, attachment.flaw?)))
    }
}
