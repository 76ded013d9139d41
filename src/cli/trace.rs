//! A map file from the club's picture.

use super::{
    args::RuleSets,
    draw::read_map,
    lookup::{read, rule_set},
    output::{Exit, Output, is_standard_output},
};
use crate::{
    document::Source,
    map::{Map, generate::Grid, import},
    picture,
    save::{self, Error, Readers, name_from, path_from},
    sorting::Ordered,
    text::{and_list, count, name_error},
    trace::{self, DOUBTFUL, Seed, TraceFault, Traced},
};
use itertools::Itertools;
use std::{
    fs, iter,
    path::{Path, PathBuf},
};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Find the sections and borders in a picture of a map, and write a map file
    #[command(after_help = "\
The points are a table with Id, X and Y, in pixels from the top left: one inside each section, and \
one with the id - in each sea or margin. On a map of hexes, the middles of a few tiles are enough.

Examples:
  wartable map trace vale.jpg --points vale.csv --out vale.toml
  wartable map trace vale.jpg --out vale.toml
  wartable map trace vale.jpg --points vale.csv --map typed.toml -o vale.toml
  wartable map trace hex.jpg --points few.csv --rules badlands --out hex.toml")]
    Trace(Request),
}

#[derive(clap::Args)]
pub struct Request {
    /// A PNG, JPEG or WebP file
    picture: PathBuf,
    /// A CSV file with a pixel in each section; without it, sections are found and numbered
    #[arg(long, value_name = "FILE")]
    points: Option<PathBuf>,
    /// The map file to write
    #[arg(long, short, value_name = "MAP")]
    out: PathBuf,
    /// Add the picture to this typed map, whose borders stand
    #[arg(long, value_name = "TYPED", requires = "points", conflicts_with_all = ["rules", "name"])]
    map: Option<PathBuf>,
    /// The rule set that the map is for; if that is played on hexes, a grid is fitted
    #[arg(long, value_parser = RuleSets)]
    rules: Option<String>,
    /// The map's name; by default that of its file
    #[arg(long)]
    name: Option<String>,
    /// The PNG to check the result by; by default MAP's name with -proof.png
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Replace MAP if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(Task::Trace(request): Task, out: &mut Output) -> Result<Exit, Error> {
    let proof_file = request.proof.clone().unwrap_or_else(|| {
        let stem = request.out.file_stem().unwrap_or_default().to_string_lossy();
        request.out.with_file_name(format!("{stem}-proof.png"))
    });
    request.check(&proof_file)?;
    let rules = request.rules.as_deref().map(rule_set).transpose()?;
    let typed = request.map.as_deref().map(read_typed).transpose()?;
    let map = typed.as_ref().map(|(_, map)| map);
    let points = request.points.as_deref().map(|file| read_points(file, map, out)).transpose()?.unwrap_or_default();
    let pixels = save::read_pixels(&request.picture)?;
    let path = path_from(&request.out, &request.picture)?;

    let seeds = points.iter().map(|point| Seed { id: point.id.clone(), at: point.at }).collect_vec();
    let traced = match map {
        Some(map) => trace::trace_typed(&pixels, &seeds, map),
        None if rules.is_some_and(|rules| rules.maps.grid == Grid::Hexes) => trace::find_hexes(&pixels, &seeds),
        None => trace::trace(&pixels, &seeds),
    };
    let mut traced = traced.map_err(|fault| refusal(fault, &request.picture, request.points.as_deref()))?;
    traced.names = points.into_iter().filter_map(|point| point.id.zip(point.name)).collect();
    let text = match &typed {
        Some((source, _)) => traced.attached_to(&source.text, &path).map_err(|error| source.fault(error.message()))?,
        None => {
            let name = request.name.clone().unwrap_or_else(|| name_from(&request.out));
            traced.to_file(&name, rules.map(|rules| rules.info.id), &path)
        }
    };
    let proof = picture::proof(&pixels, &traced)?;

    traced.warnings.iter().for_each(|warning| out.warning(warning));
    out.file(&request.out, text.as_bytes(), Readers::Anyone)?;
    if let Err(error) = out.file(&proof_file, &proof, Readers::Anyone) {
        out.warning(error);
    }
    report(&traced, map, seeds.is_empty(), out);
    let file = request.out.display();
    out.line(format!("\n`wartable map edit {file}` fixes borders, and adds names and terrain."));
    if !seeds.is_empty() && !map.is_some_and(|map| map.picture_has_ids) {
        out.line(format!("If the picture shows these ids itself, put `picture_has_ids = true` at the top of {file}."));
    }
    Ok(Exit::Done)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    save::resolve(one).is_ok_and(|one| save::resolve(other).is_ok_and(|other| one == other))
}

impl Request {
    /// That nothing of the club's is written over.
    fn check(&self, proof: &Path) -> Result<(), Error> {
        let is_input = |file: &Path| iter::once(&self.picture).chain(&self.points).any(|read| is_same_file(read, file));
        let is_typed = |file: &Path| self.map.as_ref().is_some_and(|typed| is_same_file(typed, file));
        let exists = fs::metadata(&self.out).is_ok_and(|old| old.is_file() && old.len() > 0);
        let fault = if let Some(error) = self.name.as_deref().and_then(name_error) {
            format!("--name: {error}")
        } else if is_standard_output(&self.out) {
            "--out needs a file's name, since the map says where its picture is from there".into()
        } else if is_input(&self.out) {
            format!("{} is read by this trace; choose another name for --out", self.out.display())
        } else if exists && !self.force && !is_typed(&self.out) {
            format!("{} exists; choose another name, or add --force to replace it", self.out.display())
        } else if is_input(proof) || is_typed(proof) || is_same_file(proof, &self.out) {
            format!("the proof would replace {}; choose another name with --proof", proof.display())
        } else if picture::Format::of_file(proof) != Some(picture::Format::Png) {
            "the proof's name ends in .png".into()
        } else {
            return Ok(());
        };
        Err(Error::Other(fault))
    }
}

pub(super) fn refusal(fault: TraceFault, picture: &Path, points: Option<&Path>) -> Error {
    Error::Other(match (fault, points) {
        (TraceFault::Points(faults), Some(file)) => {
            faults.iter().map(|fault| format!("{}: {fault}", file.display())).join("\nerror: ")
        }
        (fault, _) => format!("{}: {fault}, with --points", picture.display()),
    })
}

fn read_typed(file: &Path) -> Result<(Source, Map), Error> {
    let source = read(file)?;
    let map = read_map(&source)?.value.map;
    Ok((source, map))
}

pub(super) fn read_points(file: &Path, typed: Option<&Map>, out: &mut Output) -> Result<Vec<import::Point>, Error> {
    let read = import::points(&read(file)?, typed)?;
    out.file_warnings(&read.warnings);
    Ok(read.value)
}

fn report(traced: &Traced, typed: Option<&Map>, guessed: bool, out: &mut Output) {
    let pair = |pair: [usize; 2]| pair.map(|index| &*traced.sections[index].id).join(" and ");
    let sections = traced.sections.len();
    if traced.hexes.is_empty() {
        out.line(format!("Found {} and {}.", count(sections, "section"), count(traced.borders().count(), "border")));
    } else {
        out.line(format!("Fitted {}.", count(sections, "tile")));
    }
    if guessed {
        let unsure = traced.sections.iter().filter(|section| section.sure < DOUBTFUL);
        let unsure = unsure.ordered_by(|one, other| one.sure.total_cmp(&other.sure)).collect_vec();
        out.line(format!("With no points, it is sure of {} of the {sections} sections.", sections - unsure.len()));
        if !unsure.is_empty() {
            out.line(format!("Least sure first, check {}.", and_list(unsure.iter().map(|section| &section.id))));
        }
    }
    let left_out = traced.left_out.iter().map(|[x, y]| format!("around {x},{y}"));
    list("Taken for no section; give each a point if it is one:", left_out, out);
    if let Some(typed) = typed {
        let [drawn, listed] = traced.differences(typed);
        out.line(format!("{} from the typed borders, which stand.", count(drawn.len() + listed.len(), "difference")));
        list("In the picture, but not typed:", drawn.into_iter().map(pair), out);
        list("Typed, but not in the picture:", listed.into_iter().map(pair), out);
    } else {
        let doubts = traced.doubtful().map(|contact| {
            let (verdict, [x, y]) = (if contact.border { "a border" } else { "no border" }, contact.at);
            format!("{}, at {x},{y}: {verdict}; {}", pair(contact.between), contact.doubt)
        });
        list("Doubtful borders, least sure first:", doubts, out);
    }
}

fn list(heading: &str, lines: impl Iterator<Item = String>, out: &mut Output) {
    for (index, line) in lines.enumerate() {
        if index == 0 {
            out.line(format!("\n{heading}"));
        }
        out.line(format!("  {line}"));
    }
}
