//! Giving seats and taking them back. OpenSSH does the logging in; this writes the line that it needs.

use super::{
    args::Save,
    lookup,
    output::{Exit, Output},
    public_key::PublicKey,
    seat::{self, SPECTATOR, SeatArgs},
};
use crate::{
    form::{Actor, Refusal},
    history::Seat,
    save::{self, Error, SaveFile},
    text::{printable, quoted},
};
use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Open the dashboard as one faction's general, or as a spectator
    #[command(after_help = "Examples:\n  wartable seat winter Red\n  wartable seat winter spectator")]
    Seat(SeatArgs),
    /// Give a seat to an SSH key, and print its line for authorized_keys
    #[command(after_help = "Example:\n  wartable invite winter Red --key anna.pub >> ~/.ssh/authorized_keys")]
    Invite {
        #[command(flatten)]
        save: Save,
        /// A faction, or `spectator`
        faction: String,
        /// The general's public key; - is standard input
        #[arg(long, value_name = "FILE.pub")]
        key: PathBuf,
    },
    /// Take a seat back, or list the seats
    #[command(after_help = "Examples:\n  wartable revoke winter\n  wartable revoke winter Red")]
    Revoke {
        #[command(flatten)]
        save: Save,
        /// A seat's id; or a faction, or `spectator`, for all of its seats
        seat: Option<String>,
    },
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Seat(args) => seat::run(&args, out),
        Task::Invite { save, faction, key } => invite(save.open()?, &faction, &key, out),
        Task::Revoke { save, seat: Some(seat) } => revoke(save.open()?, &seat, out),
        Task::Revoke { save, seat: None } => {
            list(&save.open()?.campaign().seats(), out);
            Ok(Exit::Done)
        }
    }
}

fn list(seats: &[Seat], out: &mut Output) {
    for seat in seats {
        out.line(format!("{}{}", described(seat), if seat.revoked { ", revoked" } else { "" }));
    }
    if seats.is_empty() {
        out.line("No seat has been given; `wartable invite` gives one.");
    }
}

fn described(seat: &Seat) -> String {
    format!("Seat {} ({})", seat.id, seat.faction.as_deref().unwrap_or(SPECTATOR))
}

fn invite(mut file: SaveFile, faction: &str, key: &Path, out: &mut Output) -> Result<Exit, Error> {
    let source = lookup::read(key)?;
    let key = PublicKey::read(&source.text).map_err(|error| Error::Other(format!("{}: {error}", source.name)))?;
    let actor = seat::actor_named(file.campaign().game(), faction)?;
    let program =
        std::env::current_exe().map_err(|error| Error::Other(format!("cannot find this program: {error}")))?;
    let program = for_shell(&program)?;
    let save = for_shell(file.path())?;
    let id = file.change(|campaign| campaign.give_seat(actor, &key.fingerprint, save::now()))?;
    out.note_saved(&mut file);
    let whom = match actor {
        Actor::Faction(faction) => &file.campaign().game().names().faction(faction).id,
        _ => "--spectator",
    };
    // sshd knows one escape in an option, that of the double quote.
    let command = format!("{program} seat {save} {whom} --id {id}").replace('"', "\\\"");
    // The file that this is added to may lack its last line feed, and sshd passes over empty lines.
    if !io::stdout().is_terminal() {
        out.line("");
    }
    out.line(format!("command=\"{command}\",restrict,pty {}", key.line));
    out.error_line(format!("Seat {id} is given. It opens once this line is in ~/.ssh/authorized_keys."));
    Ok(Exit::Done)
}

/// An absolute path as one word of a login shell's command.
fn for_shell(path: &Path) -> Result<String, Error> {
    let absolute =
        std::path::absolute(path).map_err(|error| Error::Other(format!("cannot find {}: {error}", path.display())))?;
    let plain = absolute.to_str().filter(|text| !text.contains('\n') && printable(text) == *text);
    plain.and_then(|text| shlex::try_quote(text).ok()).map(String::from).ok_or_else(|| {
        Error::Other(format!(
            "authorized_keys cannot hold the path {}; move it to one of printable characters",
            path.display()
        ))
    })
}

fn revoke(mut file: SaveFile, typed: &str, out: &mut Output) -> Result<Exit, Error> {
    let campaign = file.campaign();
    let names = file.campaign().game().names();
    let by_id = campaign.seats().iter().any(|seat| seat.id == typed);
    let actor = (!by_id).then(|| seat::actor_named(campaign.game(), typed)).transpose()?;
    let holder = actor.map(|actor| actor.faction().map(|faction| names.faction(faction).id.clone()));
    let wanted = |seat: &Seat| holder.as_ref().map_or(seat.id == typed, |holder| seat.faction == *holder);
    let revoked = file.change(|campaign| {
        let revoked = campaign.revoke_seats(save::now(), wanted);
        if revoked.is_empty() {
            return Err(Refusal::NotNow(format!("{} has no seat to revoke", quoted(typed))));
        }
        Ok(revoked)
    })?;
    out.note_saved(&mut file);
    revoked.iter().for_each(|seat| out.line(format!("{} is revoked.", described(seat))));
    out.line("Its line in authorized_keys opens nothing any more, and can be deleted.");
    Ok(Exit::Done)
}
