//! What surrounds the contents of every stored thing. It is the same in all versions, so that a release can tell a
//! newer file from a damaged one.

use twox_hash::XxHash3_64;

use super::{Read, Writer, require};
use crate::error::Refusal;

/// The signature, the version, and the length of the contents.
const HEADER: usize = 8 + 4 + 8;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    signature: [u8; 8],
    /// The one that is written.
    version: u32,
}

pub(crate) struct Opened<'a> {
    pub version: u32,
    pub contents: &'a [u8],
    /// What comes after the envelope.
    pub rest: &'a [u8],
}

impl Format {
    pub const NAVMESH: Self = Self { signature: *b"SURENAV\0", version: 2 };
    pub const SNAPSHOT: Self = Self { signature: *b"SURESNP\0", version: 2 };
    pub const CHUNK: Self = Self { signature: *b"SURECHK\0", version: 1 };
    pub const CHUNK_INDEX: Self = Self { signature: *b"SUREIDX\0", version: 1 };

    /// `size` is a guess in bytes, which spares copying while the contents grow.
    pub fn seal(self, size: usize, write: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.bytes.reserve(size);
        writer.put_bytes(&[0; HEADER]);
        write(&mut writer);
        let mut bytes = writer.bytes;
        let length = (bytes.len() - HEADER) as u64;
        bytes[..HEADER]
            .copy_from_slice(&[&self.signature[..], &self.version.to_le_bytes(), &length.to_le_bytes()].concat());
        bytes.extend(XxHash3_64::oneshot(&bytes).to_le_bytes());
        bytes
    }

    pub fn open(self, bytes: &[u8]) -> Read<Opened<'_>> {
        if bytes.iter().zip(&self.signature).any(|(found, expected)| found != expected) {
            return Err(Refusal::OtherFormat);
        }
        let rest = bytes.get(self.signature.len()..).ok_or(Refusal::CutShort)?;
        let (version, rest) = rest.split_first_chunk().ok_or(Refusal::CutShort)?;
        let (length, rest) = rest.split_first_chunk().ok_or(Refusal::CutShort)?;
        let length = usize::try_from(u64::from_le_bytes(*length)).unwrap_or(usize::MAX);
        let (contents, rest) = rest.split_at_checked(length).ok_or(Refusal::CutShort)?;
        let (checksum, rest) = rest.split_first_chunk().ok_or(Refusal::CutShort)?;
        require(XxHash3_64::oneshot(&bytes[..HEADER + length]) == u64::from_le_bytes(*checksum))?;
        match u32::from_le_bytes(*version) {
            0 => Err(Refusal::Damaged),
            version if version > self.version => Err(Refusal::Newer { version }),
            version => Ok(Opened { version, contents, rest }),
        }
    }
}
