//! Looking back, and correcting.

use super::{
    args::Save,
    change, lookup,
    output::{Exit, Output},
};
use crate::{
    engine::Page,
    history::{Amendment, Campaign, LogFilter, PastCommand, Target},
    names::{Names, PieceId},
    save::{self, Error},
    text::{could_be, quoted},
};
use clap::{ArgGroup, Args};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print what has happened, with the ruling behind each event
    #[command(
        after_help = "Examples:\n  wartable log winter --turn 3\n  wartable log winter --faction Red --section 37\n  \
        wartable log winter --search betray\n  wartable log winter --turn 3 --commands"
    )]
    Log(Log),
    /// Change an old order or result, and replay what followed with the same dice
    #[command(after_help = "Without --apply it only shows what would differ.\n\nExamples:\n  \
        wartable correct winter --turn 3 result 37 winner Blue\n  \
        wartable correct winter --turn 3 result 37 winner Blue --defaults --apply\n  \
        wartable correct winter --turn 3 result 37 draw --reason \"misreported\"\n  \
        wartable correct winter --turn 2 Red 1 fortify --then \"result 12 draw\"\n  \
        wartable correct winter --number 57 --drop")]
    Correct(Correct),
}

#[derive(Args)]
pub struct Log {
    #[command(flatten)]
    save: Save,
    /// Only this turn
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Only what concerns this faction or its pieces
    #[arg(long, value_name = "NAME")]
    faction: Option<String>,
    /// Only what concerns this section, by id or name
    #[arg(long, value_name = "SECTION")]
    section: Option<String>,
    /// Only what concerns this banner or army, such as R1
    #[arg(long, value_name = "PIECE")]
    piece: Option<String>,
    /// Only what has all these words
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
    /// List the commands that were given, with the numbers that `correct` takes
    #[arg(long)]
    commands: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new("target").required(true))]
pub struct Correct {
    #[command(flatten)]
    save: Save,
    /// What should have been entered, as on the dashboard's command line
    #[arg(allow_negative_numbers = true, required_unless_present = "drop")]
    words: Vec<String>,
    /// Replace this turn's order, answer or result for the same thing, or put a forgotten command in
    #[arg(long, value_name = "N", group = "target")]
    turn: Option<u32>,
    /// Replace the command with this number in `log --commands`
    #[arg(long, value_name = "N", group = "target")]
    number: Option<usize>,
    /// Take the numbered command out
    #[arg(long, conflicts_with_all = ["words", "turn"])]
    drop: bool,
    /// An answer, result or roll that the replay needs; repeat it in the order of asking
    #[arg(long, value_name = "COMMAND")]
    then: Vec<String>,
    /// Answer other new questions with their defaults
    #[arg(long)]
    defaults: bool,
    /// Why, for the record that the players see
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Save the correction; the old version is kept with the backups
    #[arg(long)]
    apply: bool,
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Log(request) => log(request, out),
        Task::Correct(request) => correct(request, out),
    }
}

fn log(Log { save, turn, faction, section, piece, search, commands }: Log, out: &mut Output) -> Result<Exit, Error> {
    let file = save.open()?;
    let campaign = file.campaign();
    let names = file.campaign().game().names();
    let filter = LogFilter {
        turn,
        faction: faction.map(|typed| lookup::faction(campaign.game(), &typed)).transpose()?,
        section: section.map(|typed| names.map.find(&typed)).transpose().map_err(Error::Other)?,
        piece: piece.map(|typed| find_piece(names, &typed)).transpose().map_err(Error::Other)?,
        words: search.unwrap_or_default(),
    };
    let found = if commands { list_commands(campaign, &filter, out)? } else { list_events(campaign, &filter, out)? };
    if found == 0 && filter != (LogFilter { turn, ..LogFilter::default() }) {
        out.error_line("Nothing in the log matches.");
    }
    Ok(Exit::Done)
}

fn find_piece(names: &Names, typed: &str) -> Result<PieceId, String> {
    match names.piece_candidates(typed)[..] {
        [piece] => Ok(piece),
        [] => Err(format!("no piece {}; name a faction and a number, as in \"Red 1\" or R1", quoted(typed))),
        ref several => Err(could_be(typed, several.iter().map(|&piece| names.piece_id(piece)))),
    }
}

fn list_events(campaign: &Campaign, filter: &LogFilter, out: &mut Output) -> Result<usize, Error> {
    let events = campaign.search(campaign.game().club().organizer(), filter)?;
    out.events(&events);
    Ok(events.len())
}

fn list_commands(campaign: &Campaign, filter: &LogFilter, out: &mut Output) -> Result<usize, Error> {
    let commands = campaign.commands(filter)?;
    let row = |PastCommand { number, turn, words, by, at, .. }: &PastCommand| {
        let minute = at.get(.."2027-01-15T20:00".len()).unwrap_or(at).replace('T', " ");
        vec![number.to_string(), turn.to_string(), minute, by.clone().unwrap_or_default(), words.clone()]
    };
    let mut page = Page::default();
    page.table(&["#", "Turn", "When", "By", "Command"], commands.iter().map(row));
    out.page(&page);
    Ok(commands.len())
}

fn correct(request: Correct, out: &mut Output) -> Result<Exit, Error> {
    let Correct { save, words, turn, number, then, defaults, reason, apply, .. } = request;
    let target = turn.map_or_else(|| Target::Command(number.unwrap_or_default()), Target::Turn);
    let amendment = Amendment {
        target,
        words: change::split(&words),
        reason: reason.unwrap_or_default(),
        supplied: then,
        defaults,
    };
    let mut file = save.open()?;
    let correction = file.campaign().corrected(&amendment, save::now())?;
    let page = if apply { correction.account.clone() } else { correction.page.clone() };
    let stopped = correction.awaited.is_some();
    let kept = apply.then(|| file.correct(correction)).transpose()?;
    if apply {
        out.note_saved(&mut file);
    }
    out.page(&page);
    out.line("");
    if stopped && !apply {
        out.line("To replay further, add --then \"COMMAND\" for what it waits for, or --defaults.");
    }
    match kept {
        Some(kept) => out.line(format!(
            "Corrected. The old version is kept as {}.\n`wartable restore SAVE --from FILE` brings it back.",
            kept.display()
        )),
        None => out.line("Nothing is changed yet: --apply saves this."),
    }
    Ok(Exit::Done)
}
