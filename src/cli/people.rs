//! The people around the map: players, absences, their proposals, and the organizer's seal.

use super::{
    args::Save,
    change::{self, ClubWords},
    output::{Exit, Output},
};
use crate::{form::ClubCommand, save::Error};
use clap::Args;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Name or list the players
    #[command(after_help = "Examples:\n  wartable player winter Anna --faction Red --contact anna@example.org\n  \
        wartable player winter Bo --faction Red --takes-over\n  wartable player winter Anna --remove")]
    Player {
        #[command(flatten)]
        save: Save,
        /// The player; without a name, all are listed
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
        /// The faction whose general is away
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

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let (save, errands) = match task {
        Task::Player { save, name, change, takes_over } => (
            save,
            change.errands(
                &name.unwrap_or_default(),
                if takes_over { ClubCommand::HandOver } else { ClubCommand::Player },
            ),
        ),
        Task::Absent { save, faction, orders, bot, back } => {
            let faction = faction.as_str();
            let absence = match orders {
                Some(orders) => ClubWords::new(ClubCommand::Away, [faction, "orders", &orders]),
                None if bot => ClubWords::new(ClubCommand::Away, [faction, "bot"]),
                None if back => ClubWords::new(ClubCommand::Back, [faction]),
                None => ClubWords::new(ClubCommand::Away, [faction]),
            };
            (save, vec![absence])
        }
        Task::Confirm { save, proposal, decline } => (
            save,
            vec![ClubWords::new(
                if decline { ClubCommand::Decline } else { ClubCommand::Confirm },
                [proposal.as_str()],
            )],
        ),
        Task::Seal { save, own } => (save, vec![ClubWords::new(ClubCommand::Seal, own.as_deref())]),
        Task::Unseal(save) => (save, vec![ClubWords::new(ClubCommand::Unseal, [])]),
    };
    change::errands(save.open()?, &errands, out)
}

impl PlayerChange {
    /// `joining` is the chore that gives the player a faction.
    fn errands(self, name: &str, joining: ClubCommand) -> Vec<ClubWords> {
        let errands = [
            self.faction.map(|faction| ClubWords::new(joining, [faction.as_str(), name])),
            self.contact.map(|contact| ClubWords::new(ClubCommand::Contact, [name, &contact])),
            self.remove.then(|| ClubWords::new(ClubCommand::Leave, [name])),
        ];
        errands.into_iter().flatten().collect()
    }
}
