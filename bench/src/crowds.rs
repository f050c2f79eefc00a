//! The cost of a step.

use anyhow::{Context, Result};
use surefoot::{
    Activity, AgentId, Budget, Chase, Flee, Follow, NavMesh, Patrol, Platform, Random, Reaction, Solid, Status, Team,
    Vec3, Wander, World,
};

use crate::peer::QUERY_GRID;
use crate::row::{Row, best_of, timed};
use crate::test_level::TestLevel;

pub const TICK: f32 = 1.0 / 60.0;
const WARM_UP_STEPS: usize = 60;
const TIMED_STEPS: usize = 120;
/// Long enough for runaways to choose several refuges.
const BEHAVIOR_STEPS: usize = 600;
/// Those who belong together start within this many metres of their leader.
const PARTY_RADIUS: f32 = 6.0;
/// Two camps that are at war lie within this many metres of one place.
const BATTLE_RADIUS: f32 = 15.0;
/// The steps that are timed after a sudden change.
const SPIKE_STEPS: usize = 300;
/// How often the change is repeated. Each step counts with its least time.
const SPIKE_RUNS: usize = 5;
const CRATES: usize = 50;
/// In m/s.
const UNDER_WAY: f32 = 0.1;
const WANDER_RADIUS: f32 = 10.0;

fn walkers(test_level: &TestLevel, count: usize) -> Result<World> {
    travellers(test_level, test_level.mesh.clone(), count)
}

/// In seconds, for all of them.
pub fn step_of_walkers(test_level: &TestLevel, count: usize) -> Result<f64> {
    Ok(measure(&walkers(test_level, count)?, TIMED_STEPS)?.0 * count as f64)
}

/// Each goes to its own goal.
pub fn travellers(test_level: &TestLevel, mesh: NavMesh, count: usize) -> Result<World> {
    let mut world = World::new(test_level.level.clone());
    let body = world.add_navmesh(mesh);
    for [from, to] in test_level.trips(count)? {
        let agent = world.spawn(body, from)?;
        world.go_to(agent, to)?;
    }
    warm_up(world)
}

/// Parties of five: a patrol, with one who follows it, one who chases it, one who flees it and one who wanders.
pub fn parties(test_level: &TestLevel, count: usize) -> Result<World> {
    let (mut world, mut random) = (World::new(test_level.level.clone()), Random::new(1));
    let body = world.add_navmesh(test_level.mesh.clone());
    for [from, to] in test_level.trips(count / 5)? {
        let leader = world.spawn(body, from)?;
        let mut spawn = |world: &mut World| -> Result<AgentId> {
            let place = test_level.mesh.random_point(from, PARTY_RADIUS, &mut random)?.context("no ground")?;
            let agent = world.spawn(body, place)?;
            world.order(agent, Wander::new(WANDER_RADIUS))?;
            Ok(agent)
        };
        let [follower, chaser, runaway] = [spawn(&mut world)?, spawn(&mut world)?, spawn(&mut world)?];
        spawn(&mut world)?;
        world.order(leader, Patrol::new([to, from]).with_pace(0.8))?;
        world.order(follower, Follow::new(leader))?;
        world.set_reaction(chaser, Chase::new(leader))?;
        world.set_reaction(runaway, Flee::new(leader))?;
    }
    warm_up(world)
}

