//! Navmesh files. Every release reads the header; the ground after it is good for one revision of the bake.

use crate::body::Body;
use crate::error::{Refusal, Result};
use crate::level::Level;
use crate::navmesh::NavMesh;
use crate::store::{Format, Opened, Read, Reader, record, version_1};

/// Raise it whenever a bake gives other tiles or links, or they are stored otherwise. A test tells when.
pub(crate) const BAKE_REVISION: u32 = 4;

struct Header {
    level_digest: u64,
    body: Body,
    bake_revision: u32,
}

record!(Header { 1 => level_digest, 2 => body, 3 => bake_revision = 0 });

impl NavMesh {
    /// The navmesh as a file's contents, with a version and a checksum. Every later release reads them, on any
    /// platform. The bytes of several navmeshes may be joined, to keep them in one file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header =
            Header { level_digest: self.level.digest(), body: self.body().clone(), bake_revision: BAKE_REVISION };
        Format::NAVMESH.seal(0, |writer| {
            writer.durable(|writer| writer.put(&header));
            self.write_ground(writer);
        })
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, instead of baking. The bytes do not hold the level, so it has to
    /// be the one that was baked. Of several navmeshes, this takes the one for `body`.
    ///
    /// If they come from a release that bakes differently, it bakes afresh: see [`was_rebaked`](Self::was_rebaked).
    ///
    /// ```
    /// # use surefoot::{Body, Error, Level, NavMesh, Refusal, Solid, Vec3};
    /// # let mut level = Level::new();
    /// # level.add_solid(Solid::cuboid(Vec3::new(20.0, 1.0, 20.0))?)?;
    /// let human = Body::default();
    /// let bytes = NavMesh::bake(&level, &human)?.to_bytes();
    /// assert!(NavMesh::from_bytes(&bytes, &level, &human).is_ok());
    ///
    /// let refused = NavMesh::from_bytes(&bytes, &level, &human.with_radius(0.5));
    /// assert_eq!(refused.err(), Some(Error::Unreadable(Refusal::OtherBody)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8], level: &Level, body: &Body) -> Result<Self> {
        body.check()?;
        let (level_digest, mut refusal) = (level.digest(), Refusal::OtherLevel);
        for envelope in envelopes(bytes)? {
            let (header, mut ground) = read_header(&envelope)?;
            if header.level_digest != level_digest {
                continue;
            }
            if header.body != *body && !header.body.is_former_form_of(body) {
                refusal = Refusal::OtherBody;
            } else if header.bake_revision == BAKE_REVISION && header.body == *body {
                let level = level.shared().for_body(body.radius, body.height);
                let mesh = Self::read_ground(&mut ground, header.body, level)?.with_links_indexed()?;
                return Ok(ground.finish().map(|()| mesh)?);
            } else {
                let mut mesh = Self::bake(level, body)?;
                mesh.was_rebaked = true;
                return Ok(mesh);
            }
        }
        Err(refusal.into())
    }

    /// Whether [`from_bytes`](Self::from_bytes) had to bake this afresh, because the bytes came from a release that
    /// bakes differently. Store it again to make loading quick.
    pub fn was_rebaked(&self) -> bool {
        self.was_rebaked
    }
}

fn envelopes(bytes: &[u8]) -> Read<Vec<Opened<'_>>> {
    let mut all = vec![Format::NAVMESH.open(bytes)?];
    while let Some(rest) = all.last().map(|last| last.rest).filter(|rest| !rest.is_empty()) {
        let as_trailing = |refusal| if refusal == Refusal::OtherFormat { Refusal::Damaged } else { refusal };
        all.push(Format::NAVMESH.open(rest).map_err(as_trailing)?);
    }
    Ok(all)
}

/// Also gives a reader of the ground.
fn read_header<'a>(envelope: &Opened<'a>) -> Read<(Header, Reader<'a>)> {
    let mut reader = Reader::new(envelope.contents);
    let header = match envelope.version {
        1 => Reader::durable(&version_1::navmesh_header(envelope.contents)?, None).take()?,
        _ => Reader::durable(reader.take_durable()?, None).take()?,
    };
    Ok((header, reader))
}
