//! A bar on standard error for long work. It shows only on a terminal.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(80);
const STEPS: f32 = 1000.0;

/// Does `work`, while another thread shows `fraction`, from 0 to 1.
pub fn show<R>(label: &str, fraction: impl Fn() -> f32 + Send, work: impl FnOnce() -> R) -> R {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        // Dropping the sender stops the bar.
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")
                .unwrap_or(ProgressStyle::default_bar());
            let (mut bar, mut wait) = (None, DELAY);
            let new_bar = || ProgressBar::new(STEPS as u64).with_style(style.clone());
            while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                bar.get_or_insert_with(|| new_bar().with_message(label.to_owned()))
                    .set_position((fraction() * STEPS) as u64);
                wait = REFRESH;
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        work()
    })
}

pub fn baking<R>(work: impl FnOnce(&surefoot::Progress) -> R) -> R {
    let progress = surefoot::Progress::default();
    show("baking", || progress.fraction(), || work(&progress))
}
