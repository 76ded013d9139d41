//! House rules in a position: reading them, resolving them, and printing those in force.

use super::{
    Block, Info, Loader, OptionKind, OptionSpec, Page, Position, Rules, Scale, Wanted, World, saved,
    tables::{self, TableReader},
    teams,
};
use crate::{
    document::{Diagnosis, Node, Source, Table, inline, write_table},
    house::{ClubRules, House, Land, Reader, Rule, Situation},
    map::SectionId,
    names::{FactionId, Names},
    text::or_list,
};
use itertools::Itertools;
use serde_json::{Map, Value as Json};
use std::{cell::OnceCell, collections::BTreeMap, path::Path, sync::Arc};

/// All that a file of house rules can hold.
#[derive(Default)]
pub(crate) struct HouseFile {
    pub rules: ClubRules,
    /// Those that it gives, in their saved form.
    pub options: Map<String, Json>,
    /// At set-up, the files of the tables that the rule set reads for itself.
    pub sources: BTreeMap<&'static str, Source>,
    /// In mid-campaign, the factions in their new teams, if it lists any.
    pub teams: Option<Names>,
}

impl HouseFile {
    /// From a setup file, and from the file that its `house` key names.
    pub fn of_setup(
        setup: &Table,
        load: &Loader,
        info: &Info,
        names: &mut Names,
        special: &dyn Fn(SectionId) -> Option<&'static str>,
    ) -> Self {
        let mut own = Self::default();
        if !info.styles.is_empty() {
            let styles = info.styles.iter().map(|style| style.term.id).collect_vec();
            own.rules.style = setup.get("style").and_then(|node| node.one_of(&styles, |id| id)).map(String::from);
            own.options = info.style_options(own.rules.style.as_deref());
        }
        let book = info.book(own.rules.style.as_deref());
        Reader::new(book, names, special, &mut own.rules).read_places(setup);
        let open = |node: Node| {
            let path = node.text()?;
            Some((path.to_owned(), load(Wanted::Table, path).map_err(|error| node.error(error)).ok()?))
        };
        if let Some((path, source)) = setup.get("house").and_then(open) {
            let beside = |wanted, name: &str| load(wanted, &Path::new(&path).with_file_name(name).to_string_lossy());
            let read = source.read(|file| {
                teams::read(file, names);
                own.options.extend(read_keys(file, info, Reader::new(book, names, special, &mut own.rules)));
                own.read_tables(file, &TableReader { info, load: &beside });
                Some(())
            });
            setup.include(read.map_or_else(|errors| errors, |read| read.warnings));
        }
        Reader::new(book, names, special, &mut own.rules).read_rules(setup);
        own.read_tables(setup, &TableReader { info, load });
        own
    }

    fn read_tables(&mut self, file: &Table, reader: &TableReader) {
        let mut fixed = BTreeMap::new();
        reader.read(file, &mut self.rules, &mut |_, name, source, written| {
            self.sources.insert(name, source);
            fixed.insert(name.to_owned(), written);
        });
        self.rules.fixed_tables.append(&mut fixed);
    }

    /// As one TOML value, which a command can carry.
    pub fn line(&self, names: &Names, info: &Info) -> String {
        let mut keys = names.scope(|| saved(&self.rules));
        keys["fixed_tables"] = Json::Null;
        keys["style"] = Json::Null;
        tables::keys(&self.rules, info).into_iter().for_each(|(key, value)| keys[key] = value);
        keys["team"] = self.teams.as_ref().map(teams::written).into();
        if !self.options.is_empty() {
            let given = |(key, value): (&String, &Json)| {
                (key.clone(), if value.is_null() { super::options::NONE.into() } else { value.clone() })
            };
            keys["options"] = self.options.iter().map(given).collect();
        }
        inline(&keys)
    }
}

/// Returns the options.
fn read_keys(file: &Table, info: &Info, mut reader: Reader) -> Map<String, Json> {
    reader.read_places(file);
    reader.read_rules(file);
    let read = |keys: &Table| {
        let given = |(_, option): (_, &OptionSpec)| Some((option.key.into(), option.read(keys.get(option.key)?)?));
        Some(info.house_options().filter_map(given).collect())
    };
    file.get("options").and_then(|node| node.table(read)).unwrap_or_default()
}

