//! Baking into a folder of chunks.

use std::collections::BTreeMap;
use std::fs;

use surefoot::{Body, Chunk, ChunkIndex, Level, NavMesh, Vec3};

use crate::shell::Shell;

/// Ten chunks of 16 m in a row, with a gap at the first seam.
const ROAD: &str =
    "[[box]]\ncenter = [7.5, -0.5, 8]\nsize = [15, 1, 8]\n[[box]]\ncenter = [88, -0.5, 8]\nsize = [142, 1, 8]\n";

fn files(shell: &Shell, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(shell.path(folder)).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}

/// How many it baked, and whether there is an index.
fn bake(shell: &Shell, flags: &str) -> (u64, bool) {
    let report = shell.json(&format!("bake road.toml --chunk-size 16 {flags}")).remove(0);
    (report["baked"].as_u64().unwrap(), report["has_index"].as_bool().unwrap())
}

fn road() -> Shell {
    let shell = Shell::new();
    shell.write("road.toml", ROAD);
    shell
}

#[test]
fn the_bytes_are_the_same_however_the_work_is_split_and_the_library_reads_them() {
    let shell = road();
    assert_eq!(bake(&shell, "-o whole --threads 1"), (10, true));
    assert_eq!(
        [3, 1, 2].map(|k| bake(&shell, &format!("-o split --shard {k}/3"))),
        [(3, false), (4, false), (3, true)]
    );
    let files = [files(&shell, "whole"), files(&shell, "split")];
    assert!(files[0] == files[1] && files[0].len() == 11);

    let index = ChunkIndex::from_bytes(&files[0]["chunks.index"]).unwrap();
    let mut level = Level::streamed(&index);
    for id in index.chunks() {
        level.load_chunk(&Chunk::from_bytes(id, &files[0][&format!("{id}.chunk")]).unwrap()).unwrap();
    }
    let mesh = NavMesh::bake(&level, &Body::default()).unwrap();
    assert_eq!(mesh.is_reachable(Vec3::new(2.0, 0.0, 8.0), Vec3::new(158.0, 0.0, 8.0)), Ok(true));
}

#[test]
fn a_second_run_bakes_only_what_has_changed_is_missing_or_is_damaged() {
    let shell = road();
    bake(&shell, "-o out");
    let first = files(&shell, "out");
    assert_eq!(bake(&shell, "-o out"), (0, true));
    fs::remove_file(shell.path("out/3_0.chunk")).unwrap();
    fs::write(shell.path("out/4_0.chunk"), &first["4_0.chunk"][..50]).unwrap();
    fs::write(shell.path("out/chunks.index"), "").unwrap();
    assert_eq!(bake(&shell, "-o out"), (2, true));
    assert!(files(&shell, "out") == first);

    shell.write("road.toml", &format!("{ROAD}[[box]]\ncenter = [168, -0.5, 8]\nsize = [8, 1, 8]\n"));
    assert_eq!(bake(&shell, "-o out"), (3, true));
    shell.write("road.toml", ROAD);
    shell.write("out/99_0.chunk", "somebody's own");
    assert_eq!(bake(&shell, "-o out"), (2, true));
    let mut last = files(&shell, "out");
    assert!(last.remove("99_0.chunk").is_some() && last == first);
}

#[test]
fn it_says_what_is_wrong_and_what_it_has_changed() {
    let shell = road();
    let refused = [
        ("--chunk-size 16", "--output"),
        ("--chunk-size 4 -o out", "from 16 to 1024"),
        ("--chunk-size 16 -o out --shard 0/2", "K from 1 to N"),
        ("-o out --shard 1/2", "--chunk-size"),
        ("--chunk-size 16 -o road.toml", "cannot be a folder"),
        ("--chunk-size 16 -o out --body giant", "no body is named"),
    ];
    for (flags, words) in refused {
        let (succeeded, _, errors) = shell.run(&format!("bake road.toml {flags}"));
        assert!(!succeeded && errors.contains(words), "{flags}: {errors}");
    }
    shell.write("road.toml", &format!("{ROAD}[[pad]]\ncenter = [4, 0, 8]\nsize = [1, 1, 1]\nvelocity = [0, 9, 0]\n"));
    let (succeeded, output, errors) = shell.run("bake road.toml --chunk-size 100 -o out");
    assert!(succeeded && output.contains("2 chunks of 128 m"), "{output}");
    assert!(errors.contains("128 m wide") && errors.contains("no machines"), "{errors}");
}
