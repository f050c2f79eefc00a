//! An animated GIF. All frames share one palette, and each holds only the pixels that changed.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbImage;
use surefoot::Ink;

const TRANSPARENT: u8 = 255;
/// The characters' colours cover few pixels, so the palette keeps room for this many of them.
const RESERVED_COLORS: u32 = 12;
/// Of each of those colours.
const RESERVED_SHADES: u16 = 6;

pub struct Animation {
    encoder: Encoder<BufWriter<File>>,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
    shown: Vec<u8>,
}

impl Animation {
    /// Of a frame, in pixels.
    pub const WIDTH: u32 = 840;
    /// In hundredths of a second.
    pub const FRAME_TIME: u16 = 8;

    pub fn create(file: &Path, first: &RgbImage) -> Result<Self> {
        let shaded = |color: [u8; 3]| {
            (0..RESERVED_SHADES).map(move |step| color.map(|part| (u16::from(part) * (16 - step) / 16) as u8))
        };
        let mut palette: Vec<[u8; 3]> =
            (0..RESERVED_COLORS).flat_map(|index| shaded(Ink::Character(index).color())).collect();
        palette.extend([Ink::Trim, Ink::Sight].map(Ink::color));
        let samples: Vec<u8> = first.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], u8::MAX]).collect();
        palette
            .extend(NeuQuant::new(3, usize::from(TRANSPARENT) - palette.len(), &samples).color_map_rgb().as_chunks().0);
        let (width, height) = (first.width().try_into()?, first.height().try_into()?);
        let mut encoder = Encoder::new(BufWriter::new(File::create(file)?), width, height, palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, nearest: HashMap::new(), shown: vec![TRANSPARENT; first.pixels().len()] })
    }

    pub fn add(&mut self, image: &RgbImage) -> Result<()> {
        let nearest = |color: &[u8; 3]| {
            let gap = |other: &[u8; 3]| (0..3).map(|i| u32::from(color[i].abs_diff(other[i])).pow(2)).sum::<u32>();
            (0..TRANSPARENT).zip(&self.palette).min_by_key(|entry| gap(entry.1)).map_or(0, |entry| entry.0)
        };
        let changed = image.pixels().zip(&mut self.shown).map(|(pixel, shown)| {
            let index = *self.nearest.entry(pixel.0).or_insert_with_key(nearest);
            if std::mem::replace(shown, index) == index { TRANSPARENT } else { index }
        });
        let frame = cropped(&changed.collect::<Vec<_>>(), image.width() as usize)?;
        Ok(self.encoder.write_frame(&Frame { delay: Self::FRAME_TIME, dispose: DisposalMethod::Keep, ..frame })?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(std::io::Write::flush(&mut self.encoder.into_inner()?)?)
    }
}

/// A frame of only the rows that have changed, or of the first if none has.
fn cropped(pixels: &[u8], width: usize) -> Result<Frame<'static>> {
    let is_changed = |&pixel: &u8| pixel != TRANSPARENT;
    let ends = [pixels.iter().position(is_changed), pixels.iter().rposition(is_changed)];
    let [top, bottom] = ends.map(|pixel| pixel.unwrap_or(0) / width);
    let (rows, height) = (&pixels[top * width..(bottom + 1) * width], bottom + 1 - top);
    let frame = Frame::from_indexed_pixels(width.try_into()?, height.try_into()?, rows, Some(TRANSPARENT));
    Ok(Frame { top: top.try_into()?, ..frame })
}
