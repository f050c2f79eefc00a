//! What a level is built of.

use surefoot as sf;
use surefoot::{Mat3, Vec3};
use wasm_bindgen::JsValue;

use crate::js::{Fields, FromJs, Maybe, Numbers, Point, Reader, Result, Thrown, Vector, choices, input, output};

input! {
    Placement => (Vec3, f32);
    takes {
        /// Default: the origin.
        position: Point,
        /// Degrees about +Y. Default 0.
        yaw: f32,
    }
    makes (position.unwrap_or_default(), yaw.unwrap_or_default());
}

output! {
    /// Where something is now.
    CurrentPlacement(placement: (Vec3, f32)) {
        position: Vector = placement.0,
        yaw: f32 = placement.1,
    }
}

input! {
    /// Centred on its position.
    BoxShape => Vec3;
    tag shape: "'box'";
    needs { size: Point, }
    makes size;
}

input! {
    /// The half of a box that lies under its diagonal: a wedge that rises toward its own +Z.
    RampShape => sf::Solid;
    tag shape: "'ramp'";
    needs { size: Point, }
    makes sf::Solid::ramp(size)?;
}

input! {
    /// Any triangles. They may overlap, and need not be closed.
    MeshShape => (Vec<Vec3>, Vec<[u32; 3]>);
    tag shape: "'mesh'";
    needs {
        /// Three numbers for each vertex.
        vertices: Numbers,
        /// Three for each triangle, anticlockwise from the front.
        indices: Numbers,
    }
    makes (points(&vertices)?, triangles(&indices)?);
}

fn points(vertices: &Numbers) -> Result<Vec<Vec3>> {
    Ok(vertices.in_threes("vertices")?.iter().map(|vertex| vertex.map(|number| number as f32).into()).collect())
}

fn triangles(indices: &Numbers) -> Result<Vec<[u32; 3]>> {
    let triangles = indices.in_threes("indices")?;
    match indices.0.iter().find(|&&index| f64::from(index as u32) != index) {
        Some(&index) => Err(Thrown::mismatch("an index", &index.into(), "a whole number from 0")),
        None => Ok(triangles.iter().map(|triangle| triangle.map(|index| index as u32)).collect()),
    }
}

input! {
    whole
    /// Walls off the ground where `open` is 0. It spans the whole terrain, at any resolution.
    Mask => (usize, Vec<bool>);
    needs { open: Numbers, columns: u32, }
    makes (columns as usize, open.0.iter().map(|&sample| sample != 0.0).collect());
}

input! {
    /// A heightmap, with its first sample over its position.
    TerrainShape => sf::Terrain;
    tag shape: "'terrain'";
    needs {
        /// Rows of `columns` samples. Columns span x, rows span z, and a sample of 1 is as high as `size`.
        heights: Numbers,
        columns: u32,
        size: Point,
    }
    takes { #[tsify(type = "Mask")] mask: (usize, Vec<bool>), }
    makes {
        let terrain = sf::Terrain::new(columns as usize, heights.0.iter().map(|&it| it as f32).collect(), size);
        mask.into_iter().fold(terrain, |terrain, (columns, open)| terrain.with_mask(columns, open))
    };
}

input! {
    whole
    /// What a solid's own axes become, before it is turned and placed. They scale, tilt or mirror anything but terrain.
    Axes => Mat3;
    needs { x: Point, y: Point, z: Point, }
    makes Mat3::from_cols(x, y, z);
}

impl FromJs for sf::Solid {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let shapes: [(&str, Reader<Self>); 4] = [
            ("box", |fields| Ok(Self::cuboid(BoxShape::read(fields)?)?)),
            ("ramp", RampShape::read),
            ("mesh", |fields| {
                MeshShape::read(fields).and_then(|(vertices, triangles)| Ok(Self::mesh(vertices, triangles)?))
            }),
            ("terrain", |fields| Ok(Self::terrain(TerrainShape::read(fields)?)?)),
        ];
        Fields::read(value, name, |fields| {
            let (solid, (position, yaw)) = (fields.variant("shape", &shapes)?, Placement::read(fields)?);
            Ok(fields
                .get::<Option<Mat3>>("axes")?
                .into_iter()
                .try_fold(solid, Self::transformed)?
                .at(position)
                .turned(yaw))
        })
    }
}

impl FromJs for sf::Area {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let shapes: [(&str, Reader<Self>); 2] = [
            ("box", |fields| Ok(Self::new(&fields.get::<String>("name")?, BoxShape::read(fields)?))),
            ("mesh", |fields| {
                let (name, (vertices, triangles)) = (fields.get::<String>("name")?, MeshShape::read(fields)?);
                Ok(Self::surface(&name, &vertices, &triangles)?)
            }),
        ];
        Fields::read(value, name, |fields| {
            let area = fields.variant("shape", &shapes)?;
            Placement::read(fields).map(|(position, yaw)| area.at(position).turned(yaw))
        })
    }
}

input! {
    whole
    /// A box of water, whose top is the surface.
    Water => sf::Water;
    needs { size: Point, }
    takes {
        /// Of its centre.
        position: Point,
        yaw: f32,
    }
    makes sf::Water::new(size).at(position.unwrap_or_default()).turned(yaw.unwrap_or_default());
}

choices! {
    /// Flown under gravity; walked in a line through anything; or `handedOver` to you.
    LinkKind { Jump, Straight, Custom }
}

input! {
    whole
    /// A way between two places, at any distance.
    Link => sf::Link;
    needs { kind: sf::LinkKind, from: Point, to: Point, }
    takes {
        /// For waypoints, events and a body's costs.
        label: String,
    }
    makes label.iter().fold(sf::Link::new(kind, from, to), |link, label| link.with_label(label));
    sets {
        /// Default true.
        two_way: bool,
        /// Default true.
        enabled: bool,
    }
}

output! {
    /// A placed link as it is now.
    CurrentLink(link: sf::Link) {
        kind: sf::LinkKind = link.kind,
        from: Vector = link.from,
        to: Vector = link.to,
        two_way: bool = link.two_way,
        enabled: bool = link.enabled,
        label: String = link.label().into(),
    }
}

output! {
    /// A box whose sides follow the axes.
    Bounds(bounds: sf::Bounds) {
        min: Vector = bounds.min,
        max: Vector = bounds.max,
    }
}

output! {
    /// What a level holds, without its chunks, and its settings.
    LevelSummary(level: sf::Level) {
        /// Round all solids but those of machines.
        bounds: Maybe<sf::Bounds> = level.bounds(),
        triangle_count: usize = level.triangle_count(),
        /// How many of those have no area, and are skipped.
        degenerate_count: usize = level.degenerate_count(),
        gravity: f32 = level.gravity(),
        auto_links: bool = level.auto_links(),
        detects_ladders: bool = level.detects_ladders(),
        machines: Vec<sf::MachineId> = level.machines().map(|(id, _)| id).collect(),
        #[tsify(type = "T.WaterId[]")]
        waters: Vec<sf::WaterId> = level.waters().map(|(id, _)| id).collect(),
        /// All that a cost can name.
        cost_names: Vec<String> = level.cost_names(),
    }
}
