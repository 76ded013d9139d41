//! What is due and when: reminders, deadlines, and games that are still to be played.

use super::{
    args::Save,
    change::{self, whole},
    lookup,
    output::{Exit, Output},
};
use crate::{
    engine::Page,
    form::{Actor, ClubCommand},
    report,
    save::{self, Error, SaveFile},
    text::fold,
};
use clap::{ArgGroup, Args};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print who you are waiting for, ready to paste
    #[command(after_help = "Examples:\n  wartable remind winter\n  wartable remind winter --for Anna")]
    Remind {
        #[command(flatten)]
        save: Save,
        /// Only this player or faction, with the questions that it must answer
        #[arg(long = "for", value_name = "WHOM")]
        whom: Option<String>,
        /// Send it to the Discord webhook, unless nothing is due
        #[arg(long, conflicts_with = "whom")]
        send: bool,
    },
    /// Set or list the deadlines for orders and games
    #[command(
        after_help = "Examples:\n  wartable deadline winter orders fri 20:00\n  wartable deadline winter games +7d\n  \
        wartable deadline winter games none\n  wartable deadline winter --zone Europe/London"
    )]
    Deadline {
        #[command(flatten)]
        save: Save,
        /// `orders` or `games`
        #[arg(requires = "when")]
        what: Option<String>,
        /// fri 20:00, 15 jan, 2027-01-15, +7d, or none
        when: Vec<String>,
        /// The campaign's time zone; until it has one, this machine's
        #[arg(long)]
        zone: Option<String>,
    },
    /// Print a battle's sheet, or note its date, its players or a remark
    #[command(after_help = "Examples:\n  wartable battle winter 37\n  \
        wartable battle winter 37 --date 'sat 14:00' --players 'Anna and Bo'\n  \
        wartable battle winter 37 --note 'table 2'")]
    Battle {
        #[command(flatten)]
        save: Save,
        /// The battle's id; without it, all sheets are printed
        battle: Option<String>,
        /// When it is to be played, or none
        #[arg(long, value_name = "WHEN", requires = "battle")]
        date: Option<String>,
        /// Who plays it, or none
        #[arg(long, value_name = "NAMES", requires = "battle")]
        players: Option<String>,
        /// Anything else, or none
        #[arg(long, value_name = "TEXT", requires = "battle")]
        note: Option<String>,
    },
    /// Put an announcement into this turn's reports and reminders
    #[command(
        after_help = "Examples:\n  wartable announce winter 'No games on the 24th.'\n  wartable announce winter none"
    )]
    Announce {
        #[command(flatten)]
        save: Save,
        /// It replaces this turn's last; none takes that back
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Use the club's own word for a piece, a seat or a section
    #[command(
        after_help = "Examples:\n  wartable noun winter banner army\n  wartable noun winter section hex --plural hexes"
    )]
    Noun {
        #[command(flatten)]
        save: Save,
        /// The rule set's word
        usual: String,
        /// The club's word, or none
        own: String,
        /// Its plural, where that is not the usual one
        #[arg(long, value_name = "WORD")]
        plural: Option<String>,
    },
    /// Tell a battle's story in this turn's reports
    #[command(after_help = "Examples:\n  wartable story winter 37 'The bridge held until dusk.'\n  \
        wartable story winter --past 12 \"$(cat story.txt)\"")]
    Story {
        #[command(flatten)]
        save: Save,
        /// The battle's id
        battle: String,
        /// A few lines, or none
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// The battle is over, and is given by its place
        #[arg(long)]
        past: bool,
    },
    /// Settle games that were not played: one, the overdue ones, or all
    #[command(
        after_help = "Examples:\n  wartable settle winter 37 --forfeit Blue\n  wartable settle winter overdue --roll"
    )]
    Settle {
        #[command(flatten)]
        save: Save,
        /// A battle's id, `overdue` or `all`
        games: String,
        #[command(flatten)]
        way: Way,
    },
}

