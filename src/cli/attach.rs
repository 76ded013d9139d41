//! Giving a running campaign the club's picture.

use super::{
    args::Save,
    draw::read_map,
    output::{Exit, Output},
    trace::{read_points, refusal},
};
use crate::{
    engine::Scenery,
    map::{Map, SectionId},
    picture::regions::Regions,
    save::{self, Error, Pictured},
    text::and_list,
    trace::{Seed, trace_typed},
};
use itertools::Itertools;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// No more sections or borders than this are named in one line.
const MOST_NAMED: usize = 30;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Show a running campaign on the club's picture; its borders stand
    #[command(
        after_help = "Examples:\n  wartable map attach winter vale.toml\n  wartable map attach winter vale.jpg --points vale.csv"
    )]
    Attach {
        #[command(flatten)]
        save: Save,
        /// A traced map file with the campaign's section ids; with --points, a picture
        #[arg(value_name = "MAP|PICTURE")]
        source: PathBuf,
        /// A CSV file with a pixel in each section, as for `map trace`
        #[arg(long, value_name = "FILE")]
        points: Option<PathBuf>,
        /// The picture shows the sections' ids itself, so do not draw them
        #[arg(long)]
        has_ids: bool,
    },
}

pub fn run(Task::Attach { save, source, points, has_ids }: Task, out: &mut Output) -> Result<Exit, Error> {
    let mut file = save.open()?;
    let own = &file.campaign().game().names().map;
    let mut pictured = match points {
        Some(points) => of_picture(&source, &points, own, out)?,
        None => of_map_file(&source, out)?,
    };
    pictured.map.picture_has_ids |= has_ids;
    let traced = pictured.map.clone();
    must_fit(&traced, own, &source)?;
    file.attach(pictured)?;
    out.note_saved(&mut file);
    let map = &file.campaign().game().names().map;
    let copy = map.picture.as_deref().unwrap_or_default();
    out.line(format!("The campaign is now drawn on the picture. Its copy is {copy}, beside the save."));
    differences(map, &traced, out);
    Ok(Exit::Done)
}

fn of_picture(path: &Path, points: &Path, own: &Map, out: &mut Output) -> Result<Pictured, Error> {
    let seeds = read_points(points, Some(own), out)?.into_iter().map(|point| Seed { id: point.id, at: point.at });
    let pixels = save::read_pixels(path)?;
    let traced = trace_typed(&pixels, &seeds.collect_vec(), own).map_err(|fault| refusal(fault, path, Some(points)))?;
    traced.warnings.iter().for_each(|warning| out.warning(warning));
    let mut map = own.clone();
    map.picture_has_ids = false;
    map.set_shapes(traced.sections.into_iter().map(|section| (section.at, section.outline)));
    Pictured::new(map, pixels, path)
}

fn of_map_file(path: &Path, out: &mut Output) -> Result<Pictured, Error> {
    if image::ImageFormat::from_path(path).is_ok() {
        return Err(Error::Other(format!(
            "{} is a picture; add --points with a pixel in each section",
            path.display()
        )));
    }
    let read = read_map(&save::read_source(path)?)?;
    out.file_warnings(&read.warnings);
    let untraced = || format!("{} has no picture and outlines; `wartable map trace` adds them", path.display());
    Pictured::named_by(&read.value.map, path)?.ok_or_else(|| Error::Other(untraced()))
}

fn must_fit(traced: &Map, own: &Map, source: &Path) -> Result<(), Error> {
    let strangers = traced.ids().map(|at| traced[at].id.clone()).filter(|id| own.by_id(id).is_none()).collect_vec();
    let mut shaped = own.clone();
    shaped.take_shapes_of(traced);
    let fault = if !strangers.is_empty() {
        format!("has sections that the campaign lacks: {}; give them the campaign's ids", some_of(strangers))
    } else if !shaped.is_traced() {
        format!("outlines too few of the campaign's sections; it lacks {}", some_of(without_outline(&shaped)))
    } else {
        return Ok(());
    };
    Err(Error::Other(format!("{} {fault}", source.display())))
}

fn without_outline(map: &Map) -> Vec<String> {
    map.ids().filter(|&at| map[at].outline.is_none()).map(|at| map[at].id.clone()).collect()
}

/// Between the campaign's borders and those that `traced` names or draws.
fn differences(map: &Map, traced: &Map, out: &mut Output) {
    let own = borders_of(map, map);
    let named = borders_of(traced, map);
    let regions = Regions::of(map, Scenery::Country);
    let in_words = |pairs: BTreeSet<&[SectionId; 2]>| {
        pairs.into_iter().map(|&[from, to]| format!("{}-{}", map[from].id, map[to].id)).collect_vec()
    };
    let unseen = in_words(own.difference(&named).chain(&regions.links).collect());
    let extra = in_words(named.difference(&own).chain(regions.barriers.iter().map(|(ends, _)| ends)).collect());
    if unseen.is_empty() && extra.is_empty() {
        out.line("The picture has the same borders as the campaign.");
    }
    let lists = [
        ("These border in the campaign but hardly or not at all on the picture, and still do", unseen),
        ("These border on the picture but not in the campaign, and still do not", extra),
        ("These have no outline, and are drawn as discs", without_outline(map)),
    ];
    for (what, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        out.line(format!("{what}: {}.", list.join(", ")));
    }
}

/// As sections of `seen_from`, the lower first.
fn borders_of(map: &Map, seen_from: &Map) -> BTreeSet<[SectionId; 2]> {
    let same = |at: SectionId| seen_from.by_id(&map[at].id);
    let pairs = map.ids().flat_map(|from| map.neighbours(from).filter_map(move |to| Some([same(from)?, same(to)?])));
    pairs.filter(|[from, to]| from < to).collect()
}

fn some_of(mut ids: Vec<String>) -> String {
    if ids.len() > MOST_NAMED {
        let more = format!("{} more", ids.len() - MOST_NAMED);
        ids.truncate(MOST_NAMED);
        ids.push(more);
    }
    and_list(ids)
}
