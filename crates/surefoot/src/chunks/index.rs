//! The index of an open world: making it from the chunks, and reading it. Every release reads all of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::crossings::{self, Crossing, Crossings};
use super::file::{self, Chunk, Header, Recipe, is_in_range};
use super::sections;
use crate::bake::{BAKE_REVISION, Progress};
use crate::body::Body;
use crate::chunk_id::ChunkId;
use crate::error::{ChunkFault, Result, check_count, invalid};
use crate::geometry::Bounds;
use crate::level::{ChunkGrid, Level, MAX_CHUNKS};
use crate::navmesh::{ByBody, GateGraph, Hop, NavMesh, Section, StoredGates, starts};
use crate::parallel;
use crate::store::{Format, Read, Reader, digest, record, require};

struct Contents {
    recipe: Recipe,
    digests: BTreeMap<ChunkId, u64>,
    /// For each body.
    gates: Vec<StoredGates>,
}

record!(Contents { 1 => recipe, 2 => digests, 3 => gates } if |Contents { recipe, digests, gates }| {
    gates.len() == recipe.bodies.len()
        && digests.keys().all(|&id| is_in_range(id, recipe.size))
        && gates.iter().all(|gates| gates.sections.keys().eq(digests.keys()))
});

impl Contents {
    fn from_bytes(bytes: &[u8]) -> Read<Self> {
        let envelope = Format::CHUNK_INDEX.open(bytes)?;
        require(envelope.rest.is_empty())?;
        Reader::durable(Reader::new(envelope.contents).take_durable()?, None).take()
    }
}

/// Which chunks an open world has, and how they lead into each other. It stays in memory while chunks come and go.
/// Clones share their contents.
#[derive(Debug, Clone)]
pub struct ChunkIndex {
    grid: Arc<ChunkGrid>,
    bodies: Vec<Body>,
}

/// The gates of each chunk, for one body.
type Gates = BTreeMap<ChunkId, Vec<Vec3>>;

impl ChunkIndex {
    /// The contents of the index's file, for [`from_bytes`](Self::from_bytes).
    ///
    /// `read` gives the bytes of a chunk, or `None` if it is missing. It is called up to twice for each, and only a few
    /// chunks are in memory at a time. An `earlier` index spares the work for the chunks that have not changed, and
    /// makes no difference to the result.
    pub fn make(
        chunks: &[ChunkId],
        read: impl Fn(ChunkId) -> Option<Vec<u8>> + Send + Sync,
        earlier: Option<&[u8]>,
        progress: &Progress,
    ) -> Result<Vec<u8>> {
        /// Of the progress.
        const FIRST_READING: f32 = 0.1;
        check_count("chunks in a world", chunks.len(), MAX_CHUNKS)?;
        let mut ids = chunks.to_vec();
        ids.sort_unstable();
        ids.dedup();
        let read = |id: ChunkId| {
            progress.advance();
            read(id).ok_or(ChunkFault::Missing.of(id))
        };
        progress.expect(0.0..FIRST_READING, ids.len());
        let (headers, crossings): (Vec<Header>, Vec<_>) =
            parallel::map(&ids, |(), &id| crossings_of(id, &read(id)?)).into_iter().collect::<Result<_>>()?;
        let recipe = headers.first().ok_or_else(|| invalid("the number of chunks", 0, "at least 1"))?.recipe.clone();
        if let Some(odd) = headers.iter().find(|header| header.recipe != recipe) {
            return Err(ChunkFault::Stale.of(odd.id));
        }
        let digests = BTreeMap::from_iter(headers.iter().map(|header| (header.id, header.digest)));
        let is_within = |it: &Crossing| digests.contains_key(&it.from.0) && digests.contains_key(&it.to.0);
        let of_body = |body: usize| {
            let all = crossings::joined(crossings.iter().map(|own: &Vec<Crossings>| &own[body]));
            Vec::from_iter(all.into_iter().filter(is_within))
        };
        let (gates, hops): (Vec<Gates>, Vec<_>) =
            (0..recipe.bodies.len()).map(|body| number_gates(&ids, &of_body(body))).unzip();

        let earlier = earlier.and_then(|bytes| Contents::from_bytes(bytes).ok());
        progress.expect(FIRST_READING..1.0, ids.len());
        let sections =
            parallel::map(&headers, |(), header| sections_of(header, &gates, earlier.as_ref(), || read(header.id)));
        let mut gates =
            Vec::from_iter(hops.into_iter().map(|crossings| StoredGates { crossings, ..StoredGates::default() }));
        for (&id, sections) in ids.iter().zip(sections) {
            gates.iter_mut().zip(sections?).for_each(|(gates, section)| drop(gates.sections.insert(id, section)));
        }
        let contents = Contents { recipe, digests, gates };
        Ok(Format::CHUNK_INDEX.seal(0, |writer| drop(writer.durable(|writer| writer.put(&contents)))))
    }

