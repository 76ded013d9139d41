//! The tasks that change a campaign.

use super::output::{Exit, Output};
use crate::{
    engine::{Batch, Issued, Refusal, Stepping, View, Viewer, Word, read_command},
    report,
    save::{self, Error, SaveFile},
    text::count,
};
use std::{io::IsTerminal, path::Path};

fn view(file: &SaveFile) -> View {
    file.campaign().game().view(Viewer::Organizer)
}

/// Runs one batch as the organizer, saves it, and prints what happened.
fn change<T>(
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

pub fn orders(mut file: SaveFile, path: Option<&Path>, out: &mut Output) -> Result<Exit, Error> {
    let source = match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => save::read_source(path)?,
        None => {
            if std::io::stdin().is_terminal() {
                eprintln!("Type orders, one a line, then Ctrl-D.");
            }
            save::read_stream("standard input", std::io::stdin())?
        }
    };
    let lines = change(&mut file, out, |batch| Ok(batch.orders(&source.text)))?;
    let mut refused = 0;
    for (line, refusal) in lines.iter().filter_map(|line| Some((line, line.outcome.as_ref().err()?))) {
        out.complain(format!(
            "error: {}, line {}: {}: {refusal}",
            source.name,
            line.number,
            crate::text::quoted(&line.text)
        ));
        refused += 1;
    }
    match lines.len() - refused {
        0 if refused == 0 => {
            Err(Error::Other(format!("{} holds no order; write one a line, as in \"Red 1 hold\"", source.name)))
        }
        0 => Ok(Exit::Refused),
        _ if refused == 0 => Ok(Exit::Done),
        kept => {
            out.complain(format!("{} kept, {refused} refused.", count(kept, "order")));
            Ok(Exit::Partly)
        }
    }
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
