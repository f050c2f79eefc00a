//! Boxes of water, and the planes on which they hold swimmers up.

use glam::{Vec3, Vec3Swizzles};

use super::{Area, Block, Frame, Level, Placement, WaterId};
use crate::error::{Error, Result, check_count, check_size};
use crate::geometry::{Bounds, Triangle};
use crate::store::{Read, Reader, Stored, Writer, require};

/// The most boxes of water in a level. A swimmer looks at each in every step.
pub const MAX_WATERS: usize = 1000;

/// A box of water, whose top is the surface. It may reach into its banks and its bed, and boxes may lie side by side.
///
/// A body with a [`swim_speed`](crate::Body::swim_speed) floats where it is deeper than 0.7 of its height. The paths
/// of any other keep out of that.
#[derive(Debug, Clone, Copy)]
pub struct Water {
    pub(crate) block: Block,
    pub(crate) bounds: Bounds,
}

impl PartialEq for Water {
    fn eq(&self, other: &Self) -> bool {
        (self.block.size, self.placement()) == (other.block.size, other.placement())
    }
}

impl Stored for Water {
    fn write(&self, writer: &mut Writer) {
        writer.field(1, &self.block.size);
        writer.field(2, &self.placement());
        writer.end_record();
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let (size, Placement { position, yaw }) = (reader.field(1)?, reader.field(2)?);
        let water = Self::of(size, position, yaw);
        reader.end_record()?;
        require(water.check().is_ok()).map(|()| water)
    }
}

impl Water {
    /// A box that is centred on the origin.
    pub fn new(size: Vec3) -> Self {
        Self::of(size, Vec3::ZERO, 0.0)
    }

    fn of(size: Vec3, position: Vec3, yaw: f32) -> Self {
        let block = Block { frame: Frame::new(position, yaw), size };
        Self { block, bounds: block.bounds() }
    }

    /// Puts its centre at `position`.
    #[must_use]
    pub fn at(self, position: Vec3) -> Self {
        Self::of(self.block.size, position, self.block.frame.yaw)
    }

    /// Turns it about its centre, by degrees about +Y.
    #[must_use]
    pub fn turned(self, yaw: f32) -> Self {
        Self::of(self.block.size, self.block.frame.position, yaw)
    }

    /// The height of its top.
    pub fn surface(&self) -> f32 {
        self.bounds.max.y
    }

    pub(super) fn placement(&self) -> Placement {
        self.block.frame.placement()
    }

    fn check(&self) -> Result<()> {
        check_size(self.block.size)?;
        self.placement().check()
    }

    /// The corners of a level cut through it at `height`, with the inside on their left.
    pub(crate) fn outline(&self, height: f32) -> [Vec3; 4] {
        let corner = |x: f32, z: f32| self.block.frame.to_world(self.block.size * Vec3::new(x, 0.0, z)).with_y(height);
        [corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)]
    }

    /// A level cut through it, `depth` under the surface, as triangles that face up. `None` if it is not that deep.
    pub(crate) fn plane(&self, depth: f32) -> Option<[Triangle; 2]> {
        let [a, b, c, d] = self.outline(self.surface() - depth);
        let Vec3 { x, y, z } = self.block.size;
        (y >= depth && x.min(z) > Area::REACH).then_some([Triangle([a, c, b]), Triangle([a, d, c])])
    }

    /// How far under its surface a point is, if that is in it.
    fn depth_at(&self, point: Vec3) -> Option<f32> {
        let is_within = (self.bounds.min.y - Area::REACH..=self.surface()).contains(&point.y)
            && self.block.frame.to_local(point).xz().abs().cmple(self.block.size.xz() / 2.0 + Area::REACH).all();
        is_within.then(|| self.surface() - point.y)
    }
}

impl Level {
    /// Adds a box of water.
    pub fn add_water(&mut self, water: Water) -> Result<WaterId> {
        water.check()?;
        check_count("boxes of water in a level", self.waters.values().count() + 1, MAX_WATERS)?;
        Ok(self.waters.insert(water))
    }

    /// Takes a box of water out, and gives it back.
    pub fn remove_water(&mut self, id: WaterId) -> Result<Water> {
        self.waters.remove(id).ok_or(Error::StaleId("water"))
    }

    /// Puts a box of water somewhere else, as by [`Water::at`] and [`Water::turned`]: to flood a room, or drain it.
    pub fn move_water(&mut self, id: WaterId, position: Vec3, yaw: f32) -> Result<()> {
        let water = self.waters.get_mut(id).ok_or(Error::StaleId("water"))?;
        Placement { position, yaw }.check().map(|()| *water = water.at(position).turned(yaw))
    }

    /// All the boxes of water, but those of chunks.
    pub fn waters(&self) -> impl Iterator<Item = (WaterId, &Water)> {
        self.waters.iter()
    }

    /// How far under a surface of water `point` is, in metres. It is 0 where that is dry.
    pub fn water_depth(&self, point: Vec3) -> f32 {
        self.all_waters().filter_map(|water| water.depth_at(point)).fold(0.0, f32::max)
    }

    pub(crate) fn has_water(&self) -> bool {
        !(self.waters.is_unused() && self.chunks.waters.is_empty())
    }

    /// That of its chunks too.
    pub(crate) fn all_waters(&self) -> impl Iterator<Item = &Water> {
        self.waters.values().chain(&self.chunks.waters)
    }

    pub(crate) fn waters_in<'a>(&'a self, bounds: &'a Bounds) -> impl Iterator<Item = &'a Water> {
        self.all_waters().filter(|water| water.bounds.overlaps(bounds))
    }
}
