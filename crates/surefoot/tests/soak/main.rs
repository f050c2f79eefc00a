//! The soak: random bodies at random tick rates cross every link of random rough levels, and make many trips there.
//!
//! `SUREFOOT_SEEDS=0..1000 cargo test -p surefoot --test soak -- --nocapture` runs those seeds instead of the first
//! few; so does a list such as `3,40..50`. With `SUREFOOT_TRIP=17` too, it makes only the trip of that number
//! and prints each step.

mod bodies;
#[path = "../suite/support/clearance.rs"]
mod clearance;
mod levels;
mod trip;

use std::ops::Range;

use surefoot::{Budget, Control, NavMesh, Random, Vec3, World};

use crate::trip::{Tester, Trip};

/// The seeds that an ordinary test run takes.
const QUICK_SEEDS: Range<u64> = 0..5;
/// With further moves it takes these too: low ground at the edge of water and at a corner of the way, and a swimmer
/// that a shore holds up.
const RARE_SEEDS_FOR_FURTHER_MOVES: [u64; 3] = [22, 28, 110];
/// With plain moves it takes these too. Each shows a fault that no other test does: a wall beside a ledge that the feet
/// have dipped at, a slanted face overhead, a high step beside the way, treads that are shorter than a foot, a drop
/// that starts far from its ledge, a step under a ceiling, a start on a sliver of ground, and an overhang beside the
/// head.
const RARE_SEEDS: [u64; 8] = [1192, 1347, 1479, 1878, 2125, 2133, 2147, 2382];
/// On each level, besides one for each link.
const RANDOM_TRIPS: usize = 150;

#[derive(Default)]
struct Tally {
    links: usize,
    trips: usize,
    leaps: usize,
    lost: usize,
}

#[test]
fn no_trip_on_rough_ground_is_lost() {
    soak_all(Moves::Plain, QUICK_SEEDS.chain(RARE_SEEDS).collect());
}

#[test]
fn no_trip_that_mantles_crouches_or_swims_is_lost() {
    soak_all(Moves::Further, QUICK_SEEDS.chain(RARE_SEEDS_FOR_FURTHER_MOVES).collect());
}

#[derive(Clone, Copy, PartialEq)]
enum Moves {
    Plain,
    /// The body may also mantle, crouch and swim, and the level has fences, low roofs and water.
    Further,
}

fn soak_all(moves: Moves, quick_seeds: Vec<u64>) {
    let mut tally = Tally::default();
    let only_trip = std::env::var("SUREFOOT_TRIP").ok().map(|number| number.parse().unwrap());
    for seed in chosen_seeds().unwrap_or(quick_seeds) {
        soak(seed, moves, only_trip, &mut tally);
    }
    let Tally { links, trips, leaps, lost } = tally;
    println!("{lost} of {trips} trips were lost. They took {leaps} leaps, and {links} of them tried one link each.");
    assert!(lost == 0 && trips > 0);
}

fn chosen_seeds() -> Option<Vec<u64>> {
    let list = std::env::var("SUREFOOT_SEEDS").ok()?;
    let range = |text: &str| match text.split_once("..") {
        Some((first, end)) => first.parse().unwrap()..=end.parse::<u64>().unwrap() - 1,
        None => text.parse().unwrap()..=text.parse().unwrap(),
    };
    Some(list.split(',').flat_map(range).collect())
}

fn soak(seed: u64, moves: Moves, only_trip: Option<usize>, tally: &mut Tally) {
    let random = &mut Random::new(seed);
    let (kind, mut level) = levels::draw(seed, random);
    let (mut body, rate) = (bodies::draw(random), bodies::tick_rate(random));
    if moves == Moves::Further {
        body = bodies::with_further_moves(body, random);
        levels::furnish(&mut level, body.height, random);
    }
    let mesh = NavMesh::bake(&level, &body).unwrap();
    let mut trips: Vec<Trip> = mesh.connections().map(|link| Trip { from: link.start(), to: link.end() }).collect();
    tally.links += trips.len();
    trips.extend(random_trips(&mesh, random));
    if only_trip.is_some() {
        println!("{body:?} under a gravity of {}", level.gravity());
    }
    let mut world = World::new(level);
    world.set_budget(Budget::UNLIMITED);
    let body = world.add_navmesh(mesh.clone());
    // Only an agent that has company moves its leaps along their ledges.
    if seed % 2 == 1 {
        let bystander = world.spawn(body, Vec3::splat(-levels::SIDE)).unwrap();
        world.set_control(bystander, Control::Host).unwrap();
    }
    let mut tester = Tester { world, body, mesh: &mesh, tick: 1.0 / rate, is_verbose: only_trip.is_some() };
    for (number, trip) in trips.into_iter().enumerate().filter(|trip| only_trip.is_none_or(|only| only == trip.0)) {
        if !mesh.is_reachable(trip.from, trip.to).unwrap() {
            continue;
        }
        tally.trips += 1;
        match tester.travel(trip) {
            Ok(leaps) => tally.leaps += leaps,
            Err(loss) => {
                tally.lost += 1;
                println!("Seed {seed} ({kind}, {rate} Hz), trip {number}: {loss}");
            }
        }
    }
}

/// They start on any ground, however little of the level can be reached from there.
fn random_trips(mesh: &NavMesh, random: &mut Random) -> Vec<Trip> {
    const STARTS: usize = 10;
    let mut trips = Vec::new();
    for _ in 0..STARTS {
        let anywhere = Vec3::new(random.unit(), random.unit() / 4.0, random.unit()) * levels::SIDE;
        let Some(start) = mesh.nearest_point(anywhere, f32::INFINITY).unwrap() else { break };
        let places = mesh.random_points(start, f32::INFINITY, 2 * RANDOM_TRIPS / STARTS, random).unwrap();
        trips.extend(places.as_chunks().0.iter().map(|&[from, to]| Trip { from, to }));
    }
    trips
}
