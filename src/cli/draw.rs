//! Pictures.

use super::{
    args::PictureArgs,
    lookup,
    output::{Exit, Output, is_standard_output},
};
use crate::{
    document::{Diagnosis, Read, Source, Table},
    engine::{BareMap, Viewer},
    game::RuleSet,
    picture::{self, Format, MapPainter},
    rules,
    save::{self, Error, Folder, Pictured, Readers, SaveFile},
    text::quoted,
};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Draw a campaign's map, a map file or the scores, as SVG or PNG
    #[command(after_help = "\
Examples:
  wartable map draw winter --out map.png            as it stands, fit to post
  wartable map draw winter --out 3.svg --turn 3     the end of turn 3
  wartable map draw winter --out red.png --for Red  with Red's secret orders
  wartable map draw winter --out scores.png --chart
  wartable map draw vale.toml --out vale.png")]
    Draw {
        /// A save, a campaign's name, a map file, or a bundled map's name
        #[arg(value_name = "SAVE|MAP")]
        subject: PathBuf,
        /// The picture to write; its name ends in .svg or .png; - prints SVG
        #[arg(long, short, value_name = "FILE")]
        out: PathBuf,
        /// Draw the end of this turn, and not the present
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
        /// Add this faction's secret orders; such a picture is for that faction alone
        #[arg(long = "for", value_name = "FACTION", conflicts_with = "chart")]
        faction: Option<String>,
        /// Draw the scores over the turns, and not the map
        #[arg(long)]
        chart: bool,
        #[command(flatten)]
        picture: PictureArgs,
    },
}

enum Subject {
    Campaign(Box<SaveFile>),
    /// With the path of its file.
    Map(Box<BareMap>, PathBuf),
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    let Task::Draw { subject, out: path, turn, faction, chart, picture: PictureArgs { no_picture } } = task;
    let format = if is_standard_output(&path) { Some(Format::Svg) } else { Format::of_file(&path) };
    let format = format.ok_or_else(|| Error::Other(format!("cannot write {}: {}", path.display(), Format::ENDINGS)))?;
    let svg = match find(&subject, out)? {
        Subject::Campaign(file) => {
            let campaign = file.campaign();
            let turn = turn.unwrap_or(campaign.game().turn());
            let viewer = lookup::reader(campaign.game(), faction.as_deref())?.map_or(Viewer::Public, Viewer::Faction);
            match chart {
                true => picture::chart_svg(campaign, turn)?,
                false => MapPainter::of(campaign)
                    .on(out.picture_of(&file, !no_picture).as_ref())
                    .map_svg(campaign, turn, viewer)?,
            }
        }
        Subject::Map(..) if chart || turn.is_some() || faction.is_some() => {
            let subject = quoted(&subject.to_string_lossy());
            return Err(Error::Other(format!("{subject} is a map; --turn, --for and --chart need a campaign")));
        }
        Subject::Map(map, _) if no_picture => picture::bare_map_svg(*map, None),
        Subject::Map(map, file) => on_its_picture(*map, &file, out),
    };
    let readers = Readers::of(faction);
    match format {
        Format::Svg => out.text_file(&path, &svg, readers)?,
        Format::Png => out.file(&path, &picture::png(&svg)?, readers)?,
    }
    Ok(Exit::Done)
}

fn on_its_picture(bare: BareMap, file: &Path, out: &mut Output) -> String {
    match Pictured::named_by(&bare.map, file) {
        Ok(Some(Pictured { map, picture })) => {
            return picture::bare_map_svg(BareMap { map, ..bare }, Some(&picture));
        }
        Ok(None) => {}
        Err(error) => out.warning(format!("the map is drawn without its picture: {error}")),
    }
    picture::bare_map_svg(bare, None)
}

fn find(typed: &Path, out: &mut Output) -> Result<Subject, Error> {
    // A campaign's name may be cut short, but a bundled map's whole name is the better match.
    let is_whole = |path: &PathBuf| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(typed));
    let source = match (Folder::locate(typed), rules::bundled_map(&typed.to_string_lossy())) {
        (found, Ok(bundled)) if !found.as_ref().is_ok_and(is_whole) => bundled,
        (found, _) => {
            let path = found?;
            if save::is_save(&path) {
                return Ok(Subject::Campaign(Box::new(SaveFile::open(&path)?)));
            }
            save::read_source(&path)?
        }
    };
    let read = read_map(&source)?;
    out.file_warnings(&read.warnings);
    Ok(Subject::Map(Box::new(read.value), source.name.into()))
}

/// With the keys of the rule set that it names, or else of the first that knows them all.
pub(super) fn read_map(source: &Source) -> Result<Read<BareMap>, Diagnosis> {
    let read = |guess: RuleSet| source.read(|file| read_map_as(file, guess));
    let faults = |read: &Result<_, Diagnosis>| read.as_ref().map_or_else(|faults| faults.messages().count(), |_| 0);
    let mut best = read(rules::ALL[0]);
    for &guess in &rules::ALL[1..] {
        if best.is_err() {
            best = std::cmp::min_by_key(best, read(guess), faults);
        }
    }
    best
}

fn read_map_as(file: &Table, guess: RuleSet) -> Option<BareMap> {
    if file.get("faction").is_some() {
        file.error("this is a setup file; draw its map, or the campaign that `wartable new` makes of it");
        return file.abandon();
    }
    (rules::named_at(file.get("rules")).unwrap_or(guess).bare_map)(file)
}
