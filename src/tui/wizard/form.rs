//! The guided set-up as one form: rule set, name and map here, the rest by the rule set.

use crate::{
    dice::Secret,
    document::Source,
    engine::{Draft, Wanted},
    form::{Choice, Filler, Form, Halt, Refusal},
    game::{Guide, RuleSet, Trial},
    map::{Map, generate::Grid},
    map_rules::{self, Inquiry},
    names::Names,
    rules,
    save::{self, Folder},
    text::printable,
};
use image::ImageFormat;
use itertools::Itertools;
use std::{
    cell::RefCell,
    ops::ControlFlow::{self, Break, Continue},
    path::{Path, PathBuf},
    rc::Rc,
};

const GENERATED: &str = "generated";
const GENERATED_HEXES: &str = "generated hexes";
const PICTURE: &str = "your own picture";
const EDIT: &str = "edit it";
/// The screen waits while the map is made, so a larger one is left to `wartable map generate`.
const MOST_GENERATED: u16 = 1000;

/// A finished set-up: the setup file, and where its campaign will be kept.
pub struct Plan {
    pub setup: Source,
    /// The map that it names, which may be in no file.
    pub map: Source,
    pub path: PathBuf,
}

/// The rule set and the map, once they are chosen.
pub struct ChosenMap {
    pub rules: RuleSet,
    pub map: Source,
    pub guide: Rc<Guide>,
}

/// How the form ends.
pub enum Outcome {
    Plan(Plan),
    /// The editor makes a map of this picture, and the form then goes on.
    Edit {
        map: PathBuf,
        picture: PathBuf,
        rules: RuleSet,
    },
}

/// Finds what a guided setup names: this map, and other files from the working folder.
pub fn loader(map: &Source) -> impl Fn(Wanted, &str) -> Result<Source, String> + use<> {
    let map = map.clone();
    move |wanted, name| if wanted == Wanted::Map { Ok(map.clone()) } else { save::load(Path::new(""), wanted, name) }
}

