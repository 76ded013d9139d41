//! The people around the map: players, absences, their proposals, and the organizer's seal.

use super::{
    args::Save,
    change::{self, whole},
    output::{Exit, Output},
};
use crate::{
    form::ClubCommand::{
        Assign, Away, Back, Confirm, Contact, Decline, HandOver, Leave, NamePiece, Player, Seal, Unseal,
    },
    save::Error,
};
use clap::{ArgGroup, Args};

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
    /// Give a banner or an army a name, or a player of its own
    #[command(after_help = "Example:\n  wartable piece winter 'Red 1' --name 'The Iron Fist' --player Anna")]
    #[command(group = ArgGroup::new("note").required(true).multiple(true))]
    Piece {
        #[command(flatten)]
        save: Save,
        /// The piece, such as R1
        piece: String,
        /// What it is called, or none
        #[arg(long, group = "note")]
        name: Option<String>,
        /// One of its faction's players, or none
        #[arg(long, value_name = "NAME", group = "note")]
        player: Option<String>,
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
    let (save, command, words) = match task {
        Task::Player { save, name, change, takes_over } => {
            let name = name.as_deref().unwrap_or_default();
            let joining = if takes_over { HandOver } else { Player };
            let commands = [
                change.faction.map(|faction| (joining, whole([faction.as_str(), name]))),
                change.contact.map(|contact| (Contact, whole([name, &contact]))),
                change.remove.then(|| (Leave, whole([name]))),
            ];
            return change::club(save.open()?, &Vec::from_iter(commands.into_iter().flatten()), out);
        }
        Task::Piece { save, piece, name, player } => {
            let noted = |(command, text): (_, Option<String>)| Some((command, whole([piece.as_str(), &text?])));
            let commands = [(NamePiece, name), (Assign, player)].into_iter().filter_map(noted);
            return change::club(save.open()?, &Vec::from_iter(commands), out);
        }
        Task::Absent { save, faction, orders: Some(orders), .. } => {
            (save, Away, whole([faction.as_str(), "orders", &orders]))
        }
        Task::Absent { save, faction, bot: true, .. } => (save, Away, whole([faction.as_str(), "bot"])),
        Task::Absent { save, faction, back, .. } => (save, if back { Back } else { Away }, whole([faction.as_str()])),
        Task::Confirm { save, proposal, decline } => {
            (save, if decline { Decline } else { Confirm }, whole([proposal.as_str()]))
        }
        Task::Seal { save, own } => (save, Seal, whole(own.as_deref())),
        Task::Unseal(save) => (save, Unseal, Vec::new()),
    };
    change::club(save.open()?, &[(command, words)], out)
}
