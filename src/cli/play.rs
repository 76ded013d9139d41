//! Playing a turn: steps, answers, results, dice and alliances, and taking them back.

use super::{
    args::Save,
    change::{self, split, whole},
    orders::{self, Mode},
    output::{Exit, Output},
};
use crate::{
    form::{Actor, Issued, Refusal, Word},
    history::{Campaign, Stepping},
    names::Named,
    report,
    save::{self, Error, SaveFile},
};
use clap::{ArgGroup, Args};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Make an alliance, or end one peacefully
    #[command(after_help = "Examples:\n  wartable ally winter Red Blue\n  wartable ally winter Red Blue --end")]
    Ally {
        #[command(flatten)]
        save: Save,
        /// A faction
        #[arg(value_name = "A")]
        first: String,
        /// The other faction
        #[arg(value_name = "B")]
        second: String,
        /// End the alliance
        #[arg(long)]
        end: bool,
    },
    /// Resolve the current phase and enter the next
    #[command(
        after_help = "Examples:\n  wartable step winter\n  wartable step winter --run-on\n  wartable step winter --to orders --defaults\n  wartable step winter --turn 4 --phase execute"
    )]
    Step {
        #[command(flatten)]
        save: Save,
        /// Go on until this phase is entered or the campaign is over
        #[arg(long, value_name = "PHASE")]
        to: Option<String>,
        /// Go on until somebody must decide or play, into the next turn if need be
        #[arg(long, conflicts_with = "to")]
        run_on: bool,
        /// Answer questions with their defaults; results, dice and a witness are still awaited
        #[arg(long)]
        defaults: bool,
        /// Refuse unless the campaign is in this turn
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
        /// Refuse unless the campaign is in this phase, so that a step sent twice resolves only one
        #[arg(long)]
        phase: Option<String>,
    },
    /// Answer an open question
    #[command(after_help = "Example:\n  wartable answer winter retreat/blue-1 38")]
    Answer {
        #[command(flatten)]
        save: Save,
        /// Its label, as `step` and `show` list it
        question: String,
        /// One of its options; some questions take several
        #[arg(required = true, allow_negative_numbers = true)]
        option: Vec<String>,
    },
    /// Record a game
    #[command(after_help = "\
Examples:
  wartable result winter 37 --winner Red
  wartable result winter 37 --winner B2 --massacre
  wartable result winter 37 --postpone

Where games need no announcing, say who played:
  wartable result harvest Red beat Blue solid win
  wartable result harvest Red drew with Blue

Some rule sets take more words, which `wartable rules RULES` lists:
  wartable result spring 3 --winner Red fell B1
  wartable result spring 3 --winner Red lost Red models 4 15
  wartable result spring 3 --draw Red
  wartable result spring 3 garrison")]
    #[command(group = ArgGroup::new("said").args(["winner", "draw", "postpone", "file", "words"]).multiple(true).required(true))]
    #[command(
        override_usage = "wartable result <SAVE> <BATTLE> [--winner <SIDE>|--draw|--postpone] [WORDS]...\n       \
    wartable result <SAVE> <WINNER> beat <LOSER> [GRADE]\n       \
                          wartable result <SAVE> --file <FILE>"
    )]
    Result {
        #[command(flatten)]
        save: Save,
        /// The battle's id, as `show` lists it; or who played
        #[arg(required_unless_present = "file")]
        battle: Option<String>,
        #[command(flatten)]
        outcome: Outcome,
        /// The rule set's own outcome, or what else it asks of a result, such as fallen commanders
        #[arg(allow_negative_numbers = true)]
        words: Vec<String>,
    },
    /// Give any command of the dashboard's command line, such as a rule set's own
    #[command(after_help = "Example:\n  wartable do spring size 3 1500")]
    Do {
        #[command(flatten)]
        save: Save,
        /// The command, as you would type it after `:` in the dashboard
        #[arg(required = true, allow_negative_numbers = true)]
        words: Vec<String>,
    },
    /// Enter dice thrown by hand for a roll of this turn
    #[command(
        after_help = "Examples:\n  wartable roll winter terrain/red-1 2\n  wartable roll winter raiders/blue-2 4 3"
    )]
    Roll {
        #[command(flatten)]
        save: Save,
        /// The roll's label; `wartable rules RULES` gives them
        label: String,
        /// What each die shows
        #[arg(required = true, allow_negative_numbers = true)]
        face: Vec<String>,
    },
    /// Enter the witness's word, which witnessed dice wait for
    #[command(after_help = "Examples:\n  wartable word winter marmalade\n  wartable word winter --pass-over")]
    Word {
        #[command(flatten)]
        save: Save,
        /// What the witness posted; only its letters and digits count
        #[arg(required_unless_present = "pass_over")]
        word: Vec<String>,
        /// The witness is silent, so ask the next; this goes on the record
        #[arg(long, conflicts_with = "word")]
        pass_over: bool,
    },
    /// Take back the last command that changed the campaign
    #[command(after_help = "Example:\n  wartable undo winter")]
    Undo {
        #[command(flatten)]
        save: Save,
        /// Take it back even if a general gave it in their seat
        #[arg(long)]
        force: bool,
    },
    /// Repeat the command that was undone last
    #[command(after_help = "Example:\n  wartable redo winter")]
    Redo(Save),
    /// End the campaign as it stands and name the winner
    #[command(after_help = "Example:\n  wartable end winter")]
    End(Save),
}

