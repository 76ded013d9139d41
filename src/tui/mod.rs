//! The dashboard: a plain loop of key, action, update and draw. It knows no rule set.

mod app;
mod backend;
mod canvas;
mod config;
mod dashboard;
mod graphics;
mod input;
mod keys;
mod lobby;
mod map_editor;
pub mod map_view;
mod pager;
mod picker;
mod terminal;
mod theme;
mod user;
mod wizard;

pub use app::{App, Opening};
pub use backend::CompactBackend;
pub use canvas::window;
pub use config::Config;
pub use graphics::Graphics;
pub use input::{Burst, Input, Key, Keyboard};
pub use map_editor::MapEditor;
pub use terminal::Session;
pub use theme::{Background, Theme, colour_of};
pub use user::User;

use crate::{form::Refusal, save::Error};
use crossterm::clipboard::CopyToClipboard;
use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    time::{Duration, Instant},
};

/// How often the dashboard looks at its save's stamp.
const TICK: Duration = Duration::from_millis(300);

pub fn needs_terminal(what: &str) -> Result<(), Error> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(());
    }
    let advice = "(over SSH, use `ssh -t`); `wartable --help` lists the commands for scripts";
    Err(Error::Other(format!("{what} needs a terminal {advice}")))
}

pub fn run(opening: Opening, ascii: bool) -> Result<(), Error> {
    needs_terminal("the dashboard")?;
    // A seat runs in the host's account: neither its file nor its shell is the general's.
    let is_seat = matches!(opening, Opening::Seat(..));
    let suggested = Theme::from_environment(ascii);
    let config = if is_seat { Config::usual(suggested) } else { Config::of_user(suggested)? };
    let theme = config.theme;
    let mut app = App::new(opening, theme);
    app.configure(config);
    app.graphics = Graphics::named_by(|name| std::env::var(name).ok()).filter(|_| theme.colour && !theme.ascii);
    let revoked = drive(&mut app, !is_seat).map_err(|error| Error::Other(format!("the terminal failed: {error}")))?;
    revoked.map_or(Ok(()), |refusal| Err(refusal.into()))
}

fn drive(app: &mut App, may_suspend: bool) -> io::Result<Option<Refusal>> {
    let mut session = Session::enter()?;
    let mut next_tick = Instant::now() + TICK;
    loop {
        let area = app.send(&mut session.terminal)?;
        // Waits until something matters, then takes all that was typed ahead, so that a slow link gets one frame.
        let mut changed = false;
        loop {
            let inputs = session.inputs(if changed { Instant::now() } else { next_tick })?;
            let is_idle = inputs.is_empty();
            let mut flow = ControlFlow::Continue(!is_idle);
            for input in inputs {
                let suspends = may_suspend && input == Input::Key(Key::Ctrl('z'));
                if suspends {
                    session.suspend()?;
                }
                if suspends || input == Input::Key(Key::Ctrl('l')) {
                    session.clear()?;
                    app.forget_screen();
                } else if let ControlFlow::Break(reason) = app.handle(input, area) {
                    return Ok(reason);
                }
            }
            // By the clock, so that no stream of input keeps a revoked seat open.
            if let ControlFlow::Continue(handled) = flow
                && Instant::now() >= next_tick
            {
                next_tick = Instant::now() + TICK;
                flow = app.tick().map_continue(|news| news || handled);
            }
            match flow {
                ControlFlow::Continue(news) => changed |= news,
                ControlFlow::Break(reason) => return Ok(reason),
            }
            if changed && is_idle {
                break;
            }
        }
        if let Some(text) = app.take_clipboard() {
            crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?;
        }
    }
}
