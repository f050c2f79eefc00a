//! What every version of a snapshot has round its contents: a signature, the version, the length of the contents, and
//! a checksum of all that.

use surefoot::Refusal;
use twox_hash::XxHash3_64;

const SIGNATURE: &[u8; 8] = b"SUREBVY\0";

pub(super) fn seal(version: u32, contents: &[&[u8]]) -> Vec<u8> {
    let length: u64 = contents.iter().map(|part| part.len() as u64).sum();
    let mut bytes = [&SIGNATURE[..], &version.to_le_bytes(), &length.to_le_bytes()].concat();
    contents.iter().for_each(|part| bytes.extend_from_slice(part));
    bytes.extend(XxHash3_64::oneshot(&bytes).to_le_bytes());
    bytes
}

/// Gives the version and the contents.
pub(super) fn open(bytes: &[u8]) -> Result<(u32, &[u8]), Refusal> {
    if bytes.iter().zip(SIGNATURE).any(|(found, expected)| found != expected) {
        return Err(Refusal::OtherFormat);
    }
    let split = || {
        let (sealed, checksum) = bytes.split_last_chunk()?;
        let (version, rest) = sealed.strip_prefix(SIGNATURE)?.split_first_chunk()?;
        let (length, contents) = rest.split_first_chunk()?;
        let is_intact = XxHash3_64::oneshot(sealed) == u64::from_le_bytes(*checksum);
        (contents.len() as u64 >= u64::from_le_bytes(*length)).then_some((is_intact, version, contents))
    };
    let (is_intact, version, contents) = split().ok_or(Refusal::CutShort)?;
    is_intact.then_some((u32::from_le_bytes(*version), contents)).ok_or(Refusal::Damaged)
}
