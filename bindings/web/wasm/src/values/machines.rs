//! Platforms, doors, pads and teleporters.

use surefoot as sf;

use crate::js::{List, Point, choices, input, union};

choices! {
    /// A platform visits its stops for ever; moves only to fetch or carry someone; or is moved by `movePlatform`.
    Operation { Timetable, Called, Host }
}

input! {
    /// A solid that moves, and carries those on it.
    Platform => sf::Platform;
    tag r#type: "'platform'";
    needs {
        /// Its position counts only where you move it.
        solid: sf::Solid,
        /// Where the solid's origin goes, in order. If you move it, where you dock it.
        stops: List<Point>,
    }
    makes sf::Platform::new(solid, &stops);
    sets {
        /// Default: a timetable.
        operation: sf::Operation,
        /// Default 2.
        speed: f32,
        /// Seconds at each stop. Default 1.
        wait: f32,
        /// It goes from the last stop to the first, rather than back the way that it came.
        is_loop: bool,
        /// It has just reached its first stop this many seconds before time 0.
        phase: f32,
        /// Degrees of yaw a second.
        spin: f32,
    }
}

input! {
    /// A solid that slides aside for an agent that is about to pass, and never shuts on one.
    Door => sf::Door;
    tag r#type: "'door'";
    needs {
        /// Where it stands when it is shut.
        solid: sf::Solid,
        /// From there to where it is open.
        slide: Point,
    }
    takes {
        /// It is a wall to all who lack this.
        key: String,
    }
    makes key.iter().fold(sf::Door::new(solid, slide), |door, key| door.with_key(key));
    sets {
        /// Default 4.
        speed: f32,
        /// Seconds for which it stays open. Default 2.
        wait: f32,
    }
}

input! {
    /// A box that throws a body that comes to touch it.
    Pad => sf::Pad;
    tag r#type: "'pad'";
    needs { position: Point, size: Point, velocity: Point, }
    takes { yaw: f32, }
    makes sf::Pad::new(size, velocity).at(position).turned(yaw.unwrap_or_default());
}

input! {
    /// A box that puts the feet of a body that touches it at `to`.
    Teleporter => sf::Teleporter;
    tag r#type: "'teleporter'";
    needs { position: Point, size: Point, to: Point, }
    takes { yaw: f32, }
    makes sf::Teleporter::new(size, to).at(position).turned(yaw.unwrap_or_default());
}

union! {
    /// Something that moves, or moves bodies. Agents plan with it, and no motion of it takes a rebake.
    Machine { "platform": Platform, "door": Door, "pad": Pad, "teleporter": Teleporter }
}
