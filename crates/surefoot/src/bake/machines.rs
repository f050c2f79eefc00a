//! Attaches machines: the decks of platforms and the transfers between them, and the links of rides, pads and
//! teleporters.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use crate::body::Body;
use crate::geometry::Bounds;
use crate::level::{Installed, Level, Machine, MachineId};
use crate::moves;
use crate::navmesh::{Attachment, Deck, NavMesh, Placed, Transfer, Transit};
use crate::parallel;

/// Attaches again all that differs from `old_level`, or lies where the ground `is_touched`. The others keep their `old`
/// attachments.
pub(super) fn attach_all(
    mesh: &mut NavMesh,
    old_level: &Level,
    old: &mut BTreeMap<Placed, Attachment>,
    is_touched: impl Fn(&Bounds) -> bool,
) {
    let level = Arc::clone(&mesh.level);
    let old_transit = std::mem::take(&mut mesh.transit);
    if !level.has_machines() {
        return;
    }
    // Finders ask which ground is joined on foot.
    mesh.index_links();
    let is_same = |id: MachineId| {
        old_level.machines.get(id).zip(level.machines.get(id)).is_some_and(|(old, new)| old.digest == new.digest)
    };
    mesh.transit = Arc::new(Transit { decks: decks(mesh, &old_transit, is_same), transfers: Vec::new() });
    let is_stale = |id: MachineId| !is_same(id) || is_touched(&moves::survey_platform(mesh, &level.machines[id]));
    let transfers = transfers(mesh, &old_transit, is_stale);
    Arc::make_mut(&mut mesh.transit).transfers = transfers;

    // One pad may throw a body into the range of any other.
    let has_same_triggers = level.machines.iter().chain(old_level.machines.iter()).all(|(id, installed)| {
        installed.platform().is_some() || (is_same(id) && !is_touched(&range_of_trigger(mesh, installed)))
    });
    let (triggers, unrestricted) = (moves::with_triggers(mesh), mesh.unrestricted());
    let attach = |id: MachineId, installed: &Installed| match &installed.machine {
        Machine::Platform(_) => Attachment { links: moves::link_rides(mesh, id), flaw: None },
        Machine::Door(_) => Attachment::default(),
        Machine::Pad(_) => super::attach::for_all_costs(mesh, &unrestricted, |mesh| {
            moves::attach_pad(&mesh.upright(), &triggers, id, installed)
        }),
        Machine::Teleporter(teleporter) => super::attach::for_all_costs(mesh, &unrestricted, |mesh| {
            moves::attach_teleporter(&mesh.upright(), &triggers, id, installed, teleporter.to)
        }),
    };
    let attachments = Vec::from_iter(level.machines.iter().map(|(id, installed)| {
        let kept = old.remove(&Placed::Machine(id)).filter(|_| has_same_triggers && installed.platform().is_none());
        (Placed::Machine(id), kept.unwrap_or_else(|| attach(id, installed)))
    }));
    mesh.attachments.extend(attachments);
}

fn decks(mesh: &NavMesh, old: &Transit, is_same: impl Fn(MachineId) -> bool) -> BTreeMap<MachineId, Arc<Deck>> {
    // A rider does not crouch.
    let body = Body { crouch_height: None, ..mesh.body().clone() };
    let deck = |id: MachineId, installed: &Installed| {
        let bake = || NavMesh::bake(&installed.as_level(mesh.level.gravity()).ok()?, &body).ok().map(Deck);
        old.decks.get(&id).filter(|_| is_same(id)).cloned().or_else(|| bake().map(Arc::new))
    };
    let platforms = mesh.level.machines.iter().filter(|(_, installed)| installed.platform().is_some());
    platforms.filter_map(|(id, installed)| Some((id, deck(id, installed)?))).collect()
}

fn transfers(mesh: &NavMesh, old: &Transit, is_stale: impl Fn(MachineId) -> bool) -> Vec<Arc<Transfer>> {
    let (machines, mut pairs) = (&mesh.level.machines, Vec::new());
    for &platform in mesh.transit.decks.keys() {
        let survey = moves::survey_platform(mesh, &machines[platform]);
        let near =
            mesh.transit.decks.keys().filter(|&&other| other > platform && machines[other].range.overlaps(&survey));
        let others = near.map(|&other| Some(other)).chain([None]);
        pairs.extend(others.map(|other| (platform, other, is_stale(platform) || other.is_some_and(&is_stale))));
    }
    let unrestricted = mesh.unrestricted();
    let ground = unrestricted.as_ref().unwrap_or(mesh).upright();
    let found = parallel::map(&pairs, |(), &(platform, other, is_stale)| {
        let joins = |transfer: &&Arc<Transfer>| {
            let sides = transfer.sides.map(|side| side.platform);
            sides.contains(&Some(platform)) && sides.contains(&other)
        };
        match is_stale {
            true => moves::find_transfers(&ground, platform, other),
            false => old.transfers.iter().filter(joins).cloned().collect(),
        }
    });
    let all = found.concat();
    all.iter().map(|transfer| moves::leave_room(transfer, &all, mesh.metrics.radius)).collect()
}

/// Holds all the ground that the links of a pad or a teleporter depend on.
fn range_of_trigger(mesh: &NavMesh, installed: &Installed) -> Bounds {
    let (body, gravity) = (&mesh.metrics, mesh.level.gravity());
    let near = Vec3::splat(moves::attachment_margin(mesh) + body.height);
    let entrances = moves::range_of_entrances(mesh, installed.range);
    match &installed.machine {
        Machine::Pad(pad) => {
            let seconds = moves::flight_time(pad.velocity.y, -body.max_drop - body.height, gravity);
            let speed = pad.velocity.length() + body.air_speed;
            installed.range.grown(near + speed * seconds + body.braking_distance(speed)).union(entrances)
        }
        Machine::Teleporter(teleporter) => {
            let fall = Bounds::around([teleporter.to, teleporter.to - Vec3::Y * body.max_drop]);
            entrances.union(fall).grown(near)
        }
        Machine::Platform(_) | Machine::Door(_) => Bounds::EMPTY,
    }
}
