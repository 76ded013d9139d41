//! All that is to be posted, and the Discord channel that it can go to.

use super::{
    args::{PictureArgs, Save},
    lookup::STANDARD_INPUT,
    output::{Exit, Output},
};
use crate::{
    post::{self, Outgoing, Post, Webhook},
    report::Format,
    save::{self, Error, SaveFile},
    text::and_list,
};
use crossterm::terminal;
use std::{
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Write all that is to be posted now, and send it to Discord if a webhook is set
    #[command(after_help = "\
Examples:
  wartable post winter --out post
  wartable post winter --out post --briefings private
  wartable post winter --out post --yes      send without a preview")]
    Post(PostArgs),
    /// Set or remove the Discord webhook that posts and reminders go to
    #[command(after_help = "\
Examples:
  wartable webhook winter --set              asks for the address
  wartable webhook winter --set < hook.txt
  wartable webhook winter --remove")]
    Webhook {
        #[command(flatten)]
        save: Save,
        /// Read its address from standard input
        #[arg(long)]
        set: bool,
        /// The thread to post in; a forum channel needs one
        #[arg(long, value_name = "ID", requires = "set")]
        thread: Option<String>,
        /// Forget it
        #[arg(long, conflicts_with = "set")]
        remove: bool,
        /// An address that is typed here is refused, without being repeated
        #[arg(hide = true)]
        typed: Vec<String>,
    },
}

#[derive(clap::Args)]
pub struct PostArgs {
    #[command(flatten)]
    save: Save,
    /// The folder; the last post's files in it are removed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write each faction's private briefing to this other folder
    #[arg(long, value_name = "DIR")]
    briefings: Option<PathBuf>,
    /// How to write the report and sheets [default: the one last used in the dashboard]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Send to Discord without a preview
    #[arg(long)]
    yes: bool,
    /// Send it even if the same post has been sent
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Post(arguments) => post(&arguments, out)?,
        Task::Webhook { save, typed, .. } if !typed.is_empty() || save.save.to_string_lossy().contains("://") => {
            let advice = "run `wartable webhook SAVE --set`, and paste it there";
            return Err(Error::Other(format!("the address is a secret, and a command line is not private; {advice}")));
        }
        Task::Webhook { save, set, thread, remove, .. } => {
            let file = save.open()?;
            if set {
                Webhook::set(&file, &read_address()?, thread)?;
            } else if remove {
                Webhook::remove(&file)?;
            }
            out.saved = set || remove;
            out.line(match Webhook::of(&file)? {
                Some(_) => "A webhook is set. `post` and `remind --send` use it.",
                None => "No webhook is set.",
            });
        }
    }
    Ok(Exit::Done)
}

fn post(arguments: &PostArgs, out: &mut Output) -> Result<(), Error> {
    let file = arguments.save.open()?;
    let campaign = file.campaign();
    let webhook = if arguments.yes { Some(needed_webhook(&file)?) } else { Webhook::of(&file)? };
    if let Some(private) = &arguments.briefings {
        must_be_outside(private, &arguments.out)?;
    }
    let picture = out.picture_of(&file, !arguments.picture.no_picture);
    let format = arguments.format.unwrap_or_else(|| post::club_format(campaign));
    let post = Post::of(campaign, format, picture.as_ref(), save::now())?;
    out.line(format!("Wrote {} in {}.", and_list(post.write(&arguments.out)?), arguments.out.display()));
    out.saved = true;
    if let Some(folder) = &arguments.briefings {
        let names = post::write_briefings(campaign, picture.as_ref(), folder)?;
        if !names.is_empty() {
            out.line(format!("Wrote {} in {}. Each is for its own faction only.", and_list(names), folder.display()));
        }
        if campaign.game().club().seal.is_some() {
            out.line("The seal keeps the other factions' briefings from you.");
        }
    }
    let Some(webhook) = webhook else { return Ok(()) };
    let mut outgoing = Outgoing::post(webhook, campaign, &post);
    outgoing.repeats = arguments.again;
    if outgoing.is_sent() {
        out.line("Discord has this post already; --again sends it once more.");
        return Ok(());
    }
    if !arguments.yes {
        out.line("");
        out.page(&outgoing.preview());
        out.line("");
    }
    out.line(outgoing.summary());
    let said = if arguments.yes || agrees(out) { outgoing.send()? } else { "Nothing was sent; --yes sends it.".into() };
    out.line(said);
    Ok(())
}

pub fn send_reminder(file: &SaveFile, out: &mut Output) -> Result<Exit, Error> {
    match Outgoing::reminder(needed_webhook(file)?, file.campaign(), save::now()) {
        Some(reminder) => out.line(reminder.send()?),
        None => out.line("Nothing is due, so nothing was sent."),
    }
    out.saved = true;
    Ok(Exit::Done)
}

fn needed_webhook(file: &SaveFile) -> Result<Webhook, Error> {
    Webhook::of(file)?.ok_or_else(|| Error::Other("no webhook is set; `wartable webhook SAVE --set` sets one".into()))
}

fn must_be_outside(briefings: &Path, post: &Path) -> Result<(), Error> {
    let rule = "the briefings are secret, so they need a folder outside the post's";
    let find =
        |path| save::resolve(path).map_err(|why| Error::Other(format!("{rule}; {}", Error::io("find", path)(why))));
    if find(briefings)?.starts_with(find(post)?) { Err(Error::Other(rule.into())) } else { Ok(()) }
}

/// Only somebody who sees the preview can agree to it.
fn agrees(out: &mut Output) -> bool {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return false;
    }
    out.line("Send it? (y/n)");
    std::mem::replace(out, Output::for_standard_output()).print(Exit::Done);
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok() && ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}

fn read_address() -> Result<String, Error> {
    if !io::stdin().is_terminal() {
        return Ok(save::read_stream(STANDARD_INPUT, io::stdin())?.text);
    }
    let failed = |error: io::Error| Error::Other(format!("the terminal failed: {error}"));
    terminal::enable_raw_mode().map_err(failed)?;
    eprint!("Paste the webhook's address, and press Enter. It is not shown: ");
    let mut typed = Vec::new();
    for byte in io::stdin().lock().bytes().map_while(Result::ok) {
        match byte {
            b'\r' | b'\n' => break,
            // Ctrl-C and Ctrl-D.
            3 | 4 => {
                typed.clear();
                break;
            }
            8 | 127 => drop(typed.pop()),
            byte => typed.push(byte),
        }
    }
    terminal::disable_raw_mode().map_err(failed)?;
    eprintln!();
    Ok(String::from_utf8_lossy(&typed).into())
}
