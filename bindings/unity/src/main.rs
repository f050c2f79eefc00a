//! Puts Surefoot's package into a Unity project: the components, the C# wrapper and the native library.

mod meta;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;

const PACKAGE: &str = "com.surefoot.navigation";
const LIBRARIES: [&str; 3] = ["surefoot_c.dll", "libsurefoot_c.dylib", "libsurefoot_c.so"];

/// Puts Surefoot's package into a Unity project, or renews it there. Close the editor first.
#[derive(Parser)]
struct Arguments {
    /// The folder that holds the project's Assets
    project: PathBuf,
    /// A surefoot_c library for Windows, macOS or Linux that is already built [default: build one for this machine]
    #[arg(long = "library", value_name = "FILE")]
    libraries: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let Arguments { project, mut libraries } = Arguments::parse();
    ensure!(project.join("Assets").is_dir(), "{} is no Unity project: it has no Assets folder", project.display());
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    if libraries.is_empty() {
        libraries.push(build_library(&repository)?);
    }
    for library in &libraries {
        let is_known = LIBRARIES.iter().any(|name| library.ends_with(name));
        ensure!(is_known && library.is_file(), "{} is not a file named one of {LIBRARIES:?}", library.display());
    }

    let package = project.join("Packages").join(PACKAGE);
    // Plugins stays, for it may hold the libraries that other machines built.
    for scripts in ["Runtime", "Editor"].map(|name| package.join(name)).iter().filter(|folder| folder.exists()) {
        fs::remove_dir_all(scripts).with_context(|| format!("cannot remove {}", scripts.display()))?;
    }
    copy_sources(&repository.join("bindings/unity/package"), &package)?;
    copy_sources(&repository.join("bindings/csharp/Surefoot"), &package.join("Runtime/Core"))?;
    libraries.iter().try_for_each(|library| copy_into(library, &package.join("Plugins")))?;
    ["LICENSE-MIT", "LICENSE-APACHE"].iter().try_for_each(|name| copy_into(&repository.join(name), &package))?;
    meta::write_all(&package, &package).context("cannot write the .meta files")?;
    println!("Surefoot is in {}", package.display());
    Ok(())
}

fn build_library(repository: &Path) -> Result<PathBuf> {
    let target = repository.join("target");
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["rustc", "--release", "--package", "surefoot-c", "--crate-type", "cdylib", "--target-dir"])
        .arg(&target)
        // Or the library does not load on a Windows that lacks Visual C++'s runtime.
        .args(["--", "-C", "target-feature=+crt-static"].iter().filter(|_| cfg!(windows)))
        .current_dir(repository)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the native library did not build");
    Ok(target.join(format!("release/{DLL_PREFIX}surefoot_c{DLL_SUFFIX}")))
}

fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from).with_context(|| format!("cannot read {}", from.display()))? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        if path.is_dir() {
            copy_sources(&path, &to.join(name))?;
        } else if path.extension().is_some_and(|ending| ending == "cs" || ending == "asmdef" || ending == "json") {
            copy_into(&path, to)?;
        }
    }
    Ok(())
}

fn copy_into(file: &Path, folder: &Path) -> Result<()> {
    let copied =
        fs::create_dir_all(folder).and_then(|()| fs::copy(file, folder.join(file.file_name().unwrap_or_default())));
    copied.map(drop).with_context(|| format!("cannot copy {} into {}", file.display(), folder.display()))
}