#[derive(Args)]
#[command(group = ArgGroup::new("result"))]
pub struct Outcome {
    /// The faction or banner that won
    #[arg(long, value_name = "SIDE", group = "result")]
    winner: Option<String>,
    /// The loser was wiped out
    #[arg(long, requires = "winner", conflicts_with_all = ["forfeit", "draw", "postpone"])]
    massacre: bool,
    /// The loser did not play
    #[arg(long, requires = "winner", conflicts_with_all = ["draw", "postpone"])]
    forfeit: bool,
    /// The grade of the win, if the club's rules name any
    #[arg(long, value_name = "NAME", conflicts_with_all = ["forfeit", "draw", "postpone", "file"])]
    grade: Option<String>,
    /// Read a table of results, with the columns Battle, Result and Winner; - is standard input
    #[arg(long, value_name = "FILE", group = "result", conflicts_with_all = ["battle", "massacre", "forfeit"])]
    file: Option<PathBuf>,
    /// Nobody won
    #[arg(long, group = "result")]
    draw: bool,
    /// The game is put off until next turn
    #[arg(long, group = "result")]
    postpone: bool,
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let (save, words) = match task {
        Task::Step { save, to, run_on, defaults, turn, phase } => {
            let stepping = Stepping { to: to.as_deref(), run_on, defaults, turn, phase: phase.as_deref() };
            return step(save.open()?, stepping, out);
        }
        Task::Undo { save, force } => {
            return undo_or_redo(save.open()?, if force { Campaign::undo } else { undo_own }, "Undid", out);
        }
        Task::Redo(save) => return undo_or_redo(save.open()?, Campaign::redo, "Redid", out),
        Task::Result { save, outcome: Outcome { file: Some(table), .. }, .. } => {
            let mut file = save.open()?;
            let message = orders::Message::read(Some(&table))?;
            return message.give(&mut file, Actor::Organizer, None, Mode::default(), out);
        }
        Task::Result { save, battle, outcome, words } => {
            let said = [whole(battle.as_deref()), outcome.words(), split(&words), whole(outcome.grade.as_deref())];
            return result(save.open()?, &said.concat(), out);
        }
        Task::Ally { save, first, second, end } => {
            (save, whole([if end { "unally" } else { "ally" }, &first, &second]))
        }
        Task::Answer { save, question, option } => (save, change::answer(&question, &option)),
        Task::Roll { save, label, face } => (save, [whole(["roll", &label]), split(&face)].concat()),
        Task::Word { save, pass_over: true, .. } => (save, whole(["pass-over"])),
        Task::Word { save, word, .. } => (save, whole(["word", &word.join(" ")])),
        Task::Do { save, words } => (save, split(&words)),
        Task::End(save) => (save, whole(["end"])),
    };
    change::enter(save.open()?, Actor::Organizer, &words, out)
}

impl Outcome {
    fn words(&self) -> Vec<Word> {
        let Self { massacre, forfeit, draw, postpone, .. } = *self;
        let winner = self.winner.iter().flat_map(|side| ["winner", side]);
        let flags = [(massacre, "massacre"), (forfeit, "forfeit"), (draw, "draw"), (postpone, "postpone")];
        whole(winner.chain(flags.into_iter().filter_map(|(given, word)| given.then_some(word))))
    }
}

/// Words that open with no battle's number may name those who played, and are then read as a message is.
fn result(mut file: SaveFile, said: &[Word], out: &mut Output) -> Result<Exit, Error> {
    let is_numbered = said.first().is_some_and(|first| first.text.parse::<u32>().is_ok());
    if is_numbered || !change::view(&file, Actor::Organizer).takes_any_game() {
        return change::enter(file, Actor::Organizer, &[&whole(["result"]), said].concat(), out);
    }
    let words: Vec<String> = said.iter().map(|word| word.text.clone()).collect();
    orders::Message::typed(&words).give(&mut file, Actor::Organizer, None, Mode::default(), out)
}

fn step(mut file: SaveFile, stepping: Stepping, out: &mut Output) -> Result<Exit, Error> {
    let proposed = file.campaign().game().club().proposals.clone();
    let status = change::batch(&mut file, Actor::Organizer, out, |batch| batch.step(stepping))?;
    let game = file.campaign().game();
    for lapsed in proposed.iter().filter(|proposal| !game.club().proposals.contains(proposal)) {
        let (by, words) = (lapsed.by.name(game.names()), &lapsed.words);
        out.warning(format!("the proposal of {by}, `{words}`, has lapsed unconfirmed; `undo` goes back"));
    }
    change::print_next(&file, Actor::Organizer, out);
    Ok(status.into())
}

fn undo_own(campaign: &mut Campaign, issued: Issued) -> Result<String, Refusal> {
    let Some(general) = campaign.last_given_by() else { return campaign.undo(issued) };
    let name = general.name(campaign.game().names());
    Err(Refusal::NotNow(format!("{name} gave the last command in its seat; `undo --force` takes it back anyway")))
}

/// Moves through the history by one command.
fn undo_or_redo(
    mut file: SaveFile,
    way: fn(&mut Campaign, Issued) -> Result<String, Refusal>,
    did: &str,
    out: &mut Output,
) -> Result<Exit, Error> {
    let what = file.change(|campaign| way(campaign, Issued::by_organizer(save::now())))?;
    out.note_saved(&mut file);
    out.line(format!("{did} {what}. {}.", report::standing(&change::view(&file, Actor::Organizer))));
    Ok(Exit::Done)
}
