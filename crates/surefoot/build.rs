//! Stamps the library with a hash of its source. A snapshot's replay part lists private types by position, so only the
//! source that wrote it may read it, and no number that is raised by hand can be trusted to tell.

use std::hash::Hasher;
use std::path::Path;
use std::{fs, io};

use twox_hash::XxHash3_64;

fn main() -> io::Result<()> {
    let mut hasher = XxHash3_64::new();
    hash(Path::new("src"), &mut hasher)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=SUREFOOT_SOURCE_HASH={}", hasher.finish());
    Ok(())
}

fn hash(folder: &Path, hasher: &mut XxHash3_64) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash(&path, hasher)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            // Line by line, so that a checkout with other line endings gives the same stamp.
            fs::read_to_string(path)?.lines().for_each(|line| hasher.write(line.as_bytes()));
        }
    }
    Ok(())
}
