//! `PathfindingLink`s, in and out.

use std::path::Path;

use glam::{DVec3, Vec3};
use rbx_dom_weak::types::{CFrame, Matrix3, Vector3};
use rbx_dom_weak::{InstanceBuilder, WeakDom};
use surefoot::{Action, Link, LinkKind, NavMesh};

use super::dom::Item;
use super::parts::is_in_bounds;
use crate::error::{Error, Result};
use crate::import::mesh::LinkSource;
use crate::import::{STUD, extension};

/// The label that Surefoot writes on a link of some action.
struct OwnLabel {
    action: Action,
    label: &'static str,
}

const LABELS: [OwnLabel; 2] = [
    OwnLabel { action: Action::Jump, label: "SurefootJump" },
    OwnLabel { action: Action::Drop, label: "SurefootDrop" },
];
/// The most attachments and bones that one may hang from.
const MAX_CHAIN: usize = 200;

/// What a script would do on a link is not known, so it is a custom one, unless Surefoot wrote it.
pub(super) fn read(item: Item) -> Option<LinkSource> {
    let [from, to] = ["Attachment0", "Attachment1"].map(|end| place(item.reference(end)?));
    let label = item.label();
    let kind = if LABELS.iter().any(|own| own.label == label) { LinkKind::Jump } else { LinkKind::Custom };
    let mut link = Link::new(kind, from?, to?);
    link.two_way = item.flag("IsBidirectional", true);
    let link = if label.is_empty() { link } else { link.with_label(&label) };
    Some(LinkSource {
        title: format!("the PathfindingLink \"{}\"", item.name()),
        link: Some(link),
        ladders: Vec::new(),
    })
}

fn place(attachment: Item) -> Option<Vec3> {
    let mut point = DVec3::ZERO;
    for item in std::iter::successors(Some(attachment), |item| item.parent()).take(MAX_CHAIN) {
        point = item.frame().transform_point3(point);
        if !item.is_a("Attachment") {
            break;
        }
    }
    is_in_bounds(point).then(|| point.as_vec3())
}

/// Writes the jumps and drops of a navmesh as a Roblox model of one-way `PathfindingLink`s, labelled `SurefootJump`
/// and `SurefootDrop`. `file` is an `.rbxm` or an `.rbxmx`. Returns how many there are.
pub fn save_roblox_links(mesh: &NavMesh, file: impl AsRef<Path>) -> Result<usize> {
    let file = file.as_ref();
    let mut anchor = InstanceBuilder::new("Part")
        .with_name("Anchor")
        .with_properties([("Anchored", true), ("Locked", true)])
        .with_properties(["CanCollide", "CanQuery", "CanTouch"].map(|name| (name, false)))
        .with_property("Transparency", 1.0_f32)
        .with_property("Size", Vector3::new(1.0, 1.0, 1.0))
        .with_property("CFrame", frame(Vec3::ZERO));
    let mut count = 0;
    for connection in mesh.connections() {
        let Some(OwnLabel { action, label }) = LABELS.into_iter().find(|own| own.action == connection.action()) else {
            continue;
        };
        count += 1;
        let name = format!("{} {count}", action.name());
        let [from, to] = [("from", connection.start()), ("to", connection.end())].map(|(end, point)| {
            InstanceBuilder::new("Attachment").with_name(format!("{name} {end}")).with_property("CFrame", frame(point))
        });
        let link = InstanceBuilder::new("PathfindingLink")
            .with_name(name)
            .with_properties([("Attachment0", from.referent()), ("Attachment1", to.referent())])
            .with_property("IsBidirectional", false)
            .with_property("Label", label);
        anchor.add_children([from, to, link]);
    }
    let dom = WeakDom::new(InstanceBuilder::new("Model").with_name("SurefootLinks").with_child(anchor));
    let (mut bytes, roots) = (Vec::new(), [dom.root_ref()]);
    match extension(file).as_str() {
        "rbxm" => rbx_binary::to_writer(&mut bytes, &dom, &roots).map_err(|cause| Error::new(file, cause))?,
        "rbxmx" => rbx_xml::to_writer_default(&mut bytes, &dom, &roots).map_err(|cause| Error::new(file, cause))?,
        _ => return Err(Error::new(file, "a Roblox model must be an .rbxm or .rbxmx file")),
    }
    std::fs::write(file, bytes).map(|()| count).map_err(|cause| Error::new(file, cause))
}

fn frame(point: Vec3) -> CFrame {
    let Vec3 { x, y, z } = (point.as_dvec3() / STUD).as_vec3();
    CFrame::new(Vector3::new(x, y, z), Matrix3::identity())
}
