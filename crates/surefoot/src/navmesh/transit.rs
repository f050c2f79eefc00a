//! The ground on platforms, and the places where a body gets on and off them.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{Action, NavMesh};
use crate::body::Metrics;
use crate::error::is_near_bounds;
use crate::level::{Frame, Level, MachineId};
use crate::store::{Read, Reader, Shared, Stored, Writer, require, stored};

/// In seconds. A chance that does not come within this never does.
const LONGEST_WAIT: f32 = 900.0;

/// One side of a transfer.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct TransferSide {
    /// `None` for the ground.
    pub platform: Option<MachineId>,
    /// Where a platform without a timetable has to be.
    pub stop: Option<usize>,
    /// Of the platform's deck.
    pub region: u32,
}

stored!(TransferSide { platform, stop, region });

impl TransferSide {
    pub fn is_on(&self, other: &Self) -> bool {
        self.platform == other.platform && self.region == other.region
    }
}

/// One body's way over a transfer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Line {
    /// Each in the coordinates of its side.
    pub ends: [Vec3; 2],
    /// How far apart they were where it was proven: along the ground, and upward.
    pub reach: f32,
    pub rise: f32,
    /// From setting out to getting there.
    pub seconds: f32,
}

stored!(Line { ends, reach, rise, seconds } if |line| line.ends.into_iter().all(is_near_bounds));

/// Where a body gets from the ground onto a platform, off one, or from one onto another, whenever the two are near.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Transfer {
    pub sides: [TransferSide; 2],
    /// The first is the best.
    pub lines: Vec<Line>,
    /// `Walk`, `Jump` or `Drop`.
    pub action: Action,
    pub upward_speed: f32,
    /// Where bodies wait for it, in the coordinates of the first side.
    pub places: Vec<Vec3>,
    /// The ends of the first line in the level, where it was proven.
    pub shown: [Vec3; 2],
}

stored!(Transfer {
    sides, lines, action, upward_speed, places, shown
} if |transfer| !transfer.lines.is_empty() && transfer.places.iter().copied().all(is_near_bounds));

/// By value, so that a snapshot's bytes do not depend on which agents share one.
impl Stored for Arc<Transfer> {
    fn write(&self, writer: &mut Writer) {
        writer.put::<Transfer>(self);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        reader.take().map(Self::new)
    }
}

/// Transfers that follow each other.
pub(crate) type Itinerary = Vec<Arc<Transfer>>;

/// Where platforms will be.
#[derive(Clone, Copy)]
pub(crate) enum Forecast<'a> {
    /// From this time on. One without a timetable counts as being at the stop where it is wanted.
    Planned(&'a Level, f64),
    /// From now on, as far as they have set out to go.
    Actual(&'a Level),
}

impl Forecast<'_> {
    fn frame(self, side: &TransferSide, seconds: f32) -> Frame {
        match (self, side.platform) {
            (Self::Planned(level, clock), Some(id)) if side.stop.is_some() || level.parts.get(id).is_none() => {
                let frame = |installed: &Arc<_>| {
                    crate::level::Installed::frame_at(installed, side.stop, clock + f64::from(seconds))
                };
                level.machines.get(id).map_or(Frame::GROUND, frame)
            }
            (Self::Planned(level, clock), _) => {
                level.parts.frame_in(side.platform, (clock - level.parts.clock) as f32 + seconds)
            }
            (Self::Actual(level), _) => level.parts.frame_in(side.platform, seconds),
        }
    }

    fn top_speed(self, side: &TransferSide) -> f32 {
        let (Self::Planned(level, _) | Self::Actual(level)) = self;
        let planned = |id| level.machines.get(id).map(|installed| installed.top_speed());
        side.platform.and_then(|id| level.parts.get(id).map(|part| part.top_speed()).or(planned(id))).unwrap_or(0.0)
    }
}

impl Transfer {
    pub fn start(&self) -> Vec3 {
        self.lines[0].ends[0]
    }

    pub fn end(&self) -> Vec3 {
        self.lines[0].ends[1]
    }

