//! Ladders from trusses. Those that stand on each other make one.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2, Vec3Swizzles};
use surefoot::Ladder;

use super::parts::{Part, steepness};
use crate::import::STUD;
use crate::import::mesh::LinkSource;

/// The sine of the least angle with the ground at which a truss is a ladder: 60°.
const STEEP: f64 = 0.866;
/// In metres: how far apart the ends of two trusses may be, and still join.
const JOINT: f64 = 0.5 * STUD;
/// In metres. A truss is 2 studs thick, so what is lower than this is a beam.
const LOWEST: f64 = 3.0 * STUD;

struct Stack<'a> {
    name: &'a str,
    bottom: DVec3,
    top: DVec3,
    /// From its axis to the middles of two faces that meet.
    faces: [DVec3; 2],
}

/// A ladder on each of the four faces of each stack. The bake finds which of them are open.
pub(super) fn ladders(trusses: &[&Part]) -> Vec<LinkSource> {
    let mut pieces: Vec<Stack> = trusses.iter().filter_map(|truss| upright(truss)).collect();
    pieces.sort_by(|a, b| a.bottom.y.total_cmp(&b.bottom.y));
    let cell = |point: DVec3| (point.xz() / JOINT).floor().as_ivec2();
    // The latest stack whose top is over each cell.
    let (mut stacks, mut tops): (Vec<Stack>, BTreeMap<[i32; 2], usize>) = Default::default();
    for piece in pieces {
        let cells = (0..9).map(|i| cell(piece.bottom) + IVec2::new(i % 3, i / 3) - 1);
        let below = cells.filter_map(|cell| tops.get(&cell.to_array()).copied()).find(|&stack| {
            let top = stacks[stack].top;
            top.y + JOINT >= piece.bottom.y && top.xz().distance(piece.bottom.xz()) <= JOINT
        });
        let index = below.unwrap_or(stacks.len());
        match stacks.get_mut(index) {
            Some(stack) if piece.top.y > stack.top.y => stack.top = piece.top,
            Some(_) => {}
            None => stacks.push(piece),
        }
        tops.insert(cell(stacks[index].top).to_array(), index);
    }
    let source = |Stack { name, bottom, top, faces: [a, b] }: Stack| LinkSource {
        title: format!("the truss \"{name}\" at {:.2}", bottom.as_vec3()),
        link: None,
        ladders: [a, -a, b, -b].map(|out| Ladder::new((bottom + out).as_vec3(), (top + out).as_vec3())).to_vec(),
    };
    stacks.into_iter().filter(|stack| stack.top.y - stack.bottom.y >= LOWEST).map(source).collect()
}

fn upright<'a>(truss: &Part<'a>) -> Option<Stack<'a>> {
    let [along, faces @ ..] = truss.edges().map(|edge| edge / 2.0);
    let up = along * along.y.signum();
    let (bottom, top) = (truss.center() - up, truss.center() + up);
    (steepness(along) >= STEEP).then_some(Stack { name: truss.item.name(), bottom, top, faces })
}
