//! The ways by pads and teleporters, as data. The code that finds and performs them is in `moves::trigger`.

use glam::{Vec2, Vec3};

use crate::error::is_near_bounds;
use crate::store::{Read, Reader, Stored, Writer, require, stored};

/// The way into the box of a pad or a teleporter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Entry {
    /// In the box.
    pub point: Vec3,
    /// Of the jump at the link's start, or 0.
    pub upward_speed: f32,
}

impl Entry {
    fn is_sound(&self) -> bool {
        is_near_bounds(self.point) && (0.0..=crate::Body::FASTEST).contains(&self.upward_speed)
    }
}

/// How a body steers in the flights from pads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piloting {
    /// With the launch's steering, and in all of its last flight for the touchdown.
    Direct,
    /// With the launch's steering, and for the touchdown only on its last way down.
    Steady,
    /// Likewise, but while it rises it keeps to the line on which the pad throws its own centre. Levels are built round
    /// that line, as where it leads up a shaft.
    Centred,
}

stored!(enum Piloting { 0 => Direct, 1 => Steady, 2 => Centred });

/// The way onto a pad, and the flights from there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Launch {
    pub entry: Entry,
    /// On top of the pads' velocities.
    pub steering: Vec2,
    pub piloting: Piloting,
    /// How many flights there are.
    pub throws: u8,
    /// `None` if it flies into a teleporter.
    pub touchdown: Option<Vec3>,
    /// Where it comes to rest, and after how long.
    pub end: Vec3,
    pub seconds: f32,
}

impl Stored for Launch {
    fn write(&self, writer: &mut Writer) {
        writer.field(1, &self.entry.point);
        writer.field(2, &self.steering);
        writer.field(3, &self.throws);
        writer.field(4, &self.touchdown.unwrap_or(self.end));
        writer.field(5, &self.end);
        writer.field(6, &self.seconds);
        writer.field_unless(7, &self.entry.upward_speed, 0.0);
        writer.field_unless(8, &self.piloting, Piloting::Direct);
        writer.field_unless(9, &self.touchdown.is_some(), true);
        writer.end_record();
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let (point, steering, throws): (_, Vec2, _) = (reader.field(1)?, reader.field(2)?, reader.field(3)?);
        let (touchdown, end, seconds) = (reader.field(4)?, reader.field(5)?, reader.field(6)?);
        let (entry, piloting) =
            (Entry { point, upward_speed: reader.field_or(7, 0.0)? }, reader.field_or(8, Piloting::Direct)?);
        let lands: bool = reader.field_or(9, true)?;
        reader.end_record()?;
        require(entry.is_sound() && [touchdown, end, steering.extend(seconds)].into_iter().all(is_near_bounds))?;
        Ok(Self { entry, steering, piloting, throws, touchdown: lands.then_some(touchdown), end, seconds })
    }
}

/// The way into a teleporter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Teleport {
    pub entry: Entry,
}

impl Stored for Teleport {
    fn write(&self, writer: &mut Writer) {
        writer.field(1, &self.entry.point);
        writer.field_unless(2, &self.entry.upward_speed, 0.0);
        writer.end_record();
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let entry = Entry { point: reader.field(1)?, upward_speed: reader.field_or(2, 0.0)? };
        reader.end_record()?;
        require(entry.is_sound()).map(|()| Self { entry })
    }
}