impl Info {
    /// The options that a file of house rules may set, each with where its table is saved.
    pub(crate) fn house_options(&self) -> impl Iterator<Item = (&'static str, &'static OptionSpec)> + use<> {
        let all = self.options.iter().flat_map(|table| table.options.iter().map(|option| (table.saved_at, option)));
        all.filter(|(_, option)| option.is_house_rule)
    }

    /// The published rules as a file to edit, with the options that it may set as comments.
    pub fn published_rules(&self, style: Option<&str>) -> String {
        let (text, usual) = (self.book(style).text, self.style_options(style));
        let scale = Scale { sections: 0, factions: 0, values: Map::new() };
        let line = |(_, option): (_, &OptionSpec)| {
            let (value, others) = match (option.default_among(&usual, &scale), &option.kind) {
                (_, OptionKind::Table { example, .. }) => (super::options::NONE.into(), format!(", as in {example}")),
                (Json::Null, _) => (super::options::NONE.into(), String::new()),
                (value, OptionKind::Choice(terms)) => {
                    (value, format!(": {}", or_list(terms.iter().map(|term| term.id))))
                }
                (value, _) => (value, String::new()),
            };
            format!("# {:<28} # {}{others}\n", format!("{} = {}", option.key, inline(&value)), option.term.help)
        };
        match self.house_options().map(line).join("") {
            lines if lines.is_empty() => text.into(),
            lines => format!("{text}\n# [options]\n{lines}"),
        }
    }
}

impl<R: Rules> Position<R> {
    fn style(&self) -> Option<&str> {
        self.progress.house.own.style.as_deref()
    }

    /// Resolves the club's rules for this map, and for the armies of `state`.
    pub(crate) fn resolve_house(&self, own: ClubRules, state: &R) -> Arc<House> {
        let special = |at| state.special_at(&self.board, at);
        Arc::new(House::new(R::INFO.book(own.style.as_deref()), own, &self.names.map, &special, state.armies_in_play()))
    }

    pub(crate) fn with_house(mut self, own: ClubRules) -> Self {
        self.progress.house = self.resolve_house(own, &self.state);
        self
    }

    /// Tables and teams that the file leaves out stay as they are.
    pub(crate) fn read_house(&self, file: &Table, load: &Loader) -> HouseFile {
        let special = |at| self.state.special_at(&self.board, at);
        let teams = file.get("team").map(|_| {
            let mut listed = self.names.clone();
            self.names.faction_ids().for_each(|faction| listed.set_team(faction, None));
            teams::read(file, &mut listed);
            listed
        });
        let ClubRules { style, tables, fixed_tables, .. } = &self.progress.house.own;
        let mut rules = ClubRules {
            style: style.clone(),
            tables: tables.clone(),
            fixed_tables: fixed_tables.clone(),
            ..ClubRules::default()
        };
        let names = teams.as_ref().unwrap_or(&self.names);
        let options = read_keys(file, R::INFO, Reader::new(R::INFO.book(self.style()), names, &special, &mut rules));
        TableReader { info: R::INFO, load }.read(file, &mut rules, &mut |node, name, _, written| {
            if fixed_tables.get(name) != Some(&written) {
                node.error(format!(
                    "the {name} table cannot be changed in mid-campaign; give it as it is, or leave it out"
                ));
            }
        });
        for (option, now) in self.house_options().into_iter().filter(|(option, _)| option.is_fixed) {
            if let Some(node) = file.get("options").filter(|_| options.get(option.key).is_some_and(|new| *new != now)) {
                node.error(format!("`{}` cannot be changed in mid-campaign; it is {now}", option.key));
            }
        }
        HouseFile { rules, options, teams, ..HouseFile::default() }
    }

