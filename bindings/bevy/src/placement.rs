//! Between Bevy's transforms and the library's positions and yaws.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_ecs::system::SystemParam;
use bevy_transform::prelude::*;
use glam::{Affine3A, Mat3, Quat, Vec3};

/// A matrix whose entries are this near to those of a turn about Y is taken for one.
const UPRIGHT: f32 = 1e-5;

type Node<'a> = (&'a Transform, Option<&'a ChildOf>);

/// A transform in world space. Two are equal if their bits are, so that one with a NaN is refused only once.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Placement(pub Affine3A);

impl Placement {
    /// `GlobalTransform` would be a frame late, and is not yet there for an entity that was just spawned.
    pub fn of<'a>(entity: Entity, look_up: impl Fn(Entity) -> Option<Node<'a>>) -> Self {
        let ancestry = std::iter::successors(look_up(entity), |(_, child_of)| look_up((*child_of)?.parent()));
        let affines = ancestry.map(|(transform, _)| transform.compute_affine());
        Self(affines.reduce(|child, parent| parent * child).unwrap_or_default())
    }

    pub fn in_world(world: &World, entity: Entity) -> Self {
        Self::of(entity, |entity| Some((world.get(entity)?, world.get(entity))))
    }

    pub fn position(self) -> Vec3 {
        self.0.translation.into()
    }

    /// Where its +Z points, in degrees. `libm` gives the same bits on every platform.
    pub fn yaw(self) -> f32 {
        let forward = self.0.matrix3.z_axis;
        libm::atan2f(forward.x, forward.z).to_degrees()
    }

    /// Its matrix, if that is more than a turn about Y.
    pub fn distortion(self) -> Option<Mat3> {
        let matrix = Mat3::from(self.0.matrix3);
        let (sine, cosine) = libm::sincosf(self.yaw().to_radians());
        let turn = Mat3::from_cols(Vec3::new(cosine, 0.0, -sine), Vec3::Y, Vec3::new(sine, 0.0, cosine));
        (!matrix.abs_diff_eq(turn, UPRIGHT)).then_some(matrix)
    }

    /// The transform that puts a child of `parent` here.
    pub fn under(self, parent: Self) -> Transform {
        GlobalTransform::from(self.0).reparented_to(&parent.0.into())
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_cols_array().map(f32::to_bits) == other.0.to_cols_array().map(f32::to_bits)
    }
}

impl From<[f32; 12]> for Placement {
    fn from(columns: [f32; 12]) -> Self {
        Self(Affine3A::from_cols_array(&columns))
    }
}

impl From<Placement> for [f32; 12] {
    fn from(placement: Placement) -> Self {
        placement.0.to_cols_array()
    }
}

/// A position and a rotation: what the plugin writes of an agent's transform.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct Isometry {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Isometry {
    pub fn of_pose(pose: &surefoot::Pose) -> Self {
        Self::upright((pose.smooth_position, pose.yaw))
    }

    pub fn upright((position, yaw): (Vec3, f32)) -> Self {
        Self { position, rotation: Quat::from_rotation_y(yaw.to_radians()) }
    }

    pub fn of_transform(transform: &Transform) -> Self {
        Self { position: transform.translation, rotation: transform.rotation }
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.lerp(other.rotation, share),
        }
    }

    pub fn under(self, parent: Placement) -> Self {
        Self::of_transform(&Placement(Affine3A::from_rotation_translation(self.rotation, self.position)).under(parent))
    }
}

/// Reads where entities are. `F` must let through every entity on the way up to the root.
#[derive(SystemParam)]
pub(crate) struct Placements<'w, 's, F: QueryFilter + 'static = ()> {
    nodes: Query<'w, 's, Node<'static>, (Allow<Disabled>, F)>,
}

impl<F: QueryFilter> Placements<'_, '_, F> {
    pub fn of(&self, entity: Entity) -> Placement {
        Placement::of(entity, |entity| self.nodes.get(entity).ok())
    }
}
