//! Unity's `.meta` files. Scenes refer to a script by the GUID in its own, so that must never change.

use std::path::Path;
use std::{fs, io};

/// Writes one beside each file and folder under `folder`.
pub fn write_all(package: &Path, folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()? {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.ends_with(".meta") || name.starts_with('.') {
            continue;
        }
        // A file goes by its name alone, so that it may move to another folder.
        let (key, importer) = if path.is_dir() {
            write_all(package, &path)?;
            let inner = path.strip_prefix(package).unwrap_or(&path);
            (inner.to_string_lossy().replace('\\', "/"), "folderAsset: yes\n".to_owned())
        } else {
            (name.clone(), plugin_importer(&path)?.unwrap_or_default())
        };
        let meta = format!("fileFormatVersion: 2\nguid: {:032x}\n{importer}", guid(&key));
        fs::write(folder.join(name + ".meta"), meta)?;
    }
    Ok(())
}

/// FNV-1a, of 128 bits.
fn guid(key: &str) -> u128 {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    format!("{}/{key}", crate::PACKAGE).bytes().fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}

/// Keeps a native library to the editor and the player of its own system.
fn plugin_importer(file: &Path) -> io::Result<Option<String>> {
    let (system, player, processor) = match file.extension().and_then(|ending| ending.to_str()) {
        Some("dll") => ("Windows", "Win64", "x86_64"),
        Some("dylib") => ("OSX", "OSXUniversal", mac_processor(&fs::read(file)?)),
        Some("so") => ("Linux", "Linux64", "x86_64"),
        _ => return Ok(None),
    };
    Ok(Some(format!(
        "\
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"
    )))
}

/// A Mach-O file for one processor starts with its magic number and that processor's. A universal one serves both.
fn mac_processor(library: &[u8]) -> &'static str {
    match library {
        [0xcf, 0xfa, 0xed, 0xfe, 0x07, 0, 0, 1, ..] => "x86_64",
        [0xcf, 0xfa, 0xed, 0xfe, 0x0c, 0, 0, 1, ..] => "ARM64",
        _ => "AnyCPU",
    }
}