    /// By how many metres the ends of `line` are too far apart in `seconds`. It is open while that is not positive.
    pub fn gap(&self, line: &Line, forecast: Forecast, seconds: f32, body: &Metrics) -> f32 {
        let [start, end] = [0, 1].map(|side| forecast.frame(&self.sides[side], seconds).to_world(line.ends[side]));
        let slack = if self.action == Action::Walk { [body.radius / 2.0, body.step / 2.0] } else { [body.radius; 2] };
        (start.xz().distance(end.xz()) - line.reach - slack[0]).max((end.y - start.y - line.rise).abs() - slack[1])
    }

    /// The first time `within` some seconds at which a body that sets out on `line` finds its end near.
    pub fn chance(&self, line: &Line, forecast: Forecast, within: [f32; 2], body: &Metrics) -> Option<f32> {
        /// It looks no more often than every so many seconds, or this share of the time that it has looked ahead.
        const SHORTEST_STRIDE: f32 = 0.05;
        const STRIDE_SHARE: f32 = 0.004;
        let (closing, mut seconds) = (self.sides.iter().map(|side| forecast.top_speed(side)).sum::<f32>(), within[0]);
        while seconds <= within[1] {
            let gap = self.gap(line, forecast, seconds + line.seconds, body);
            if gap <= 0.0 {
                return Some(seconds);
            }
            seconds += (gap / closing).max(SHORTEST_STRIDE).max(STRIDE_SHARE * seconds);
        }
        None
    }
}

/// The seconds that `itinerary` takes a body that is at its start at the time `clock`, and walks at `speed`.
pub(crate) fn duration(
    itinerary: &[Arc<Transfer>],
    level: &Level,
    clock: f64,
    body: &Metrics,
    speed: f32,
) -> Option<f32> {
    let (mut seconds, mut last) = (0.0, None::<&Arc<Transfer>>);
    for transfer in itinerary {
        let travel = |side: &TransferSide, from: Option<usize>| {
            Some(level.machines.get(side.platform?)?.travel_time(from, side.stop?))
        };
        let [near, far] = &transfer.sides;
        seconds += last.map_or(0.0, |last| last.end().distance(transfer.start()) / speed);
        seconds +=
            travel(near, last.and_then(|last| last.sides[1].stop)).unwrap_or(0.0) + travel(far, None).unwrap_or(0.0);
        let line = &transfer.lines[0];
        seconds = transfer.chance(line, Forecast::Planned(level, clock), [seconds, seconds + LONGEST_WAIT], body)?;
        (seconds, last) = (seconds + line.seconds, Some(transfer));
    }
    Some(seconds)
}

/// For each of `transfers` that a body on the deck at `start` can get to without touching the ground: the fewest that
/// lead there, with itself.
pub(crate) fn itineraries<'a>(
    start: TransferSide,
    transfers: impl Iterator<Item = &'a Arc<Transfer>> + Clone,
) -> Vec<Itinerary> {
    let (mut seen, mut open, mut found) = (vec![start], VecDeque::from([(start, Itinerary::new())]), Vec::new());
    while let Some((deck, before)) = open.pop_front() {
        for transfer in transfers.clone().filter(|transfer| transfer.sides[0].is_on(&deck)) {
            let (far, itinerary) = (transfer.sides[1], [&before[..], &[Arc::clone(transfer)]].concat());
            if far.platform.is_some() && !seen.iter().any(|known| known.is_on(&far)) {
                seen.push(far);
                open.push_back((far, itinerary.clone()));
            }
            found.push(itinerary);
        }
    }
    found
}

/// All that a navmesh knows of platforms.
#[derive(Debug, Clone, Default)]
pub(crate) struct Transit {
    /// Each in the coordinates of its platform.
    pub decks: BTreeMap<MachineId, Arc<Deck>>,
    pub transfers: Vec<Arc<Transfer>>,
}

stored!(Transit { decks, transfers });

/// The navmesh of a platform. Its level has no machines.
#[derive(Debug)]
pub(crate) struct Deck(pub NavMesh);

impl Shared for Deck {}

impl Stored for Deck {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.0);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let (body, level): (_, Arc<Level>) = reader.take()?;
        require(!level.has_machines())?;
        NavMesh::read_ground(reader, body, level)?.with_links_indexed().map(Self)
    }
}

impl NavMesh {
    pub(crate) fn deck(&self, platform: MachineId) -> Option<&Self> {
        self.transit.decks.get(&platform).map(|deck| &deck.0)
    }
}
