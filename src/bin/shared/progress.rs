//! A progress bar that appears only on a terminal, and only for work that takes a while.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use console::Term;
use dlx::long::Status;
use indicatif::HumanDuration;

use super::exit::turn_on_escapes;

const DELAY: Duration = Duration::from_millis(500);
pub const REFRESH: Duration = Duration::from_millis(100);
const WIDTH: usize = 16;
const ERASE: &str = "\r\x1b[K";

/// When the bar on show was drawn.
static DRAWN: Mutex<Option<Instant>> = Mutex::new(None);

/// The bar clears itself when dropped.
pub struct ProgressBar {
    /// When the work began; `None` off a terminal.
    start: Option<Instant>,
}

impl ProgressBar {
    pub fn start() -> Self {
        let can_draw = io::stderr().is_terminal() && std::env::var("TERM").as_deref() != Ok("dumb");
        let can_draw = can_draw && turn_on_escapes(&Term::stderr());
        Self { start: can_draw.then(Instant::now) }
    }

    pub fn can_appear(&self) -> bool {
        self.start.is_some()
    }

    /// Shows the share done, from 0 to 1, the time left and a message. Cheap while hidden.
    pub fn show(&self, share: f64, message: impl FnOnce() -> String) {
        if let Some(elapsed) = self.elapsed_if_due() {
            let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - share) / share);
            self.draw(share, left.ok(), message);
        }
    }

    /// Shows a message alone, for work whose share done cannot be told.
    #[allow(dead_code, reason = "only one of the two commands has such work")]
    pub fn show_text(&self, message: impl FnOnce() -> String) {
        if self.elapsed_if_due().is_some() {
            draw_line(message);
        }
    }

    pub fn show_count(&self, status: &Status) {
        if self.elapsed_if_due().is_some() {
            let Status { share, solutions, rate, left, .. } = status;
            self.draw(*share, *left, || format!("{solutions} found, {rate:.1e} a second"));
        }
    }

    fn elapsed_if_due(&self) -> Option<Duration> {
        self.start.map(|start| start.elapsed()).filter(|&elapsed| elapsed > DELAY)
    }

    fn draw(&self, share: f64, left: Option<Duration>, message: impl FnOnce() -> String) {
        draw_line(|| {
            let filled = ((share * WIDTH as f64) as usize).min(WIDTH);
            let bar = "█".repeat(filled) + &"░".repeat(WIDTH - filled);
            let left = left.map_or(String::new(), |left| format!("{} left, ", HumanDuration(left)));
            format!("{bar} {:>3}% {left}{}", (share * 100.0) as u8, message())
        });
    }
}

/// Unlike indicatif's bar, this line stops short of the margin. There the terminal's echo of Ctrl-C
/// would start a new line, and this one could not be erased.
fn draw_line(text: impl FnOnce() -> String) {
    let mut drawn = DRAWN.lock().unwrap_or_else(PoisonError::into_inner);
    if drawn.is_some_and(|at| at.elapsed() < REFRESH / 2) {
        return;
    }
    *drawn = Some(Instant::now());
    // Wrapping is off meanwhile, so that a long line is cut.
    let line = format!("{ERASE}\x1b[?7l{}\x1b[?7h", text());
    let _ = io::stderr().write_all(line.as_bytes());
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        erase();
    }
}

/// Erases the bar, if one is on show, so that other text can take its line.
pub fn erase() {
    if DRAWN.lock().unwrap_or_else(PoisonError::into_inner).take().is_some() {
        let _ = io::stderr().write_all(ERASE.as_bytes());
    }
}
