//! The names by which Godot and Unreal tell collision shapes from what is only seen.

/// Godot's, after `-`, `_` or `$`, in any letter case.
const SOLID_SUFFIXES: [&str; 4] = ["col", "colonly", "convcol", "convcolonly"];
const SKIPPED_SUFFIX: &str = "noimp";
/// Unreal's: a convex hull, a box, a capsule and a sphere.
const SOLID_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "UCP_", "USP_"];

pub(super) fn is_collider(name: &str) -> bool {
    SOLID_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || SOLID_SUFFIXES.iter().any(|it| has_suffix(name, it))
}

/// With all that is below it.
pub(super) fn is_skipped(name: &str) -> bool {
    has_suffix(name, SKIPPED_SUFFIX)
}

/// An editor may have numbered a copy after it, as in `Wall-col.001`.
fn has_suffix(name: &str, suffix: &str) -> bool {
    let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '_' | ' '));
    name.rsplit_once(['-', '_', '$']).is_some_and(|(_, last)| last.eq_ignore_ascii_case(suffix))
}
