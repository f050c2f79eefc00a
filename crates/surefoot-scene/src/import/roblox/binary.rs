//! Checks the chunks of a binary Roblox file, and keeps those that are wanted.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use super::dom::{self, MAX_INSTANCES, Type};
use crate::limits::{self, MAX_FILE_BYTES};

pub(super) const MAGIC: &[u8] = b"<roblox!";
const ZSTD_MAGIC: &[u8] = &[0x28, 0xb5, 0x2f, 0xfd];
/// The header starts with a signature and a version.
const SIGNATURE_BYTES: usize = 16;
/// It ends with the counts of classes and instances, and reserved bytes.
const COUNTS_BYTES: usize = 16;
/// No LZ4 block grows more.
const LZ4_GROWTH: usize = 255;
/// The referent of no instance.
const NOTHING: i32 = -1;
const CUT_SHORT: &str = "it states more than it holds: the file may be cut short";

/// The same file with no compression, and only counts, lengths and parents that are true.
pub(super) fn sanitize(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut file = Cursor(bytes);
    let mut sanitized = file.take(SIGNATURE_BYTES)?.to_vec();
    // The counts only tell how much room to set aside.
    sanitized.extend(file.take(COUNTS_BYTES)?.iter().map(|_| 0));
    let (mut declarations, mut unpacked) = (Declarations::default(), 0);
    loop {
        let (kind, packed_length, length, _reserved) = (file.take(4)?, file.count()?, file.count()?, file.count()?);
        let stored = file.take(if packed_length == 0 { length } else { packed_length })?;
        if kind == b"END\0" {
            return Ok([&sanitized, kind, &[0; 12]].concat());
        }
        let check = match kind {
            b"INST" => Declarations::class,
            b"PROP" => Declarations::property,
            b"PRNT" => Declarations::parents,
            _ => continue,
        };
        unpacked += length as u64;
        limits::check_bytes(unpacked, MAX_FILE_BYTES).map_err(|cause| format!("unpacked, {cause}"))?;
        let chunk = if packed_length == 0 { Cow::Borrowed(stored) } else { Cow::Owned(unpack(stored, length)?) };
        if check(&mut declarations, Cursor(&chunk))? {
            sanitized.extend([kind, &[0; 4], &(length as u32).to_le_bytes(), &[0; 4], &chunk].concat());
        }
    }
}

fn unpack(packed: &[u8], length: usize) -> Result<Vec<u8>, String> {
    let unpacked = if packed.starts_with(ZSTD_MAGIC) {
        let (decoder, mut bytes) = (ruzstd::decoding::StreamingDecoder::new(packed).ok(), Vec::new());
        decoder.and_then(|decoder| decoder.take(length as u64).read_to_end(&mut bytes).ok()).map(|_| bytes)
    } else {
        (length / LZ4_GROWTH <= packed.len()).then(|| lz4_flex::block::decompress(packed, length).ok()).flatten()
    };
    unpacked
        .filter(|bytes| bytes.len() == length)
        .ok_or_else(|| damaged("a chunk does not unpack to its stated length"))
}

fn damaged(cause: &str) -> String {
    format!("it is damaged: {cause}")
}

/// What the chunks so far have declared. Its methods check a chunk, and tell whether it is wanted.
#[derive(Default)]
struct Declarations {
    /// How many instances each class has.
    classes: BTreeMap<usize, usize>,
    properties: BTreeSet<(usize, Vec<u8>)>,
    /// Whether each referent has been given a parent.
    instances: BTreeMap<i32, bool>,
}

impl Declarations {
    fn class(&mut self, mut chunk: Cursor) -> Result<bool, String> {
        let (class, _name, _is_service, count) = (chunk.count()?, chunk.text()?, chunk.take(1)?, chunk.count()?);
        limits::check(self.instances.len() as u64 + count as u64, MAX_INSTANCES, "or more instances")?;
        let known = self.instances.len();
        self.instances.extend(chunk.referents(count)?.into_iter().map(|referent| (referent, false)));
        let is_new = self.classes.insert(class, count).is_none() && self.instances.len() == known + count;
        if is_new { Ok(true) } else { Err(damaged("a class or an instance is declared twice")) }
    }

    fn property(&mut self, mut chunk: Cursor) -> Result<bool, String> {
        let (class, name) = (chunk.count()?, chunk.text()?);
        let wanted = str::from_utf8(name).ok().and_then(dom::wanted);
        let Some(kind) = wanted.filter(|&kind| chunk.take(1) == Ok(&[kind as u8])) else { return Ok(false) };
        let count = *self.classes.get(&class).ok_or_else(|| damaged("a property belongs to no class"))?;
        match kind {
            Type::Text => (0..count).try_for_each(|_| chunk.text().map(drop))?,
            Type::Reference => drop(chunk.referents(count)?),
            _ => {}
        }
        Ok(self.properties.insert((class, name.to_vec())))
    }

    fn parents(&mut self, mut chunk: Cursor) -> Result<bool, String> {
        let (_version, count) = (chunk.take(1)?, chunk.count()?);
        limits::check(count as u64, MAX_INSTANCES, "or more instances")?;
        for (child, parent) in chunk.referents(count)?.into_iter().zip(chunk.referents(count)?) {
            let is_known = parent == NOTHING || self.instances.contains_key(&parent);
            if !is_known || self.instances.insert(child, true) != Some(false) {
                return Err(damaged("its instances do not form a tree"));
            }
        }
        Ok(true)
    }
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..length).ok_or(CUT_SHORT)
    }

    fn count(&mut self) -> Result<usize, &'static str> {
        let bytes = self.take(4)?;
        Ok(u32::from_le_bytes(std::array::from_fn(|i| bytes[i])) as usize)
    }

    fn text(&mut self) -> Result<&'a [u8], &'static str> {
        self.count().and_then(|length| self.take(length))
    }

    /// They are stored as zigzagged differences, with the first bytes of all before the second bytes, and so on.
    fn referents(&mut self, count: usize) -> Result<Vec<i32>, String> {
        let (bytes, mut last) = (self.take(4 * count)?, 0_i32);
        let next = |i: usize| {
            let zigzag = u32::from_be_bytes(std::array::from_fn(|byte| bytes[byte * count + i]));
            let difference = (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32);
            last = last.checked_add(difference).ok_or_else(|| damaged("an instance's number is too large"))?;
            Ok(last)
        };
        (0..count).map(next).collect()
    }
}
