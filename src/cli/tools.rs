//! The tasks that start campaigns, or only read.

use super::output::{Exit, Output};
use crate::{
    document::Source,
    engine::{Campaign, RuleSet, Viewer},
    report, rules,
    save::{self, Error, Folder, SaveFile},
    text::{mend_among, quoted},
    tui::{self, Opening},
};
use std::path::Path;

pub fn rule_set(typed: &str) -> Result<RuleSet, Error> {
    rules::find(typed).map_err(Error::Other)
}

pub fn demo(rules: Option<&str>, ascii: bool) -> Result<Exit, Error> {
    let info = rules.map_or(Ok(rules::ALL[0]), rule_set)?.info;
    let scratch =
        tempfile::tempdir().map_err(|error| Error::Other(format!("cannot make a scratch folder: {error}")))?;
    let file = SaveFile::create(&scratch.path().join("demo.toml"), save::read(&Source::new("the demo", info.demo))?)?;
    tui::run(Opening::Campaign(Box::new(file)), ascii).map(|()| Exit::Done)
}

pub fn example(rules: &str, table: Option<&str>, out: &mut Output) -> Result<Exit, Error> {
    let info = rule_set(rules)?.info;
    let named = |typed: &str| {
        let names: Vec<&str> = info.tables.iter().map(|(name, _)| *name).collect();
        let unknown =
            || Error::Other(format!("{} has no table {}{}", info.name, quoted(typed), mend_among(typed, &names)));
        info.tables.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)).map(|(_, text)| *text).ok_or_else(unknown)
    };
    out.line(table.map_or(Ok(info.example), named)?.trim_end());
    Ok(Exit::Done)
}

pub fn new(save: &Path, setup: &Path, out: &mut Output) -> Result<Exit, Error> {
    let read = save::found(&save::read_source(setup)?, setup.parent().unwrap_or(Path::new("")))?;
    let mut file = SaveFile::create(&Folder::path_for_new(save)?, read.value)?;
    out.note_saved(&mut file);
    if !read.warnings.is_empty() {
        out.complain(read.warnings);
    }
    let standing = report::standing(&file.campaign().game().view(Viewer::Organizer));
    out.line(format!("Created {}. {standing}.", file.path().display()));
    Ok(Exit::Done)
}

/// The position now, or as it stood in an earlier turn or phase.
pub fn show_at(
    file: &SaveFile,
    turn: Option<u32>,
    phase: Option<&str>,
    json: bool,
    out: &mut Output,
) -> Result<Exit, Error> {
    let (campaign, viewer) = (file.campaign(), file.campaign().game().club().organizer());
    if turn.is_none() && phase.is_none() {
        return show(campaign, viewer, json, out);
    }
    let point = campaign.point(turn.unwrap_or(campaign.game().turn()), phase)?;
    show(&campaign.after(point.commands)?, viewer, json, out)
}

pub fn show(campaign: &Campaign, viewer: Viewer, json: bool, out: &mut Output) -> Result<Exit, Error> {
    if json {
        out.line(format!("{:#}", campaign.game().json(viewer)));
    } else {
        out.page(&report::position(campaign, viewer));
    }
    Ok(Exit::Done)
}

pub fn rulings(rules: &str, number: Option<&str>, out: &mut Output) -> Result<Exit, Error> {
    let info = rule_set(rules)?.info;
    match number {
        None => out.line(info.rulings.trim_end()),
        Some(number) => {
            let unknown = || format!("no ruling {}; `wartable rules {}` prints them all", quoted(number), info.id);
            out.page(&info.ruling(number).ok_or_else(|| Error::Other(unknown()))?);
        }
    }
    Ok(Exit::Done)
}
