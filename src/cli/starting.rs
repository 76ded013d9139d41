//! What comes before play: the demo, examples, rulings, and a new campaign.

use super::{
    args::{DisplayArgs, RuleSets, Save},
    lookup::{self, rule_set},
    output::{Exit, Output},
};
use crate::{
    document::Source,
    engine::{Page, Viewer},
    game::RuleSet,
    report, rules,
    save::{self, Error, Folder, SaveFile},
    text::{could_be, quoted, suggest_among},
    tui::{self, Opening},
};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Open the dashboard on a scratch copy of a bundled campaign
    #[command(after_help = "Example:\n  wartable demo nordland")]
    Demo {
        /// The rule set
        #[arg(value_parser = RuleSets, default_value = rules::ALL[0].info.id)]
        rules: String,
        #[command(flatten)]
        display: DisplayArgs,
    },
    /// Print a commented setup file, or a table or rules to edit
    #[command(
        after_help = "Examples:\n  wartable example nordland > setup.toml\n  wartable example badlands --table events > events.toml\n  wartable example nordland --house > club.toml"
    )]
    Example {
        /// The rule set
        #[arg(value_parser = RuleSets)]
        rules: String,
        /// Print this table of the rule set
        #[arg(long, value_name = "NAME")]
        table: Option<String>,
        /// Print the usual rules that a club can change
        #[arg(long, conflicts_with = "table")]
        house: bool,
        /// Which of the rule set's styles, where it has several
        #[arg(long, value_name = "NAME", conflicts_with = "table")]
        style: Option<String>,
    },
    /// Create a campaign from a setup file; never overwrites
    #[command(
        after_help = "Examples:\n  wartable new winter --setup setup.toml\n  wartable new ./winter.toml --setup setup.toml"
    )]
    New {
        #[command(flatten)]
        save: Save,
        /// The setup file, such as `wartable example RULES` prints; - is standard input
        #[arg(long, value_name = "FILE")]
        setup: PathBuf,
    },
    /// Print a rule set's rulings, or the rules in force in a campaign
    #[command(after_help = "Examples:\n  wartable rules nordland N8\n  wartable rules winter")]
    Rules {
        /// The rule set, or a campaign
        #[arg(value_parser = RuleSets)]
        rules: String,
        /// A ruling's number, as the log gives it after an event
        ruling: Option<String>,
    },
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Demo { rules, display } => demo(rule_set(&rules)?, display)?,
        Task::Example { rules, table: None, house, style } => {
            out.document(&example(rule_set(&rules)?, house, style.as_deref())?);
        }
        Task::Example { rules, table: Some(typed), .. } => out.document(table(rule_set(&rules)?, &typed)?),
        Task::New { save, setup } => create(&save.save, &setup, out)?,
        Task::Rules { rules, ruling } => print_rules(&rules, ruling, out)?,
    }
    Ok(Exit::Done)
}

/// A rule set's whole id means it. Any other word means a campaign, if there is one of that name.
fn print_rules(typed: &str, number: Option<String>, out: &mut Output) -> Result<(), Error> {
    let is_id = rules::ALL.iter().any(|rules| rules.info.id.eq_ignore_ascii_case(typed));
    let save = if is_id { None } else { Folder::locate(typed.as_ref()).ok() };
    let file = save.map(|path| SaveFile::open(&path)).transpose()?;
    let game = file.as_ref().map(|file| file.campaign().game());
    let rules = rule_set(game.map_or(typed, |game| game.info().id))?;
    match (number, game) {
        (Some(number), _) => out.page(&ruling(rules, &number)?),
        (None, Some(game)) => out.page(&game.house_page()),
        (None, None) => out.document(rules.info.rulings),
    }
    Ok(())
}

fn demo(rules: RuleSet, display: DisplayArgs) -> Result<(), Error> {
    let campaign = save::read(&Source::new("the demo", rules.info.demo))?;
    let scratch =
        tempfile::tempdir().map_err(|error| Error::Other(format!("cannot make a scratch folder: {error}")))?;
    let file = SaveFile::create(&scratch.path().join("demo.toml"), campaign)?;
    tui::run(Opening::Campaign(Box::new(file)), display.ascii)
}

fn example(RuleSet { info, .. }: RuleSet, house: bool, style: Option<&str>) -> Result<String, Error> {
    let styles: Vec<&str> = info.styles.iter().map(|style| style.term.id).collect();
    match style {
        Some(typed) if !styles.contains(&typed) => {
            Err(Error::Other(format!("{} has no style {}{}", info.name, quoted(typed), suggest_among(typed, &styles))))
        }
        _ if house => Ok(info.published_rules(style)),
        _ => Ok(info.style(style).map_or(info.example, |style| style.example).into()),
    }
}

fn table(RuleSet { info, .. }: RuleSet, typed: &str) -> Result<&'static str, Error> {
    let found = info.tables.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed));
    found.map(|(_, text)| *text).ok_or_else(|| {
        let names: Vec<&str> = info.tables.iter().map(|(name, _)| *name).collect();
        Error::Other(format!("{} has no table {}{}", info.name, quoted(typed), suggest_among(typed, &names)))
    })
}

/// By its id, such as N8, or by the number alone.
fn ruling(RuleSet { info, .. }: RuleSet, typed: &str) -> Result<Page, Error> {
    let id = |page: &Page| page.title.split(' ').next().unwrap_or_default().to_owned();
    let numbered = info.ruling_pages().filter(|page| id(page).trim_start_matches(char::is_alphabetic) == typed);
    let found: Vec<Page> = info.ruling(typed).map_or_else(|| numbered.collect(), |page| vec![page]);
    match &found[..] {
        [page] => Ok(page.clone()),
        [] => Err(Error::Other(format!("no ruling {}; `wartable rules {}` prints them all", quoted(typed), info.id))),
        several => Err(Error::Other(could_be(typed, several.iter().map(id)))),
    }
}

fn create(save: &Path, setup: &Path, out: &mut Output) -> Result<(), Error> {
    let (read, pictured) = save::create_pictured(&lookup::read(setup)?, lookup::folder_of(setup))?;
    let mut file = SaveFile::create_on(&Folder::path_for_new(save)?, read.value, pictured)?;
    out.note_saved(&mut file);
    out.file_warnings(&read.warnings);
    let standing = report::standing(&file.campaign().game().view(Viewer::Organizer));
    out.line(format!("Created {}. {standing}.", file.path().display()));
    let name = save.to_string_lossy();
    let name = shlex::try_quote(&name).unwrap_or_default();
    out.line(format!("`wartable {name}` opens its dashboard; in the shell, `show` and `step` go on."));
    Ok(())
}
