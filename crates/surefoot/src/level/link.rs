//! Ladders and links that a level's maker places.

use std::sync::Arc;

use glam::Vec3;

use crate::error::{Result, check_point, invalid};
use crate::geometry::Bounds;
use crate::store::{record, stored};

/// Something to climb. It need not have any triangles: the bake finds its open side and both landings.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Ladder {
    /// A point on the face that is climbed.
    pub bottom: Vec3,
    /// Another, higher up.
    pub top: Vec3,
}

record!(Ladder { 1 => bottom, 2 => top } if |ladder| ladder.check().is_ok());

impl Ladder {
    /// A ladder between two points on the face that is climbed.
    pub fn new(bottom: Vec3, top: Vec3) -> Self {
        Self { bottom, top }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_point("bottom", self.bottom)?;
        check_point("top", self.top)?;
        if self.top.y > self.bottom.y { Ok(()) } else { Err(invalid("top", self.top, "higher than the bottom")) }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around([self.bottom, self.top])
    }
}

/// How a [`Link`] is crossed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum LinkKind {
    /// Flown under gravity, by the bodies that can. Where stepping off is enough, they do not jump.
    Jump,
    /// In a line at walking speed, through anything.
    Straight,
    /// The host moves the agent: see [`EventKind::HandedOver`](crate::EventKind::HandedOver).
    Custom,
}

stored!(enum LinkKind { 0 => Jump, 1 => Straight, 2 => Custom });

/// A way between two places, at any distance.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Link {
    /// How it is crossed.
    pub kind: LinkKind,
    /// Put on the ground as a goal is.
    pub from: Vec3,
    /// Likewise.
    pub to: Vec3,
    /// Whether it also leads back. Default true.
    pub two_way: bool,
    /// Whether anyone may use it. Default true.
    pub enabled: bool,
    pub(crate) label: Option<Arc<str>>,
}

record!(Link { 1 => kind, 2 => from, 3 => to, 4 => two_way, 5 => enabled, 6 => label } if |link| link.check().is_ok());

impl Link {
    /// A two-way link without a label.
    pub fn new(kind: LinkKind, from: Vec3, to: Vec3) -> Self {
        Self { kind, from, to, two_way: true, enabled: true, label: None }
    }

    /// Makes it lead only from `from` to `to`.
    #[must_use]
    pub fn one_way(mut self) -> Self {
        self.two_way = false;
        self
    }

    /// Names it for waypoints, events and [`Body::costs`](crate::Body::costs).
    #[must_use]
    pub fn with_label(mut self, label: &str) -> Self {
        self.label = Some(label.into());
        self
    }

    /// Empty if it has none.
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or("")
    }

    pub(super) fn check(&self) -> Result<()> {
        check_point("from", self.from)?;
        check_point("to", self.to)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around([self.from, self.to])
    }
}