/// Two armies in camps of five, all of whom roam and react to any enemy: three guards, an archer and a runaway.
fn armies(test_level: &TestLevel, count: usize) -> Result<World> {
    let (mut world, mut random) = (World::new(test_level.level.clone()), Random::new(1));
    let body = world.add_navmesh(test_level.mesh.clone());
    for [center, _] in test_level.trips(count / 10)? {
        for (own, enemy) in [(Team(0), Team(1)), (Team(1), Team(0))] {
            let camp = test_level.mesh.random_point(center, BATTLE_RADIUS, &mut random)?.context("no ground")?;
            let guard = Chase::team_members(enemy).with_leash(20.0).with_alert_distance(12.0);
            let archer = guard.with_keep_distance(6.0).with_stop_distance(9.0);
            let reactions: [Reaction; 5] =
                [guard.into(), guard.into(), guard.into(), archer.into(), Flee::team_members(enemy).into()];
            for reaction in reactions {
                let place = test_level.mesh.random_point(camp, PARTY_RADIUS, &mut random)?.context("no ground")?;
                let agent = world.spawn(body, place)?;
                world.set_team(agent, Some(own))?;
                world.order(agent, Wander::new(WANDER_RADIUS))?;
                world.set_reaction(agent, reaction)?;
            }
        }
    }
    warm_up(world)
}

fn warm_up(mut world: World) -> Result<World> {
    // The peer is handed its paths too.
    world.set_budget(Budget::UNLIMITED);
    world.step(TICK)?;
    world.set_budget(Budget::default());
    run(&mut world, WARM_UP_STEPS)?;
    Ok(world)
}

/// Gives the seconds that it took.
fn run(world: &mut World, steps: usize) -> Result<f64> {
    let (seconds, stepped) = timed(|| (0..steps).try_for_each(|_| world.step(TICK)));
    Ok(stepped.map(|()| seconds)?)
}

/// Seconds for each agent and step in the best of several runs from one state, and the state after one.
fn measure(start: &World, steps: usize) -> Result<(f64, World)> {
    let mut world = start.clone();
    let seconds = best_of(|| {
        world = start.clone();
        run(&mut world, steps)
    })?;
    Ok((seconds / (steps * world.poses().count()) as f64, world))
}

fn walking(world: &World) -> usize {
    world.poses().filter(|&(agent, _)| world.status(agent) == Ok(Status::Moving)).count()
}

pub fn steps(test_level: &TestLevel, count: usize) -> Result<Vec<Row>> {
    let start = walkers(test_level, count)?;
    let (ours, world) = measure(&start, TIMED_STEPS)?;
    let theirs = best_of(|| Ok(test_level.peer.measure("step", QUERY_GRID, &[WARM_UP_STEPS, TIMED_STEPS])?[0]))?;
    let two = rayon::ThreadPoolBuilder::new().num_threads(2).build()?.install(|| measure(&start, TIMED_STEPS))?.0;
    let row = Row::new(format!("step, each of {count}"), ours, "DetourCrowd", Some(theirs));
    Ok(vec![
        Row { note: format!("{} still walk at the end", walking(&world)), ..row },
        Row::new(format!("step, each of {count}, 2 threads"), two, "1 thread", Some(ours)),
    ])
}

/// Walkers in a level with moving platforms, beside the same walkers without. Half of the platforms are lifts, and half
/// shuttle along the ground. Each starts at a random place on the navmesh.
pub fn machines(test_level: &TestLevel, count: usize) -> Result<Vec<Row>> {
    const PLATFORMS: usize = 100;
    let (mut level, slab) = (test_level.level.clone(), Solid::cuboid(Vec3::new(3.0, 0.2, 3.0))?);
    for (index, [place, toward]) in test_level.trips(count + PLATFORMS)?[count..].iter().enumerate() {
        let travel =
            if index % 2 == 0 { Vec3::Y * 4.0 } else { (toward - place).with_y(0.0).normalize_or(Vec3::X) * 12.0 };
        let first = place + Vec3::Y * 0.1;
        level.add_machine(Platform::new(slab.clone(), &[first, first + travel]).with_phase(index as f32))?;
    }
    let mut world = World::new(level);
    let (seconds, body) = timed(|| world.add_navmesh(test_level.mesh.clone()));
    for [from, to] in test_level.trips(count)? {
        let agent = world.spawn(body, from)?;
        world.go_to(agent, to)?;
    }
    let (with, without) =
        (measure(&warm_up(world)?, BEHAVIOR_STEPS)?.0, measure(&walkers(test_level, count)?, BEHAVIOR_STEPS)?.0);
    let row = Row::new(format!("step, each of {count}, {PLATFORMS} platforms"), with, "without them", Some(without));
    Ok(vec![Row { note: format!("adding them to the navmesh took {:.0} ms", seconds * 1000.0), ..row }])
}

