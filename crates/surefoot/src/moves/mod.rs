//! The moves other than walking. Each has one module that finds its links, proves them and performs them.
//!
//! This file is the only one that lists them all. Agents, crowds and drawings reach a move through [`of`].

mod areas;
mod clearance;
mod climb;
mod custom;
mod finder;
mod leap;
mod ledges;
mod mantle;
mod performer;
mod rail;
mod recovery;
mod ride;
mod straight;
mod trigger;

use glam::Vec3;

pub(crate) use climb::{attach_ladder, detect_ladders, have_same_bars, stick};
pub(crate) use custom::HandOver;
pub(crate) use finder::{LinkFinder, Views, are_sought};
pub(crate) use leap::flight_time;
pub(crate) use mantle::Mantler;
pub(crate) use performer::{Arrival, Outcome, Performer, Readiness, Span, Stage};
pub(crate) use rail::Rail;
pub(crate) use recovery::{Found, RecoverySearch, Script};
pub(crate) use ride::{Passing, find_transfers, leave_room, link_rides, survey_platform, transfers_ahead};
pub(crate) use trigger::{attach_pad, attach_teleporter, range_of_entrances, with_triggers};

use crate::level::LinkKind;
use crate::navmesh::{CROUCH, Connection, Flaw, NavMesh, PassedAreas, Technique};

/// The move that crosses a link.
pub(crate) fn of(link: &Connection) -> &dyn Performer {
    match &link.technique {
        Technique::Leap(leap) => leap,
        Technique::Climb(climb) => climb,
        Technique::Straight => &straight::Straight,
        Technique::Custom => &HandOver,
        Technique::Ride(ride) => ride,
        Technique::Launch(launch) => launch,
        Technique::Teleport(teleport) => teleport,
        Technique::Mantle(mantle) => mantle,
    }
}

/// One direction of a placed link. `None` if the body has no such move.
pub(crate) fn connect(mesh: &NavMesh, kind: LinkKind, ends: [Vec3; 2]) -> Option<Result<Connection, Flaw>> {
    let [from, to] = ends.map(|end| mesh.locate(end).ok_or(Flaw::NoGround(end)));
    let carried = |technique| {
        let link = Connection::new(from?, to?, technique);
        let is_low = mesh.is_low(link.from.polygon) || mesh.is_low(link.to.polygon);
        Ok(Connection { areas: PassedAreas::new(Vec::from_iter(is_low.then(|| CROUCH.into()))), ..link })
    };
    match kind {
        LinkKind::Jump => {
            let leaper = leap::Leaper::new(mesh);
            leaper.can_leap().then(|| leaper.prove(from?, to?))
        }
        LinkKind::Straight => Some(carried(Technique::Straight)),
        LinkKind::Custom => Some(carried(Technique::Custom)),
    }
}

/// Ground that is further than this from a ledge, in metres, has no bearing on the links that are found from it.
pub(crate) fn search_margin(mesh: &NavMesh) -> f32 {
    let leaper = leap::Leaper::new(mesh);
    ledges::margin(mesh, leaper.reach.max(Mantler::new(mesh).longest()), leaper.run_length)
}

/// Ground that is further than this from a placed link or a ladder, in metres, has no bearing on it.
pub(crate) fn attachment_margin(mesh: &NavMesh) -> f32 {
    leap::Leaper::new(mesh).run_length + climb::landing_reach(&mesh.metrics)
}
