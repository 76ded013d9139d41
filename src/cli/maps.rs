//! A club's own map.

use super::{
    args::{DisplayArgs, RuleSets},
    lookup::{folder_of, read, rule_set},
    output::{Exit, Output},
};
use crate::{
    document::{Node, Source, Table},
    game::RuleSet,
    map::{
        generate::Grid,
        import::{self, Purpose},
    },
    map_rules::{self, Inquiry},
    rules,
    save::{self, Error},
    text::name_error,
    tui::{self, MapEditor, Opening},
};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Draw, import, trace, edit, check or generate a map
    #[command(subcommand)]
    #[command(after_help = "Examples:\n  wartable map import club.csv > club.toml\n  wartable map check club.toml")]
    Map(MapTask),
}

#[derive(clap::Subcommand)]
pub enum MapTask {
    #[command(flatten)]
    Draw(super::draw::Task),
    #[command(flatten)]
    Attach(super::attach::Task),
    /// Turn a typed list, a CSV, or a Graphviz or Domination map into a map file
    #[command(after_help = "\
A typed list has a line for each section. ~ marks a river, and = a bridge that stands in this section:
  38 Oakford, forest: ~37 39 42 =43
A spreadsheet has headings such as Id, Name, Terrain, Borders, Rivers and Bridges, or From and To.

Example:
  wartable map import club.csv --rules nordland > club.toml")]
    Import {
        /// The list, the CSV, the .dot or the .map file; - reads standard input
        file: PathBuf,
        /// The rule set that the map is for
        #[arg(long, value_parser = RuleSets)]
        rules: Option<String>,
        /// The map's name; by default the file's title line, or else its name
        #[arg(long)]
        name: Option<String>,
    },
    #[command(flatten)]
    Trace(super::trace::Task),
    /// Edit a map by keyboard, on the club's picture or without one
    #[command(after_help = "\
Every change is saved at once, and u takes it back. ? lists the keys.

Examples:
  wartable map edit vale.toml
  wartable map edit vale.toml --picture vale.jpg --rules nordland")]
    Edit {
        /// The map file; with --picture it may be a new one
        map: PathBuf,
        /// Put the map on this PNG, JPEG or WebP file
        #[arg(long, value_name = "FILE")]
        picture: Option<PathBuf>,
        /// The rule set that gives the features and checks, in place of the one that the map names
        #[arg(long, value_parser = RuleSets)]
        rules: Option<String>,
        #[command(flatten)]
        display: DisplayArgs,
    },
    /// Find a map's errors, and report how fair its starting sections are
    #[command(after_help = "\
Exit status: 0 if the map has no errors, even with warnings; 1 if it has.

Examples:
  wartable map check club.toml
  wartable map check club.toml --rules nordland --hq 7 --hq 18 --hq 59
  wartable map check setup.toml")]
    Check(Check),
    /// Print a made-up map
    #[command(after_help = "Example:\n  wartable map generate --rules nordland --sections 50 --seed 7 > isle.toml")]
    Generate {
        /// The rule set that the map is for
        #[arg(long, value_parser = RuleSets)]
        rules: String,
        /// How many sections; by default as many as the rule set's bundled map has
        #[arg(long, value_name = "N")]
        sections: Option<usize>,
        /// The same seed gives the same map
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
        /// Make it of hexes, where the rule set's own maps are of regions
        #[arg(long)]
        hexes: bool,
    },
}

#[derive(clap::Args)]
pub struct Check {
    /// A map file, a bundled map's name, or a setup file with its map and HQs; - reads standard input
    file: PathBuf,
    /// Add this rule set's checks, in place of those that the map names
    #[arg(long, value_parser = RuleSets)]
    rules: Option<String>,
    /// A faction's HQ, capital or starting square; give one for each faction
    #[arg(long, value_name = "SECTION", value_delimiter = ',')]
    hq: Vec<String>,
    /// Check that this many factions can start, and suggest where
    #[arg(long, value_name = "N", conflicts_with = "hq")]
    factions: Option<usize>,
}

