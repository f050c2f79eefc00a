use crate::navmesh::{Access, Action};

const PALETTE: [[u8; 3]; 12] = [
    [255, 132, 24],
    [146, 78, 224],
    [20, 168, 96],
    [232, 56, 136],
    [32, 104, 236],
    [236, 196, 16],
    [150, 92, 48],
    [16, 184, 196],
    [156, 204, 40],
    [168, 24, 48],
    [255, 164, 196],
    [96, 112, 140],
];

/// What a line or a triangle stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// Walkable ground.
    Ground(Access),
    /// The ground of one of the [`area_names`](crate::NavMesh::area_names), by its place there.
    Area(u32),
    /// Where the ground ends.
    Rim,
    /// A walk, or a link.
    Way(Action),
    /// The edge of what an agent sees.
    Sight,
    /// Something that is wrong.
    Fault,
    /// One of several characters, or its track.
    Character(u32),
    /// A ladder, or a character's visor and feet.
    Trim,
    /// A platform or a door.
    Machine,
    /// The edges of a box of water.
    Water,
}

impl Ink {
    /// Red, green and blue in sRGB, chosen to read on light grey.
    pub fn color(self) -> [u8; 3] {
        match self {
            Self::Ground(Access::Open) => [72, 178, 232],
            Self::Ground(Access::Trap) => [248, 150, 40],
            Self::Ground(Access::Unreachable) => [196, 140, 176],
            Self::Area(index) => PALETTE[(index as usize + 6) % PALETTE.len()],
            Self::Rim => [28, 92, 140],
            Self::Way(Action::Walk) => [20, 32, 72],
            Self::Way(Action::Jump) => [16, 150, 64],
            Self::Way(Action::Drop) => [226, 112, 0],
            Self::Way(Action::Climb) => [140, 56, 210],
            Self::Way(Action::Link) => [214, 40, 150],
            Self::Way(Action::Ride) => [0, 132, 148],
            Self::Way(Action::Launch) => [200, 60, 40],
            Self::Way(Action::Teleport) => [96, 72, 236],
            Self::Way(Action::Mantle) => [150, 92, 48],
            Self::Way(Action::Vault) => [128, 140, 0],
            Self::Water => [24, 96, 220],
            Self::Machine => [232, 184, 72],
            Self::Sight => [226, 176, 0],
            Self::Fault => [228, 24, 24],
            Self::Character(index) => PALETTE[index as usize % PALETTE.len()],
            Self::Trim => [28, 32, 44],
        }
    }
}
