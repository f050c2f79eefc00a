//! How each kind of part goes into the level, and comes out.

use bevy_ecs::prelude::*;
use glam::Affine3A;
use surefoot::{AreaId, LadderId, Level, LinkId, Solid, SolidId, WaterId};

use crate::placement::Placement;
use crate::registry::Kind;
use crate::{Error, NavArea, NavLadder, NavLink, NavSolid, NavWater, Result};

/// Ids are given as their bits.
pub(crate) trait Part: Component + Sized {
    const KIND: Kind;

    fn add(&self, level: &mut Level, placement: Placement) -> Result<u64>;

    /// Gives the part as the level had it.
    fn remove(level: &mut Level, id: u64) -> Result<Self>;

    /// The component that was added at `placement`, from what [`remove`](Self::remove) gave.
    fn localized(self, placement: Placement) -> Result<Self>;

    /// Returns false if the part has to be added afresh.
    fn shift(_level: &mut Level, _id: u64, _from: Placement, _to: Placement) -> bool {
        false
    }
}

/// The yaw that is left to do after any distortion, which includes the turn.
fn remaining_yaw(placement: Placement) -> f32 {
    placement.distortion().map_or_else(|| placement.yaw(), |_| 0.0)
}

impl Part for NavSolid {
    const KIND: Kind = Kind::Solid;

    fn add(&self, level: &mut Level, placement: Placement) -> Result<u64> {
        let solid = placement.distortion().into_iter().try_fold(self.0.clone(), Solid::transformed)?;
        Ok(level.add_solid(solid.at(placement.position()).turned(remaining_yaw(placement)))?.to_bits())
    }

    fn remove(level: &mut Level, id: u64) -> Result<Self> {
        Ok(Self(level.remove_solid(SolidId::from_bits(id))?))
    }

    fn localized(self, placement: Placement) -> Result<Self> {
        let undoing = placement.distortion().map(|matrix| matrix.inverse());
        Ok(Self(undoing.into_iter().try_fold(self.0, Solid::transformed)?))
    }

    fn shift(level: &mut Level, id: u64, from: Placement, to: Placement) -> bool {
        from.distortion() == to.distortion()
            && level.move_solid(SolidId::from_bits(id), to.position(), remaining_yaw(to)).is_ok()
    }
}

impl Part for NavArea {
    const KIND: Kind = Kind::Area;

    fn add(&self, level: &mut Level, placement: Placement) -> Result<u64> {
        if placement.distortion().is_some() {
            return Err(Error::DistortedArea);
        }
        Ok(level.add_area(self.0.clone().at(placement.position()).turned(placement.yaw()))?.to_bits())
    }

    fn remove(level: &mut Level, id: u64) -> Result<Self> {
        Ok(Self(level.remove_area(AreaId::from_bits(id))?))
    }

    fn localized(self, _: Placement) -> Result<Self> {
        Ok(self)
    }

    fn shift(level: &mut Level, id: u64, _: Placement, to: Placement) -> bool {
        to.distortion().is_none() && level.move_area(AreaId::from_bits(id), to.position(), to.yaw()).is_ok()
    }
}

impl Part for NavWater {
    const KIND: Kind = Kind::Water;

    fn add(&self, level: &mut Level, placement: Placement) -> Result<u64> {
        if placement.distortion().is_some() {
            return Err(Error::DistortedArea);
        }
        Ok(level.add_water(self.0.at(placement.position()).turned(placement.yaw()))?.to_bits())
    }

    fn remove(level: &mut Level, id: u64) -> Result<Self> {
        Ok(Self(level.remove_water(WaterId::from_bits(id))?))
    }

    fn localized(self, _: Placement) -> Result<Self> {
        Ok(self)
    }

    fn shift(level: &mut Level, id: u64, _: Placement, to: Placement) -> bool {
        to.distortion().is_none() && level.move_water(WaterId::from_bits(id), to.position(), to.yaw()).is_ok()
    }
}

impl NavLadder {
    fn transformed(mut self, affine: Affine3A) -> Self {
        [self.0.bottom, self.0.top] = [self.0.bottom, self.0.top].map(|end| affine.transform_point3(end));
        self
    }
}

impl Part for NavLadder {
    const KIND: Kind = Kind::Ladder;

    fn add(&self, level: &mut Level, placement: Placement) -> Result<u64> {
        Ok(level.add_ladder(self.transformed(placement.0).0)?.to_bits())
    }

    fn remove(level: &mut Level, id: u64) -> Result<Self> {
        Ok(Self(level.remove_ladder(LadderId::from_bits(id))?))
    }

    fn localized(self, placement: Placement) -> Result<Self> {
        Ok(self.transformed(placement.0.inverse()))
    }
}

impl NavLink {
    fn transformed(mut self, affine: Affine3A) -> Self {
        [self.0.from, self.0.to] = [self.0.from, self.0.to].map(|end| affine.transform_point3(end));
        self
    }
}

impl Part for NavLink {
    const KIND: Kind = Kind::Link;

    fn add(&self, level: &mut Level, placement: Placement) -> Result<u64> {
        Ok(level.add_link(self.clone().transformed(placement.0).0)?.to_bits())
    }

    fn remove(level: &mut Level, id: u64) -> Result<Self> {
        Ok(Self(level.remove_link(LinkId::from_bits(id))?))
    }

    fn localized(self, placement: Placement) -> Result<Self> {
        Ok(self.transformed(placement.0.inverse()))
    }
}
