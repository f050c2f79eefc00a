//! The parts of a level. All but machines go where their entities' `Transform`s and parents put them.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::prelude::*;
use surefoot::{Area, Ladder, Link, Machine, Solid, Water};

use crate::registry::Tracked;

/// Something to stand on and bump into. The entity's transform takes the place of [`Solid::at`] and
/// [`Solid::turned`]. It may also scale and tilt anything but terrain.
#[derive(Component, Reflect, Debug, Clone)]
#[reflect(opaque, Component)]
#[require(Transform, Tracked)]
pub struct NavSolid(pub Solid);

/// Names some ground. The entity's transform takes the place of [`Area::at`] and [`Area::turned`], and may do no more.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(opaque, Component)]
#[require(Transform, Tracked)]
pub struct NavArea(pub Area);

/// A box of water. The entity's transform takes the place of [`Water::at`] and [`Water::turned`], and may do no more.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(opaque, Component)]
#[require(Transform, Tracked)]
pub struct NavWater(pub Water);

/// A platform, a door, a pad or a teleporter, with all its numbers in world space. The plugin writes its `Transform`,
/// so put its model on the same entity. The transform of a platform that [the host moves](surefoot::Operation::Host) is
/// yours instead.
#[derive(Component, Reflect, Debug, Clone)]
#[reflect(opaque, Component)]
#[require(Transform, Tracked)]
pub struct NavMachine(pub Machine);

/// Something to climb. Its ends are relative to the entity's transform.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component)]
#[require(Transform, Tracked)]
pub struct NavLadder(pub Ladder);

/// A placed link. Its ends are relative to the entity's transform. Set [`Link::enabled`] to switch it.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component)]
#[require(Transform, Tracked)]
pub struct NavLink(pub Link);