    /// Reads what [`make`](Self::make) gave. Every later release reads it, on any platform.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Contents { recipe, digests, gates } = Contents::from_bytes(bytes)?;
        let graphs = gates.into_iter().map(|gates| GateGraph::new(gates, recipe.size)).collect();
        Ok(Self::new(recipe, digests, graphs, digest(|writer| writer.put_bytes(bytes))))
    }

    fn new(recipe: Recipe, digests: BTreeMap<ChunkId, u64>, graphs: Vec<GateGraph>, digest: u64) -> Self {
        let Recipe { size, gravity, auto_links, bodies } = recipe;
        let baked: ByBody<GateGraph> = bodies.iter().cloned().zip(graphs).collect();
        let grid = ChunkGrid { size, digests, digest, settings: (gravity, auto_links), baked: Arc::new(baked) };
        Self { grid: Arc::new(grid), bodies }
    }

    /// The width of a chunk, in metres.
    pub fn chunk_size(&self) -> u32 {
        self.grid.size
    }

    /// All that there are, in order.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkId> + '_ {
        self.grid.digests.keys().copied()
    }

    /// The one that `point` lies in, if the world has one there.
    pub fn chunk_at(&self, point: Vec3) -> Option<ChunkId> {
        Some(ChunkId::at(point.xz(), self.grid.size))
            .filter(|id| point.is_finite() && self.grid.digests.contains_key(id))
    }

    /// Where a chunk lies. The box has no top or bottom to speak of.
    pub fn bounds_of(&self, id: ChunkId) -> Bounds {
        id.column(self.grid.size, 0.0)
    }

    /// Those that the chunks were baked for.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }
}

fn crossings_of(id: ChunkId, bytes: &[u8]) -> Result<(Header, Vec<Crossings>)> {
    let mut opened = file::open(id, bytes)?;
    if opened.header.bake_revision != BAKE_REVISION {
        return Err(ChunkFault::Stale.of(id));
    }
    let crossings = opened.take_crossings().map_err(|refusal| ChunkFault::Unreadable(refusal).of(id))?;
    Ok((opened.header, crossings))
}

/// Makes a gate of each end of the crossings, and a hop of each of them.
fn number_gates(ids: &[ChunkId], crossings: &[Crossing]) -> (Gates, Vec<(u32, Hop)>) {
    let bits = |point: &Vec3| point.to_array().map(f32::to_bits);
    let mut gates = Gates::from_iter(ids.iter().map(|&id| (id, Vec::new())));
    for (id, point) in crossings.iter().flat_map(|crossing| [crossing.from, crossing.to]) {
        gates.entry(id).or_default().push(point);
    }
    for points in gates.values_mut() {
        points.sort_unstable_by_key(bits);
        points.dedup_by_key(|point| bits(point));
    }
    let firsts = starts(gates.values().map(|points| points.len() as u32));
    let number = |(id, point): (ChunkId, Vec3)| {
        firsts[ids.partition_point(|&other| other < id)]
            + gates[&id].partition_point(|it| bits(it) < bits(&point)) as u32
    };
    let hops = crossings.iter().map(|it| (number(it.from), Hop::new(number(it.to), it.cost))).collect();
    (gates, hops)
}

/// For each body.
fn sections_of(
    header: &Header,
    gates: &[Gates],
    earlier: Option<&Contents>,
    read: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Vec<Section>> {
    let Header { id, recipe, .. } = header;
    let digests = Vec::from_iter(gates.iter().map(|gates| {
        digest(|writer| {
            writer.put(header);
            writer.put(&gates[id]);
        })
    }));
    let known = |(body, &digest): (usize, &u64)| {
        earlier?.gates.get(body)?.sections.get(id).filter(|it| it.digest == digest).cloned()
    };
    if let Some(sections) = digests.iter().enumerate().map(known).collect() {
        return Ok(sections);
    }
    let no_gates = recipe.bodies.iter().map(|_| GateGraph::new(StoredGates::default(), recipe.size)).collect();
    let mut level = Level::streamed(&ChunkIndex::new(recipe.clone(), [(*id, header.digest)].into(), no_gates, 0));
    level.load_chunk(&Chunk::from_bytes(*id, &read()?)?)?;
    let measure = |((body, gates), digest): ((&Body, &Gates), u64)| {
        Ok(sections::measure(&NavMesh::bake(&level, body)?, *id, recipe.size, &gates[id], digest))
    };
    recipe.bodies.iter().zip(gates).zip(digests).map(measure).collect()
}

impl Level {
    /// The level of an open world, with none of its chunks loaded yet. Solids, machines and all else can be added to it
    /// as to any other, and stay while chunks come and go.
    pub fn streamed(index: &ChunkIndex) -> Self {
        Self::of_grid(Arc::clone(&index.grid))
    }
}
