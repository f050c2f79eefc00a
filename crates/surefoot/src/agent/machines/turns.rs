//! Who waits where, and who gets on and off when. Riders are asked in turn, and each books what it needs: a place to
//! wait, a place on the next deck, and a line. One that finds no place on the deck waits for the next round.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::rider::{Rider, Stage};
use crate::agent::{Agent, Surroundings};
use crate::body::Metrics;
use crate::level::MachineId;
use crate::moves::{Passing, flight_time};
use crate::navmesh::{Action, Forecast, Transfer};
use crate::report::EventKind;

/// Seconds before its chance at which it books a place on the next deck.
const BOOKING_LEAD: f32 = 3.0;
/// Seconds for which it may stand ready at the start of its line: to get on, and to get off. So those who
/// get off have their lines first. One who has another before it on its line is called only just in time.
const LEAD_TO_BOARD: f32 = 0.5;
const LEAD_TO_LEAVE: f32 = 1.5;
const LEAD_IN_FILE: f32 = 0.05;
/// One that has been called for this many seconds in vain lets others try.
const LONGEST_CALL: f32 = 6.0;
/// In radii: how near to the start of its line it has to be, to walk over and to leap.
const READY_TO_WALK: f32 = 3.0;
const READY_TO_LEAP: f32 = 0.5;

/// What riders have booked, and where others stand on platforms.
#[derive(Debug, Clone, Default)]
pub(crate) struct Bookings {
    places: Vec<Booking<(Option<MachineId>, Vec3)>>,
    lines: Vec<Booking<(Arc<Transfer>, usize)>>,
}

#[derive(Debug, Clone)]
struct Booking<T> {
    member: usize,
    radius: f32,
    what: T,
}

impl Bookings {
    pub fn clear(&mut self) {
        self.places.clear();
        self.lines.clear();
    }

    /// Adds what an agent holds now.
    pub fn add(&mut self, member: usize, agent: &Agent) {
        let (radius, here) = (agent.mover.metrics.radius, agent.mover.platform());
        let mut book = |platform, place| self.places.push(Booking { member, radius, what: (platform, place) });
        match agent.rider.as_ref().and_then(|rider| Some((rider, rider.next()?))) {
            _ if !agent.settings.is_solid => {}
            None => here.into_iter().for_each(|_| book(here, agent.mover.local_position())),
            Some((rider, next)) => {
                rider.place.into_iter().for_each(|place| book(next.sides[0].platform, place));
                rider.next_place.into_iter().for_each(|next_place| book(next.sides[1].platform, next_place));
                if let Stage::Called(line) | Stage::Passing(line) = rider.stage {
                    self.lines.push(Booking { member, radius, what: (Arc::clone(next), line) });
                }
            }
        }
    }
}

/// The bookings as one rider sees them.
struct Others<'a> {
    bookings: &'a Bookings,
    member: usize,
    body: &'a Metrics,
}

impl Others<'_> {
    fn is_near<T>(&self, other: &Booking<T>, a: Vec3, b: Vec3) -> bool {
        other.member != self.member && a.distance_squared(b) < (self.body.radius + other.radius).powi(2)
    }

    fn is_free(&self, platform: Option<MachineId>, place: Vec3) -> bool {
        !self.bookings.places.iter().any(|other| other.what.0 == platform && self.is_near(other, other.what.1, place))
    }

    /// The free waiting place of `transfer` with the lowest `cost`.
    fn best_place(&self, transfer: &Transfer, cost: impl Fn(Vec3) -> f32) -> Option<Vec3> {
        let free = transfer.places.iter().copied().filter(|&place| self.is_free(transfer.sides[0].platform, place));
        free.min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }

    /// How many others set out where a line does. `None` if someone comes the other way, or it has to be alone.
    fn count_on(&self, transfer: &Transfer, line: usize) -> Option<usize> {
        let (ends, mut count) = (transfer.lines[line].ends, 0);
        for other in &self.bookings.lines {
            let (theirs, their_ends) = (&other.what.0, other.what.0.lines[other.what.1].ends);
            let shares = |side: usize| {
                let has_same_stop = theirs.sides[1 - side].stop == transfer.sides[1].stop;
                theirs.sides[side] == transfer.sides[0]
                    && has_same_stop
                    && self.is_near(other, their_ends[side], ends[0])
            };
            if shares(1) || (shares(0) && transfer.action != Action::Walk) {
                return None;
            }
            count += usize::from(shares(0));
        }
        (transfer.action == Action::Walk || self.is_free(transfer.sides[1].platform, ends[1])).then_some(count)
    }
}

impl Agent {
    /// Those on platforms come first, the nearest to their way off first, for on a deck nobody gets past the others.
    /// Then come those who have waited longest.
    pub fn turn_order(&self) -> Option<(bool, u64)> {
        let rider = self.rider.as_ref()?;
        let to_start = |next: &Arc<Transfer>| next.start().distance(self.mover.local_position()).to_bits();
        Some(match self.aboard() {
            Some(_) => (false, rider.next().map_or(0, to_start).into()),
            None => (true, rider.since.to_bits()),
        })
    }

