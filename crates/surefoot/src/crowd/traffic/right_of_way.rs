//! Where an agent stands in the order of those who want a lane, and each way in which that can change.

use crate::store::stored;

/// A place in a queue. The lower goes first.
pub(super) type Ticket = u64;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) enum RightOfWay {
    /// It wants no lane.
    #[default]
    Unneeded,
    /// With the ticket that it drew when it began to wait.
    Waiting(Ticket),
    /// It has its lane.
    Granted(Grant),
    /// It gets out of another's lane, on a ticket that the other has lent it.
    Yielding {
        lent: Ticket,
        /// The place that it has again afterward.
        own: Option<Ticket>,
        /// `Some` if it has a lane for getting out.
        grant: Option<Grant>,
    },
}

stored!(enum RightOfWay { 0 => Unneeded, 1 => Waiting(ticket), 2 => Granted(grant), 3 => Yielding { lent, own, grant } });

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Grant {
    pub ticket: Ticket,
    /// When the first of those that go its way was given the lane, in seconds. `None` if nobody may follow it.
    pub turn_began: Option<f64>,
}

stored!(Grant { ticket, turn_began });

impl RightOfWay {
    pub fn grant(self) -> Option<Grant> {
        match self {
            Self::Granted(grant) | Self::Yielding { grant: Some(grant), .. } => Some(grant),
            _ => None,
        }
    }

    /// The ticket on which it has its lane.
    pub fn granted(self) -> Option<Ticket> {
        self.grant().map(|grant| grant.ticket)
    }

    /// The ticket with which it waits.
    pub fn asked(self) -> Option<Ticket> {
        match self {
            Self::Waiting(ticket) | Self::Yielding { own: Some(ticket), .. } => Some(ticket),
            _ => None,
        }
    }

    pub fn lent(self) -> Option<Ticket> {
        if let Self::Yielding { lent, .. } = self { Some(lent) } else { None }
    }

    /// Joins the queue, unless it has a place or a lane.
    pub fn ask(&mut self, draw: impl FnOnce() -> Ticket) {
        match self {
            Self::Unneeded => *self = Self::Waiting(draw()),
            Self::Yielding { own: own @ None, grant: None, .. } => *own = Some(draw()),
            _ => {}
        }
    }

    pub fn give_lane(&mut self, new: Grant) {
        match self {
            Self::Yielding { grant, .. } => *grant = Some(new),
            _ => *self = Self::Granted(new),
        }
    }

    /// It gets its lane just ahead of the holder of `ticket`, whose way it is in.
    pub fn go_before(&mut self, ticket: Ticket) {
        self.give_lane(Grant { ticket: ticket - 1, turn_began: self.grant().and_then(|grant| grant.turn_began) });
    }

    /// It has to wait again, and keeps its place.
    pub fn take_lane_back(&mut self) {
        match self {
            Self::Granted(grant) => *self = Self::Waiting(grant.ticket),
            Self::Yielding { own, grant, .. } => *own = own.or(grant.take().map(|grant| grant.ticket)),
            _ => {}
        }
    }

    /// The lane that it had is behind it, or no longer on its way.
    pub fn leave_lane(&mut self) {
        match self {
            Self::Granted(_) => *self = Self::Unneeded,
            Self::Yielding { grant, .. } => *grant = None,
            _ => {}
        }
    }

    pub fn leave_queue(&mut self) {
        match self {
            Self::Waiting(_) => *self = Self::Unneeded,
            Self::Yielding { own, .. } => *own = None,
            _ => {}
        }
    }

    pub fn start_yielding(&mut self, lent: Ticket) {
        *self = Self::Yielding { lent, own: self.asked().or(self.granted()), grant: None };
    }

    pub fn stop_yielding(&mut self) {
        if let Self::Yielding { own, .. } = *self {
            *self = own.map_or(Self::Unneeded, Self::Waiting);
        }
    }
}

/// Of those who have a lane over one link, only one sets out at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) enum LinkTurn {
    /// Others go first, or it has no link ahead.
    #[default]
    Later,
    /// It goes as soon as nobody is in the way.
    Next,
    /// It may set out in the next slice.
    Now,
}

stored!(enum LinkTurn { 0 => Later, 1 => Next, 2 => Now });
