//! Takes the terminal over, and gives it back on exit, error, panic and signal.

use super::Wire;
use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, EnableBracketedPaste},
    execute,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use ratatui::Terminal;
use std::{
    io::{self, BufWriter, Stdout},
    sync::atomic::{AtomicBool, Ordering},
};

/// A frame up to this size goes out in one write, so that it does not flicker.
const LARGEST_FRAME: usize = 1 << 16;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Session {
    pub terminal: Terminal<Wire<BufWriter<Stdout>>>,
}

impl Session {
    pub fn enter() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        #[cfg(unix)]
        unix::watch()?;
        // Made first, so that its drop restores whatever the next lines get done.
        let session =
            Self { terminal: Terminal::new(Wire::new(BufWriter::with_capacity(LARGEST_FRAME, io::stdout())))? };
        TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste)?;
        Ok(session)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        restore();
    }
}

/// Only once: leaving the alternate screen again would move the cursor back over a panic's message.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

/// Ending at any moment is safe, since a save is replaced in one rename.
#[cfg(unix)]
mod unix {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
    };
    use std::{io, process, thread};

    pub fn watch() -> io::Result<()> {
        // SIGHUP keeps its default handler. Where it is ignored, as under `nohup`, crossterm would
        // spin on the dead terminal, so the hang-up itself is awaited too.
        thread::Builder::new().spawn(|| {
            let stdin = io::stdin();
            let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                process::exit(128 + SIGHUP);
            }
        })?;
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                super::restore();
                process::exit(128 + signal);
            }
        })?;
        Ok(())
    }
}
