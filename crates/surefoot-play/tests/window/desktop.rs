//! The window on an X server of its own, worked with `xdotool` and watched through its trace.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use glam::Vec3;
use tempfile::TempDir;

/// Rendering in software on a busy machine is slow.
const PATIENCE: Duration = Duration::from_secs(90);
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Desktop {
    window: Process,
    _server: Process,
    display: String,
    folder: TempDir,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub time: f32,
    pub position: Vec3,
    pub motion: String,
    pub status: String,
}

impl Desktop {
    pub fn open(scene: &str) -> Self {
        // The server picks a free display and names it. It is as large as the window, which then sits at its corner.
        let options = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"];
        let server = Command::new("Xvfb").args(options).stdout(Stdio::piped()).spawn();
        let mut server = Process(server.expect("this test needs Xvfb; .ci/run lists the packages"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, folder) = (format!(":{number}"), tempfile::tempdir().unwrap());
        fs::write(folder.path().join("a.toml"), scene).unwrap();
        let mut window = Command::new(env!("CARGO_BIN_EXE_surefoot-play"));
        window.args(["a.toml", "--trace", "a.csv"]).current_dir(folder.path()).env("DISPLAY", &display);
        let mut desktop = Self { window: Process(window.spawn().unwrap()), _server: server, display, folder };
        desktop.until("player", "starts", |row| row.time > 0.0);
        desktop.xdotool("mousemove 500 20");
        desktop
    }

    pub fn xdotool(&self, line: &str) {
        let status = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("this test needs xdotool").success(), "xdotool {line}");
    }

    pub fn rewrite(&self, scene: &str) {
        fs::write(self.folder.path().join("a.toml"), scene).unwrap();
    }

    pub fn track(&self, agent: &str) -> Vec<Row> {
        let text = fs::read_to_string(self.folder.path().join("a.csv")).unwrap_or_default();
        let whole_lines = &text[..text.rfind('\n').unwrap_or(0)];
        let rows = csv::Reader::from_reader(whole_lines.as_bytes()).into_records().map(Result::unwrap);
        let read = |row: csv::StringRecord| {
            let [time, x, y, z] = [0, 2, 3, 4].map(|column| row[column].parse().unwrap());
            Row { time, position: Vec3::new(x, y, z), motion: row[6].into(), status: row[7].into() }
        };
        rows.filter(|row| &row[1] == agent).map(read).collect()
    }

    /// Waits for a row that is yet to come.
    #[track_caller]
    pub fn until(&mut self, agent: &str, what: &str, holds: impl Fn(&Row) -> bool) -> Row {
        let (start, known) = (Instant::now(), self.track(agent).len());
        loop {
            let track = self.track(agent);
            if let Some(row) = track.iter().skip(known).find(|row| holds(row)) {
                return row.clone();
            }
            assert!(self.window.0.try_wait().unwrap().is_none(), "the window has closed");
            assert!(start.elapsed() < PATIENCE, "{agent} never {what}: {:?}", track.last());
            std::thread::sleep(BETWEEN_LOOKS);
        }
    }

    /// Lets a few frames pass, so that the next input is read after the last.
    #[track_caller]
    pub fn settle(&mut self) {
        /// In seconds of the game: three of the longest frames.
        const WHILE: f32 = 0.75;
        let now = self.until("player", "steps", |_| true).time;
        self.until("player", "steps on", |row| row.time > now + WHILE);
    }

    /// Whether it has ended with success.
    pub fn quit(mut self) -> bool {
        self.xdotool("key Escape");
        let start = Instant::now();
        while self.window.0.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
            std::thread::sleep(BETWEEN_LOOKS);
        }
        self.window.0.try_wait().unwrap().is_some_and(|status| status.success())
    }
}
