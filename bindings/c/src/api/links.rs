//! Ladders and placed links.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use surefoot::{Ladder, Link, LinkKind};

use crate::boundary::*;

/// How a link is crossed.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SurefootLinkKind {
    /// Under gravity, by the bodies that can.
    Jump = 0,
    /// In a line at walking speed, through anything.
    Straight = 1,
    /// By the host: see `SUREFOOT_EVENT_KIND_HANDED_OVER`.
    Custom = 2,
}

/// A way between two places, at any distance.
#[repr(C)]
pub struct SurefootLink {
    /// Names it for waypoints, events and costs. It may be NULL.
    pub label: *const c_char,
    pub from: SurefootVec3,
    pub to: SurefootVec3,
    pub kind: MaybeUninit<SurefootLinkKind>,
    /// Whether it also leads back, unless 0.
    pub two_way: u32,
    /// Unless 0, nobody may use it until it is switched on.
    pub is_disabled: u32,
    pub reserved: [u32; 5],
}

/// A two-way jump without a label.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_link_default() -> SurefootLink {
    SurefootLink {
        label: std::ptr::null(),
        from: SurefootVec3::default(),
        to: SurefootVec3::default(),
        kind: MaybeUninit::new(SurefootLinkKind::Jump),
        two_way: 1,
        is_disabled: 0,
        reserved: Default::default(),
    }
}

/// Places a link. `surefoot_read_flaws` tells if a body cannot use it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_link(
    world: SurefootWorld,
    link: Option<&SurefootLink>,
    id: Option<&mut MaybeUninit<SurefootLinkId>>,
) -> SurefootResult {
    world.change(|world| {
        let given = required("link", link)?;
        check_reserved("link", &given.reserved)?;
        let kind = choose("kind", given.kind, choices!(SurefootLinkKind => LinkKind: Jump, Straight, Custom))?;
        let mut link = Link::new(kind, given.from.into(), given.to.into());
        (link.two_way, link.enabled) = (given.two_way != 0, given.is_disabled == 0);
        if !given.label.is_null() {
            link = link.with_label(unsafe { text("label", given.label) }?);
        }
        offer(id, world.level_mut().add_link(link)?)
    })
}

/// A placed link as it is now. Its label lives as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_read_link(
    world: SurefootWorld,
    id: SurefootLinkId,
    link: Option<&mut MaybeUninit<SurefootLink>>,
) -> SurefootResult {
    world.read_with_labels(|world, labels| {
        let placed = world.level().link(id.into())?;
        let kind = match placed.kind {
            LinkKind::Jump => SurefootLinkKind::Jump,
            LinkKind::Straight => SurefootLinkKind::Straight,
            _ => SurefootLinkKind::Custom,
        };
        give("link", link, || {
            Ok(SurefootLink {
                label: labels.pointer_to(placed.label()),
                from: placed.from.into(),
                to: placed.to.into(),
                kind: MaybeUninit::new(kind),
                two_way: placed.two_way.into(),
                is_disabled: (!placed.enabled).into(),
                reserved: Default::default(),
            })
        })
    })
}

/// Switches a link on or off. Whoever is on it gets across.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_link_enabled(
    world: SurefootWorld,
    link: SurefootLinkId,
    enabled: bool,
) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().set_link_enabled(link.into(), enabled)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remove_link(world: SurefootWorld, link: SurefootLinkId) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().remove_link(link.into()).map(drop)?))
}

/// Adds a ladder, by two points on the face that is climbed. It needs no triangles.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_add_ladder(
    world: SurefootWorld,
    bottom: SurefootVec3,
    top: SurefootVec3,
    id: Option<&mut MaybeUninit<SurefootLadderId>>,
) -> SurefootResult {
    world.change(|world| offer(id, world.level_mut().add_ladder(Ladder::new(bottom.into(), top.into()))?))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_remove_ladder(world: SurefootWorld, ladder: SurefootLadderId) -> SurefootResult {
    world.change(|world| Ok(world.level_mut().remove_ladder(ladder.into()).map(drop)?))
}

/// Sets whether a bake finds jumps and drops. It does by default.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_auto_links(world: SurefootWorld, enabled: bool) -> SurefootResult {
    world.change(|world| {
        world.level_mut().set_auto_links(enabled);
        Ok(())
    })
}

/// Sets whether a bake takes four or more stacked bars for a ladder. It does not by default.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_set_detect_ladders(world: SurefootWorld, enabled: bool) -> SurefootResult {
    world.change(|world| {
        world.level_mut().set_detect_ladders(enabled);
        Ok(())
    })
}