pub fn run(Task::Map(task): Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        MapTask::Draw(task) => return super::draw::run(task, out),
        MapTask::Attach(task) => return super::attach::run(task, out),
        MapTask::Import { file, rules, name } => import(&file, rules.as_deref(), name.as_deref(), out)?,
        MapTask::Trace(task) => return super::trace::run(task, out),
        MapTask::Edit { map, picture, rules, display } => {
            tui::needs_terminal("the editor")?;
            let editor = MapEditor::open(&map, picture.as_deref(), rules.as_deref().map(rule_set).transpose()?)?;
            tui::run(Opening::Map(Box::new(editor)), display.ascii)?;
        }
        MapTask::Check(request) => check(request, out)?,
        MapTask::Generate { rules, sections, seed, hexes } => {
            let maps = rule_set(&rules)?.maps;
            let grid = if hexes { Grid::Hexes } else { maps.grid };
            let file = maps
                .generate_on(grid, sections.unwrap_or(maps.country().map_err(Error::Other)?.usual), seed)
                .map_err(Error::Other)?;
            out.document(&file.text);
        }
    }
    Ok(Exit::Done)
}

fn import(file: &Path, rules: Option<&str>, name: Option<&str>, out: &mut Output) -> Result<(), Error> {
    if let Some(error) = name.and_then(name_error) {
        return Err(Error::Other(format!("--name: {error}")));
    }
    let source = read(file)?;
    let rules = rules.or(import::rules_named(&source)).map(rule_set).transpose()?;
    let purpose = Purpose {
        name,
        fallback_name: &save::name_from(file),
        rules: rules.map(|rules| rules.info.id),
        features: &rules::map_features(rules),
        hexes: rules.is_some_and(|rules| rules.maps.grid == Grid::Hexes),
    };
    let read = import::import(&source, &purpose)?;
    out.file_warnings(&read.warnings);
    out.document(&read.value);
    Ok(())
}

fn check(Check { file, rules, hq, factions }: Check, out: &mut Output) -> Result<(), Error> {
    let mut rules = rules.as_deref().map(rule_set).transpose()?;
    let mut inquiry = Inquiry { starts: hq, accepted: false, factions };
    let bundled = file.to_str().filter(|_| !file.exists()).and_then(|name| rules::bundled_map(name).ok());
    let mut source = bundled.map_or_else(|| read(&file), Ok)?;
    if is_setup(&source) {
        let folder = folder_of(&file);
        // For its mistakes: what follows reads only a few of its keys.
        save::create(&source, folder)?;
        let setup = peek(&source, read_setup).ok_or_else(|| source.fault("this is not a setup file"))?;
        source = save::load_map(folder, &setup.map).map_err(Error::Other)?;
        rules = rules.or(Some(setup.rules));
        if inquiry.starts.is_empty() && factions.is_none() {
            inquiry = setup.inquiry;
        }
    }
    let read = source.read(|table| {
        let rules = rules.or_else(|| rules::named_at(table.get("rules")));
        map_rules::check(table, rules.as_ref().map(|rules| &rules.maps), &rules::map_features(None), &inquiry)
    })?;
    out.file_warnings(&read.warnings);
    out.page(&read.value);
    Ok(())
}

/// Reads some of a file's keys, and lets the rest be.
fn peek<T>(source: &Source, reader: impl FnOnce(&Table) -> Option<T>) -> Option<T> {
    source.read(|table| table.abandon().or_else(|| reader(table))).ok().map(|read| read.value)
}

fn is_setup(source: &Source) -> bool {
    peek(source, |table| Some(table.get("faction").is_some() && table.get("section").is_none())) == Some(true)
}

/// What a setup file asks of its map.
struct Setup {
    map: String,
    rules: RuleSet,
    inquiry: Inquiry,
}

fn read_setup(table: &Table) -> Option<Setup> {
    let rules = rules::named_at(table.get("rules"))?;
    let factions = table.items("faction");
    let start = |faction: &Node| {
        let node = faction.open()?.get(rules.maps.start.key)?;
        let first = if node.is_list() { *node.items().first()? } else { node };
        let at = if first.is_table() { first.open()?.get("at")? } else { first };
        at.word().map(String::from)
    };
    let starts: Option<Vec<String>> = factions.iter().map(start).collect();
    let inquiry = Inquiry { starts: starts.unwrap_or_default(), accepted: true, factions: Some(factions.len()) };
    Some(Setup { map: table.get("map")?.text()?.into(), rules, inquiry })
}
