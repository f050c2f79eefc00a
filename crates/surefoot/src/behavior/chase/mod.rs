//! Chasing: its settings here, and what a chaser does in the other files.

mod chaser;
mod leash;
mod search;
mod standoff;

pub(super) use chaser::{Chaser, Hunt};
pub(super) use leash::Leash;

use super::limits::{check_distance, check_time, check_walk};
use super::{Sight, Team};
use crate::error::Result;
use crate::report::AgentId;
use crate::setters::setters;
use crate::store::record;

/// A reaction: it runs at a target that it sees, stops short, and faces it. Several chasers spread round it.
/// [`EventKind::InRange`](crate::EventKind::InRange) tells when to attack.
///
/// When it loses the target, or hears a [`Noise`](crate::Noise), it searches there and then gives up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Chase {
    /// Whom it chases, unless it has a `team` to chase.
    pub target: AgentId,
    /// It picks the nearest member that it sees, and keeps to that one until it is lost or another is much nearer.
    pub team: Option<Team>,
    /// For noticing. Default: 10 m, all round.
    pub sight: Sight,
    /// Once it has noticed the target, it sees it this far, all round. Default 15; never less than its sight.
    pub lose_distance: f32,
    /// On foot; with a `keep_distance`, in a straight line. Default 2.
    pub stop_distance: f32,
    /// Seconds from losing the target to giving up. The way to a noise or a call does not count. Default 5.
    pub search_time: f32,
    /// It gives up this far on foot from where the chase began, and notices nobody until it is back. Up to 500 m.
    /// Default: none.
    pub leash: Option<f32>,
    /// On noticing a target, it tells the chasers of its own team within this walking distance, up to 500 m.
    /// Default: none.
    pub alert_distance: Option<f32>,
    /// It backs off from a target that is nearer in a straight line, and stands where it can see it, as an archer
    /// does. Default: none.
    pub keep_distance: Option<f32>,
}

record!(Chase {
    1 => target, 2 => sight, 3 => lose_distance, 4 => stop_distance, 5 => search_time, 6 => team = None,
    7 => leash = None, 8 => alert_distance = None, 9 => keep_distance = None
});

impl Chase {
    /// With the defaults.
    pub fn new(target: AgentId) -> Self {
        Self {
            target,
            team: None,
            sight: Sight::new(10.0),
            lose_distance: 15.0,
            stop_distance: 2.0,
            search_time: 5.0,
            leash: None,
            alert_distance: None,
            keep_distance: None,
        }
    }

    /// After any member of a [`team`](Self::team), with the defaults.
    pub fn team_members(team: Team) -> Self {
        Self { team: Some(team), ..Self::new(AgentId::default()) }
    }

    setters!(
        with_lose_distance: lose_distance, with_stop_distance: stop_distance, with_search_time: search_time,
        with_leash: leash, with_alert_distance: alert_distance, with_keep_distance: keep_distance
    );

    /// Sets [`sight`](Self::sight).
    #[must_use]
    pub fn with_sight(mut self, sight: Sight) -> Self {
        self.sight = sight;
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        self.sight.check()?;
        check_distance("lose_distance", self.lose_distance)?;
        check_distance("stop_distance", self.stop_distance)?;
        check_walk("leash", self.leash.unwrap_or(0.0))?;
        check_walk("alert_distance", self.alert_distance.unwrap_or(0.0))?;
        check_walk("keep_distance", self.keep_distance.unwrap_or(0.0))?;
        check_time("search_time", self.search_time)
    }
}
