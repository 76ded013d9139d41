//! The dashboard: a plain loop of key, action, update and draw. It knows no rule set.

mod app;
pub mod atlas;
mod canvas;
mod dashboard;
mod input;
mod keys;
mod lobby;
mod pager;
mod picker;
mod terminal;
mod theme;
mod wizard;

pub use app::{App, Opening};
pub use input::{Input, Key};
pub use terminal::Session;
pub use theme::Theme;

use crate::save::Error;
use crossterm::event;
use std::{
    io::{self, IsTerminal},
    time::Duration,
};

pub fn run(opening: Opening, ascii: bool) -> Result<(), Error> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Error::Other(
            "the dashboard needs a terminal (over SSH, use `ssh -t`); `wartable --help` lists the commands for scripts"
                .into(),
        ));
    }
    let mut app = App::new(opening, Theme::from_environment(ascii));
    drive(&mut app).map_err(|error| Error::Other(format!("the terminal failed: {error}")))
}

fn drive(app: &mut App) -> io::Result<()> {
    let mut session = Session::enter()?;
    loop {
        let area = session.terminal.draw(|frame| app.draw(frame))?.area;
        // Blocks until something matters, then takes all that was typed ahead, so that a slow link gets one frame.
        let mut changed = false;
        while !changed || event::poll(Duration::ZERO)? {
            for input in Input::from_event(event::read()?) {
                changed = true;
                if app.handle(input, area).is_break() {
                    return Ok(());
                }
            }
        }
    }
}
