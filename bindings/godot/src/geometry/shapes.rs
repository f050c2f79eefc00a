//! Each kind of `Shape3D` as triangles.

use std::f32::consts::TAU;

use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D, HeightMapShape3D,
    Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use quickhull::ConvexTriangleMesh;
use surefoot::{Result, Solid, Terrain, Vec3};

use crate::convert::{distortion, turn, vec3, yaw_of};

/// Round a cylinder, a capsule or a sphere. Its faces then lie at most 2% of its radius inside it.
const SIDES: u32 = 16;
/// An endless plane is ground this many metres from its origin.
const PLANE_REACH: f32 = 100.0;

/// Boxes and heightmaps stay what they are where they can, for those bake faster.
pub fn solid_of(shape: &Gd<Shape3D>, transform: Transform3D) -> Result<Solid> {
    let simple = match_class! { shape.clone(),
        block @ BoxShape3D => distortion(transform.basis).is_none().then(|| {
            Ok(Solid::cuboid(vec3(block.get_size()))?.at(vec3(transform.origin)).turned(yaw_of(transform.basis)))
        }),
        map @ HeightMapShape3D => terrain_of(&map, transform),
        _ => None,
    };
    simple.unwrap_or_else(|| Triangles::of_all([(shape.clone(), transform)]).into_solid())
}

/// `None` if it is tilted or mirrored, or has holes.
fn terrain_of(map: &HeightMapShape3D, transform: Transform3D) -> Option<Result<Solid>> {
    let (heights, scale, yaw) = (map.get_map_data(), transform.basis.get_scale(), yaw_of(transform.basis));
    let is_upright = scale.x > 0.0
        && distortion(transform.basis * Basis::from_diagonal(scale.x, scale.y, scale.z).inverse()).is_none();
    (is_upright && heights.as_slice().iter().all(|height| height.is_finite())).then(|| {
        // Godot splits each cell along its other diagonal, so the samples are given a quarter turn.
        let (width, depth) = (map.get_map_width() as usize, map.get_map_depth() as usize);
        let lowest = heights.as_slice().iter().copied().fold(f32::INFINITY, f32::min);
        let turned = (0..width * depth).map(|i| heights[(depth - 1 - i % depth) * width + i / depth] - lowest);
        let (along_x, along_z) = ((width - 1) as f32 * scale.x, (depth - 1) as f32 * scale.z);
        let first = transform.origin + turn(yaw) * Vector3::new(-along_x / 2.0, lowest * scale.y, along_z / 2.0);
        let terrain = Terrain::new(depth, turned.collect(), Vec3::new(along_z, scale.y, along_x));
        Ok(Solid::terrain(terrain)?.at(vec3(first)).turned(yaw + 90.0))
    })
}

/// Each has its corners anticlockwise from the front.
pub struct Triangles(Vec<[Vector3; 3]>);

impl Triangles {
    pub fn of_all(shapes: impl IntoIterator<Item = (Gd<Shape3D>, Transform3D)>) -> Self {
        let placed = |(shape, transform): (Gd<Shape3D>, Transform3D)| {
            let is_mirrored = transform.basis.determinant() < 0.0;
            let kept_outward = move |[a, b, c]: [Vector3; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
            triangles_of(shape).into_iter().map(move |corners| kept_outward(corners.map(|corner| transform * corner)))
        };
        Self(shapes.into_iter().flat_map(placed).collect())
    }

    pub fn into_solid(self) -> Result<Solid> {
        let triangles = (0..self.0.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
        Solid::mesh(self.0.into_iter().flatten().map(vec3).collect(), triangles)
    }
}

fn triangles_of(shape: Gd<Shape3D>) -> Vec<[Vector3; 3]> {
    match_class! { shape,
        block @ BoxShape3D => {
            let sign = |corner: u32, bit: u32| (corner >> bit & 1) as f32 - 0.5;
            hull((0..8).map(|i| block.get_size() * Vector3::new(sign(i, 0), sign(i, 1), sign(i, 2))))
        },
        ball @ SphereShape3D => capsule(ball.get_radius(), 0.0),
        pill @ CapsuleShape3D => capsule(pill.get_radius(), pill.get_height() / 2.0 - pill.get_radius()),
        drum @ CylinderShape3D => {
            hull([-0.5, 0.5].into_iter().flat_map(|end| ring(drum.get_radius(), end * drum.get_height())))
        },
        convex @ ConvexPolygonShape3D => hull(convex.get_points().to_vec()),
        // Godot's fronts are clockwise.
        mesh @ ConcavePolygonShape3D => {
            mesh.get_faces().as_slice().as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect()
        },
        map @ HeightMapShape3D => cells(&map),
        boundary @ WorldBoundaryShape3D => square(boundary.get_plane()),
        _ => Vec::new(),
    }
}

/// Points in one plane enclose nothing, and give no triangles.
fn hull(points: impl IntoIterator<Item = Vector3>) -> Vec<[Vector3; 3]> {
    let points = Vec::from_iter(points.into_iter().map(|point| point.to_array().into()));
    let Ok(hull) = ConvexTriangleMesh::try_from_points(&points, None) else { return Vec::new() };
    let (vertices, indices) = hull.into_parts();
    indices.iter().map(|triangle| triangle.map(|index| Vector3::from_array(vertices[index as usize].into()))).collect()
}

fn ring(radius: f32, height: f32) -> impl Iterator<Item = Vector3> {
    (0..SIDES).map(move |side| {
        let (sine, cosine) = libm::sincosf(TAU * side as f32 / SIDES as f32);
        Vector3::new(radius * sine, height, radius * cosine)
    })
}

/// `shaft` is from its centre to that of either end.
fn capsule(radius: f32, shaft: f32) -> Vec<[Vector3; 3]> {
    let bands = (0..SIDES / 4).map(|band| libm::sincosf(TAU * band as f32 / SIDES as f32));
    let upper = bands.flat_map(|(sine, cosine)| ring(radius * cosine, shaft + radius * sine));
    hull(upper.chain([Vector3::UP * (shaft + radius)]).flat_map(|point| [point, point * Vector3::new(1.0, -1.0, 1.0)]))
}

/// A sample that is not a number makes a hole.
fn cells(map: &HeightMapShape3D) -> Vec<[Vector3; 3]> {
    let (heights, width, depth) = (map.get_map_data(), map.get_map_width(), map.get_map_depth());
    let from_middle = |index: i32, count: i32| index as f32 - (count - 1) as f32 / 2.0;
    let at = |x, z| Vector3::new(from_middle(x, width), heights[(z * width + x) as usize], from_middle(z, depth));
    let halves = |x, z| [[at(x, z), at(x, z + 1), at(x + 1, z)], [at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)]];
    let all = (0..depth - 1).flat_map(|z| (0..width - 1).map(move |x| (x, z))).flat_map(|(x, z)| halves(x, z));
    all.filter(|corners| corners.iter().all(|corner| corner.is_finite())).collect()
}

fn square(plane: Plane) -> Vec<[Vector3; 3]> {
    let (along, across) = vec3(plane.normal).normalize_or(Vec3::Y).any_orthonormal_pair();
    let corner = |a: f32, b: f32| plane.center() + Vector3::from_array(((along * a + across * b) * PLANE_REACH).into());
    let [a, b, c, d] = [corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)];
    vec![[a, b, c], [a, c, d]]
}
