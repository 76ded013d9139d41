//! Deadlines, games, players and reminders.

use super::{
    args::Save,
    open,
    output::{Exit, Output},
    play,
};
use crate::{
    engine::{Chore, FactionId, FormId, Game, Page, Viewer, Word, fill_from},
    report,
    save::{self, Error, SaveFile},
    text::fold,
};
use clap::{ArgGroup, Args};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print what is awaited from whom, ready to paste
    #[command(after_help = "Examples:\n  wartable remind winter\n  wartable remind winter --for Anna")]
    Remind {
        #[command(flatten)]
        save: Save,
        /// Only this player or faction, with the questions that it must answer
        #[arg(long = "for", value_name = "WHOM")]
        whom: Option<String>,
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
        wartable battle winter 37 --date 'sat 14:00' --players 'Anna and Bo' --note 'table 2'")]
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
    /// Name or list the players
    #[command(after_help = "Examples:\n  wartable player winter Anna --faction Red --contact anna@example.org\n  \
        wartable player winter Bo --faction Red --takes-over\n  wartable player winter Anna --remove")]
    Player {
        #[command(flatten)]
        save: Save,
        #[arg(requires = "change")]
        name: Option<String>,
        #[command(flatten)]
        change: PlayerChange,
        /// The faction's other players leave, and its seats are revoked
        #[arg(long, requires = "faction")]
        takes_over: bool,
    },
    /// Mark a faction absent, with standing orders or a bot, or back again
    #[command(after_help = "Examples:\n  wartable absent winter Red --orders '1 fortify; 2 hold'\n  \
        wartable absent winter Red --bot\n  wartable absent winter Red --back")]
    Absent {
        #[command(flatten)]
        save: Save,
        faction: String,
        /// Given in every turn, with semicolons between them; a bare verb is for all its pieces
        #[arg(long, value_name = "TEXT", group = "cover")]
        orders: Option<String>,
        /// A bot plays it
        #[arg(long, group = "cover")]
        bot: bool,
        /// Its general is back
        #[arg(long, group = "cover")]
        back: bool,
    },
    /// Confirm a result or an alliance that a general has proposed
    #[command(after_help = "Example:\n  wartable confirm winter 2")]
    Confirm {
        #[command(flatten)]
        save: Save,
        /// Its number, as `show` lists it
        proposal: String,
        /// Turn it down
        #[arg(long)]
        decline: bool,
    },
    /// Hide the generals' orders and other secrets from yourself
    #[command(after_help = "Example:\n  wartable seal winter --as Red")]
    Seal {
        #[command(flatten)]
        save: Save,
        /// The faction that you play, whose secrets you go on seeing
        #[arg(long = "as", value_name = "FACTION")]
        own: Option<String>,
    },
    /// See the secrets again; this goes on the record for all to read
    #[command(after_help = "Example:\n  wartable unseal winter")]
    Unseal(Save),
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

#[derive(Args)]
#[group(id = "change", multiple = true, requires = "name")]
pub struct PlayerChange {
    /// The faction that they play; several may share one
    #[arg(long)]
    faction: Option<String>,
    /// How to reach them, or none. Only the organizer sees it
    #[arg(long, value_name = "TEXT")]
    contact: Option<String>,
    /// They no longer play
    #[arg(long, conflicts_with_all = ["faction", "contact"])]
    remove: bool,
}

/// A chore, and a word for each field of its form.
type Errand = (Chore, Vec<String>);

fn errand<const N: usize>(chore: Chore, words: [&str; N]) -> Errand {
    (chore, words.map(String::from).into())
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let (save, errands): (Save, Vec<Errand>) = match task {
        Task::Remind { save, whom } => return remind(&open(save)?, whom.as_deref(), out),
        Task::Battle { save, battle, date: None, players: None, note: None } => {
            return sheets(&open(save)?, battle, out);
        }
        Task::Deadline { save, what, when, zone } => {
            let deadline = what.map(|what| errand(Chore::Deadline, [&what, &when.join(" ")]));
            (save, zone.map(|zone| errand(Chore::Zone, [&zone])).into_iter().chain(deadline).collect())
        }
        Task::Battle { save, battle, date, players, note } => {
            let battle = battle.unwrap_or_default();
            let noted =
                |(detail, text): (&str, Option<String>)| Some(errand(Chore::Fixture, [&battle, detail, &text?]));
            (save, [("date", date), ("players", players), ("note", note)].into_iter().filter_map(noted).collect())
        }
        Task::Settle { save, games, way } => (save, vec![way.errand(&games)]),
        Task::Player { save, name, change, takes_over } => {
            (save, change.errands(&name.unwrap_or_default(), takes_over))
        }
        Task::Absent { save, faction, orders, bot, back } => {
            let absence = match orders {
                Some(orders) => errand(Chore::Away, [&faction, "orders", &orders]),
                None if bot => errand(Chore::Away, [&faction, "bot"]),
                None => errand(if back { Chore::Back } else { Chore::Away }, [&faction]),
            };
            (save, vec![absence])
        }
        Task::Confirm { save, proposal, decline } => {
            (save, vec![errand(if decline { Chore::Decline } else { Chore::Confirm }, [&proposal])])
        }
        Task::Seal { save, own } => (save, vec![(Chore::Seal, own.into_iter().collect())]),
        Task::Unseal(save) => (save, vec![errand(Chore::Unseal, [])]),
    };
    let mut file = open(save)?;
    if errands.is_empty() {
        out.page(&report::club(&play::view(&file), save::now()));
        return Ok(Exit::Done);
    }
    play::change(&mut file, out, |batch| {
        errands.iter().try_for_each(|(chore, words)| {
            let words: Vec<Word> = words.iter().map(Word::whole).collect();
            batch.apply(&fill_from(batch.game(), FormId::Chore(*chore), &words)?).map(drop)
        })
    })?;
    Ok(Exit::Done)
}

impl Way {
    fn errand(self, games: &str) -> Errand {
        match self {
            Self { forfeit: Some(loser), .. } => errand(Chore::Settle, [games, "forfeit", &loser]),
            Self { postpone: true, .. } => errand(Chore::Settle, [games, "postpone"]),
            Self { draw, .. } => errand(Chore::Settle, [games, if draw { "draw" } else { "roll" }]),
        }
    }
}

impl PlayerChange {
    fn errands(self, name: &str, takes_over: bool) -> Vec<Errand> {
        let chore = if takes_over { Chore::HandOver } else { Chore::Player };
        let errands = [
            self.faction.map(|faction| errand(chore, [&faction, name])),
            self.contact.map(|contact| errand(Chore::Contact, [name, &contact])),
            self.remove.then(|| errand(Chore::Leave, [name])),
        ];
        errands.into_iter().flatten().collect()
    }
}

/// The faction of the player with this name, or else the faction that it names.
fn faction_of(game: &dyn Game, typed: &str) -> Result<FactionId, Error> {
    let player = game.club().players.iter().find(|player| fold(&player.name) == fold(typed));
    player.map_or_else(|| game.names().find_faction(typed).map_err(Error::Other), |player| Ok(player.faction))
}

fn remind(file: &SaveFile, whom: Option<&str>, out: &mut Output) -> Result<Exit, Error> {
    let campaign = file.campaign();
    let only = whom.map(|typed| faction_of(campaign.game(), typed)).transpose()?;
    let view = campaign.game().view(only.map_or(Viewer::Public, Viewer::Faction));
    out.page(&report::reminder(&campaign.name, &view, only, save::now()));
    Ok(Exit::Done)
}

fn sheets(file: &SaveFile, battle: Option<String>, out: &mut Output) -> Result<Exit, Error> {
    let (game, view) = (file.campaign().game(), play::view(file));
    let wanted = battle.map(|typed| crate::engine::find_battle(game, &typed)).transpose()?;
    let battles = view.panes.battles.iter().filter(|battle| wanted.is_none_or(|id| id == battle.id));
    let sheets: Vec<Page> = battles.filter_map(|battle| view.sheet(game, battle.id, save::now())).collect();
    if sheets.is_empty() {
        out.line("There is no battle.");
    }
    for (index, sheet) in sheets.iter().enumerate() {
        (index > 0).then(|| out.line(""));
        out.page(sheet);
    }
    Ok(Exit::Done)
}
