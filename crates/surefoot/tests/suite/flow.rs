//! How many get through in a second, where there is room for several.

use surefoot::{Level, Vec3};

use crate::support::*;

const TICK: f32 = 1.0 / 30.0;

fn ranks(corner: Vec3, rows: u8, columns: u8) -> Vec<Vec3> {
    (0..rows * columns).map(|i| corner + v(i / columns, 0, i % columns) * 1.8).collect()
}

fn shifted(starts: &[Vec3], by: Vec3) -> Vec<(Vec3, Vec3)> {
    starts.iter().map(|&start| (start, start + by)).collect()
}

fn travelling(level: Level, trips: &[(Vec3, Vec3)]) -> Throng {
    Throng { tick: TICK, ..Throng::travelling(level, trips) }
}

/// Two halls, and between x = 30 and 40 a corridor along z = 12.
fn corridor(width: f64) -> Level {
    let mut level = floor(70, 24);
    block(&mut level, v(30, 0, -9), v(40, 3, 12.0 - width / 2.0));
    block(&mut level, v(30, 0, 12.0 + width / 2.0), v(40, 3, 33));
    level
}

/// Agents a second across x = 35, from the first to the last.
fn flow(level: Level, trips: &[(Vec3, Vec3)]) -> f32 {
    let (mut throng, mut times) = (travelling(level, trips), vec![None; trips.len()]);
    while times.contains(&None) {
        throng.step();
        assert!(throng.time < 120.0);
        for ((time, trip), &(agent, _)) in times.iter_mut().zip(trips).zip(&throng.agents) {
            *time = time.or(((throng.at(agent).x - 35.0) * (trip.0.x - 35.0) < 0.0).then_some(throng.time));
        }
    }
    throng.all_arrive(15.0);
    let mut times: Vec<f32> = times.into_iter().flatten().collect();
    times.sort_by(f32::total_cmp);
    (times.len() - 1) as f32 / (times[times.len() - 1] - times[0])
}

#[test]
fn both_ways_a_corridor_passes_half_its_one_way_flow_and_a_wider_one_more() {
    let east = shifted(&ranks(v(17, 0, 3.9), 6, 10), v(39, 0, 0));
    let both = [east.clone(), shifted(&ranks(v(44, 0, 3.9), 6, 10), v(-42, 0, 0))].concat();
    let flows = [1.2, 2.0, 3.0, 4.0, 6.0].map(|width| [&east, &both].map(|trips| flow(corridor(width), trips)));
    assert!(flows.iter().all(|[one_way, two_way]| *two_way >= one_way / 2.0), "{flows:?}");
    assert!(flows.is_sorted_by(|narrow, wide| narrow[1] < wide[1]), "{flows:?}");
}

#[test]
fn nobody_who_is_nearly_through_a_corridor_backs_up() {
    let west = ranks(v(24, 0, 3.9), 2, 10);
    let trips = [shifted(&west, v(32, 0, 0)), shifted(&ranks(v(44, 0, 3.9), 2, 10), v(-42, 0, 0))].concat();
    let (mut throng, mut furthest) = (travelling(corridor(1.2), &trips), vec![f32::MIN; trips.len()]);
    while throng.time < 45.0 {
        throng.step();
        for ((furthest, trip), &(agent, _)) in furthest.iter_mut().zip(&trips).zip(&throng.agents) {
            let past_middle = (throng.at(agent).x - 35.0) * (trip.1.x - trip.0.x).signum();
            *furthest = furthest.max(past_middle.min(5.0));
            assert!(*furthest < 0.0 || past_middle > *furthest - 0.5, "at {} s", throng.time);
        }
    }
    throng.all_arrive(0.0);
}

#[test]
fn a_wide_ledge_is_crossed_side_by_side() {
    for (from, to, limit) in [(2.0, 0.0, 13.0), (0.0, 1.0, 15.0)] {
        let mut level = Level::new();
        block(&mut level, v(0, -1, 0), v(18, from, 10));
        block(&mut level, v(18, -1, 0), v(44, to, 10));
        travelling(level, &shifted(&ranks(v(2, from, 1.4), 8, 5), v(26, to - from, 0))).all_arrive(limit);
    }
}

#[test]
fn each_takes_a_ledge_near_where_its_way_meets_it() {
    let mut level = floor(30, 30);
    block(&mut level, v(0, 0, 0), v(12, 2, 30));
    let trips = shifted(&ranks(v(6, 2, 2.4), 1, 15), v(15, -2, 0));
    let mut throng = travelling(level, &trips);
    while throng.time < 5.0 {
        throng.step();
        assert!(
            throng.agents.iter().zip(&trips).all(|(&(agent, _), trip)| (throng.at(agent).z - trip.0.z).abs() < 1.2)
        );
    }
    throng.all_arrive(0.0);
}

#[test]
fn stairs_that_take_jumps_are_shared_both_ways() {
    let mut level = floor(38, 12);
    block(&mut level, v(14, 0, -9), v(23.6, 9, 4));
    block(&mut level, v(14, 0, 8), v(23.6, 9, 21));
    for step in (0..10).map(f64::from) {
        block(&mut level, v(14.0 + 0.96 * step, 0, 4), v(23.6, 0.48 * (step + 1.0), 8));
    }
    block(&mut level, v(23.6, 0, 0), v(38, 4.8, 12));
    let up = shifted(&ranks(v(3, 0, 2.4), 2, 5), v(29, 4.8, 0));
    let trips: Vec<_> = up.iter().flat_map(|&(low, high)| [(low, high), (high, low)]).collect();
    travelling(level, &trips).all_arrive(55.0);
}
