//! Chooses the landmarks of each part of the navmesh that is joined up, and measures them.

use super::flood::Flood;
use super::{Direction, Landmarks, MEASURES, MIN_POLYGONS};
use crate::navmesh::{NavMesh, PolygonId};

/// Stands for the distance where there is no way. The difference of two such is 0, which that of infinities is not.
const NO_WAY: f32 = 1e9;

pub(super) async fn measure_all(mesh: &NavMesh, landmarks: &mut Landmarks) {
    let mut flood = Flood::new(mesh, landmarks);
    // By a polygon's first corner.
    let mut is_done = vec![false; landmarks.corners.len()];
    // The order of the tiles' squares is the same after an edit as in a fresh bake. That of their slots is not.
    for &tile in &mesh.tree_slots {
        for seed in (0..mesh.tiles[tile as usize].polygons.len() as u32).map(|index| PolygonId { tile, index }) {
            if is_done[landmarks.corner_range(mesh, seed).start] {
                continue;
            }
            flood.run(seed, Direction::Either, landmarks).await;
            flood.reached.iter().for_each(|&id| is_done[landmarks.corner_range(mesh, id).start] = true);
            if flood.reached.len() >= MIN_POLYGONS {
                measure_part(mesh, &flood.reached.clone(), &mut flood, landmarks).await;
            }
        }
    }
}

/// Each landmark is as far as can be from those before it, there and back. The first is so from the largest polygon,
/// so that none is in a pit or on a roof that has a way in one direction only.
async fn measure_part(mesh: &NavMesh, part: &[PolygonId], flood: &mut Flood<'_>, landmarks: &mut Landmarks) {
    let directions = Direction::each_of(mesh);
    let area = |&&id: &&PolygonId| mesh.tiles[id.tile as usize].area_of(mesh.polygon(id)).to_bits();
    let Some(&largest) = part.iter().max_by_key(area) else { return };
    let links = Vec::from_iter(part.iter().flat_map(|&id| mesh.links.at(id, true)).map(|(link, _)| link as usize));
    let (mut source, mut to_nearest) = (largest, vec![f32::INFINITY; part.len()]);
    // The first round only finds the first landmark, and the second writes over it.
    for (round, first_measure) in std::iter::once(0).chain((0..MEASURES).step_by(directions.len())).enumerate() {
        let mut to_source = vec![0.0; part.len()];
        for (measure, &direction) in (first_measure..).zip(directions) {
            flood.run(source, direction, landmarks).await;
            for (&id, to_source) in part.iter().zip(&mut to_source) {
                let corners = landmarks.corner_range(mesh, id);
                *to_source += flood.corners[corners.start];
                corners.for_each(|corner| landmarks.corners[corner].set(measure, flood.corners[corner].min(NO_WAY)));
            }
            for &link in &links {
                landmarks.link_ends[link].set(measure, flood.link_ends[link][1].min(NO_WAY));
            }
        }
        for (nearest, to_source) in to_nearest.iter_mut().zip(to_source) {
            *nearest = if round <= 1 { to_source } else { nearest.min(to_source) };
        }
        let candidates = part.iter().zip(&to_nearest).filter(|(_, distance)| distance.is_finite());
        source = candidates.max_by_key(|(_, distance)| distance.to_bits()).map_or(largest, |(&id, _)| id);
    }
}
