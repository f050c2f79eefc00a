//! The parts of a level that have no collision shapes.

use godot::prelude::*;
use surefoot::{Area, Ladder, Level, Link, LinkKind, Machine, Pad, Result, Teleporter, Water};

use crate::convert::{vec3, yaw_of};
use crate::state::{Id, Kind};

/// Something to climb.
///
/// Put it at the foot of the face that is climbed. It needs no collision shape: the bake finds its open side and its
/// landings.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurefootLadder3D {
    /// Its upper end, in its own space.
    #[export]
    #[init(val = Vector3::UP * 3.0)]
    pub top: Vector3,
}

#[derive(GodotConvert, Var, Export, Clone, Copy, Default)]
#[godot(via = i64)]
pub enum Crossing {
    #[default]
    Jump,
    Straight,
    Custom,
}

/// A way from this node to another place.
///
/// Jumps and drops need none, for the bake finds those.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurefootLink3D {
    /// In its own space.
    #[export]
    #[init(val = Vector3::FORWARD * 3.0)]
    pub end: Vector3,
    /// Under gravity; in a line through anything; or by your script, on `SurefootAgent3D.handed_over`.
    #[export]
    pub crossing: Crossing,
    /// Whether it also leads back.
    #[export]
    #[init(val = true)]
    pub bidirectional: bool,
    /// Whether anyone may use it.
    #[export]
    #[init(val = true)]
    pub enabled: bool,
    /// Names it for paths and costs.
    #[export]
    pub label: GString,
}

/// Names the ground in a box, so that a body can give it a cost.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurefootArea3D {
    /// What costs call it.
    #[export]
    #[init(val = "mud".into())]
    pub label: GString,
    /// Of its box, which is centred on it and stays upright.
    #[export]
    #[init(val = Vector3::new(4.0, 3.0, 4.0))]
    pub size: Vector3,
}

/// A box of water, whose top is the surface.
///
/// A body swims, or else keeps out, where it is deeper than 0.7 of its height.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurefootWater3D {
    /// Of its box, which is centred on it and stays upright.
    #[export]
    #[init(val = Vector3::new(4.0, 3.0, 4.0))]
    pub size: Vector3,
}

/// Throws an agent that comes to touch it.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurefootPad3D {
    /// Of its box, which is centred on it and stays upright.
    #[export]
    #[init(val = Vector3::new(1.5, 0.2, 1.5))]
    pub size: Vector3,
    /// What the agent is given, in m/s. It turns with the node.
    #[export]
    #[init(val = Vector3::UP * 10.0)]
    pub velocity: Vector3,
}

/// Puts an agent that touches it somewhere else.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurefootTeleporter3D {
    /// Of its box, which is centred on it and stays upright.
    #[export]
    #[init(val = Vector3::new(1.5, 2.0, 1.5))]
    pub size: Vector3,
    /// Where the feet appear, in its own space.
    #[export]
    #[init(val = Vector3::FORWARD * 10.0)]
    pub exit: Vector3,
}

/// What one of those nodes is to the library, where it stands.
#[derive(Debug)]
pub enum Part {
    Ladder(Ladder),
    Link(Link),
    Area(Area),
    Water(Water),
    Machine(Machine),
}

impl Part {
    pub fn of(node: &Gd<Node3D>) -> Option<Self> {
        let transform = node.get_global_transform();
        let (origin, yaw) = (vec3(transform.origin), yaw_of(transform.basis));
        let (point, scaled) =
            (|own| vec3(transform * own), |size: Vector3| vec3(size * transform.basis.get_scale().abs()));
        Some(match_class! { node.clone(),
            it @ SurefootLadder3D => Self::Ladder(Ladder::new(origin, point(it.bind().top))),
            it @ SurefootLink3D => {
                let own = it.bind();
                let kind = [LinkKind::Jump, LinkKind::Straight, LinkKind::Custom][own.crossing as usize];
                let mut link = Link::new(kind, origin, point(own.end)).with_label(&own.label.to_string());
                (link.two_way, link.enabled) = (own.bidirectional, own.enabled);
                Self::Link(link)
            },
            it @ SurefootArea3D => {
                Self::Area(Area::new(&it.bind().label.to_string(), scaled(it.bind().size)).at(origin).turned(yaw))
            },
            it @ SurefootWater3D => Self::Water(Water::new(scaled(it.bind().size)).at(origin).turned(yaw)),
            it @ SurefootPad3D => {
                let velocity = vec3(transform.basis.orthonormalized() * it.bind().velocity);
                Self::Machine(Pad::new(scaled(it.bind().size), velocity).at(origin).turned(yaw).into())
            },
            it @ SurefootTeleporter3D => {
                let teleporter = Teleporter::new(scaled(it.bind().size), point(it.bind().exit));
                Self::Machine(teleporter.at(origin).turned(yaw).into())
            },
            _ => return None,
        })
    }

    pub fn add_to(self, level: &mut Level) -> Result<Id> {
        Ok(match self {
            Self::Ladder(ladder) => (Kind::Ladder, level.add_ladder(ladder)?.to_bits()),
            Self::Link(link) => (Kind::Link, level.add_link(link)?.to_bits()),
            Self::Area(area) => (Kind::Area, level.add_area(area)?.to_bits()),
            Self::Water(water) => (Kind::Water, level.add_water(water)?.to_bits()),
            Self::Machine(machine) => (Kind::Machine, level.add_machine(machine)?.to_bits()),
        })
    }
}
