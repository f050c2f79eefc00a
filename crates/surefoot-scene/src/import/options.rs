//! How a mesh file is to be read.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The axis that points up in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Up {
    /// As in glTF, and in Surefoot.
    #[default]
    Y,
    /// As in Blender and most CAD programs. +Y becomes -Z.
    Z,
}

impl Up {
    pub(crate) const NAMES: [&str; 2] = ["y", "z"];
}

impl FromStr for Up {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "y" | "Y" => Ok(Self::Y),
            "z" | "Z" => Ok(Self::Z),
            _ => Err("the axis that points up is y or z"),
        }
    }
}

/// How a mesh file is to be read. The default takes it as it is.
///
/// Setting `scale`, `up`, `flip` or `collision_names` to the value that changes nothing vouches for the file, and
/// silences that [`Warning`](crate::Warning).
///
/// A pattern is matched against the names of materials, objects, groups, nodes and meshes, in full and by case. `*`
/// stands for any text and `?` for one character. What is matched passes on to the nodes below it. A pattern that
/// matches nothing is an error.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct MeshOptions {
    /// A factor on all lengths: 0.01 for centimetres. Roblox's studs are already turned into metres.
    pub scale: Option<f32>,
    /// The axis that points up in the file.
    pub up: Option<Up>,
    /// Whether to turn every triangle over.
    pub flip: Option<bool>,
    /// By pattern, the [`Area`](surefoot::Area) that those triangles make. A material's wins over an object's, an
    /// object's over its parent's, and a long pattern over a short one.
    pub areas: BTreeMap<String, String>,
    /// Patterns for what is left out.
    pub exclude: Vec<String>,
    /// Whether to heed the names that Godot and Unreal give collision shapes, such as `Wall-col` and `UCX_Tree_00`. If
    /// the file has any, only those are solid. What is named `…-noimp` is left out.
    pub collision_names: Option<bool>,
}

impl MeshOptions {
    pub(crate) const SCALES: RangeInclusive<f64> = 1e-6..=1e6;

    /// Sets [`scale`](Self::scale).
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Sets [`up`](Self::up).
    #[must_use]
    pub fn with_up(self, up: Up) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Sets [`flip`](Self::flip).
    #[must_use]
    pub fn with_flip(self, flip: bool) -> Self {
        Self { flip: Some(flip), ..self }
    }

    /// Sets [`collision_names`](Self::collision_names).
    #[must_use]
    pub fn with_collision_names(self, are_heeded: bool) -> Self {
        Self { collision_names: Some(are_heeded), ..self }
    }

    /// Adds to [`areas`](Self::areas).
    #[must_use]
    pub fn with_area(mut self, pattern: &str, area: &str) -> Self {
        self.areas.insert(pattern.to_owned(), area.to_owned());
        self
    }

    /// Adds to [`exclude`](Self::exclude).
    #[must_use]
    pub fn excluding(mut self, pattern: &str) -> Self {
        self.exclude.push(pattern.to_owned());
        self
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let [least, most] = [Self::SCALES.start(), Self::SCALES.end()].map(|&end| end as f32);
        let wrong = self.scale.filter(|scale| !(least..=most).contains(scale));
        wrong.map_or(Ok(()), |scale| Err(format!("scale is {scale}, but must be from {least} to {most}")))
    }
}
