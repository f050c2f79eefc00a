//! Between Godot's values and the library's. Both have metres, right-handed axes and Y up.

use std::fmt::Display;

use godot::prelude::*;
use surefoot::{Costs, Mat3, Vec3};

/// A basis whose axes are this near to those of a turn about Y is taken for one.
const UPRIGHT: f32 = 1e-5;

pub fn vec3(vector: Vector3) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

pub fn vector3(vector: Vec3) -> Vector3 {
    Vector3::new(vector.x, vector.y, vector.z)
}

/// Where its +Z points, in degrees. `libm` gives the same bits on every platform.
pub fn yaw_of(basis: Basis) -> f32 {
    libm::atan2f(basis.col_c().x, basis.col_c().z).to_degrees()
}

pub fn turn(yaw: f32) -> Basis {
    let (sine, cosine) = libm::sincosf(yaw.to_radians());
    Basis::from_cols(Vector3::new(cosine, 0.0, -sine), Vector3::UP, Vector3::new(sine, 0.0, cosine))
}

/// Its matrix, if that is more than a turn about Y.
pub fn distortion(basis: Basis) -> Option<Mat3> {
    let matrix = |basis: Basis| Mat3::from_cols(vec3(basis.col_a()), vec3(basis.col_b()), vec3(basis.col_c()));
    Some(matrix(basis)).filter(|own| !own.abs_diff_eq(matrix(turn(yaw_of(basis))), UPRIGHT))
}

/// The same transform at another position and yaw. Its scale and its tilt stay.
pub fn placed(transform: Transform3D, position: Vec3, yaw: f32) -> Transform3D {
    Transform3D::new(turn(yaw - yaw_of(transform.basis)) * transform.basis, vector3(position))
}

/// A property for which 0 stands for none.
pub fn unless_zero(value: f32) -> Option<f32> {
    (value != 0.0).then_some(value)
}

pub fn costs_of(factors: &Dictionary<GString, f32>) -> Costs {
    factors.iter_shared().map(|(name, factor)| (name.to_string(), factor)).collect()
}

/// Names a refusal in the debugger, with the node that is at fault.
pub fn report<T>(node: &Node, result: Result<T, impl Display>) -> Option<T> {
    result.map_err(|error| godot_error!("Surefoot, on {}: {error}.", node.get_name())).ok()
}
