//! The cost of a step.

use anyhow::{Context, Result};
use surefoot::{Activity, AgentId, Budget, Chase, Flee, Follow, Patrol, Random, Status, Wander, World};

use crate::peer::QUERY_GRID;
use crate::row::{Row, best_of, timed};
use crate::subject::Subject;

const TICK: f32 = 1.0 / 60.0;
const WARM_UP_STEPS: usize = 60;
const TIMED_STEPS: usize = 120;
/// Long enough for runaways to choose several refuges.
const BEHAVIOR_STEPS: usize = 600;
/// Those who belong together start within this many metres of their leader.
const PARTY_RADIUS: f32 = 6.0;
const WANDER_RADIUS: f32 = 10.0;

/// Each goes to its own goal.
fn walkers(subject: &Subject, count: usize) -> Result<World> {
    let mut world = World::new(subject.level.clone());
    let body = world.add_navmesh(subject.mesh.clone());
    for [from, to] in subject.trips(count)? {
        let agent = world.spawn(body, from)?;
        world.go_to(agent, to)?;
    }
    warm_up(world)
}

/// Parties of five: a patrol, with one who follows it, one who chases it, one who flees it and one who wanders.
fn parties(subject: &Subject, count: usize) -> Result<World> {
    let (mut world, mut random) = (World::new(subject.level.clone()), Random::new(1));
    let body = world.add_navmesh(subject.mesh.clone());
    for [from, to] in subject.trips(count / 5)? {
        let leader = world.spawn(body, from)?;
        let mut spawn = |world: &mut World| -> Result<AgentId> {
            let place = subject.mesh.random_point(from, PARTY_RADIUS, &mut random)?.context("no ground")?;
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

pub fn steps(subject: &Subject, count: usize) -> Result<Row> {
    let (ours, world) = measure(&walkers(subject, count)?, TIMED_STEPS)?;
    let agent_steps = (TIMED_STEPS * count) as f64;
    let peer = || Ok(subject.peer.measure("step", QUERY_GRID, &[WARM_UP_STEPS, TIMED_STEPS])?[0] * agent_steps);
    let row = Row::new(format!("step, each of {count}"), ours, "DetourCrowd", Some(best_of(peer)? / agent_steps));
    Ok(Row { note: format!("{} still walk at the end", walking(&world)), ..row })
}

pub fn behaviors(subject: &Subject, count: usize) -> Result<Row> {
    let (plain, _) = measure(&walkers(subject, count)?, BEHAVIOR_STEPS)?;
    let (ours, world) = measure(&parties(subject, count)?, BEHAVIOR_STEPS)?;
    let doing = |activity| world.poses().filter(|&(agent, _)| world.activity(agent) == Ok(Some(activity))).count();
    let note = format!(
        "at the end {} walk, {} chase and {} flee",
        walking(&world),
        doing(Activity::Chase),
        doing(Activity::Flee)
    );
    Ok(Row { note, ..Row::new(format!("step with behaviours, each of {count}"), ours, "walking only", Some(plain)) })
}
