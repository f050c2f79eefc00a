//! `bake --chunk-size`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use surefoot::{Body, ChunkBaker, ChunkId, ChunkIndex, Level, Progress};

use crate::chunk_folder::ChunkFolder;
use crate::{navmesh_file, progress};

/// One share of the chunks.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    number: i64,
    count: i64,
}

impl Shard {
    pub const ALL: Self = Self { number: 1, count: 1 };

    /// A chunk stays in its shard when the world grows, and neighbours go to different ones.
    fn has(self, id: ChunkId) -> bool {
        const PRIME: i64 = 7919;
        (i64::from(id.x) + PRIME * i64::from(id.z)).rem_euclid(self.count) + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(number, count): (&str, &str)| Some(Self { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("it must be K/N, with K from 1 to N")
    }
}

/// In metres.
pub fn parse_size(text: &str) -> Result<f32, String> {
    let range = ChunkBaker::SMALLEST as f32..=ChunkBaker::LARGEST as f32;
    let size = text.parse().ok().filter(|size| range.contains(size));
    size.ok_or(format!("it must be from {} to {} metres", range.start(), range.end()))
}

#[derive(Serialize)]
pub struct Report {
    triangles: usize,
    bounds: [[f32; 3]; 2],
    chunk_size: u32,
    /// In the whole world.
    chunks: usize,
    /// Of this shard's: those that were baked, and those that were current already.
    baked: usize,
    kept: usize,
    /// Files of chunks that the world no longer has.
    removed: usize,
    /// The index is written, unless other shards have chunks left to bake.
    has_index: bool,
}

pub fn execute(mut level: Level, bodies: &[Body], metres: f32, shard: Shard, folder: &Path) -> Result<Report> {
    let size = 1 << metres.log2().round() as u32;
    if size as f32 != metres {
        eprintln!("warning: the size of a chunk is a power of two, so they will be {size} m wide");
    }
    let machines = Vec::from_iter(level.machines().map(|(id, _)| id));
    if !machines.is_empty() {
        eprintln!(
            "warning: chunks hold no machines, so {} are left out; add them to the streamed level",
            machines.len()
        );
        machines.into_iter().try_for_each(|id| level.remove_machine(id).map(drop))?;
    }
    let baker = ChunkBaker::new(size, bodies)?;
    let (ids, folder) = (baker.chunks_of(&level)?, ChunkFolder::create(folder)?);
    let is_current = |id| folder.read(id).map_or(Ok(false), |bytes| baker.is_current(&level, id, &bytes));
    let (own, others): (Vec<ChunkId>, Vec<_>) = ids.iter().partition(|&&id| shard.has(id));
    let (done, baked) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let update = |&id: &ChunkId| -> Result<()> {
        if !is_current(id)? {
            navmesh_file::save(&folder.chunk_file(id), &baker.bake(&level, id)?)?;
            baked.fetch_add(1, Relaxed);
        }
        done.fetch_add(1, Relaxed);
        Ok(())
    };
    // With a bridge, a thread that waits for part of its chunk takes on no other meanwhile, which bounds the memory.
    progress::show(
        "baking",
        || done.load(Relaxed) as f32 / own.len() as f32,
        || own.iter().par_bridge().try_for_each(update),
    )?;

    let has_index = others.iter().all(|&id| folder.chunk_file(id).exists())
        && others.par_iter().all(|&id| is_current(id) == Ok(true));
    if has_index {
        write_index(&folder, &ids)?;
    }
    Ok(Report {
        triangles: level.triangle_count(),
        bounds: level.bounds().map_or([[0.0; 3]; 2], |bounds| [bounds.min.into(), bounds.max.into()]),
        chunk_size: size,
        chunks: ids.len(),
        baked: baked.load(Relaxed),
        kept: own.len() - baked.load(Relaxed),
        removed: if has_index { folder.keep_only(&ids)? } else { 0 },
        has_index,
    })
}

/// An index that is as it should be keeps its time, for build systems.
fn write_index(folder: &ChunkFolder, ids: &[ChunkId]) -> Result<()> {
    let (earlier, made) = (navmesh_file::read(&folder.index_file()).ok(), Progress::default());
    let make = || ChunkIndex::make(ids, |id| folder.read(id), earlier.as_deref(), &made);
    let index = progress::show("indexing", || made.fraction(), make)?;
    if earlier.as_ref() == Some(&index) { Ok(()) } else { navmesh_file::save(&folder.index_file(), &index) }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { triangles, chunk_size, chunks, baked, kept, removed, .. } = self;
        writeln!(formatter, "{triangles} triangles in {chunks} chunks of {chunk_size} m")?;
        writeln!(formatter, "{baked} baked, {kept} up to date already, {removed} removed")?;
        match self.has_index {
            true => writeln!(formatter, "The index is up to date."),
            false => writeln!(formatter, "The index waits for the chunks of other shards."),
        }
    }
}
