//! What the installer leaves in a project.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const PACKAGE: &str = "Packages/com.surefoot.navigation";

fn install(project: &Path, library: &str) -> Output {
    install_with(project, library, b"code")
}

fn install_with(project: &Path, library: &str, contents: &[u8]) -> Output {
    let library = project.join(library);
    fs::write(&library, contents).unwrap();
    Command::new(env!("CARGO_BIN_EXE_surefoot-unity")).arg(project).arg("--library").arg(library).output().unwrap()
}

fn installed() -> (TempDir, PathBuf) {
    let project = TempDir::new().unwrap();
    fs::create_dir(project.path().join("Assets")).unwrap();
    assert!(install(project.path(), "surefoot_c.dll").status.success());
    let package = project.path().join(PACKAGE);
    (project, package)
}

fn assets(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let own = paths.filter(|path| path.extension().is_none_or(|ending| ending != "meta"));
    own.flat_map(|path| [assets(&path), vec![path]].concat()).collect()
}

fn meta(asset: &Path) -> String {
    fs::read_to_string(asset.with_added_extension("meta")).unwrap()
}

#[test]
fn every_asset_has_a_guid_of_its_own_that_does_not_change() {
    let (_project, package) = installed();
    let assets = assets(&package);
    let guids: BTreeSet<_> = assets.iter().map(|asset| meta(asset).lines().nth(1).unwrap().to_owned()).collect();
    assert_eq!(guids.len(), assets.len());
    assert!(meta(&package.join("Runtime/Agents/SurefootAgent.cs")).contains("guid: 5d0e5ac0d1cb590c0b4157ab9180d176"));
}

#[test]
fn the_manifest_and_the_assemblies_name_each_other() {
    let (_project, package) = installed();
    let json = |file| serde_json::from_slice::<serde_json::Value>(&fs::read(package.join(file)).unwrap()).unwrap();
    assert!(package.ends_with(json("package.json")["name"].as_str().unwrap()));
    assert_eq!(json("package.json")["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(json("Editor/Surefoot.Editor.asmdef")["references"][0], json("Runtime/Surefoot.asmdef")["name"]);
}

#[test]
fn a_second_run_drops_old_scripts_and_keeps_the_libraries_of_other_systems() {
    let (project, package) = installed();
    fs::write(package.join("Runtime/Old.cs"), "").unwrap();
    assert!(install(project.path(), "libsurefoot_c.so").status.success());
    assert!(!package.join("Runtime/Old.cs").exists());
    assert!(meta(&package.join("Plugins/surefoot_c.dll")).contains("OS: Windows"));
    assert!(meta(&package.join("Plugins/libsurefoot_c.so")).contains("Standalone: Linux64"));
}

#[test]
fn a_library_for_macos_is_marked_with_the_processors_that_it_serves() {
    let (project, package) = installed();
    for (start, processor) in
        [(0xcffaedfe_0c000001_u64, "ARM64"), (0xcffaedfe_07000001, "x86_64"), (0xcafebabe_00000002, "AnyCPU")]
    {
        assert!(install_with(project.path(), "libsurefoot_c.dylib", &start.to_be_bytes()).status.success());
        assert_eq!(meta(&package.join("Plugins/libsurefoot_c.dylib")).matches(&format!("CPU: {processor}")).count(), 2);
    }
}

#[test]
fn it_refuses_a_folder_that_is_no_project_and_a_file_that_is_no_library() {
    let folder = TempDir::new().unwrap();
    let complaint = |library| String::from_utf8(install(folder.path(), library).stderr).unwrap();
    assert!(complaint("surefoot_c.dll").contains("no Assets folder"));
    fs::create_dir(folder.path().join("Assets")).unwrap();
    assert!(complaint("other.dll").contains("is not a file named"));
    assert!(!folder.path().join(PACKAGE).exists());
}