/// The worst step beside the median one, when all get new goals at once and when crates appear.
pub fn spikes(test_level: &TestLevel, count: usize) -> Result<Vec<Row>> {
    let start = walkers(test_level, count)?;
    let places: Vec<Vec3> = test_level.trips(2 * count)?[count..].iter().map(|trip| trip[0]).collect();
    let new_goals = |world: &mut World| -> Result<()> {
        Ok(start.poses().zip(&places).try_for_each(|((agent, _), &goal)| world.go_to(agent, goal))?)
    };
    let crates = |world: &mut World| -> Result<()> {
        for place in &places[..CRATES] {
            world.level_mut().add_solid(Solid::cuboid(Vec3::ONE)?.at(place + Vec3::Y / 2.0))?;
        }
        Ok(())
    };
    Ok(vec![
        worst_step_after(&start, format!("worst step after {count} new goals"), new_goals)?,
        worst_step_after(&start, format!("worst step of {count} after {CRATES} crates"), crates)?,
    ])
}

fn worst_step_after(start: &World, work: String, change: impl Fn(&mut World) -> Result<()>) -> Result<Row> {
    let (mut times, mut last_start, mut rebuilt) = (vec![f64::INFINITY; SPIKE_STEPS], 0, 0);
    for _ in 0..SPIKE_RUNS {
        let mut world = start.clone();
        // A copy's buffers have yet to grow.
        run(&mut world, 2)?;
        change(&mut world)?;
        // By agent: whether it has been seen to move without braking, and its speed.
        let mut states: Vec<(bool, f32)> = world.poses().map(|(_, pose)| (false, pose.velocity.length())).collect();
        for (step, time) in times.iter_mut().enumerate() {
            *time = time.min(run(&mut world, 1)?);
            rebuilt = if world.is_up_to_date() { rebuilt } else { step + 1 };
            for ((agent, pose), (has_started, last)) in world.poses().zip(&mut states) {
                let speed = pose.velocity.length();
                *has_started |= (speed > UNDER_WAY && speed >= *last) || world.status(agent)? != Status::Moving;
                (*last, last_start) = (speed, if *has_started { last_start } else { last_start.max(step + 1) });
            }
        }
    }
    times.sort_by(f64::total_cmp);
    let note = match rebuilt {
        0 => format!("all are under way after {:.2} s", last_start as f32 * TICK),
        _ => format!("all are on the new navmesh after {:.2} s", rebuilt as f32 * TICK),
    };
    Ok(Row { note, ..Row::new(work, times[times.len() - 1], "the median step", Some(times[times.len() / 2])) })
}

pub fn behaviors(test_level: &TestLevel, count: usize) -> Result<Vec<Row>> {
    let (plain, _) = measure(&walkers(test_level, count)?, BEHAVIOR_STEPS)?;
    let row = |kind: &str, start: World| {
        let (ours, world) = measure(&start, BEHAVIOR_STEPS)?;
        let doing = |activity| world.poses().filter(|&(agent, _)| world.activity(agent) == Ok(Some(activity))).count();
        let (chase, flee) = (doing(Activity::Chase), doing(Activity::Flee));
        let note = format!("at the end {} walk, {chase} chase and {flee} flee", walking(&world));
        Ok(Row { note, ..Row::new(format!("step with {kind}, each of {count}"), ours, "walking only", Some(plain)) })
    };
    [row("behaviours", parties(test_level, count)?), row("teams", armies(test_level, count)?)].into_iter().collect()
}