    /// Books what it can, and sets out if its moment has come. It is member `member`.
    pub fn take_turn(
        &mut self,
        member: usize,
        around: Surroundings,
        bookings: &mut Bookings,
        is_review: bool,
        seconds: f32,
    ) {
        let Some(mut rider) = self.rider.take() else { return };
        let body = self.mover.metrics.capped(self.top_speed());
        let no_others = Bookings::default();
        let others =
            Others { bookings: if self.settings.is_solid { bookings } else { &no_others }, member, body: &body };
        let before = (rider.stage, rider.place, rider.next_place);
        rider.seconds += seconds;
        match (rider.stage, rider.next().cloned()) {
            (Stage::Waiting, Some(next)) => self.await_turn(&mut rider, &next, &others, around, is_review),
            (Stage::Called(line), Some(next)) => {
                self.answer_call(&mut rider, Passing { transfer: &next, line: &next.lines[line] }, &body, around)
            }
            _ => {}
        }
        let has_booked = before != (rider.stage, rider.place, rider.next_place);
        self.rider = Some(rider);
        if has_booked {
            bookings.add(member, self);
        }
    }

    /// Seconds to a place on what it stands on.
    fn time_to(&self, place: Vec3, body: &Metrics) -> f32 {
        body.travel_time(self.mover.local_position().xz().distance(place.xz()), [0.0, body.speed], body.speed)
    }

    fn await_turn(&self, rider: &mut Rider, next: &Transfer, others: &Others, around: Surroundings, is_review: bool) {
        /// What a metre from where it stands counts for, beside one from the lines.
        const EFFORT: f32 = 0.4;
        let (body, feet, forecast) = (others.body, self.mover.local_position(), Forecast::Actual(around.level));
        if rider.place.is_none() || (is_review && next.sides[0].platform.is_none()) {
            let to_lines =
                |place: Vec3| next.lines.iter().map(|line| line.ends[0].distance(place)).fold(f32::MAX, f32::min);
            rider.place = others.best_place(next, |place| to_lines(place) + EFFORT * place.distance(feet));
        }
        let lead = BOOKING_LEAD.max(self.time_to(next.start(), body) + LEAD_TO_LEAVE);
        if next.chance(&next.lines[0], forecast, [0.0, lead], body).is_none() {
            return rider.next_place = None;
        }
        let counted = (0..next.lines.len()).filter_map(|line| Some((line, others.count_on(next, line)?)));
        let cost = |&(line, count): &(usize, usize)| {
            feet.distance(next.lines[line].ends[0]) + 2.0 * body.radius * count as f32
        };
        let Some((index, count)) = counted.min_by(|a, b| cost(a).total_cmp(&cost(b))) else { return };
        let line = &next.lines[index];
        if let Some(after) = rider.itinerary.get(1).filter(|_| next.sides[1].platform.is_some()) {
            // The first to get on go furthest in.
            rider.next_place =
                rider.next_place.or_else(|| others.best_place(after, |place| -place.distance(line.ends[1])));
            if rider.next_place.is_none() {
                return;
            }
        }
        let walk = self.time_to(line.ends[0], body);
        let lead = match () {
            // All come up for a leap at one moment, so that their order decides who takes it.
            () if next.action != Action::Walk => (BOOKING_LEAD - walk).max(LEAD_TO_LEAVE),
            () if count > 0 => LEAD_IN_FILE,
            () if next.sides[0].platform.is_some() => LEAD_TO_LEAVE,
            () => LEAD_TO_BOARD,
        };
        if next.chance(line, forecast, [walk, walk + lead], body).is_some() {
            rider.place = None;
            rider.enter(Stage::Called(index));
        }
    }

    fn answer_call(&mut self, rider: &mut Rider, passing: Passing, body: &Metrics, around: Surroundings) {
        let (Passing { transfer, line }, Stage::Called(index)) = (passing, rider.stage) else { return };
        let (forecast, walk) = (Forecast::Actual(around.level), self.time_to(line.ends[0], body));
        let chance = transfer.chance(line, forecast, [0.0, walk + 2.0 * LEAD_TO_LEAVE], body);
        let ready = body.radius * if transfer.action == Action::Walk { READY_TO_WALK } else { READY_TO_LEAP };
        let is_ready = self.mover.local_position().xz().distance(line.ends[0].xz()) < ready;
        if chance.is_none() || rider.seconds > walk + LONGEST_CALL {
            rider.next_place = None;
            rider.enter(Stage::Waiting);
            self.plan_again();
        } else if is_ready && passing.is_open(around.level, body) {
            // A leap gets the speed that it needs.
            let mut mover = self.mover.clone();
            mover.metrics = if transfer.action == Action::Walk { *body } else { around.mesh.metrics };
            if passing.holds(&mover, around.level) {
                rider.enter(Stage::Passing(index));
                self.lose_way();
                self.set_out(passing, around);
            }
        }
    }

    fn set_out(&mut self, passing: Passing, around: Surroundings) {
        let Passing { transfer, line } = passing;
        if self.advice.is_none() {
            passing.begin(&mut self.mover, around.level);
        }
        if transfer.action != Action::Walk {
            let flight_time = flight_time(transfer.upward_speed, line.rise, around.level.gravity());
            self.events.push(EventKind::TookOff { action: transfer.action, flight_time });
        }
    }
}
