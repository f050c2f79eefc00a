//! What the names in a file mean for the triangles that have them: an area, or being left out.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use wildmatch::WildMatch;

use super::{MeshOptions, collision_names};
use crate::spelling;

/// What becomes of some triangles.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Role<'a> {
    pub is_excluded: bool,
    pub area: Option<&'a str>,
    /// An engine would take it for a collision shape.
    pub is_collider: bool,
}

impl Role<'_> {
    /// As part of something that has the role `outer`.
    pub fn within(self, outer: Self) -> Self {
        Self {
            is_excluded: self.is_excluded || outer.is_excluded,
            area: self.area.or(outer.area),
            is_collider: self.is_collider || outer.is_collider,
        }
    }
}

struct Rule<'a> {
    text: &'a str,
    pattern: WildMatch,
    role: Role<'a>,
    has_matched: bool,
}

/// Readers show it every name in the file.
pub(super) struct Names<'a> {
    /// The most particular first.
    rules: Vec<Rule<'a>>,
    seen: BTreeSet<String>,
    heeds_collision_names: bool,
    /// Whether all else is left out.
    pub keeps_only_colliders: bool,
    /// The first collision name that a reader has shown it, and whether any was that of a collider.
    pub collision_name: Option<String>,
    pub has_colliders: bool,
}

impl<'a> Names<'a> {
    pub fn new(options: &'a MeshOptions) -> Self {
        let areas = options.areas.iter().map(|(text, area)| (text, Role { area: Some(area), ..Role::default() }));
        let excluded = options.exclude.iter().map(|text| (text, Role { is_excluded: true, ..Role::default() }));
        let rule =
            |(text, role): (&'a String, _)| Rule { text, pattern: WildMatch::new(text), role, has_matched: false };
        let mut rules: Vec<Rule> = areas.chain(excluded).map(rule).collect();
        rules.sort_by_key(|rule| (Reverse(rule.text.replace('*', "").chars().count()), rule.text.contains(['*', '?'])));
        let heeds_collision_names = options.collision_names == Some(true);
        Self {
            rules,
            seen: BTreeSet::new(),
            heeds_collision_names,
            keeps_only_colliders: heeds_collision_names,
            collision_name: None,
            has_colliders: false,
        }
    }

    pub fn keeps(&self, role: Role) -> bool {
        !role.is_excluded && (role.is_collider || !self.keeps_only_colliders)
    }

    /// For a node, a mesh, an object or a group.
    pub fn role_of_object(&mut self, name: &str) -> Role<'a> {
        let (is_collider, is_skipped) = (collision_names::is_collider(name), collision_names::is_skipped(name));
        if is_collider || is_skipped {
            self.collision_name.get_or_insert_with(|| name.to_owned());
        }
        self.has_colliders |= is_collider;
        self.role(name).within(Role { is_excluded: is_skipped && self.heeds_collision_names, is_collider, area: None })
    }

    pub fn role(&mut self, name: &str) -> Role<'a> {
        if self.rules.is_empty() || name.is_empty() {
            return Role::default();
        }
        if !self.seen.contains(name) {
            self.seen.insert(name.to_owned());
        }
        self.rules.iter_mut().filter(|rule| rule.pattern.matches(name)).fold(Role::default(), |role, rule| {
            rule.has_matched = true;
            role.within(rule.role)
        })
    }

    /// Refuses a pattern that has matched nothing.
    pub fn finish(self) -> Result<(), String> {
        let Some(Rule { text, .. }) = self.rules.iter().find(|rule| !rule.has_matched) else { return Ok(()) };
        let hint = match spelling::nearest(text, self.seen.iter().map(String::as_str)) {
            None => "the file has no names".to_owned(),
            Some(_) if !text.is_ascii() && self.seen.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER)) => {
                "some of the file's names are not UTF-8, so save it as UTF-8".to_owned()
            }
            Some(nearest) => format!("the nearest name is \"{nearest}\""),
        };
        Err(format!("no material or object is named \"{text}\"; {hint}"))
    }
}
