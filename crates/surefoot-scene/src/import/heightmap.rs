//! Terrain from images.

use std::path::Path;

use glam::Vec3;
use image::{DynamicImage, ImageReader, ImageResult};
use surefoot::Terrain;

use crate::error::{Error, Result};

/// Reads a heightmap from a PNG or BMP of 8 or 16 bits, in which white is `size.y` high. The dark part of `mask` is
/// walled off.
pub fn load_terrain(heightmap: &Path, size: Vec3, mask: Option<&Path>) -> Result<Terrain> {
    let image = open(heightmap)?.into_luma16();
    let heights = image.iter().map(|&level| f32::from(level) / f32::from(u16::MAX)).collect();
    let terrain = Terrain::new(image.width() as usize, heights, size);
    let Some(mask) = mask else { return Ok(terrain) };
    let image = open(mask)?.into_luma8();
    Ok(terrain.with_mask(image.width() as usize, image.iter().map(|&level| level > u8::MAX / 2).collect()))
}

fn open(file: &Path) -> Result<DynamicImage> {
    let decode = || -> ImageResult<_> { ImageReader::open(file)?.with_guessed_format()?.decode() };
    decode().map_err(|cause| Error::new(file, cause))
}
