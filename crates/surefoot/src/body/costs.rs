//! Factors on the length of a way, by name.

use std::collections::BTreeMap;

use crate::error::{Result, invalid};
use crate::store::stored;

/// Costs that are laid over a body's [own](crate::Body::costs), for [one agent](crate::World::set_costs) or for
/// [some queries](crate::NavMesh::with_costs). They need no bake.
///
/// Each is a factor on length, by area name, link label, or the [name of an action](crate::Action::name). Infinity
/// forbids, and any other factor allows what the body forbids.
///
/// ```
/// let wounded = surefoot::Costs::new().forbidding("jump").with("mud", 5.0).with("vault door", 1.0);
/// assert_eq!(wounded.get("mud"), Some(5.0));
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Costs(BTreeMap<String, f32>);

stored!(fixed Costs { 0 } if |costs| costs.check().is_ok());

impl Costs {
    pub(crate) const NONE: &Self = &Self::new();

    /// None at all, so that the body's count.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Sets a factor: from 0.001 to 1,000,000, or infinity.
    #[must_use]
    pub fn with(mut self, name: &str, factor: f32) -> Self {
        self.0.insert(name.to_owned(), factor);
        self
    }

    /// Sets a factor of infinity.
    #[must_use]
    pub fn forbidding(self, name: &str) -> Self {
        self.with(name, f32::INFINITY)
    }

    /// Gives the key of the [doors](crate::Door::with_key) that need it. It is the factor 1 for the name `key:` and
    /// `key`.
    #[must_use]
    pub fn with_key(self, key: &str) -> Self {
        self.with(&crate::level::key_area(key), 1.0)
    }

    /// The keys among them.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.iter().filter(|(_, factor)| factor.is_finite()).filter_map(|(name, _)| crate::level::key_of(name))
    }

    /// The factor for a name, if there is one.
    pub fn get(&self, name: &str) -> Option<f32> {
        self.0.get(name).copied()
    }

    /// Each name with its factor, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f32)> {
        self.0.iter().map(|(name, &factor)| (name.as_str(), factor))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Names the first factor that is out of range. Whatever takes costs runs this.
    pub fn check(&self) -> Result<()> {
        check_factors(&self.0)
    }
}

impl<Name: Into<String>> FromIterator<(Name, f32)> for Costs {
    fn from_iter<I: IntoIterator<Item = (Name, f32)>>(factors: I) -> Self {
        Self(factors.into_iter().map(|(name, factor)| (name.into(), factor)).collect())
    }
}

pub(super) fn check_factors(factors: &BTreeMap<String, f32>) -> Result<()> {
    match factors.iter().find(|&(_, &factor)| !((0.001..=1e6).contains(&factor) || factor == f32::INFINITY)) {
        Some((name, factor)) => {
            Err(invalid("costs", format!("{factor} for \"{name}\""), "from 0.001 to 1000000, or inf"))
        }
        None => Ok(()),
    }
}
