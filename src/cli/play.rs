//! The tasks that change a campaign.

use super::output::{Exit, Output};
use crate::{
    engine::{Actor, Batch, Campaign, Issued, Refusal, Stepping, View, Word, read_command_as},
    report,
    save::{self, Error, SaveFile},
};

/// The position as the organizer may see it.
pub fn view(file: &SaveFile) -> View {
    view_of(file, Actor::Organizer)
}

fn view_of(file: &SaveFile, actor: Actor) -> View {
    let game = file.campaign().game();
    game.view(actor.viewer(game))
}

fn save_change<T>(
    file: &mut SaveFile,
    out: &mut Output,
    work: impl FnOnce(&mut Campaign) -> Result<T, Refusal>,
) -> Result<T, Error> {
    let outcome = file.change(work)?;
    out.note_saved(file);
    Ok(outcome)
}

/// Runs one batch as the organizer, saves it, and prints what happened.
pub fn change<T>(
    file: &mut SaveFile,
    out: &mut Output,
    work: impl FnOnce(&mut Batch) -> Result<T, Refusal>,
) -> Result<T, Error> {
    change_as(file, Actor::Organizer, out, work)
}

fn change_as<T>(
    file: &mut SaveFile,
    by: Actor,
    out: &mut Output,
    work: impl FnOnce(&mut Batch) -> Result<T, Refusal>,
) -> Result<T, Error> {
    let (outcome, told) = save_change(file, out, |campaign| {
        let mut batch = campaign.batch(Issued { by, at: save::now() });
        batch.local_zone = Some(save::local_zone);
        Ok((work(&mut batch)?, batch.told))
    })?;
    out.events(&told);
    Ok(outcome)
}

pub fn enter(file: SaveFile, words: &[Word], out: &mut Output) -> Result<Exit, Error> {
    enter_as(file, Actor::Organizer, words, out)
}

pub fn enter_as(mut file: SaveFile, by: Actor, words: &[Word], out: &mut Output) -> Result<Exit, Error> {
    let status = change_as(&mut file, by, out, |batch| batch.apply(&read_command_as(batch.game(), by, words)?))?;
    let view = view_of(&file, by);
    if view.is_held_up() {
        out.page(&report::awaited(&view));
    } else if view.resolved && by == Actor::Organizer {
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
    let what = save_change(&mut file, out, |campaign| campaign.undo(Issued::by_organizer(save::now())))?;
    out.line(format!("Undid {what}. {}.", report::standing(&view(&file))));
    Ok(Exit::Done)
}

pub fn redo(mut file: SaveFile, out: &mut Output) -> Result<Exit, Error> {
    let what = save_change(&mut file, out, |campaign| campaign.redo(Issued::by_organizer(save::now())))?;
    out.line(format!("Redid {what}. {}.", report::standing(&view(&file))));
    Ok(Exit::Done)
}
