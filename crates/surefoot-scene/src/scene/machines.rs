//! `[[platform]]`, `[[door]]`, `[[pad]]` and `[[teleporter]]`.

use surefoot::{Door, Level, Machine, Operation, Pad, Placed, Platform, Solid, Teleporter};

use super::LevelInfo;
use super::level::Origin;
use super::table::{Point, Table};
use crate::error::{Error, Result};

struct MachineReader {
    key: &'static str,
    read: fn(&Table) -> Result<Machine>,
}

const MACHINES: [MachineReader; 4] = [
    MachineReader { key: "platform", read: read_platform },
    MachineReader { key: "door", read: read_door },
    MachineReader { key: "pad", read: read_pad },
    MachineReader { key: "teleporter", read: read_teleporter },
];

pub(super) fn read(root: &Table, level: &mut Level, level_info: &mut LevelInfo) -> Result<()> {
    for MachineReader { key, read } in MACHINES {
        for (number, table) in (1..).zip(root.all(key)?) {
            let name = table.get::<&str>("name")?;
            let title = name.map_or_else(|| format!("{key} {number}"), |name| format!("{key} \"{name}\""));
            let titled = |error: Error| Error { cause: format!("{title}: {}", error.cause), ..error };
            let machine = read(&table).map_err(titled)?;
            let is_solid = matches!(machine, Machine::Platform(_) | Machine::Door(_));
            let id = level.add_machine(machine).map_err(|error| titled(table.blame(error)))?;
            level_info.parts.extend(is_solid.then(|| (name.map_or_else(|| title.clone(), str::to_owned), id)));
            level_info.origins.push(Origin::new(&table, &title, vec![Placed::Machine(id)]));
        }
    }
    Ok(())
}

fn read_box(table: &Table) -> Result<Solid> {
    Ok(Solid::cuboid(table.require("size")?).map_err(|error| table.blame(error))?.turned(table.yaw()?))
}

fn read_platform(table: &Table) -> Result<Machine> {
    let mut platform = Platform::new(read_box(table)?, &[]);
    let Platform { speed, wait, phase, spin, .. } = &mut platform;
    let others = ["name", "size", "yaw", "stops", "loop", "called"];
    table.fill(&others, [("speed", speed), ("wait", wait), ("phase", phase), ("spin", spin)])?;
    platform.stops = table.require::<Vec<Point>>("stops")?.iter().map(|stop| stop.0).collect();
    platform.is_loop = table.get("loop")?.unwrap_or(false);
    platform.operation = if table.get("called")?.unwrap_or(false) { Operation::Called } else { Operation::Timetable };
    Ok(platform.into())
}

fn read_door(table: &Table) -> Result<Machine> {
    let mut door = Door::new(read_box(table)?.at(table.require::<Point>("center")?.0), table.require("slide")?);
    let Door { speed, wait, .. } = &mut door;
    table.fill(&["name", "center", "size", "yaw", "slide", "key"], [("speed", speed), ("wait", wait)])?;
    Ok(table.get("key")?.into_iter().fold(door, Door::with_key).into())
}

fn read_pad(table: &Table) -> Result<Machine> {
    table.allow(&["name", "center", "size", "yaw", "velocity"])?;
    let pad = Pad::new(table.require("size")?, table.require("velocity")?);
    Ok(pad.at(table.require::<Point>("center")?.0).turned(table.yaw()?).into())
}

fn read_teleporter(table: &Table) -> Result<Machine> {
    table.allow(&["name", "center", "size", "yaw", "to"])?;
    let teleporter = Teleporter::new(table.require("size")?, table.require::<Point>("to")?.0);
    Ok(teleporter.at(table.require::<Point>("center")?.0).turned(table.yaw()?).into())
}