#[derive(Args)]
#[command(group = ArgGroup::new("how").required(true))]
pub struct Way {
    /// Put it off
    #[arg(long, group = "how")]
    postpone: bool,
    /// Nobody wins
    #[arg(long, group = "how")]
    draw: bool,
    /// This faction gives its games up
    #[arg(long, value_name = "LOSER", group = "how")]
    forfeit: Option<String>,
    /// House rule: a D100 decides, weighted by the sides' points
    #[arg(long, group = "how")]
    roll: bool,
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let (save, commands) = match task {
        Task::Remind { save, send: true, .. } => return super::posting::send_reminder(&save.open()?, out),
        Task::Remind { save, whom, .. } => return remind(&save.open()?, whom.as_deref(), out),
        Task::Battle { save, battle, date: None, players: None, note: None } => {
            return sheets(&save.open()?, battle.as_deref(), out);
        }
        Task::Battle { save, battle, date, players, note } => {
            let battle = battle.as_deref().unwrap_or_default();
            let noted =
                |(detail, text): (&str, Option<String>)| Some((ClubCommand::Fixture, whole([battle, detail, &text?])));
            (save, [("date", date), ("players", players), ("note", note)].into_iter().filter_map(noted).collect())
        }
        Task::Announce { save, text } => (save, vec![(ClubCommand::Announce, whole([&*one_line(&text)]))]),
        Task::Noun { save, usual, own, plural } => {
            (save, vec![(ClubCommand::Noun, whole([&*usual, &*own].into_iter().chain(plural.as_deref())))])
        }
        Task::Story { save, battle, text, past } => {
            let words = whole(past.then_some("at").into_iter().chain([&*battle, &*one_line(&text)]));
            (save, vec![(ClubCommand::Story, words)])
        }
        Task::Deadline { save, what, when, zone } => {
            let zone = zone.map(|zone| (ClubCommand::Zone, whole([zone.as_str()])));
            let deadline = what.map(|what| (ClubCommand::Deadline, whole([what.as_str(), &when.join(" ")])));
            (save, zone.into_iter().chain(deadline).collect())
        }
        Task::Settle { save, games, way } => {
            let how = match &way {
                Way { forfeit: Some(loser), .. } => whole(["forfeit", loser.as_str()]),
                Way { postpone: true, .. } => whole(["postpone"]),
                Way { draw: true, .. } => whole(["draw"]),
                Way { .. } => whole(["roll"]),
            };
            (save, vec![(ClubCommand::Settle, [whole([games.as_str()]), how].concat())])
        }
    };
    change::club(save.open()?, &commands, out)
}

/// Text from a file has line breaks, and each report wraps it anew.
fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `whom` is a player, or else a faction.
fn remind(file: &SaveFile, whom: Option<&str>, out: &mut Output) -> Result<Exit, Error> {
    let (campaign, now) = (file.campaign(), save::now());
    let game = campaign.game();
    out.page(&match game.club().players.iter().find(|player| whom.map(fold) == Some(fold(&player.name))) {
        Some(player) => {
            report::player_reminder(&campaign.name, &campaign.view_to_pass_on(Some(player.faction)), player, now)
        }
        None => {
            let only = whom.map(|typed| lookup::faction(game, typed)).transpose()?;
            report::reminder(&campaign.name, &campaign.view_to_pass_on(only), only, now)
        }
    });
    Ok(Exit::Done)
}

fn sheets(file: &SaveFile, battle: Option<&str>, out: &mut Output) -> Result<Exit, Error> {
    let game = file.campaign().game();
    let view = change::view(file, Actor::Organizer);
    let wanted = battle.map(|typed| game.find_battle(typed)).transpose()?;
    let battles = view.panes.battles.iter().filter(|battle| wanted.is_none_or(|id| id == battle.id));
    let sheets: Vec<Page> = battles.filter_map(|battle| view.sheet(game, battle.id, save::now())).collect();
    if sheets.is_empty() {
        out.line("There is no battle.");
    }
    out.pages(&sheets);
    Ok(Exit::Done)
}