/// The form runs again for every answer. The last guide is kept, since it holds the fair starts that it has found.
fn guide_for(rules: RuleSet, map: &Source) -> Result<Rc<Guide>, Halt> {
    thread_local!(static LAST: Last<(&'static str, String), Rc<Guide>> = const { RefCell::new(None) });
    let read = || Ok(Rc::new(map.read(rules.guide).map_err(refuse)?.value));
    LAST.with(|last| remembered(last, (rules.info.id, map.text.clone()), read))
}

/// A value, and what it was made from.
type Last<K, V> = RefCell<Option<(K, V)>>;

fn remembered<K: PartialEq, V: Clone>(
    last: &Last<K, V>,
    key: K,
    make: impl FnOnce() -> Result<V, Halt>,
) -> Result<V, Halt> {
    let value = match last.take() {
        Some((known, value)) if known == key => value,
        _ => make()?,
    };
    last.replace(Some((key, value.clone())));
    Ok(value)
}

fn refuse(reason: impl ToString) -> Halt {
    Refusal::Unreadable(reason.to_string()).into()
}

pub fn no_names() -> Names {
    Names::of_map(Map::default())
}

/// Sets `chosen` as soon as it is known, also where the form stops later.
pub fn fill(folder: &Folder, filler: &mut dyn Filler, chosen: &mut Option<ChosenMap>) -> Result<Outcome, Halt> {
    let ((rules, name, path, map), _) = Form::run(&no_names(), filler, |form| {
        let rules = ask_rules(form)?;
        let free = |name: &String| folder.place_for(name).is_ok_and(|path| !path.exists());
        let mut suggestions = (1..100).map(|number| format!("{} {number}", rules.info.name));
        let name = form.text("the campaign's name", suggestions.find(free).as_deref())?;
        let path = folder.place_for(&name).map_err(refuse)?;
        if path.exists() {
            return Err(refuse(format!("there is a campaign {name} already; choose another name")));
        }
        let map = ask_map(form, rules, &name)?;
        Ok((rules, name, path, map))
    })?;
    let map = match map {
        Continue(map) => map,
        Break(detour) => return Ok(detour),
    };
    let guide = guide_for(rules, &map)?;
    *chosen = Some(ChosenMap { rules, map: map.clone(), guide: guide.clone() });
    let load = loader(&map);
    let trial = Trial { load: &load, create: &|setup| rules::create(setup, &load, Secret::from_seed(0)).map(drop) };
    let setup = guide.fill(Draft::new(&name, rules.info.id, &map.name), trial, filler)?;
    Ok(Outcome::Plan(Plan { setup, map, path }))
}

fn ask_rules(form: &mut Form) -> Result<RuleSet, Halt> {
    let named = |name: &String| rules::ALL.iter().find(|rules| rules.info.name == name);
    let summary = |name: &String| named(name).map_or("", |rules| rules.info.summary).into();
    let name = form.choose(
        Choice::new("the rule set", rules::ALL.iter().map(|rules| rules.info.name.to_owned())).hint(&summary),
    )?;
    named(&name).copied().ok_or(Halt::Paused)
}

fn ask_map(form: &mut Form, rules: RuleSet, campaign: &str) -> Result<ControlFlow<Outcome, Source>, Halt> {
    let bundled = || rules.info.maps.iter().map(|(name, _)| (*name).to_owned());
    let hint = |name: &String| match name.as_str() {
        GENERATED => "a new one, of the size that you choose".into(),
        GENERATED_HEXES => "the same, of hexes".into(),
        PICTURE => "a scan or a painting, traced in the map editor".into(),
        _ if bundled().contains(name) => "bundled".into(),
        _ => "bundled with another rule set".into(),
    };
    let any = |_: &&str| rules.maps.takes_any_map;
    let made = [Some(GENERATED), Some(GENERATED_HEXES).filter(any), Some(PICTURE)].into_iter().flatten();
    let others = rules::bundled_maps().map(|(name, _)| name).filter(any);
    let names = bundled().chain(made.chain(others).map(String::from)).unique();
    let choice = Choice::new("the map", names).default(bundled().next()).hint(&hint);
    let map = match form.maybe("a map file of your own", choice)? {
        Some(name) if name == GENERATED => ask_generated(form, rules, rules.maps.grid, campaign)?,
        Some(name) if name == GENERATED_HEXES => ask_generated(form, rules, Grid::Hexes, campaign)?,
        Some(name) if name == PICTURE => {
            let path = form.line("the path of the picture", None)?;
            return ask_traced(form, rules, path.into());
        }
        Some(name) => rules::bundled_map(&name).map_err(refuse)?,
        None => match form.line("the path of the map file", None)? {
            path if ImageFormat::from_path(&path).is_ok() => return ask_traced(form, rules, path.into()),
            path => save::load_map(Path::new(""), &path).map_err(refuse)?,
        },
    };
    Ok(Continue(map))
}

/// A picture's map file lies beside it, under the same name.
fn ask_traced(form: &mut Form, rules: RuleSet, picture: PathBuf) -> Result<ControlFlow<Outcome, Source>, Halt> {
    let map = picture.with_extension("toml");
    let prompt = format!("what to do with {}", printable(&map.file_name().unwrap_or_default().to_string_lossy()));
    if !map.exists() || form.choose(Choice::new(&prompt, ["use it", EDIT].map(String::from)))? == EDIT {
        return Ok(Break(Outcome::Edit { map, picture, rules }));
    }
    // Otherwise an island would show only after all the other answers.
    let source = save::read_source(&map).map_err(refuse)?;
    source.read(|table| map_rules::check(table, Some(&rules.maps), &[], &Inquiry::default())).map_err(refuse)?;
    Ok(Continue(source))
}

/// The campaign's name suggests the seed, so that two campaigns get different maps.
fn ask_generated(form: &mut Form, rules: RuleSet, grid: Grid, campaign: &str) -> Result<Source, Halt> {
    let country = rules.maps.country().map_err(refuse)?;
    let sections =
        form.amount("the number of sections", country.fewest as u16..=MOST_GENERATED, country.usual as u16)?;
    let suggested = campaign.bytes().fold(0, |seed, byte| (seed * 31 + u32::from(byte)) % 10_000);
    let seed = form.amount("a number to draw the map by", 0..=u32::MAX, suggested)?;
    thread_local!(static LAST: Last<(&'static str, Grid, u16, u32), Source> = const { RefCell::new(None) });
    let generate = || rules.maps.generate_on(grid, sections.into(), seed.into()).map_err(refuse);
    LAST.with(|last| remembered(last, (rules.info.id, grid, sections, seed), generate))
}
