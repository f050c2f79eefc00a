//! Attaches the links, ladders and machines that the level's maker placed, and the ladders that are detected.

use std::sync::Arc;

use glam::Vec3;

use crate::geometry::Bounds;
use crate::level::{Ladder, Level, Link, LinkId};
use crate::moves;
use crate::navmesh::{Attachment, Connection, NavMesh, Placed};

/// Attaches again all that differs from `old_level`, or lies where the ground `is_touched`. The ladders that are
/// `ready` have been attached to this very ground.
pub(super) fn attach_all(
    mesh: &mut NavMesh,
    old_level: &Level,
    ready: &[(Ladder, Attachment)],
    is_touched: impl Fn(&Bounds) -> bool,
) {
    let mut old = std::mem::take(&mut mesh.attachments);
    let old_detected = std::mem::take(&mut mesh.detected_ladders);
    let level = Arc::clone(&mesh.level);
    let unrestricted = mesh.unrestricted();
    let margin = Vec3::splat(moves::attachment_margin(mesh));
    let mut kept = |placed: Placed, is_same: bool, bounds: Bounds| {
        old.remove(&placed).filter(|_| is_same && !is_touched(&bounds.grown(margin)))
    };
    for (id, link) in level.links.iter() {
        let attachment = kept(Placed::Link(id), old_level.links.get(id) == Some(link), link.bounds());
        let attachment =
            attachment.unwrap_or_else(|| for_all_costs(mesh, &unrestricted, |mesh| attach_link(mesh, Some(id), link)));
        mesh.attachments.insert(Placed::Link(id), attachment);
    }
    for (id, ladder) in level.ladders.iter() {
        let attachment = kept(Placed::Ladder(id), old_level.ladders.get(id) == Some(ladder), ladder.bounds());
        let attachment = attachment.unwrap_or_else(|| attach_ladder(mesh, &unrestricted, ladder));
        mesh.attachments.insert(Placed::Ladder(id), attachment);
    }
    let mut ladders = chunk_ladders(&level);
    if level.detect_ladders {
        let has_same_ladders = old_level.detect_ladders
            && !level.is_streamed()
            && level.ladders.values().eq(old_level.ladders.values())
            && moves::have_same_bars(&level, old_level);
        if has_same_ladders {
            ladders.extend(old_detected.iter().map(|known| known.0));
        } else {
            ladders.extend(unplaced_ladders(&level, mesh.metrics.radius));
        }
    }
    let attach = |ladder: Ladder| {
        let known =
            old_detected.iter().filter(|known| known.0 == ladder && !is_touched(&ladder.bounds().grown(margin)));
        let known = ready.iter().filter(|known| known.0 == ladder).chain(known).next();
        known.cloned().unwrap_or_else(|| (ladder, attach_ladder(mesh, &unrestricted, &ladder)))
    };
    mesh.detected_ladders = ladders.into_iter().map(attach).collect();
    let old_links = std::mem::take(&mut mesh.chunk_links);
    for link in level.chunk_links() {
        if mesh.chunk_links.iter().all(|known| known.0 != *link) {
            let known = old_links.iter().find(|known| known.0 == *link && !is_touched(&link.bounds().grown(margin)));
            let attach = || (link.clone(), for_all_costs(mesh, &unrestricted, |mesh| attach_link(mesh, None, link)));
            mesh.chunk_links.push(known.cloned().unwrap_or_else(attach));
        }
    }
    super::machines::attach_all(mesh, old_level, &mut old, is_touched);
}

pub(super) fn attach_ladder(mesh: &NavMesh, unrestricted: &Option<NavMesh>, ladder: &Ladder) -> Attachment {
    for_all_costs(mesh, unrestricted, |mesh| moves::attach_ladder(&mesh.upright(), ladder))
}

/// Each once.
fn chunk_ladders(level: &Level) -> Vec<Ladder> {
    let mut ladders = Vec::from_iter(level.chunk_ladders().copied());
    ladders.sort_unstable_by_key(|ladder| [ladder.bottom, ladder.top].map(|end| end.to_array().map(f32::to_bits)));
    ladders.dedup();
    ladders
}

/// Those that lie where the ground `is_touched`.
pub(super) fn stale_chunk_ladders(mesh: &NavMesh, is_touched: impl Fn(&Bounds) -> bool) -> Vec<Ladder> {
    let margin = Vec3::splat(moves::attachment_margin(mesh));
    chunk_ladders(&mesh.level).into_iter().filter(|ladder| is_touched(&ladder.bounds().grown(margin))).collect()
}

/// Those that are only bars, and further than `radius` from any that was placed.
pub(crate) fn unplaced_ladders(level: &Level, radius: f32) -> Vec<Ladder> {
    let is_placed = |ladder: &Ladder| {
        level.all_ladders().any(|placed| placed.bounds().grown(Vec3::splat(radius)).overlaps(&ladder.bounds()))
    };
    moves::detect_ladders(level).into_iter().filter(|ladder| !is_placed(ladder)).collect()
}

/// What `attach` makes for the body, and besides that the links for agents whose costs allow what it forbids.
pub(super) fn for_all_costs(
    mesh: &NavMesh,
    unrestricted: &Option<NavMesh>,
    attach: impl Fn(&NavMesh) -> Attachment,
) -> Attachment {
    let mut attachment = attach(mesh);
    let further = unrestricted.iter().flat_map(|unrestricted| attach(unrestricted).links);
    attachment
        .links
        .extend(further.filter(|link| mesh.factor_of(link).is_infinite() || !mesh.is_open(link.from.polygon)));
    attachment
}

fn attach_link(mesh: &NavMesh, id: Option<LinkId>, link: &Link) -> Attachment {
    if link.label.as_ref().is_some_and(|label| mesh.forbids(label)) || !link.enabled {
        return Attachment::default();
    }
    let directions = std::iter::once([link.from, link.to]).chain(link.two_way.then_some([link.to, link.from]));
    let labelled = |connection| Connection { label: link.label.clone(), placed: id, ..connection };
    directions.filter_map(|ends| Some(moves::connect(mesh, link.kind, ends)?.map(labelled))).collect()
}
