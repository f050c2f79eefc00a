//! Pictures, animations and the exported navmesh.

use std::fs::File;

use image::{AnimationDecoder, RgbImage};
use surefoot::{Access, Action, Ink};

use crate::shell::{SCENE, Shell};

/// Pixels at the bottom of a still, which hold its legend.
const LEGEND: u32 = 45;

/// The part of the command's picture that is above the legend.
fn picture(shell: &Shell, line: &str) -> RgbImage {
    shell.json(&format!("{line} --picture a.png"));
    let image = image::open(shell.path("a.png")).unwrap();
    image.crop_imm(0, 0, image.width(), image.height() - LEGEND).into_rgb8()
}

/// How far across each pixel is that has the ink's colour, from 0 to 1.
fn places(image: &RgbImage, ink: Ink) -> Vec<f32> {
    let is_inked = |pixel: [u8; 3]| pixel.into_iter().zip(ink.color()).all(|(a, b)| a.abs_diff(b) < 16);
    let inked = image.enumerate_pixels().filter(|(_, _, pixel)| is_inked(pixel.0));
    inked.map(|(x, ..)| x as f32 / image.width() as f32).collect()
}

#[track_caller]
fn middle(image: &RgbImage, ink: Ink) -> f32 {
    let places = places(image, ink);
    assert!(places.len() > 10, "no {ink:?}");
    places.iter().sum::<f32>() / places.len() as f32
}

#[test]
fn a_run_shows_the_track_from_end_to_end() {
    let track = places(&picture(&Shell::new(), "run a.toml"), Ink::Character(0));
    assert!([0.25, 0.5, 0.75].iter().all(|share| track.iter().any(|place| (place - share).abs() < 0.01)));
}

#[test]
fn a_bake_shows_the_links_of_the_body_over_the_gap() {
    let shell = Shell::new();
    assert!((middle(&picture(&shell, "bake a.toml"), Ink::Way(Action::Jump)) - 0.5).abs() < 0.1);
    assert!(places(&picture(&shell, "bake a.toml --body walker"), Ink::Way(Action::Jump)).is_empty());
}

#[test]
fn a_path_shows_its_jump_or_its_miss() {
    let (shell, line) = (Shell::new(), "path a.toml --from=2,0,3 --to=16,0,3");
    let complete = picture(&shell, line);
    assert!(middle(&complete, Ink::Way(Action::Jump)) > 0.3 && places(&complete, Ink::Fault).is_empty());
    let line = format!("{line} --body walker");
    assert!((middle(&picture(&shell, &line), Ink::Fault) - 0.5).abs() < 0.1);
    assert!(shell.json(&line)[0]["miss"]["reason"].as_str().unwrap().starts_with("the gap is 3.0 m"));
}

#[test]
fn an_audit_tints_the_ground_that_is_out_of_reach() {
    let image = picture(&Shell::new(), "audit a.toml --body walker");
    let is_reddish = |[red, green, _]: [u8; 3]| red > green;
    for (share, access) in [(0.3, Access::Open), (0.7, Access::Unreachable)] {
        let pixel = image.get_pixel((share * image.width() as f32) as u32, image.height() * 11 / 20).0;
        assert!(is_reddish(pixel) == is_reddish(Ink::Ground(access).color()) && pixel[2] > pixel[1], "{pixel:?}");
    }
}

#[test]
fn a_character_under_a_roof_is_seen() {
    let shell = Shell::new();
    shell.write("b.toml", &format!("{SCENE}[[box]]\ncenter = [9.5, 4, 3]\nsize = [30, 0.2, 20]"));
    assert!(places(&picture(&shell, "run b.toml"), Ink::Character(0)).len() > 1000);
}

#[test]
fn an_animation_lasts_as_long_as_the_run_and_its_character_crosses() {
    let shell = Shell::new();
    shell.json("run a.toml --picture a.gif");
    let file = std::io::BufReader::new(File::open(shell.path("a.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let seconds: f32 = frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f32()).sum();
    assert!((seconds - 4.0).abs() < 0.1, "{seconds}");
    let [first, last] = [0, frames.len() - 1].map(|index| {
        let image = image::DynamicImage::from(frames[index].buffer().clone());
        middle(&image.crop_imm(0, 0, image.width(), image.height() - LEGEND).into_rgb8(), Ink::Character(0))
    });
    assert!(first < 0.3 && last > 0.7, "{first} to {last}");
}

#[test]
fn the_exported_navmesh_is_valid_and_can_be_read_back() {
    let shell = Shell::new();
    shell.json("bake a.toml --export a.glb");
    let document = gltf::Gltf::open(shell.path("a.glb")).unwrap();
    assert_eq!(document.nodes().map(|node| node.name().unwrap()).collect::<Vec<_>>(), ["walkable", "jump", "rim"]);
    let bounds: [[f32; 3]; 2] = serde_json::from_value(shell.json("bake a.glb")[0]["bounds"].clone()).unwrap();
    let wanted = [0.4, 0.0, 0.4, 18.6, 0.0, 5.6];
    assert!(bounds.as_flattened().iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.03), "{bounds:?}");
}

#[test]
fn a_file_that_cannot_be_made_is_an_error() {
    let shell = Shell::new();
    shell.write("long.toml", &SCENE.replace("duration = 4", "duration = 400"));
    let cases = [
        ("bake a.toml --picture a.gif", "must end in .png"),
        ("bake a.toml --export a.obj", "must end in .glb"),
        ("run a.toml --picture nowhere/a.png", "nowhere/a.png"),
        ("run long.toml --picture a.gif", "may last 300 s"),
    ];
    for (line, words) in cases {
        let (succeeded, _, errors) = shell.run(line);
        assert!(!succeeded && errors.contains(words), "{line}: {errors}");
    }
}
