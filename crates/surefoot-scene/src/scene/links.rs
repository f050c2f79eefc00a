//! `[bake]`, `[[ladder]]` and `[[link]]`.

use surefoot::{Ladder, Level, Link, LinkKind, Placed};

use super::level::Origin;
use super::table::{Point, Table};
use super::{LONGEST_RUN, LevelInfo};
use crate::error::Result;

struct NamedKind {
    name: &'static str,
    kind: LinkKind,
}

const KINDS: [NamedKind; 3] = [
    NamedKind { name: "jump", kind: LinkKind::Jump },
    NamedKind { name: "straight", kind: LinkKind::Straight },
    NamedKind { name: "custom", kind: LinkKind::Custom },
];

pub(super) fn read(root: &Table, level: &mut Level, level_info: &mut LevelInfo) -> Result<()> {
    if let Some(bake) = root.get::<Table>("bake")? {
        bake.allow(&["auto_links", "detect_ladders"])?;
        level.set_auto_links(bake.get("auto_links")?.unwrap_or(true));
        level.set_detect_ladders(bake.get("detect_ladders")?.unwrap_or(false));
    }
    for table in root.all("ladder")? {
        table.allow(&["bottom", "top"])?;
        let ladder = Ladder::new(table.require::<Point>("bottom")?.0, table.require::<Point>("top")?.0);
        let id = level.add_ladder(ladder).map_err(|error| table.blame(error))?;
        level_info.origins.push(Origin::new(&table, "this ladder", vec![Placed::Ladder(id)]));
    }
    for table in root.all("link")? {
        let id = level.add_link(read_link(&table)?).map_err(|error| table.blame(error))?;
        level_info.durations.insert(id, table.within("duration", 0.0, 0.0..=LONGEST_RUN)?);
        level_info.origins.push(Origin::new(&table, "this link", vec![Placed::Link(id)]));
    }
    Ok(())
}

fn read_link(table: &Table) -> Result<Link> {
    table.allow(&["from", "to", "kind", "label", "two_way", "duration"])?;
    let kind = table.choice("kind", &KINDS.map(|kind| kind.name))?;
    let NamedKind { kind, .. } =
        KINDS[kind.ok_or_else(|| table.error("a link needs a kind: \"jump\", \"straight\" or \"custom\""))?];
    let mut link = Link::new(kind, table.require::<Point>("from")?.0, table.require::<Point>("to")?.0);
    link.two_way = table.get("two_way")?.unwrap_or(true);
    Ok(table.get("label")?.into_iter().fold(link, Link::with_label))
}
