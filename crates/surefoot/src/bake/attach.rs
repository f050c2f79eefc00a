//! Attaches the links and ladders that the level's maker placed, and the ladders that are detected.

use std::sync::Arc;

use glam::Vec3;

use crate::geometry::Bounds;
use crate::level::{Ladder, Level, Link, LinkId, LinkKind};
use crate::moves::climb::{bars, landings};
use crate::moves::leap::Leaper;
use crate::navmesh::{Attachment, Connection, Flaw, NavMesh, Placed, Technique};

/// Attaches again all that differs from `old_level`, or lies where the ground `is_touched`.
pub(super) fn attach_all(mesh: &mut NavMesh, old_level: &Level, is_touched: impl Fn(&Bounds) -> bool) {
    let mut old = std::mem::take(&mut mesh.attachments);
    let old_detected = std::mem::take(&mut mesh.detected_ladders);
    let level = Arc::clone(&mesh.level);
    let margin = Vec3::splat(Leaper::new(mesh, 1.0).run_length + landings::landing_reach(&mesh.metrics));
    let mut kept = |placed: Placed, is_same: bool, bounds: Bounds| {
        old.remove(&placed).filter(|_| is_same && !is_touched(&bounds.grown(margin)))
    };
    for (id, link) in level.links.iter() {
        let attachment = kept(Placed::Link(id), old_level.links.get(id) == Some(link), link.bounds());
        let attachment = attachment.unwrap_or_else(|| attach_link(mesh, id, link));
        mesh.attachments.insert(Placed::Link(id), attachment);
    }
    for (id, ladder) in level.ladders.iter() {
        let attachment = kept(Placed::Ladder(id), old_level.ladders.get(id) == Some(ladder), ladder.bounds());
        let attachment = attachment.unwrap_or_else(|| landings::attach(mesh, ladder));
        mesh.attachments.insert(Placed::Ladder(id), attachment);
    }
    if level.detect_ladders {
        let is_placed = |ladder: &Ladder| {
            level
                .ladders
                .values()
                .any(|placed| placed.bounds().grown(Vec3::splat(mesh.metrics.radius)).overlaps(&ladder.bounds()))
        };
        let attach = |ladder: Ladder| {
            let known = old_detected
                .iter()
                .find(|known| known.0 == ladder)
                .filter(|_| !is_touched(&ladder.bounds().grown(margin)));
            known.cloned().unwrap_or_else(|| (ladder, landings::attach(mesh, &ladder)))
        };
        mesh.detected_ladders =
            bars::detect(&level).into_iter().filter(|ladder| !is_placed(ladder)).map(attach).collect();
    }
}

fn attach_link(mesh: &NavMesh, id: LinkId, link: &Link) -> Attachment {
    let factor = link.label.as_ref().map_or(1.0, |label| mesh.body().cost(label));
    let leaper = Leaper::new(mesh, factor);
    let is_forbidden = factor.is_infinite() || (link.kind == LinkKind::Jump && !leaper.can_leap());
    if is_forbidden || !link.enabled {
        return Attachment::default();
    }
    let connect = |from: Vec3, to: Vec3| {
        let [from, to] = [from, to].map(|end| mesh.locate(end).ok_or(Flaw::NoGround(end)));
        let (from, to) = (from?, to?);
        let carried = |technique: Technique| Connection { from, to, technique, factor, label: None, placed: None };
        let connection = match link.kind {
            LinkKind::Jump => leaper.prove(from, to, false)?,
            LinkKind::Straight => carried(Technique::Straight),
            LinkKind::Custom => carried(Technique::Custom),
        };
        Ok(Connection { label: link.label.clone(), placed: Some(id), ..connection })
    };
    std::iter::once(connect(link.from, link.to)).chain(link.two_way.then(|| connect(link.to, link.from))).collect()
}
