//! Wavefront OBJ: `v` and `f` lines, read on all threads. A large level takes about as long to read as to bake.

use std::path::Path;

use glam::Vec3;
use rayon::prelude::*;

use super::Mesh;
use crate::error::{Error, Result};

/// Bytes that one thread reads at a time.
const CHUNK: usize = 1 << 17;

/// The line to blame, and why.
type Fault<'a> = (&'a [u8], String);

pub(super) fn parse(file: &Path, bytes: &[u8]) -> Result<Mesh> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    read(text).map_err(|(line, cause)| Error::at(file, text, line.as_ptr().addr() - text.as_ptr().addr(), cause))
}

fn read(text: &[u8]) -> Result<Mesh, Fault<'_>> {
    let chunks: Vec<_> = chunks(text).collect::<Vec<_>>().into_par_iter().map(Chunk::read).collect();
    let mut vertices = Vec::new();
    let mut placed = Vec::new();
    for chunk in chunks {
        let mut chunk = chunk?;
        let first_vertex = vertices.len();
        vertices.append(&mut chunk.vertices);
        placed.push((first_vertex, chunk));
    }
    let parts: Vec<_> =
        placed.par_iter().map(|(first_vertex, chunk)| chunk.triangles(*first_vertex, &vertices)).collect();
    Ok(Mesh { triangles: parts.into_iter().collect::<Result<Vec<_>, _>>()?.concat(), vertices })
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn chunks(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = text.iter().skip(CHUNK).position(is_line_end).map_or(text.len(), |past| CHUNK + past);
        text.split_off(..end).filter(|chunk| !chunk.is_empty())
    })
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take_while(|word| word[0] != b'#')
}

#[derive(Default)]
struct Chunk<'a> {
    vertices: Vec<Vec3>,
    /// Each face's line, and how many of the chunk's vertices come before it.
    faces: Vec<(&'a [u8], usize)>,
}

impl<'a> Chunk<'a> {
    fn read(text: &'a [u8]) -> Result<Self, Fault<'a>> {
        let mut chunk = Self::default();
        for line in text.split(is_line_end) {
            match line.trim_ascii_start() {
                [b'v', b' ' | b'\t', rest @ ..] => chunk.vertices.push(vertex(rest).map_err(|cause| (line, cause))?),
                [b'f', b' ' | b'\t', rest @ ..] => chunk.faces.push((rest, chunk.vertices.len())),
                _ => {}
            }
        }
        Ok(chunk)
    }

    fn triangles(&self, first_vertex: usize, vertices: &[Vec3]) -> Result<Vec<[u32; 3]>, Fault<'a>> {
        let (mut triangles, mut face) = (Vec::with_capacity(self.faces.len()), Vec::new());
        for &(line, vertices_before) in &self.faces {
            face.clear();
            for word in words(line) {
                face.push(index(word, first_vertex + vertices_before, vertices.len()).map_err(|cause| (line, cause))?);
            }
            match face[..] {
                [a, b, c] => triangles.push([a, b, c]),
                [_, _, _, ..] => triangulate(&face, vertices, &mut triangles),
                _ => return Err((line, format!("a face needs three corners, and this has {}", face.len()))),
            }
        }
        Ok(triangles)
    }
}

fn vertex(line: &[u8]) -> Result<Vec3, String> {
    let mut words = words(line);
    let mut number = || {
        let word = words.next().ok_or("a vertex needs three numbers")?;
        let number = fast_float2::parse::<f32, _>(word).ok().filter(|number| number.is_finite());
        number.ok_or_else(|| format!("\"{}\" is not a finite number", String::from_utf8_lossy(word)))
    };
    Ok(Vec3::new(number()?, number()?, number()?))
}

/// A corner is `vertex/texture/normal`. Vertices count from 1, or back from -1 for the last so far.
fn index(word: &[u8], so_far: usize, count: usize) -> Result<u32, String> {
    let digits = word.split(|&byte| byte == b'/').next().unwrap_or(word);
    let number: Option<i64> = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
    let number = number.ok_or_else(|| format!("\"{}\" is not a vertex index", String::from_utf8_lossy(word)))?;
    let index = if number < 0 { so_far as i64 + number } else { number - 1 };
    let known = u32::try_from(index).ok().filter(|&index| (index as usize) < count);
    known.ok_or_else(|| format!("this face uses vertex {number}, but the file has vertices 1 to {count}"))
}

/// A fan would roof over the notches of a concave face.
fn triangulate(face: &[u32], vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    let normal_of = |[a, b, c]: [u32; 3]| {
        (vertices[b as usize] - vertices[a as usize]).cross(vertices[c as usize] - vertices[a as usize])
    };
    let fan = || face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]);
    let normal: Vec3 = fan().map(normal_of).sum();
    let is_fan = fan().all(|triangle| normal_of(triangle).dot(normal) >= 0.0);
    let Some(unit) = normal.try_normalize().filter(|_| !is_fan) else { return triangles.extend(fan()) };
    let (u, v) = unit.any_orthonormal_pair();
    let flat = face
        .iter()
        .map(|&index| vertices[index as usize] - vertices[face[0] as usize])
        .map(|at| [at.dot(u), at.dot(v)]);
    let mut corners: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut corners);
    for [a, b, c] in corners.as_chunks().0.iter().map(|triangle| triangle.map(|corner| face[corner])) {
        triangles.push(if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
    }
}