    pub(crate) fn house_line(&self, source: &Source, load: &Loader) -> Result<String, Diagnosis> {
        Ok(source.read(|file| Some(self.read_house(file, load)))?.value.line(&self.names, R::INFO))
    }

    /// Each option that is a house rule, with its value.
    pub(crate) fn house_options(&self) -> Vec<(&'static OptionSpec, Json)> {
        let (state, scale) = (self.names.scope(|| saved(&self.state)), Scale::of(&self.names, Map::new()));
        let value = |(table, option): (&str, &'static OptionSpec)| {
            let saved = state.pointer(table).and_then(|values| values.get(option.key));
            (option, saved.cloned().unwrap_or_else(|| option.default(&scale)))
        };
        R::INFO.house_options().map(value).collect()
    }

    /// The rules in force, as a file that changes nothing when it is read back.
    pub(crate) fn house_file(&self) -> String {
        let House { own, buildings, .. } = &*self.progress.house;
        let mut text =
            "# The rules in force. Any of the usual rules that is left out still counts, unless `drop` names it.\n"
                .to_owned();
        self.names.scope(|| {
            write_table(&mut text, "", &saved(&ClubRules { drop: own.drop.clone(), ..ClubRules::default() }));
            let options: Map<_, _> =
                self.house_options().into_iter().map(|(option, value)| (option.key.into(), value)).collect();
            for (name, table) in [("options", options.into()), ("places", saved(&own.places))] {
                if table.as_object().is_some_and(|table| !table.is_empty()) {
                    write_table(&mut text, name, &table);
                }
            }
            let teams = teams::written(&self.names).into_iter().map(|team| ("team", team));
            let buildings = buildings.iter().map(|building| ("building", saved(building)));
            let rules = self.progress.house.rules().map(|rule| ("rule", saved(rule)));
            for (kind, keys) in teams.chain(buildings).chain(rules) {
                text += &format!("\n[[{kind}]]\n");
                for (key, value) in keys.as_object().into_iter().flatten() {
                    text += &format!("{key} = {}\n", inline(value));
                }
            }
        });
        tables::write(&mut text, &self.progress.house);
        text
    }

    /// The rules in force that are not published ones.
    fn own_rules(&self) -> impl Iterator<Item = &Rule> {
        self.progress.house.rules().filter(|rule| !R::INFO.book(self.style()).rules.contains(rule))
    }

    /// The names of the club's rules that give or take points.
    pub(crate) fn own_bonuses(&self) -> Vec<&str> {
        self.own_rules().filter(|rule| rule.points.is_some()).map(|rule| rule.name.as_str()).collect()
    }

    /// A published ruling, followed by the rules and options that the club has changed.
    pub(crate) fn ruling(&self, number: &str) -> Option<Page> {
        let (mut page, scale) = (R::INFO.ruling(number)?, Scale::of(&self.names, Map::new()));
        let vocabulary = &(R::INFO.rule_book)().vocabulary;
        let own = self.own_rules().map(|rule| vec![rule.name.clone(), rule.words(vocabulary, &self.names)]);
        let dropped = self.progress.house.own.drop.iter().map(|name| vec![name.clone(), "not used".into()]);
        let usual = R::INFO.style_options(self.style());
        let changed =
            self.house_options().into_iter().filter(|(option, value)| *value != option.default_among(&usual, &scale));
        let options = changed.map(|(option, value)| {
            vec![option.key.into(), format!("{}: {}", option.term.help, option.meaning(&value))]
        });
        page.listed("The club's changes, which come first", own.chain(dropped).chain(options).collect());
        Some(page)
    }

