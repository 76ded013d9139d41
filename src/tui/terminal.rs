//! Takes the terminal over, reads from it, and gives it back on exit, error, panic and signal.

use super::{CompactBackend, Input, Keyboard};
use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, EnableBracketedPaste},
    execute,
    style::{Attribute, SetAttribute},
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use ratatui::Terminal;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::Errno,
    process::{Signal, kill_current_process_group},
};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGWINCH};
use std::{
    io::{self, BufWriter, Read, Stdout},
    os::unix::net::UnixStream,
    process,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Instant,
};

/// A frame up to this size goes out in one write, so that it does not flicker.
const LARGEST_FRAME: usize = 1 << 16;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Session {
    pub terminal: Terminal<CompactBackend<BufWriter<Stdout>>>,
    keyboard: Keyboard,
    /// Gets a byte whenever the window's size changes.
    resizes: UnixStream,
}

impl Session {
    pub fn enter() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        watch_signals()?;
        let resizes = signal_pipe(SIGWINCH)?;
        let terminal = Terminal::new(CompactBackend::new(BufWriter::with_capacity(LARGEST_FRAME, io::stdout())))?;
        // Made first, so that its drop restores whatever the next lines get done.
        let session = Self { terminal, keyboard: Keyboard::new(Instant::now()), resizes };
        take_over()?;
        Ok(session)
    }

    /// Gives the terminal back to the shell, and returns after `fg`. Where no shell could do that, the system ignores
    /// the signal.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        restore();
        kill_current_process_group(Signal::TSTP)?;
        take_over()
    }

    /// The next frame is then sent whole. `Terminal::clear` would ask where the cursor is, and the answer would come as
    /// keys.
    pub(super) fn clear(&mut self) -> io::Result<()> {
        // Whatever spoilt the screen may have left a style on.
        execute!(io::stdout(), SetAttribute(Attribute::Reset))?;
        self.terminal.show_cursor()?;
        self.terminal.resize(self.terminal.size()?.into())
    }

    /// Waits for the terminal, at most `until` then. What comes may not amount to an input yet.
    pub(super) fn inputs(&mut self, until: Instant) -> io::Result<Vec<Input>> {
        let until = self.keyboard.due().map_or(until, |due| due.min(until));
        let timeout = Timespec::try_from(until.saturating_duration_since(Instant::now())).map_err(io::Error::other)?;
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::IN), PollFd::new(&self.resizes, PollFlags::IN)];
        match poll(&mut watched, Some(&timeout)) {
            Err(Errno::INTR) => return Ok(Vec::new()),
            polled => polled?,
        };
        let [has_bytes, was_resized] = watched.map(|fd| !fd.revents().is_empty());
        let mut buffer = [0; 1 << 12];
        // A pause counts only when nothing waits to be read, so that a busy machine splits no paste.
        let mut inputs = if has_bytes {
            // Past the standard library's buffer, which `poll` cannot see into.
            match rustix::io::read(&stdin, &mut buffer)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                length => self.keyboard.receive(&buffer[..length], Instant::now()),
            }
        } else {
            self.keyboard.pause(Instant::now())
        };
        if was_resized && self.resizes.read(&mut buffer)? > 0 {
            inputs.push(Input::Resize);
        }
        Ok(inputs)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste)
}

/// Only once: leaving the alternate screen again would move the cursor back over a panic's message.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

/// A stream that gets a byte whenever `signal` arrives.
fn signal_pipe(signal: i32) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal, writer)?;
    Ok(reader)
}

/// Ending at any moment is safe, since a save is replaced in one rename.
fn watch_signals() -> io::Result<()> {
    let interrupt = signal_pipe(SIGINT)?;
    let terminate = signal_pipe(SIGTERM)?;
    thread::Builder::new().spawn(move || {
        // SIGHUP may be ignored, as under `nohup`, so the hang-up itself is watched for.
        let stdin = io::stdin();
        let mut watched = [
            PollFd::new(&interrupt, PollFlags::IN),
            PollFd::new(&terminate, PollFlags::IN),
            PollFd::new(&stdin, PollFlags::empty()),
        ];
        while poll(&mut watched, None) == Err(Errno::INTR) {}
        match watched.map(|fd| !fd.revents().is_empty()) {
            [false, false, false] => {}
            [_, _, true] => process::exit(128 + SIGHUP),
            [interrupted, ..] => {
                restore();
                process::exit(128 + if interrupted { SIGINT } else { SIGTERM });
            }
        }
    })?;
    Ok(())
}
