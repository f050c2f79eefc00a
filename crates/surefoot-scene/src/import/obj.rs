//! Wavefront OBJ: vertices, faces and their names, read on all threads.
//! A large level takes about as long to read as to bake.

use std::path::Path;

use glam::Vec3;
use rayon::prelude::*;

use super::names::Role;
use super::{Mesh, Names};
use crate::error::{Error, Result};
use crate::limits;

/// Bytes that one thread reads at a time.
const CHUNK: usize = 1 << 17;
/// Of one face. Triangulating may take time by the square of this.
const MAX_CORNERS: u64 = 10_000;

/// The line to blame, and why.
type Fault<'a> = (&'a [u8], String);

pub(super) fn read(file: &Path, text: &[u8], names: &mut Names) -> Result<Mesh> {
    let blame = |(line, cause): Fault| Error::at(file, text, line.as_ptr().addr() - text.as_ptr().addr(), cause);
    let check = |triangles: usize, vertices: usize| {
        limits::check_mesh(triangles as u64, vertices as u64).map_err(|cause| Error::new(file, cause))
    };
    let chunks: Vec<_> = chunks(text).collect::<Vec<_>>().into_par_iter().map(Chunk::read).collect();
    let (mut mesh, mut sections) = (Mesh::default(), Vec::new());
    for chunk in chunks {
        let mut chunk = chunk.map_err(blame)?;
        sections.extend(chunk.sections.into_iter().map(|section| (mesh.vertices.len(), section)));
        mesh.vertices.append(&mut chunk.vertices);
    }
    check(sections.iter().map(|(_, section)| section.faces.len()).sum(), mesh.vertices.len())?;
    let parts: Vec<_> = sections.par_iter().map(|(first, section)| section.triangles(*first, &mesh.vertices)).collect();
    let [mut object, mut group, mut material] = [Role::default(); 3];
    for ((_, section), triangles) in sections.iter().zip(parts) {
        let mut role_of = |name: &[u8]| names.role_of_object(&String::from_utf8_lossy(name.trim_ascii()));
        match section.heading {
            Some(Heading::Object(name)) => (object, group) = (role_of(name), Role::default()),
            // The format means several groups by several words, but most programs write one name with spaces.
            Some(Heading::Group(name)) => {
                group = words(name).fold(role_of(name), |role, word| role.within(role_of(word)))
            }
            Some(Heading::Material(name)) => material = names.role(&String::from_utf8_lossy(name.trim_ascii())),
            None => {}
        }
        let (role, triangles) = (material.within(group).within(object), triangles.map_err(blame)?);
        if names.keeps(role) {
            mesh.extend(triangles, role.area);
        }
    }
    check(mesh.triangles.len(), 0).map(|()| mesh)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The first line end from `start` on that no backslash comes before.
fn unbroken_end(text: &[u8], mut start: usize) -> usize {
    while let Some(past) = text.get(start..).and_then(|rest| rest.iter().position(is_line_end)) {
        let before = &text[..start + past];
        if !before.strip_suffix(b"\r").unwrap_or(before).ends_with(b"\\") {
            return start + past;
        }
        start += past + 1;
    }
    text.len()
}

fn chunks(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || text.split_off(..unbroken_end(text, CHUNK)).filter(|chunk| !chunk.is_empty()))
}

/// A backslash continues only a face or a vertex: it may also end a folder, or a name or comment in Shift JIS.
fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        let line = &text[..text.iter().position(is_line_end).unwrap_or(text.len())];
        let end = match line {
            [] => return None,
            [b'v' | b'f', .., b'\\'] if !line.contains(&b'#') => unbroken_end(text, 0),
            _ => line.len(),
        };
        text.split_off(..end)
    })
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = line.split(|&byte| byte.is_ascii_whitespace() || byte == b'\\');
    words.filter(|word| !word.is_empty()).take_while(|word| word[0] != b'#')
}

#[derive(Clone, Copy)]
enum Heading<'a> {
    Object(&'a [u8]),
    Group(&'a [u8]),
    Material(&'a [u8]),
}

/// The faces up to the next heading, or to the end of their chunk.
#[derive(Default)]
struct Section<'a> {
    heading: Option<Heading<'a>>,
    /// Each face's line, and how many of the chunk's vertices come before it.
    faces: Vec<(&'a [u8], usize)>,
}

struct Chunk<'a> {
    vertices: Vec<Vec3>,
    sections: Vec<Section<'a>>,
}

impl<'a> Chunk<'a> {
    fn read(text: &'a [u8]) -> Result<Self, Fault<'a>> {
        let (mut vertices, mut sections, mut section) = (Vec::new(), Vec::new(), Section::default());
        for line in lines(text) {
            let mut start = |heading| {
                sections.push(std::mem::replace(&mut section, Section { heading: Some(heading), faces: Vec::new() }));
            };
            match line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len())) {
                (b"v", rest) => vertices.push(vertex(rest).map_err(|cause| (line, cause))?),
                (b"f", rest) => section.faces.push((rest, vertices.len())),
                (b"o", name) => start(Heading::Object(name)),
                (b"g", name) => start(Heading::Group(name)),
                (b"usemtl", name) => start(Heading::Material(name)),
                _ => {}
            }
        }
        sections.push(section);
        Ok(Self { vertices, sections })
    }
}

impl<'a> Section<'a> {
    fn triangles(&self, first_vertex: usize, vertices: &[Vec3]) -> Result<Vec<[u32; 3]>, Fault<'a>> {
        let (mut triangles, mut face) = (Vec::with_capacity(self.faces.len()), Vec::new());
        for &(line, vertices_before) in &self.faces {
            face.clear();
            for word in words(line) {
                face.push(index(word, first_vertex + vertices_before, vertices.len()).map_err(|cause| (line, cause))?);
            }
            limits::check(face.len() as u64, MAX_CORNERS, "corners in one face").map_err(|cause| (line, cause))?;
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
