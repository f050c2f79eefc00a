//! The parts of a level. Each goes where its entity's `Transform` and parents put it, and follows them.

use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use surefoot::{Area, Ladder, Link, Solid};

use crate::registry::Tracked;

/// Something to stand on and bump into. The entity's transform takes the place of [`Solid::at`] and
/// [`Solid::turned`]. It may also scale and tilt anything but terrain.
#[derive(Component, Debug, Clone)]
#[require(Transform, Tracked)]
pub struct NavSolid(pub Solid);

/// Names some ground. The entity's transform takes the place of [`Area::at`] and [`Area::turned`], and may do no more.
#[derive(Component, Debug, Clone, PartialEq)]
#[require(Transform, Tracked)]
pub struct NavArea(pub Area);

/// Something to climb. Its ends are relative to the entity's transform.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[require(Transform, Tracked)]
pub struct NavLadder(pub Ladder);

/// A placed link. Its ends are relative to the entity's transform. Set [`Link::enabled`] to switch it.
#[derive(Component, Debug, Clone, PartialEq)]
#[require(Transform, Tracked)]
pub struct NavLink(pub Link);
