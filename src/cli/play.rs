//! The tasks that change a campaign.

use super::output::{Exit, Output};
use crate::{
    engine::{Batch, Issued, Refusal, Stepping, View, Viewer, Word, read_command},
    report,
    save::{self, Error, SaveFile},
};

fn view(file: &SaveFile) -> View {
    file.campaign().game().view(Viewer::Organizer)
}

/// Runs one batch as the organizer, saves it, and prints what happened.
pub fn change<T>(
    file: &mut SaveFile,
    out: &mut Output,
    work: impl FnOnce(&mut Batch) -> Result<T, Refusal>,
) -> Result<T, Error> {
    let (outcome, told) = file.change(|campaign| {
        let mut batch = campaign.batch(Issued::by_organizer(save::now()));
        Ok((work(&mut batch)?, batch.told))
    })?;
    out.saved = true;
    out.events(&told);
    Ok(outcome)
}

pub fn enter(mut file: SaveFile, words: &[Word], out: &mut Output) -> Result<Exit, Error> {
    let status = change(&mut file, out, |batch| batch.apply(&read_command(batch.game(), words)?))?;
    let view = view(&file);
    if view.is_held_up() {
        out.page(&report::awaited(&view));
    } else if view.resolved {
        out.line("Nothing more is awaited; `step` ends the phase.");
    }
    Ok(status.into())
}

pub fn step(mut file: SaveFile, stepping: Stepping, out: &mut Output) -> Result<Exit, Error> {
    let status = change(&mut file, out, |batch| batch.step(stepping))?;
    out.page(&report::awaited(&view(&file)));
    Ok(status.into())
}

pub fn undo(mut file: SaveFile, out: &mut Output) -> Result<Exit, Error> {
    let what = file.change(|campaign| campaign.undo(save::now()))?;
    out.saved = true;
    out.line(format!("Undid {what}. {}.", report::standing(&view(&file))));
    Ok(Exit::Done)
}

pub fn redo(mut file: SaveFile, out: &mut Output) -> Result<Exit, Error> {
    let what = file.change(|campaign| campaign.redo())?;
    out.saved = true;
    out.line(format!("Redid {what}. {}.", report::standing(&view(&file))));
    Ok(Exit::Done)
}
