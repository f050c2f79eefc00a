//! Finds the costs that name nothing, and so would be passed over in silence.

use surefoot::Level;

use super::table::{Table, Value};
use crate::error::Result;
use crate::spelling;
use crate::warning::{Warning, WarningKind};

/// For those of bodies, agents and events.
pub(super) fn warnings(root: &Table, level: &Level) -> Result<Vec<Warning>> {
    let bodies = root.get::<Table>("body")?.into_iter().flat_map(|bodies| bodies.entries()).map(Table::read);
    let owners = [bodies.collect::<Result<_>>()?, root.all("agent")?, root.all("event")?];
    let (known, mut warnings) = (level.cost_names(), Vec::new());
    for owner in owners.iter().flatten() {
        for entry in owner.get::<Table>("costs")?.iter().flat_map(Table::entries) {
            if !known.iter().any(|name| name == entry.key) {
                let nearest = spelling::nearest(entry.key, known.iter().map(String::as_str)).unwrap_or_default();
                let message = format!(
                    "a cost is given to \"{}\", which is no area, link or move here; the nearest name is \"{nearest}\"",
                    entry.key
                );
                warnings.push(Warning::new(root.source.file, WarningKind::UnknownCost, message));
            }
        }
    }
    warnings.sort_by(|a, b| a.message.cmp(&b.message));
    warnings.dedup();
    Ok(warnings)
}
