//! The command line's grammar and help.

use clap::{ArgGroup, Args, Parser, Subcommand};
use std::path::PathBuf;

const ABOUT_SAVE: &str = "A save's path, or the name of a campaign in the saves folder";

#[derive(Parser)]
#[command(name = "wartable", version, about, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "\
Examples:
  wartable demo                              try the dashboard on a campaign in mid-play
  wartable                                   pick a campaign, or set one up by keys
  wartable example nordland > setup.toml     a setup file to edit
  wartable new winter --setup setup.toml     start a campaign from it
  wartable order winter Red 1 move 6
  wartable step winter --to battles

Campaigns that are given by name are kept in your data folder, or in $WARTABLE_SAVES.

Exit status: 0 done; 1 refused, and nothing changed; 2 wrong usage; 3 `step` is waiting;
4 some of the orders were refused.")]
pub struct Arguments {
    /// Open the dashboard on this campaign: a path, or a name in the saves folder
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub look: Look,
    #[command(subcommand)]
    pub command: Option<Task>,
}

#[derive(Args)]
pub struct Look {
    /// Draw the dashboard with ASCII only (the default where the locale is not UTF-8)
    #[arg(long)]
    pub ascii: bool,
}

#[derive(Args)]
pub struct Save {
    #[arg(help = ABOUT_SAVE)]
    pub save: PathBuf,
}

#[derive(Subcommand)]
pub enum Task {
    /// Open the dashboard on a scratch copy of a bundled campaign
    #[command(after_help = "Example:\n  wartable demo nordland")]
    Demo {
        rules: Option<String>,
        #[command(flatten)]
        look: Look,
    },
    /// Print a commented setup file, or a table to edit
    #[command(
        after_help = "Examples:\n  wartable example nordland > setup.toml\n  wartable example badlands --table events > events.toml"
    )]
    Example {
        rules: String,
        /// Print this table of the rule set
        #[arg(long, value_name = "NAME")]
        table: Option<String>,
    },
    /// Create a campaign from a setup file; never overwrites
    #[command(
        after_help = "Examples:\n  wartable new winter --setup setup.toml\n  wartable new ./winter.toml --setup setup.toml"
    )]
    New {
        #[command(flatten)]
        save: Save,
        /// The setup file; `wartable example RULES` prints one
        #[arg(long, value_name = "FILE")]
        setup: PathBuf,
    },
    /// Print the position, and what is awaited from whom
    #[command(
        after_help = "Examples:\n  wartable show winter\n  wartable show winter --json\n  wartable show winter --turn 3 --phase orders"
    )]
    Show {
        #[command(flatten)]
        save: Save,
        /// Print JSON for scripts
        #[arg(long)]
        json: bool,
        /// As it stood in this turn's last phase
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
        /// As it stood before this phase was stepped
        #[arg(long)]
        phase: Option<String>,
    },
    #[command(flatten)]
    Orders(super::orders::Task),
    /// Make an alliance, or end one with honour
    #[command(after_help = "Examples:\n  wartable ally winter Red Blue\n  wartable ally winter Red Blue --end")]
    Ally {
        #[command(flatten)]
        save: Save,
        #[arg(value_name = "A")]
        first: String,
        #[arg(value_name = "B")]
        second: String,
        /// End the alliance
        #[arg(long)]
        end: bool,
    },
    /// Resolve the current phase and enter the next
    #[command(
        after_help = "Examples:\n  wartable step winter\n  wartable step winter --to orders --defaults\n  wartable step winter --turn 4 --phase execute"
    )]
    Step {
        #[command(flatten)]
        save: Save,
        /// Go on until this phase is entered or the campaign is over
        #[arg(long, value_name = "PHASE")]
        to: Option<String>,
        /// Answer questions with their defaults; results and dice are still awaited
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
        #[arg(required = true, allow_negative_numbers = true)]
        option: Vec<String>,
    },
    /// Record a game
    #[command(
        after_help = "Examples:\n  wartable result winter 37 --winner Red\n  wartable result winter 37 --winner B2 --massacre\n  \
        wartable result winter 37 --postpone\n  wartable result spring 3 --winner Red fell B1"
    )]
    Result {
        #[command(flatten)]
        save: Save,
        /// The battle's id, as `show` lists it
        #[arg(required_unless_present = "file")]
        battle: Option<String>,
        #[command(flatten)]
        outcome: Outcome,
        /// What else the rule set asks of a result, such as fallen commanders
        #[arg(allow_negative_numbers = true)]
        words: Vec<String>,
    },
    /// Give any command of the dashboard's command line, such as a rule set's own
    #[command(after_help = "Example:\n  wartable do spring size 3 1500")]
    Do {
        #[command(flatten)]
        save: Save,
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
        #[arg(required = true, allow_negative_numbers = true)]
        face: Vec<String>,
    },
    /// Take back the last command that changed the campaign
    #[command(after_help = "Example:\n  wartable undo winter")]
    Undo(Save),
    /// Repeat the command that was undone last
    #[command(after_help = "Example:\n  wartable redo winter")]
    Redo(Save),
    /// End the campaign as it stands and name the winner
    #[command(after_help = "Example:\n  wartable end winter")]
    End(Save),
    /// Print a rule set's rulings, or one of them
    #[command(after_help = "Example:\n  wartable rules nordland N8")]
    Rules { rules: String, ruling: Option<String> },
    #[command(flatten)]
    Umpiring(super::umpiring::Task),
    #[command(flatten)]
    Past(super::past::Task),
    #[command(flatten)]
    Maps(super::maps::Task),
    #[command(flatten)]
    Reports(super::reports::Task),
    #[command(flatten)]
    Keeping(super::keeping::Task),
    #[command(flatten)]
    Simulate(super::simulate::Task),
    #[command(flatten)]
    Club(super::club::Task),
    #[command(flatten)]
    Hosting(super::hosting::Task),
    #[command(flatten)]
    Manual(super::manual::Task),
}

#[derive(Args)]
#[command(group = ArgGroup::new("result").required(true))]
pub struct Outcome {
    /// The faction or banner that won
    #[arg(long, value_name = "SIDE", group = "result")]
    pub winner: Option<String>,
    /// The loser was wiped out
    #[arg(long, conflicts_with_all = ["forfeit", "draw", "postpone"])]
    pub massacre: bool,
    /// The loser did not play
    #[arg(long, conflicts_with_all = ["draw", "postpone"])]
    pub forfeit: bool,
    /// Read a table of results, with the columns Battle, Result and Winner; - is standard input
    #[arg(long, value_name = "FILE", group = "result", conflicts_with_all = ["battle", "massacre", "forfeit"])]
    pub file: Option<PathBuf>,
    /// Nobody won
    #[arg(long, group = "result")]
    pub draw: bool,
    /// The game is put off until next turn
    #[arg(long, group = "result")]
    pub postpone: bool,
}
