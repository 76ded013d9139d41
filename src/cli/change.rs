//! How tasks change a campaign: one batch of commands, saved, and then told.

use super::output::{Exit, Output};
use crate::{
    club::{View, read_command_as},
    engine::{Focus, Page, Viewer},
    form::{Actor, ClubCommand, FormId, Issued, Refusal, Word},
    history::Batch,
    report,
    save::{self, Error, SaveFile},
};

/// The position as `actor` may see it.
pub fn view(file: &SaveFile, actor: Actor) -> View {
    file.campaign().view(actor.viewer(file.campaign().game()))
}

/// Runs one batch, saves it, and prints what happened.
pub fn batch<T>(
    file: &mut SaveFile,
    by: Actor,
    out: &mut Output,
    work: impl FnOnce(&mut Batch) -> Result<T, Refusal>,
) -> Result<T, Error> {
    let (outcome, told) = file.change(|campaign| {
        let mut batch = campaign.batch(Issued { by, at: save::now() });
        batch.local_zone = Some(save::local_zone);
        Ok((work(&mut batch)?, batch.told))
    })?;
    out.note_saved(file);
    out.events(&told);
    Ok(outcome)
}

/// A change may have opened a question, or have left one open.
pub fn print_if_waiting(view: &View, out: &mut Output) {
    if view.is_held_up() {
        out.page(&report::awaited(view));
    }
}

/// All that is awaited, or at the campaign's end the standings.
pub fn print_next(file: &SaveFile, by: Actor, out: &mut Output) {
    let game = file.campaign().game();
    match game.is_over().then(|| game.page(Viewer::Public, Focus::Standings)).flatten() {
        Some(standings) => out.page(&Page { title: "\n== Final standings ==".into(), ..standings }),
        None => out.page(&report::awaited(&view(file, by))),
    }
}

/// Gives one command, in the words of the dashboard's command line.
pub fn enter(mut file: SaveFile, by: Actor, words: &[Word], out: &mut Output) -> Result<Exit, Error> {
    let status = batch(&mut file, by, out, |batch| batch.apply(&read_command_as(batch.game(), by, words)?))?;
    let view = view(&file, by);
    if view.is_held_up() || view.winners.is_some() {
        print_next(&file, by, out);
    } else if view.resolved && by == Actor::Organizer {
        out.line("Nothing more is needed; `step` ends the phase.");
    }
    Ok(status.into())
}

/// A command's words from the arguments that hold it, however the shell parted them.
pub fn split(arguments: &[String]) -> Vec<Word> {
    arguments.iter().flat_map(|argument| Word::split(argument)).collect()
}

/// Words that are each one whole name.
pub fn whole<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Word> {
    names.into_iter().map(Word::whole).collect()
}

/// The command that answers a question. In an answer of several, what the shell kept together is one name.
pub fn answer(question: &str, option: &[String]) -> Vec<Word> {
    let words = |argument: &String| match argument.contains(' ') && option.len() > 1 {
        true => vec![Word::whole(argument)],
        false => Word::split(argument),
    };
    whole(["answer", question]).into_iter().chain(option.iter().flat_map(words)).collect()
}

/// A club command, with a word for each field of its form.
pub type ClubWords = (ClubCommand, Vec<Word>);

/// Runs all of the commands or none. Without any, prints the club as it is.
pub fn club(mut file: SaveFile, commands: &[ClubWords], out: &mut Output) -> Result<Exit, Error> {
    if commands.is_empty() {
        let club = report::club(&view(&file, Actor::Organizer), save::now());
        out.page(&club);
        if club.blocks.is_empty() {
            out.line("No deadline is set, and no player is named.");
        }
        return Ok(Exit::Done);
    }
    batch(&mut file, Actor::Organizer, out, |batch| {
        for (command, words) in commands {
            batch.apply(&batch.game().fill_from(FormId::Club(*command), words)?)?;
        }
        Ok(Exit::Done)
    })
}