    pub(crate) fn house_page(&self) -> Page {
        let (book, house, names) = (R::INFO.book(self.style()), &self.progress.house, &self.names);
        let mut page = Page::new("Rules in force");
        page.text(format!("This campaign follows the {} rules, with what is listed here.", R::INFO.name));
        let (published, own): (Vec<_>, Vec<_>) = house.rules().partition(|rule| book.rules.contains(rule));
        let words = |rule: &Rule| match &rule.when.army[..] {
            [army] if *army == rule.name => rule.words_for_army(&book.vocabulary, names),
            _ => rule.words(&book.vocabulary, names),
        };
        let rows = |rules: Vec<&Rule>| rules.into_iter().map(|rule| vec![rule.name.clone(), words(rule)]).collect();
        page.listed("The club's rules", rows(own));
        if !house.own.drop.is_empty() {
            page.text(format!("Not used: {}.", house.own.drop.join(", ")));
        }
        let option = |(option, value): (&OptionSpec, Json)| {
            format!("{}: {}", crate::text::capitalised(option.term.help), option.meaning(&value))
        };
        let has_tries = house.grades.iter().flat_map(|grade| grade.rewards).any(|reward| reward.tries > 0);
        let matters = |(option, value): &(&OptionSpec, Json)| !value.is_null() && (has_tries || !option.is_for_tries);
        let options = self.house_options().into_iter().filter(matters).map(option).collect_vec();
        if !options.is_empty() {
            page.heading("Options");
            page.blocks.push(Block::List(options));
        }
        let place = |at| {
            let facts =
                house.place(&names.map, at).facts().map(|(label, value)| format!("{label}: {value}")).join("; ");
            (!facts.is_empty()).then(|| vec![names.map.title(at), facts])
        };
        page.listed("Places", names.map.ids().filter_map(place).collect());
        let tables =
            house.own.tables.iter().map(|(name, chart)| vec![crate::text::capitalised(name), chart.name.clone()]);
        page.listed("The club's tables", tables.collect());
        page.listed(
            "Grades of result",
            house.grades.iter().map(|grade| vec![grade.name.clone(), grade.words()]).collect(),
        );
        page.listed("Buildings", house.buildings.iter().map(|it| vec![it.name.to_string(), it.words()]).collect());
        page.listed("The usual rules", rows(published));
        page
    }
}

/// A rule set's state, as house rules look things up in it.
pub struct Holdings<'a, R: Rules> {
    state: &'a R,
    world: World<'a, R>,
    scores: Scores,
    /// In place of its own, where many situations on the same land are judged in a row.
    pub shared_scores: Option<&'a Scores>,
}

/// They are counted when a rule first asks for them.
pub type Scores = OnceCell<Vec<Option<i64>>>;

impl<R: Rules> Land for Holdings<'_, R> {
    fn owner(&self, at: SectionId) -> Option<FactionId> {
        self.state.owner_of(at)
    }

    fn is_razed(&self, at: SectionId) -> bool {
        self.state.is_razed(at)
    }

    fn is_marked(&self, at: SectionId, mark: &str) -> bool {
        self.state.is_marked(self.world, at, mark)
    }

    fn map(&self) -> &crate::map::Map {
        self.world.map
    }

    fn scores(&self) -> &[Option<i64>] {
        self.shared_scores.unwrap_or(&self.scores).get_or_init(|| self.state.scores(self.world))
    }
}

impl<'a, R: Rules> World<'a, R> {
    /// What the map and the club say of a section.
    pub fn place(self, at: SectionId) -> &'a crate::map::Place {
        self.house.place(self.map, at)
    }

    /// The heading of a column of scores, which is `counted` as long as every section is worth 1.
    pub fn score_title(self, counted: &'static str) -> &'static str {
        if self.map.ids().all(|at| self.place(at).worth.is_none_or(|worth| worth == 1)) { counted } else { "Score" }
    }

    /// A faction as a whole. A piece, a move or a battle fills in more.
    pub fn situation(self, state: &'a R, faction: FactionId, army: Option<&'a str>) -> Situation<'a, Holdings<'a, R>> {
        Situation {
            land: Holdings { state, world: self, scores: OnceCell::new(), shared_scores: None },
            turn: self.turn,
            season: None,
            faction,
            team: self.names.team_of(faction),
            army,
            at: None,
            crosses_river: false,
            role: None,
            foe: None,
            supporters: 0,
            bordering_tiles: 0,
            tiles_fewer: 0,
            fortified: false,
            won_last_turn: false,
            has_beaten_foe: false,
            earlier_tries: 0,
        }
    }
}
