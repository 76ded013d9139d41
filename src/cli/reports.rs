//! Reports, the site, and checking the dice.

use super::{
    args::{PictureArgs, Save},
    lookup,
    output::{Exit, Output},
};
use crate::{
    history::Campaign,
    report::{self, Format},
    save::{Error, Readers},
    text::count,
};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print a turn's report for the players, or one faction's briefing
    #[command(after_help = "\
Examples:
  wartable report winter                            the turn in play, so far
  wartable report winter --last --format discord    the last turn, with its dice
  wartable report winter --for Red --out red.html   a briefing and order form")]
    Report {
        #[command(flatten)]
        save: Save,
        /// The turn to report [default: the one in play]
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
        /// Report the last finished turn
        #[arg(long, conflicts_with = "turn")]
        last: bool,
        /// Add this faction's secrets, legal orders and order form
        #[arg(long = "for", value_name = "FACTION")]
        faction: Option<String>,
        /// How to write it [default: by the ending of --out, or else text]
        #[arg(long, ignore_case = true)]
        format: Option<Format>,
        /// Write it to this file; - is standard output
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        picture: PictureArgs,
    },
    /// Write the campaign as a static site: each turn's map and report, the scores, the chronicle
    #[command(after_help = "Example:\n  wartable publish winter --out site")]
    Publish {
        #[command(flatten)]
        save: Save,
        /// The folder; it is made if need be, and other files in it are left alone
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        picture: PictureArgs,
    },
    /// Check a finished turn's dice from two posted reports; needs no save
    #[command(after_help = "Example:\n  wartable verify turn-3.txt turn-4.txt\n\nExits with 1 on any mismatch.")]
    Verify {
        /// A report from before that turn was finished, in any format
        earlier: PathBuf,
        /// The report of the finished turn; - is standard input
        later: PathBuf,
    },
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Report { save, turn, last, faction, format, out: path, picture } => {
            let file = save.open()?;
            let faction = lookup::reader(file.campaign().game(), faction.as_deref())?;
            let turn = if last { Some(last_finished(file.campaign())?) } else { turn };
            let format = format.or_else(|| Format::of_file(path.as_ref()?.to_str()?)).unwrap_or_default();
            let picture = out.picture_of(&file, format == Format::Html && !picture.no_picture);
            let text = report::render(file.campaign(), turn, faction, format, picture.as_ref())?;
            match path {
                Some(path) => out.text_file(&path, &text, Readers::of(faction))?,
                None => out.document(&text),
            }
        }
        Task::Publish { save, out: folder, picture } => {
            let file = save.open()?;
            let picture = out.picture_of(&file, !picture.no_picture);
            let files = report::publish(file.campaign(), picture.as_ref(), &folder)?;
            out.saved = true;
            out.line(format!("Wrote {}. Open {}.", count(files, "file"), folder.join("index.html").display()));
        }
        Task::Verify { earlier, later } => return verify(&earlier, &later, out),
    }
    Ok(Exit::Done)
}

fn last_finished(campaign: &Campaign) -> Result<u32, Error> {
    match campaign.game().turn() {
        turn if campaign.game().is_over() => Ok(turn),
        turn if turn > campaign.first_turn() => Ok(turn - 1),
        _ => Err(Error::Other("no turn is finished yet".into())),
    }
}

fn verify(earlier: &Path, later: &Path, out: &mut Output) -> Result<Exit, Error> {
    let findings = report::verify(&lookup::read(earlier)?, &lookup::read(later)?);
    out.page(&findings.account);
    findings.faults.iter().for_each(|error| out.error_line(format!("error: {error}")));
    Ok(if findings.faults.is_empty() { Exit::Done } else { Exit::Refused })
}
