//! What is generated from the source is committed, and current. `UPDATE_HEADER=1 cargo test -p surefoot-c` renews it.

mod csharp;

use std::path::Path;
use std::{env, fs};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn assert_current(file: &str, generated: &str) {
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(root().join(file), generated).unwrap();
    }
    let is_current = fs::read_to_string(root().join(file)).unwrap().lines().eq(generated.lines());
    assert!(is_current, "{file} is out of date: run UPDATE_HEADER=1 cargo test -p surefoot-c");
}

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root().join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    assert_current("include/surefoot.h", str::from_utf8(&header).unwrap());
}

#[test]
fn the_imports_of_csharp_are_current() {
    assert_current("../csharp/Surefoot/Interop/Native.cs", &csharp::imports());
}

#[test]
fn every_field_of_the_header_is_pinned() {
    let read = |file| fs::read_to_string(root().join(file)).unwrap();
    let (header, pins) = (read("include/surefoot.h"), read("tests/released.c"));
    let structs = regex::Regex::new(r"typedef struct \{([^}]*)\} (\w+);").unwrap();
    let fields = regex::Regex::new(r"(?m)^ +[^/ ].*?(\w+)(?:\[\w+\])?;$").unwrap();
    for (_, [body, name]) in structs.captures_iter(&header).map(|found| found.extract()) {
        assert!(pins.contains(&format!("KEEPS_SIZE({name},")), "the size of {name} is not in tests/released.c");
        for (_, [field]) in fields.captures_iter(body).map(|found| found.extract()) {
            let is_pinned = field == "reserved" || pins.contains(&format!("KEEPS_OFFSET({name}, {field},"));
            assert!(is_pinned, "the offset of {name}.{field} is not in tests/released.c");
        }
    }
}
