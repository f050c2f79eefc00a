use std::collections::BTreeMap;

use surefoot::*;

use super::{block, random_solid, v};

/// A level that has been baked in chunks.
pub struct Chunked {
    pub files: BTreeMap<ChunkId, Vec<u8>>,
    pub index_file: Vec<u8>,
    pub index: ChunkIndex,
}

impl Chunked {
    pub fn new(level: &Level, size: u32, bodies: &[Body]) -> Self {
        let baker = ChunkBaker::new(size, bodies).unwrap();
        let ids = baker.chunks_of(level).unwrap();
        let files = BTreeMap::from_iter(ids.iter().map(|&id| (id, baker.bake(level, id).unwrap())));
        let index_file = ChunkIndex::make(&ids, |id| files.get(&id).cloned(), None, &Progress::default()).unwrap();
        Self { index: ChunkIndex::from_bytes(&index_file).unwrap(), files, index_file }
    }

    pub fn chunk(&self, id: ChunkId) -> Chunk {
        Chunk::from_bytes(id, &self.files[&id]).unwrap()
    }

    pub fn level_with(&self, ids: impl IntoIterator<Item = ChunkId>) -> Level {
        let mut level = Level::streamed(&self.index);
        ids.into_iter().for_each(|id| level.load_chunk(&self.chunk(id)).unwrap());
        level
    }

    pub fn whole(&self) -> Level {
        self.level_with(self.index.chunks())
    }
}

/// A square of about 64 m round the origin: hills or floors with gaps, clutter, walls with ladders, mud, water and
/// links.
pub fn countryside(random: &mut Random) -> Level {
    const HALF: f32 = 31.0;
    let mut level = Level::new();
    let somewhere = |random: &mut Random| v(random.between(-HALF, HALF), 0, random.between(-HALF, HALF));
    if random.unit() < 0.4 {
        let heights = Vec::from_iter((0..21 * 21).map(|_| random.unit().powi(4)));
        let open = Vec::from_iter((0..15 * 15).map(|_| random.unit() < 0.93));
        let terrain = Terrain::new(21, heights, v(62, 4, 62)).with_mask(15, open);
        level.add_solid(Solid::terrain(terrain).unwrap().at(v(-HALF, -0.3, -HALF))).unwrap();
    } else {
        for (x, z) in (-2..2).flat_map(|x| (-2..2).map(move |z| (16.0 * x as f32, 16.0 * z as f32))) {
            let (gap, top) = (random.between(-2.0, 3.5).max(0.0), random.between(-4.0, 2.0).max(0.0));
            block(&mut level, v(x + gap, -3, z + gap), v(x + 16.0, top, z + 16.0));
        }
    }
    for _ in 0..40 {
        let solid = random_solid(random, 0.0);
        level.add_solid(solid.at(somewhere(random) + Vec3::Y * random.between(0.0, 1.5))).unwrap();
    }
    for _ in 0..4 {
        let mut foot = somewhere(random);
        foot.x = (foot.x / 16.0).round() * 16.0 + random.between(-0.6, 0.6);
        block(&mut level, foot - v(0, 0, 9), foot + v(3, 6, 9));
        level.add_ladder(Ladder::new(foot, foot + Vec3::Y * 6.0)).unwrap();
    }
    level.add_area(Area::new("mud", v(20, 9, 7)).at(somewhere(random)).turned(30.0)).unwrap();
    level.add_water(Water::new(v(9, 4, 14)).at(somewhere(random))).unwrap();
    level
        .add_link(Link::new(LinkKind::Straight, somewhere(random) + Vec3::Y * 7.0, somewhere(random) + Vec3::Y * 7.0))
        .unwrap();
    level
}
