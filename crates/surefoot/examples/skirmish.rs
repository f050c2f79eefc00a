//! A squad marches past a post that two guards and an archer hold. Nothing here steers anyone: it only gives orders,
//! and counts the blows.

#[expect(dead_code, reason = "this example tells its own events")]
mod yard;

use std::collections::BTreeMap;

use surefoot::{AgentId, Chase, EventKind, Follow, Patrol, Result, Sight, Team, Vec2, World};
use yard::{at, spawn};

const DEFENDERS: Team = Team(0);
const RAIDERS: Team = Team(1);
const TICK: f32 = 1.0 / 60.0;
/// Seconds within an enemy's range that one survives.
const HEALTH: f32 = 4.0;

struct Fighter {
    name: &'static str,
    health: f32,
}

fn main() -> Result<()> {
    let mut world = yard::world()?;
    let mut fighters = muster(&mut world)?;
    while world.time() < 30.0 {
        world.step(TICK)?;
        tell(&world, &fighters);
        let hit: Vec<AgentId> = fighters.keys().filter_map(|&id| world.target_in_range(id).ok()?).collect();
        for id in hit {
            fighters.entry(id).and_modify(|fighter| fighter.health -= TICK);
        }
        for (id, fighter) in fighters.extract_if(.., |_, fighter| fighter.health <= 0.0) {
            println!("{:5.1} s  {} falls", world.time(), fighter.name);
            world.despawn(id)?;
        }
    }
    fighters.values().for_each(|fighter| println!("{} is left standing", fighter.name));
    Ok(())
}

fn muster(world: &mut World) -> Result<BTreeMap<AgentId, Fighter>> {
    let mut fighters = BTreeMap::new();
    let mut enlist = |world: &mut World, name, team, position, chase: Chase| -> Result<AgentId> {
        let id = spawn(world, position, 4.5)?;
        world.set_team(id, Some(team))?;
        world.set_reaction(id, chase)?;
        fighters.insert(id, Fighter { name, health: HEALTH });
        Ok(id)
    };

    let guard = Chase::team_members(RAIDERS).with_leash(18.0).with_alert_distance(20.0);
    let lookout = enlist(world, "the lookout", DEFENDERS, at(4.0, 9.0), guard)?;
    world.order(lookout, Patrol::new([at(4.0, 9.0), at(9.0, 9.0), at(7.0, 5.0)]).with_pace(0.4))?;
    enlist(world, "the sleeper", DEFENDERS, at(2.0, -2.0), guard.with_sight(Sight::new(5.0)))?;
    enlist(world, "the archer", DEFENDERS, at(12.0, 0.0), guard.with_keep_distance(6.0).with_stop_distance(9.0))?;

    let raider = Chase::team_members(DEFENDERS).with_sight(Sight::new(7.0));
    let captain = enlist(world, "the captain", RAIDERS, at(-12.0, -14.0), raider)?;
    world.set_speed_limit(captain, 3.0)?;
    world.route(captain, &[at(-12.0, 11.0), at(15.0, 11.0)])?;
    for (name, x) in [("the left wing", 2.0), ("the right wing", -2.0)] {
        let wing = enlist(world, name, RAIDERS, at(-12.0 + x, -17.0), raider)?;
        world.order(wing, Follow::new(captain).with_offset(Vec2::new(x, -2.0)))?;
    }
    Ok(fighters)
}

fn tell(world: &World, fighters: &BTreeMap<AgentId, Fighter>) {
    let name = |id: AgentId| fighters.get(&id).map_or("someone", |fighter| fighter.name);
    for event in world.events() {
        let (deed, target) = match event.kind {
            EventKind::Noticed { target, .. } => ("sees", target),
            EventKind::Alerted { target, .. } => ("is told of", target),
            EventKind::InRange { target, .. } => ("attacks", target),
            _ => continue,
        };
        println!("{:5.1} s  {} {deed} {}", world.time(), name(event.agent), name(target));
    }
}
