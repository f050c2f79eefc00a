//! Sorts pieces into sheets: sets that can be fused in the plane, because none of their pieces is a storey above
//! another. Ground that winds over itself, such as a stair, is cut along an axis until that holds.

use glam::{DVec2, IVec2, Vec3, Vec3Swizzles};

use super::Rules;
use super::carve::{Ground, Piece};
use super::convex::{self, Cutter, Line};
use super::input::TileInput;
use super::rules::{OVERHANG, UNITS};
use crate::geometry::{Bounds, DisjointSets, Tree};
use crate::work;

/// A sheet with more is halved too, since fusing one cannot pause.
const MAX_PIECES: usize = 700;
/// For each piece.
const SORTING_WORK: usize = 30;

pub(super) struct Sheet {
    pub pieces: Vec<u32>,
    /// The rectangle that it was cut to, in outline units. Its sides are seams.
    pub min: IVec2,
    pub max: IVec2,
}

pub(super) async fn sort(ground: &mut Ground, input: &TileInput, rules: &Rules) -> Vec<Sheet> {
    let half = IVec2::splat((f64::from(input.half_size) * UNITS) as i32);
    let mut open = vec![Sheet { pieces: (0..ground.pieces.len() as u32).collect(), min: -half, max: half }];
    let mut sheets = Vec::new();
    let mut cutter = Cutter::default();
    let gap = rules.metrics.storey_gap();
    while let Some(mut sheet) = open.pop() {
        for (band, thickness) in bands(ground, &mut sheet.pieces, gap) {
            work::count(SORTING_WORK * band.len());
            work::pause().await;
            if thickness < gap && band.len() <= MAX_PIECES {
                sheets.push(Sheet { pieces: band, ..sheet });
                continue;
            }
            for (pieces, is_stacked) in clusters(ground, &band, gap, &mut cutter) {
                let cluster = Sheet { pieces, ..sheet };
                let must_part = is_stacked || cluster.pieces.len() > MAX_PIECES;
                match must_part.then(|| halves(ground, &cluster, &mut cutter)).flatten() {
                    Some(halves) => open.extend(halves),
                    // Storeys that join within so small a sheet are an artefact.
                    None if is_stacked => {}
                    None => sheets.push(cluster),
                }
            }
        }
    }
    sheets
}

/// Groups of pieces with empty air between them, each with its thickness.
fn bands(ground: &Ground, pieces: &mut [u32], gap: f32) -> Vec<(Vec<u32>, f32)> {
    let bounds = |piece: u32| ground.pieces[piece as usize].bounds;
    pieces.sort_by(|&a, &b| bounds(a).min.y.total_cmp(&bounds(b).min.y));
    let mut bands: Vec<(Vec<u32>, f32)> = Vec::new();
    let (mut bottom, mut top) = (0.0, f32::MIN);
    for &piece in pieces.iter() {
        if bounds(piece).min.y > top + gap {
            bands.push((Vec::new(), 0.0));
            bottom = bounds(piece).min.y;
        }
        top = top.max(bounds(piece).max.y);
        if let Some((band, thickness)) = bands.last_mut() {
            band.push(piece);
            *thickness = top - bottom;
        }
    }
    bands
}

/// Groups of pieces that may touch, each with whether it lies over itself.
fn clusters(ground: &Ground, band: &[u32], gap: f32, cutter: &mut Cutter) -> Vec<(Vec<u32>, bool)> {
    let piece = |member: usize| &ground.pieces[band[member] as usize];
    let boxes: Vec<Bounds> = (0..band.len()).map(|member| piece(member).bounds).collect();
    let tree = Tree::new(&boxes);
    let mut sets = DisjointSets::new(band.len());
    let mut stacked = Vec::new();
    for (a, own) in boxes.iter().enumerate() {
        tree.overlapping(&Bounds::column(own.min.xz() - OVERHANG, own.max.xz() + OVERHANG), |b| {
            if b <= a {
                return;
            }
            let (least, most) = height_difference(piece(a), piece(b));
            if least < gap {
                sets.join(a as u32, b as u32);
            }
            if most >= gap {
                stacked.push((a, b));
            }
        });
    }
    let (labels, count) = sets.into_labels();
    let mut clusters = vec![(Vec::new(), false); count];
    labels.iter().zip(band).for_each(|(&label, &piece)| clusters[label as usize].0.push(piece));
    for (a, b) in stacked {
        let is_stacked = &mut clusters[labels[a] as usize].1;
        if labels[a] == labels[b] && !*is_stacked {
            let near = convex::sides(ground.corners_of(piece(b)), f64::from(OVERHANG));
            if cutter.intersect(ground.corners_of(piece(a)), near) {
                let place = convex::middle(&cutter.corners).as_vec2();
                *is_stacked = (piece(a).plane.at(place) - piece(b).plane.at(place)).abs() >= gap;
            }
        }
    }
    clusters
}

/// The least and the most that two pieces can differ in height where their boxes overlap.
fn height_difference(a: &Piece, b: &Piece) -> (f32, f32) {
    let (min, max) = (a.bounds.min.max(b.bounds.min).xz(), a.bounds.max.min(b.bounds.max).xz());
    let middle = (a.plane.at(min.midpoint(max)) - b.plane.at(min.midpoint(max))).abs();
    let spread = (a.plane.gradient - b.plane.gradient).abs().dot((max - min).abs()) / 2.0;
    (middle - spread, middle + spread)
}

/// Cuts a sheet across its longer side. `None` if it is too small to cut.
fn halves(ground: &mut Ground, sheet: &Sheet, cutter: &mut Cutter) -> Option<[Sheet; 2]> {
    /// In metres.
    const SMALLEST: f32 = 0.05;
    let bounds = sheet.pieces.iter().fold(Bounds::EMPTY, |all, &piece| all.union(ground.pieces[piece as usize].bounds));
    let size: Vec3 = bounds.max - bounds.min;
    if size.xz().max_element() < SMALLEST {
        return None;
    }
    let axis = size.xz().max_position();
    let cut = (f64::from(bounds.center().xz()[axis]) * UNITS).round() as i32;
    let line = Line { normal: DVec2::AXES[axis], offset: f64::from(cut) / UNITS, id: ground.new_line() };
    let mut halves = [Sheet { pieces: Vec::new(), ..*sheet }, Sheet { pieces: Vec::new(), ..*sheet }];
    (halves[0].max[axis], halves[1].min[axis]) = (cut, cut);
    for &index in &sheet.pieces {
        let piece = ground.pieces[index as usize].clone();
        match convex::fit(ground.corners_of(&piece), &line) {
            convex::Fit::Inside => halves[0].pieces.push(index),
            convex::Fit::Outside => halves[1].pieces.push(index),
            convex::Fit::Astride => {
                for (half, side) in halves.iter_mut().zip([line, line.opposite()]) {
                    cutter.intersect(ground.corners_of(&piece), std::iter::once(side));
                    half.pieces.push(ground.pieces.len() as u32);
                    ground.add(&cutter.corners, &piece);
                }
            }
        }
    }
    Some(halves)
}
