//! A general's or a spectator's seat: the dashboard, or one of a few commands sent over SSH.

use super::{
    args::{Look, Save},
    open, orders,
    output::{Exit, Output},
    phrase, play, tools,
};
use crate::{
    document::Source,
    engine::{Actor, Game, Refusal},
    report::{self, Format},
    save::{Error, SaveFile},
    tui::{self, Opening, Sitter},
};
use clap::{Parser, error::ErrorKind};
use std::io::IsTerminal;

pub const SPECTATOR: &str = "spectator";
/// Where sshd puts what was asked for, when it runs a forced command instead.
const ASKED: &str = "SSH_ORIGINAL_COMMAND";
const ALLOWED: &str = "a seat takes only `order`, `answer`, `ready`, `show`, `report` and `help`; with none, `ssh -t` opens the dashboard";

#[derive(clap::Args)]
pub struct Sitting {
    #[command(flatten)]
    save: Save,
    /// A faction, or `spectator`
    #[arg(required_unless_present = "spectator")]
    faction: Option<String>,
    /// See the public position only
    #[arg(long, conflicts_with = "faction")]
    spectator: bool,
    /// The seat that `invite` gave, which must not have been revoked
    #[arg(long, value_name = "SEAT")]
    id: Option<String>,
    #[command(flatten)]
    look: Look,
}

/// All that a seat may ask for. None of it names a file, a campaign or another faction's view.
#[derive(Parser)]
#[command(name = "ssh HOST", no_binary_name = true, about = "Without a command, ssh opens your seat's dashboard.", long_about = None)]
enum Request {
    /// Give orders: a few words, or a message on standard input
    Order {
        #[arg(allow_negative_numbers = true)]
        words: Vec<String>,
        /// Show how they are read, and save nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Answer a question that is put to you
    Answer {
        question: String,
        #[arg(required = true, allow_negative_numbers = true)]
        option: Vec<String>,
    },
    /// Say that you are done with this phase
    Ready,
    /// Print the position as you may see it
    Show {
        /// Print JSON for scripts
        #[arg(long)]
        json: bool,
    },
    /// Print your briefing, or as a spectator the public report
    Report {
        /// An earlier turn
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
        #[arg(long, default_value = "text")]
        format: Format,
        /// The public report, without your secrets
        #[arg(long)]
        public: bool,
    },
}

/// A faction of that very name comes before the spectator.
pub fn actor_named(game: &dyn Game, typed: &str) -> Result<Actor, Error> {
    let taken = game.names().factions.iter().any(|faction| faction.id == SPECTATOR);
    if typed.eq_ignore_ascii_case(SPECTATOR) && !taken {
        return Ok(Actor::Spectator);
    }
    game.names().find_faction(typed).map(Actor::Faction).map_err(Error::Other)
}

pub fn sit(Sitting { save, faction, id, look, .. }: Sitting, out: &mut Output) -> Result<Exit, Error> {
    let asked = std::env::var_os(ASKED).filter(|asked| !asked.is_empty());
    let take_seat = || -> Result<(SaveFile, Sitter), Error> {
        let file = open(save).map_err(Sitter::censored)?;
        let actor = faction.map_or(Ok(Actor::Spectator), |typed| actor_named(file.campaign().game(), &typed))?;
        file.campaign().admits(actor, id.as_deref())?;
        Ok((file, Sitter { actor, seat: id }))
    };
    let Some(asked) = asked else {
        let (file, sitter) = take_seat()?;
        if !std::io::stdin().is_terminal() {
            return Err(Error::Other(format!("the dashboard needs a terminal; {ALLOWED}")));
        }
        return tui::run(Opening::Seat(Box::new(file), sitter), look.ascii).map(|()| Exit::Done);
    };
    // Split as a shell would, but never given to one.
    let words = asked.to_str().and_then(shlex::split).filter(|words| !words.is_empty());
    let request = match words.map(Request::try_parse_from) {
        Some(Ok(request)) => request,
        Some(Err(help)) if help.kind() == ErrorKind::DisplayHelp => {
            out.line(help.to_string().trim_end());
            return Ok(Exit::Done);
        }
        Some(Err(fault)) if fault.kind() != ErrorKind::InvalidSubcommand => {
            let cause = fault.to_string();
            return Err(Error::Other(format!(
                "{}; {ALLOWED}",
                cause.lines().next().unwrap_or_default().trim_start_matches("error: ")
            )));
        }
        _ => return Err(Error::Other(format!("that is not allowed: {ALLOWED}"))),
    };
    // Read first, so that a slow sender cannot outlast a revocation.
    let message = match &request {
        Request::Order { words, .. } => orders::typed_or_read(words, None)?,
        _ => Source::new("", ""),
    };
    let (file, Sitter { actor, .. }) = take_seat()?;
    serve(request, &message, file, actor, out).map_err(Sitter::censored)
}

fn serve(
    request: Request,
    message: &Source,
    mut file: SaveFile,
    actor: Actor,
    out: &mut Output,
) -> Result<Exit, Error> {
    match request {
        Request::Order { dry_run, .. } => {
            let sender = actor.faction().ok_or(Refusal::Forbidden)?;
            orders::give(&mut file, actor, Some(sender), message, dry_run, out)
        }
        Request::Answer { question, option } => {
            play::enter_as(file, actor, &phrase(["answer", &question], &option), out)
        }
        Request::Ready => play::enter_as(file, actor, &phrase(["ready"], &[]), out),
        Request::Show { json } => tools::show(file.campaign(), actor.viewer(file.campaign().game()), json, out),
        Request::Report { turn, format, public } => {
            out.line(report::render(file.campaign(), turn, actor.faction().filter(|_| !public), format)?.trim_end());
            Ok(Exit::Done)
        }
    }
}
