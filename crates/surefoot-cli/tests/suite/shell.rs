//! A folder with a scene in it, in which to run the command.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

/// Two floors with a gap of 3 m between them.
pub const SCENE: &str = r#"duration = 4
tick_rate = 20
[body.walker]
jump_height = 0
[[box]]
center = [4, -0.5, 3]
size = [8, 1, 6]
[[box]]
center = [15, -0.5, 3]
size = [8, 1, 6]
[[agent]]
name = "勇者, \"first\""
at = [2, 0, 3]
go_to = [16, 0, 3]
"#;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("a.toml", SCENE);
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Whether it succeeded, and what it wrote to standard output and to standard error.
    pub fn run(&self, line: &str) -> (bool, String, String) {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("surefoot");
        let output = command.current_dir(self.0.path()).args(line.split(' ')).output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    pub fn json(&self, line: &str) -> Vec<Value> {
        let (succeeded, output, errors) = self.run(&format!("{line} --json"));
        assert!(succeeded && errors.is_empty(), "{errors}");
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
