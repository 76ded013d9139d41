//! A general's or a spectator's seat: the dashboard, or one of a few commands sent over SSH.

use super::{
    args::{DisplayArgs, Save},
    change, lookup,
    orders::{Message, Mode},
    output::{Exit, Output},
    show,
};
use crate::{
    club::{ClubGame, View},
    form::{Actor, Refusal},
    names::Subject,
    report::{self, Format},
    save::{Error, SaveFile},
    tui::{self, Opening, User},
};
use clap::{Parser, error::ErrorKind};
use itertools::Itertools;
use std::{ffi::OsStr, io::IsTerminal};

pub const SPECTATOR: &str = "spectator";
/// Where sshd puts what was asked for, when it runs a forced command instead.
const ASKED: &str = "SSH_ORIGINAL_COMMAND";
const ALLOWED: &str = "a seat takes only `order`, `answer`, `word`, `confirm`, `ready`, `show`, `report` and `help`; with none, `ssh -t` opens the dashboard";

#[derive(clap::Args)]
pub struct SeatArgs {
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
    display: DisplayArgs,
}

/// All that a seat may ask for. None of it names a file, a campaign or another faction's view.
#[derive(Parser)]
#[command(name = "ssh HOST", no_binary_name = true, about = "Without a command, ssh opens your seat's dashboard.", long_about = None)]
enum Request {
    /// Give orders: a few words, or a message on standard input
    Order {
        /// A message, such as: 1 moves to 37, 2 holds
        words: Option<String>,
        /// Show how they are read, and save nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Answer a question that is put to you
    Answer {
        /// Its label, as `show` lists it
        question: String,
        /// One of its options; some questions take several
        #[arg(required = true, allow_negative_numbers = true)]
        option: Vec<String>,
    },
    /// Give your word, when you are the witness
    Word {
        /// Any that nobody could guess
        #[arg(required = true)]
        word: Vec<String>,
    },
    /// Confirm a result or an alliance that another has proposed to you
    Confirm {
        /// Its number, as `show` lists it
        proposal: String,
        /// Turn it down, or withdraw your own
        #[arg(long)]
        decline: bool,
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
        /// How to write it
        #[arg(long, default_value = "text", ignore_case = true)]
        format: Format,
        /// The public report, without your secrets
        #[arg(long)]
        public: bool,
    },
}

/// A faction of that very name comes before the spectator.
pub fn actor_named(game: &ClubGame, typed: &str) -> Result<Actor, Error> {
    let taken = game.names().factions.iter().any(|faction| faction.id == SPECTATOR);
    if typed.eq_ignore_ascii_case(SPECTATOR) && !taken {
        return Ok(Actor::Spectator);
    }
    lookup::faction(game, typed).map(Actor::Faction)
}

pub fn run(args: &SeatArgs, out: &mut Output) -> Result<Exit, Error> {
    let Some(asked) = std::env::var_os(ASKED).filter(|asked| !asked.is_empty()) else { return args.dashboard() };
    match Request::read(&asked) {
        Some(Ok(request)) => args.serve(request, out).map_err(User::censored),
        Some(Err(help)) if help.kind() == ErrorKind::DisplayHelp => {
            out.document(&help.to_string());
            Ok(Exit::Done)
        }
        Some(Err(error)) if error.kind() != ErrorKind::InvalidSubcommand => {
            let error = error.to_string();
            let cause = error.lines().take_while(|line| !line.is_empty()).map(str::trim).join(" ");
            Err(Error::Other(format!("{}; {ALLOWED}", cause.trim_start_matches("error: "))))
        }
        _ => Err(Error::Other(format!("that is not allowed: {ALLOWED}"))),
    }
}

impl Request {
    /// An order is answered with all that stand for its subject, and a refusal may rest on the faction's others.
    fn tells_secrets(&self, view: &View, actor: Actor) -> bool {
        let own = actor.faction();
        match self {
            Self::Order { dry_run, .. } => {
                let whole_faction = own.map(Subject::Faction);
                *dry_run
                    || view.panes.orders.iter().any(|line| Some(line.subject) == whole_faction && line.order.is_some())
            }
            Self::Answer { .. } | Self::Word { .. } | Self::Confirm { .. } | Self::Ready => {
                view.questions.iter().any(|question| question.secret)
            }
            Self::Show { .. } => true,
            Self::Report { public, .. } => !public,
        }
    }

    /// What follows `order` is a message, but for its flags. Other words are split as a shell would, and never given to one.
    fn read(asked: &OsStr) -> Option<Result<Self, clap::Error>> {
        let asked = asked.to_str()?.trim();
        let Some(("order", rest)) = asked.split_once(char::is_whitespace) else {
            return shlex::split(asked).filter(|words| !words.is_empty()).map(Self::try_parse_from);
        };
        let is_flag = |word: &&str| {
            word.trim() == "-h" || word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase))
        };
        let (flags, words): (Vec<&str>, Vec<&str>) = rest.split_inclusive(char::is_whitespace).partition(is_flag);
        let message = words.concat();
        let message = ["--", message.trim()].into_iter().filter(|word| !word.is_empty());
        Some(Self::try_parse_from(["order"].into_iter().chain(flags.into_iter().map(str::trim)).chain(message)))
    }
}

impl SeatArgs {
    fn take_seat(&self) -> Result<(SaveFile, Actor), Error> {
        let file = self.save.open_lazily().map_err(User::censored)?;
        let named = |typed| actor_named(file.campaign().game(), typed);
        let actor = self.faction.as_deref().map_or(Ok(Actor::Spectator), named)?;
        file.campaign().admits(actor, self.id.as_deref())?;
        Ok((file, actor))
    }

    fn user(&self, actor: Actor) -> User {
        User { actor, seat: self.id.clone() }
    }

    fn dashboard(&self) -> Result<Exit, Error> {
        let (mut file, actor) = self.take_seat()?;
        if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
            return Err(Error::Other(format!("the dashboard needs a terminal; {ALLOWED}")));
        }
        let user = self.user(actor);
        user.note_look(&mut file)?;
        tui::run(Opening::Seat(Box::new(file), user), self.display.ascii).map(|()| Exit::Done)
    }

    fn serve(&self, request: Request, out: &mut Output) -> Result<Exit, Error> {
        let (mut file, actor) = self.take_seat()?;
        if request.tells_secrets(&change::view(&file, actor), actor) {
            self.user(actor).note_look(&mut file)?;
        }
        let words = match request {
            Request::Order { words, dry_run } => {
                // Read first, so that a slow sender cannot outlast a revocation.
                let message = Message::sent(words)?;
                let (mut file, actor) = self.take_seat()?;
                let sender = actor.faction().ok_or(Refusal::Forbidden)?;
                return message.give(&mut file, actor, Some(sender), Mode { dry_run, ..Mode::default() }, out);
            }
            Request::Show { json } => {
                show::position(file.campaign(), actor.viewer(file.campaign().game()), json, out);
                return Ok(Exit::Done);
            }
            Request::Report { turn, format, public } => {
                let picture = out.picture_of(&file, format == Format::Html);
                let reader = actor.faction().filter(|_| !public);
                out.document(&report::render(file.campaign(), turn, reader, format, picture.as_ref())?);
                return Ok(Exit::Done);
            }
            Request::Answer { question, option } => change::answer(&question, &option),
            Request::Word { word } => change::whole(["word", &word.join(" ")]),
            Request::Confirm { proposal, decline } => {
                change::whole([if decline { "decline" } else { "confirm" }, &proposal])
            }
            Request::Ready => change::whole(["ready"]),
        };
        change::enter(file, actor, &words, out)
    }
}
