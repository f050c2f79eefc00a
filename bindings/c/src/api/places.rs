//! Where an agent might go, for behaviours of your own.

use std::mem::MaybeUninit;

use surefoot::{Cover, Place, PlaceQuery};

use super::bodies::SUREFOOT_AUTOMATIC;
use crate::boundary::*;

/// How far an agent would have to walk to `point`. None is found if there is no way within `limit`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_walking_distance(
    world: SurefootWorld,
    agent: SurefootAgentId,
    point: SurefootVec3,
    limit: f32,
    distance: Option<&mut MaybeUninit<f32>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world
        .read(|world| answer(("distance", distance), found, world.walking_distance(agent.into(), point.into(), limit)?))
}

/// Whether the threats may see a place.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SurefootCover {
    Any = 0,
    /// None of them has a line of sight to it.
    Hidden = 1,
    /// At least one has.
    Visible = 2,
}

/// What `surefoot_find_places` looks for. A place's score is the sum of its measures times their weights.
#[repr(C)]
pub struct SurefootPlaceQuery {
    /// Whom to keep from. The nearest six count.
    pub threats: *const SurefootAgentId,
    pub threat_count: usize,
    /// Unless NULL, only places within `radius` of this count.
    pub around: *const SurefootVec3,
    /// Unless NULL, one more candidate, whose score gains `favourite_bonus`.
    pub favourite: *const SurefootVec3,
    pub radius: f32,
    pub favourite_bonus: f32,
    /// Unless both are 0, the band of straight distances from the nearest threat, or else from the agent.
    pub nearest: f32,
    pub furthest: f32,
    /// Between candidates. `SUREFOOT_AUTOMATIC` is 1/8 of the range or radius.
    pub spacing: f32,
    /// A threat that has to walk further counts as this far. `SUREFOOT_AUTOMATIC` is the range.
    pub safe_distance: f32,
    pub cover: MaybeUninit<SurefootCover>,
    pub distance_weight: f32,
    pub threat_distance_weight: f32,
    pub room_weight: f32,
    pub risk_weight: f32,
    pub reserved: [u32; 13],
}

/// The nearest place.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_place_query_default() -> SurefootPlaceQuery {
    let PlaceQuery { distance_weight, threat_distance_weight, room_weight, risk_weight, .. } = PlaceQuery::new(1.0);
    SurefootPlaceQuery {
        threats: std::ptr::null(),
        threat_count: 0,
        around: std::ptr::null(),
        favourite: std::ptr::null(),
        radius: 0.0,
        favourite_bonus: 0.0,
        nearest: 0.0,
        furthest: 0.0,
        spacing: SUREFOOT_AUTOMATIC,
        safe_distance: SUREFOOT_AUTOMATIC,
        cover: MaybeUninit::new(SurefootCover::Any),
        distance_weight,
        threat_distance_weight,
        room_weight,
        risk_weight,
        reserved: Default::default(),
    }
}

/// A place that an agent can walk to.
#[repr(C)]
pub struct SurefootPlace {
    pub position: SurefootVec3,
    /// How far the agent has to walk.
    pub distance: f32,
    /// How far the nearest threat has to walk, but no more than the safe distance.
    pub threat_distance: f32,
    /// Room to escape, from 0 to 1.
    pub room: f32,
    /// By how much the agent's lead over a threat falls below 4 m on the way there.
    pub risk: f32,
    /// Higher is better.
    pub score: f32,
    pub reserved: [u32; 4],
}

/// The `capacity` places that suit an agent best within `range` on foot, up to 500 m. The best comes first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_find_places(
    world: SurefootWorld,
    agent: SurefootAgentId,
    range: f32,
    query: Option<&SurefootPlaceQuery>,
    places: *mut SurefootPlace,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| {
        let given = required("query", query)?;
        check_reserved("query", &given.reserved)?;
        let mut query = PlaceQuery::new(range)
            .with_cover(choose("cover", given.cover, choices!(SurefootCover => Cover: Any, Hidden, Visible))?)
            .with_distance_weight(given.distance_weight)
            .with_threat_distance_weight(given.threat_distance_weight)
            .with_room_weight(given.room_weight)
            .with_risk_weight(given.risk_weight);
        (query.threats, query.count) = (unsafe { list("threats", given.threats, given.threat_count) }?, capacity);
        query.around = unsafe { given.around.as_ref() }.map(|&point| (point.into(), given.radius));
        query.favourite = unsafe { given.favourite.as_ref() }.map(|&point| (point.into(), given.favourite_bonus));
        query.distance_band = Some((given.nearest, given.furthest)).filter(|&band| band != (0.0, 0.0));
        [query.spacing, query.safe_distance] =
            [given.spacing, given.safe_distance].map(|value| (value != SUREFOOT_AUTOMATIC).then_some(value));
        let all = world.places(agent.into(), &query)?.into_iter().map(|place| {
            let Place { position, distance, threat_distance, room, risk, score, .. } = place;
            SurefootPlace {
                position: position.into(),
                distance,
                threat_distance,
                room,
                risk,
                score,
                reserved: Default::default(),
            }
        });
        unsafe { give_all(("places", places, capacity), count, all) }
    })
}
