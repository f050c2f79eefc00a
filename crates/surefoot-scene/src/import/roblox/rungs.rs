//! Ladders from parts: slim, level blocks that lie one over another with gaps between.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::{DVec3, IVec2, Vec3Swizzles};
use surefoot::Ladder;

use super::parts::{Part, steepness};
use crate::import::STUD;
use crate::import::mesh::LinkSource;

/// All in metres. Roblox states none of these, so they are estimates.
const THICKEST: f64 = 1.5 * STUD;
const SHORTEST: f64 = 1.5 * STUD;
const GAPS: RangeInclusive<f64> = 0.2 * STUD..=2.5 * STUD;
/// How far one may be beside the one below.
const ASKEW: f64 = 0.5 * STUD;
const FEWEST: usize = 3;
/// The sine of a tilt, and of the angle between two rungs, that nobody would see.
const STRAIGHT: f64 = 0.1;

struct Rung<'a> {
    name: &'a str,
    center: DVec3,
    /// From its centre to its top, and to its front.
    up: f64,
    front: DVec3,
}

impl<'a> Rung<'a> {
    fn of(part: &Part<'a>) -> Option<Self> {
        let [height, a, b] = part.edges();
        let (depth, width) = if a.length() < b.length() { (a, b) } else { (b, a) };
        let is_slim =
            height.length().max(depth.length()) <= THICKEST && width.length() >= SHORTEST.max(1.5 * depth.length());
        let is_level = steepness(depth).max(steepness(width)) < STRAIGHT;
        (is_slim && is_level).then(|| Self {
            name: part.item.name(),
            center: part.center(),
            up: height.length() / 2.0,
            front: depth / 2.0,
        })
    }

    fn carries(&self, next: &Self) -> bool {
        let fronts = [self, next].map(|rung| rung.front.normalize_or_zero());
        GAPS.contains(&(next.center.y - next.up - self.center.y - self.up))
            && self.center.xz().distance(next.center.xz()) <= ASKEW
            && fronts[0].cross(fronts[1]).length() < STRAIGHT
    }
}

/// A ladder on both faces of each stack. The bake finds which of them is open.
pub(super) fn ladders<'a, 'b: 'a>(parts: impl Iterator<Item = &'a Part<'b>>) -> Vec<LinkSource> {
    let mut rungs: Vec<Rung> = parts.filter_map(Rung::of).collect();
    rungs.sort_by(|a, b| a.center.y.total_cmp(&b.center.y));
    let cell = |point: DVec3| (point.xz() / ASKEW).floor().as_ivec2();
    // The latest stack whose top is over each cell.
    let (mut stacks, mut tops): (Vec<Vec<&Rung>>, BTreeMap<[i32; 2], usize>) = Default::default();
    for rung in &rungs {
        let cells = (0..9).map(|i| cell(rung.center) + IVec2::new(i % 3, i / 3) - 1);
        let mut near = cells.filter_map(|cell| tops.get(&cell.to_array()).copied());
        let index =
            near.find(|&stack| stacks[stack].last().is_some_and(|top| top.carries(rung))).unwrap_or(stacks.len());
        stacks.resize_with(stacks.len().max(index + 1), Vec::new);
        stacks[index].push(rung);
        tops.insert(cell(rung.center).to_array(), index);
    }
    let source = |stack: &Vec<&Rung>| {
        let (lowest, highest) = (stack[0], stack[stack.len() - 1]);
        // A character reaches the first rung from the ground, and the ledge from the last.
        let spacing = DVec3::Y * (stack[1].center.y - lowest.center.y);
        let (bottom, top) = (lowest.center - spacing, highest.center + DVec3::Y * highest.up);
        LinkSource {
            title: format!("the ladder of parts from \"{}\" at {:.2}", lowest.name, lowest.center.as_vec3()),
            link: None,
            ladders: [lowest.front, -lowest.front]
                .map(|out| Ladder::new((bottom + out).as_vec3(), (top + out).as_vec3()))
                .to_vec(),
        }
    };
    stacks.iter().filter(|stack| stack.len() >= FEWEST).map(source).collect()
}
