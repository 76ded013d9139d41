//! Reads a club's rules, and refuses those that could never do anything.

use super::{
    ClubRules, MOST_RULES, Per, Points, Rule, RuleBook, Season,
    armies::Match,
    rule::{Conditions, percentage},
    spoils::{Building, Gold, MOST_BUILDINGS, MOST_CREDITS, Spoil},
};
use crate::{
    document::{Node, Table},
    form::Terms,
    map::{Place, SectionId},
    names::Names,
    sorting::Ordered,
    text::{and_list, did_you_mean, fold, quoted, suggest_among},
};
use std::collections::BTreeMap;

const MOST_POINTS: i64 = 1_000_000;
const MOST_ALLOWANCE: i8 = 20;
/// For a turn or a season.
const LATEST: u32 = 1000;

/// Gathers a club's rules from one file or several. All places and buildings must be read before any rule.
pub struct Reader<'a> {
    book: &'a RuleBook,
    names: &'a Names,
    special: &'a dyn Fn(SectionId) -> Option<&'static str>,
    rules: &'a mut ClubRules,
}

impl<'a> Reader<'a> {
    pub fn new(
        book: &'a RuleBook,
        names: &'a Names,
        special: &'a dyn Fn(SectionId) -> Option<&'static str>,
        rules: &'a mut ClubRules,
    ) -> Self {
        Self { book, names, special, rules }
    }

    fn read_buildings(&mut self, file: &Table) {
        let nodes = key_if(file, "building", self.book.vocabulary.has_spoils).map(|node| node.items());
        // `wartable house` prints the published ones too, so they do not count.
        let is_new = |own: &&Building| self.book.buildings.iter().all(|published| !published.is_called(&own.name));
        for node in nodes.unwrap_or_default() {
            match node.table(Building::read) {
                Some(new) if self.rules.buildings.iter().chain([&new]).filter(is_new).count() > MOST_BUILDINGS => {
                    return node.error(format!("a club can have at most {MOST_BUILDINGS} buildings"));
                }
                Some(new) if self.rules.buildings.iter().any(|earlier| earlier.is_called(&new.name)) => {
                    node.error(format!("there is a building {} already; give each its own name", quoted(&new.name)));
                }
                building => self.rules.buildings.extend(building),
            }
        }
    }

    /// Reads the buildings too. Places that have been read already stand over these.
    pub fn read_places(&mut self, file: &Table) {
        self.read_buildings(file);
        let map = &self.names.map;
        for (id, node) in file.get("places").map(|node| node.entries()).unwrap_or_default() {
            let place = node.table(|keys| {
                if let Some(node) = keys.get("supports").filter(|_| !self.book.vocabulary.has_banners) {
                    node.error("`supports` has no meaning in this rule set");
                }
                Some(Place::read(keys))
            });
            match map.find(id) {
                Ok(at) => {
                    let earlier = self.rules.places.remove(&at).unwrap_or_default();
                    self.rules.places.insert(at, earlier.over(&place.unwrap_or_default()));
                }
                // A map that could not be read is listed as a mistake already.
                Err(_) if map.ids().len() == 0 => {}
                Err(fault) => node.error(fault),
            }
        }
    }

    pub fn read_rules(&mut self, file: &Table) {
        for node in file.get("drop").map(|node| node.one_or_more()).unwrap_or_default() {
            self.rules.drop.extend(self.published_name(node));
        }
        let nodes = file.items("rule");
        if let Some(extra) = nodes.get(MOST_RULES.saturating_sub(self.rules.rules.len())) {
            return extra.error(format!("a club can have at most {MOST_RULES} rules"));
        }
        let buildings = self.book.buildings_under(self.rules);
        let known = self.known_tags(&buildings);
        for node in nodes {
            let mut reader =
                RuleReader { book: self.book, names: Some(self.names), buildings: &buildings, tags: Vec::new() };
            let Some(rule) = node.table(|keys| reader.rule(keys)) else { continue };
            // A published rule may be about a special section that this map lacks.
            if !self.book.rules.contains(&rule) && !known.is_empty() {
                reader.tags.into_iter().for_each(|tag| self.check_tag(tag, &known));
            }
            if self.rules.rules.iter().any(|earlier| earlier.is_called(&rule.name)) {
                node.error(format!("there is a rule {} already; give each its own name", quoted(&rule.name)));
            }
            self.rules.rules.push(rule);
        }
    }

    fn published_name(&self, node: Node) -> Option<String> {
        let typed = node.text()?;
        let meant = if let Match::Is(army) = self.book.army(typed) { army } else { typed };
        let RuleBook { rules, grades, buildings, .. } = self.book;
        let names = rules.iter().map(|rule| &*rule.name).chain(grades.iter().map(|grade| &*grade.name));
        let names: Vec<&str> = names.chain(buildings.iter().map(|building| &*building.name)).collect();
        let found = names.iter().find(|name| [typed, meant].iter().any(|wanted| fold(wanted) == fold(name)));
        let unknown = || node.refuse(format!("no published rule {}{}", quoted(typed), suggest_among(typed, &names)));
        found.map(|&name| name.into()).or_else(unknown)
    }

    /// Every tag but the ids, by its folded form.
    fn known_tags(&self, buildings: &[Building]) -> BTreeMap<String, String> {
        let (map, mut tags) = (&self.names.map, std::collections::BTreeSet::new());
        for at in map.ids() {
            let place = self.rules.places.get(&at).filter(|place| !place.tags.is_empty()).unwrap_or(&map[at].place);
            tags.extend(place.tags.iter().map(String::as_str).chain([map[at].terrain.id()]).chain((self.special)(at)));
        }
        let marks = self.book.vocabulary.marks.iter().copied().chain(buildings.iter().flat_map(Building::marks));
        tags.extend(marks.filter(|_| map.ids().len() > 0));
        tags.into_iter().map(|tag| (fold(tag), tag.into())).collect_tree()
    }

    fn check_tag(&self, node: Node, known: &BTreeMap<String, String>) {
        let (map, tag) = (&self.names.map, node.word().unwrap_or_default());
        if map.by_id(tag).is_none() && !known.contains_key(&fold(tag)) {
            let mend = match map.candidates(tag)[..] {
                [named] => format!("; did you mean its id, {}?", map[named].id),
                _ => did_you_mean(tag, known.values()),
            };
            node.error(format!("no section has the tag {}{mend}", quoted(tag)));
        }
    }
}

pub(super) fn read_published(book: &RuleBook, file: &Table) -> Vec<Rule> {
    let read = |node: &Node| {
        node.table(|keys| RuleReader { book, names: None, buildings: &book.buildings, tags: Vec::new() }.rule(keys))
    };
    file.items("rule").iter().filter_map(read).collect()
}

struct RuleReader<'a, 'd> {
    book: &'a RuleBook,
    /// Published rules know no campaign.
    names: Option<&'a Names>,
    buildings: &'a [Building],
    /// The tags that the rule names, which are checked once it is read.
    tags: Vec<Node<'d>>,
}

impl<'d> RuleReader<'_, 'd> {
    fn rule(&mut self, keys: &Table<'d>) -> Option<Rule> {
        let vocabulary = self.book.vocabulary;
        let name = keys.require("name", "name = \"Spring floods\"").and_then(|node| node.name());
        let mut conditions = |key| keys.get(key)?.table(|keys| Some(self.conditions(keys)));
        let (when, unless) = (conditions("when").unwrap_or_default(), conditions("unless").unwrap_or_default());
        let ability = key_if(keys, "ability", !vocabulary.abilities.is_empty());
        let roll = key_if(keys, "roll", !vocabulary.rolls.is_empty());
        let allowance = key_if(keys, "allowance", vocabulary.has_banners);
        let of_spoils = |key| key_if(keys, key, vocabulary.has_spoils);
        let price = of_spoils("price").and_then(|node| node.number(1..=MOST_CREDITS));
        let buys = of_spoils("do").and_then(|node| node.one_of(Spoil::PRICED, Spoil::id));
        let rule = Rule {
            name: name.clone().unwrap_or_default(),
            when,
            unless,
            per: keys.get("per").and_then(|node| self.per(node)),
            points: keys.get("points").and_then(points),
            note: keys.get("note").and_then(|node| node.prose()),
            roll: roll.and_then(|node| node.one_of(vocabulary.rolls, |roll| roll)).map(String::from),
            need: keys.number("need", 1..=if vocabulary.has_spoils { 36 } else { 6 }),
            add: keys.get("add").and_then(|node| other_than_zero(node, node.number(-6..=6)?)),
            reroll: keys.flag("reroll").unwrap_or(false),
            skip: keys.flag("skip").unwrap_or(false),
            allowance: allowance.and_then(|node| other_than_zero(node, node.number(-MOST_ALLOWANCE..=MOST_ALLOWANCE)?)),
            ability: each(ability, |node| Some(node.one_of(vocabulary.abilities, |term| term.id)?.id.into())),
            price,
            buys: buys.or(price.map(|_| Spoil::Buy)),
            gold: of_spoils("gold").and_then(Gold::read),
            building: each(of_spoils("building"), |node| self.building(node)),
        };
        if let Some((roll, taken)) = vocabulary.narrow_rolls.iter().find(|(roll, _)| rule.roll.as_deref() == Some(roll))
        {
            let others = ["need", "add", "reroll", "skip"].into_iter().filter(|key| !taken.contains(key));
            for node in others.filter_map(|key| keys.get(key)) {
                node.error(format!(
                    "the {roll} roll takes only {}",
                    and_list(taken.iter().map(|key| format!("`{key}`")))
                ));
            }
        }
        if let Some(fault) =
            idleness(&rule, keys).or_else(|| idleness_of_spoils(&rule, keys).filter(|_| vocabulary.has_spoils))
        {
            keys.error(fault);
        }
        name.map(|_| rule)
    }

    fn building(&self, node: Node) -> Option<String> {
        let found = Building::find(self.buildings, node.text()?);
        found.map_or_else(|fault| node.refuse(fault), |building| Some(building.name.to_string()))
    }

    fn conditions(&mut self, keys: &Table<'d>) -> Conditions {
        let vocabulary = self.book.vocabulary;
        let of_banners = |key| key_if(keys, key, vocabulary.has_banners);
        let army = |node: Node| {
            let name = node.name()?;
            Some(if let Match::Is(army) = self.book.army(&name) { army.into() } else { name })
        };
        let faction = |node: Node| self.names?.find_faction(node.text()?).map_err(|fault| node.error(fault)).ok();
        let team = |node: Node| Some(self.names?.find_team(node.text()?).map_err(|error| node.error(error)).ok()?.name);
        let season = |node: Node| match node.is_text() {
            true => node.one_of(vocabulary.seasons, |season| season.id).map(|season| Season::Name(season.id.into())),
            false => node.number(1..=LATEST).map(Season::Number),
        };
        Conditions {
            army: each(keys.get("army"), army),
            faction: each(keys.get("faction"), faction),
            team: each(keys.get("team"), team),
            within: self.tags(keys.get("in")),
            owns: self.tags(keys.get("owns")),
            near: self.tags(key_if(keys, "near", vocabulary.has_tiles())),
            bordering: key_if(keys, "bordering", vocabulary.has_tiles()).and_then(|node| node.flag()),
            beaten: key_if(keys, "beaten", vocabulary.has_spoils).and_then(|node| node.flag()),
            crossing: of_banners("crossing").and_then(term),
            role: keys.get("role").and_then(term),
            fortified: of_banners("fortified").and_then(|node| node.flag()),
            won_last_turn: of_banners("won_last_turn").and_then(|node| node.flag()),
            turns: keys.get("turns").and_then(turns),
            season: each(key_if(keys, "season", !vocabulary.seasons.is_empty()), season),
            rank: keys.get("rank").and_then(term),
        }
    }

    fn tags(&mut self, node: Option<Node<'d>>) -> Vec<String> {
        each(node, |node| node.word().inspect(|_| self.tags.push(node)).map(String::from))
    }

    fn per(&mut self, node: Node<'d>) -> Option<Per> {
        if node.is_table() {
            return node.table(|keys| Some(Per::Owns(self.tags(Some(keys.require("owns", "owns = \"mine\"")?)))));
        }
        match node
            .one_of(&["supporter", "behind", "dot", "bordering-tile", "tile-fewer", "earlier-try"], |word| word)?
        {
            "earlier-try" if self.book.vocabulary.has_spoils => Some(Per::EarlierTry),
            "earlier-try" => node.refuse("this rule set has no tries"),
            "bordering-tile" | "tile-fewer" if !self.book.vocabulary.has_tiles() => {
                node.refuse("this rule set has no tiles")
            }
            "bordering-tile" => Some(Per::BorderingTile),
            "tile-fewer" => Some(Per::TileFewer),
            "behind" => Some(Per::Behind),
            "dot" if self.book.vocabulary.has_dots => Some(Per::Dot),
            "dot" => node.refuse("this rule set has no dots"),
            _ if self.book.vocabulary.has_banners => Some(Per::Supporter),
            _ => node.refuse("this rule set has no supporters"),
        }
    }
}

/// A key that only some rule sets can carry out.
pub(super) fn key_if<'d>(keys: &Table<'d>, key: &'static str, has_meaning: bool) -> Option<Node<'d>> {
    let node = keys.get(key)?;
    if has_meaning { Some(node) } else { node.refuse(format!("`{key}` has no meaning in this rule set")) }
}

/// One value, or a list of them.
fn each<'d, T>(node: Option<Node<'d>>, read: impl FnMut(Node<'d>) -> Option<T>) -> Vec<T> {
    let Some(node) = node else { return Vec::new() };
    let items = node.one_or_more();
    if items.is_empty() {
        node.error("this list is empty; fill it, or take it out");
    }
    items.into_iter().filter_map(read).collect()
}

fn term<T: Terms>(node: Node) -> Option<T> {
    node.one_of(T::ALL, T::id)
}

fn other_than_zero<N: Default + PartialEq>(node: Node, number: N) -> Option<N> {
    if number == N::default() {
        node.refuse("0 has no effect; to do without a published rule, `drop` it")
    } else {
        Some(number)
    }
}

fn points(node: Node) -> Option<Points> {
    if !node.is_text() {
        return other_than_zero(node, node.number(-MOST_POINTS..=MOST_POINTS)?).map(Points::Flat);
    }
    let unfit = || node.refuse(format!("`points` must be a whole number without quotes, or {}", percentage::FORM));
    other_than_zero(node, percentage::parse(node.text()?).or_else(unfit)?).map(Points::Share)
}

fn turns(node: Node) -> Option<[u32; 2]> {
    let ends = match node.one_or_more()[..] {
        [only] => only.number(1..=LATEST).map(|turn| (turn, turn)),
        [first, last] => first.number(1..=LATEST).zip(last.number(1..=LATEST)),
        _ => node.refuse("`turns` must be the first and the last, as in turns = [1, 6]"),
    };
    let (first, last) = ends?;
    if first <= last {
        Some([first, last])
    } else {
        node.refuse(format!("the first turn comes first: [{last}, {first}]"))
    }
}

/// Why a rule, or a part of it, could never do anything. A key whose value was refused counts as given.
fn idleness(rule: &Rule, keys: &Table) -> Option<&'static str> {
    let has = |wanted: &[&'static str]| wanted.iter().any(|key| keys.get(key).is_some());
    let changes_roll = has(&["need", "add"]) || rule.reroll || rule.skip;
    let Rule { when, unless, .. } = rule;
    let about_a_piece = !when.within.is_empty() || when.fortified.is_some() || when.won_last_turn.is_some();
    Some(match &rule.per {
        _ if changes_roll && !has(&["roll"]) => "say which roll this rule changes, as in roll = \"terrain\"",
        _ if !changes_roll && has(&["roll"]) => {
            "say what happens to the roll: `need`, `add`, `reroll = true` or `skip = true`"
        }
        _ if !has(&["points", "note", "roll", "allowance", "ability", "price", "do"]) => {
            "this rule has no effect; give it one, such as `points` or `note`"
        }
        _ if !unless.is_empty() && when.imply(unless) => {
            "this rule could never apply: `unless` holds wherever `when` does"
        }
        _ if when.crossing.is_some() && has(&["points", "note", "allowance", "ability"]) => {
            "`crossing` is about a move, so it can only change a roll"
        }
        _ if when.crossing.is_some() && rule.roll.as_ref().is_some_and(|roll| !roll.ends_with("terrain")) => {
            "`crossing` can only change a terrain check"
        }
        _ if when.role.is_some()
            && has(&["roll", "allowance"])
            && !matches!(rule.roll.as_deref(), Some("save" | "try")) =>
        {
            "`role` is about a battle, so it cannot change a roll or the allowance"
        }
        _ if about_a_piece && has(&["allowance"]) => {
            "an allowance is a whole faction's, so it cannot depend on one piece; try `owns`"
        }
        Some(Per::Supporter | Per::Behind | Per::TileFewer) if has(&["roll", "allowance"]) => {
            "this `per` is counted in a battle, so it cannot change a roll or the allowance"
        }
        Some(_) if !has(&["points", "add", "allowance"]) => {
            "`per` multiplies `points`, `add` or `allowance`, and this rule has none"
        }
        _ => return None,
    })
}

/// As [`idleness`], where games are played in no section, and rules can have a price.
fn idleness_of_spoils(rule: &Rule, keys: &Table) -> Option<&'static str> {
    let has = |wanted: &[&'static str]| wanted.iter().any(|key| keys.get(key).is_some());
    let Rule { when, per, .. } = rule;
    let about_a_section = !when.within.is_empty() || !when.near.is_empty() || when.bordering.is_some();
    let about_spoils = when.beaten.is_some() || matches!(per, Some(Per::BorderingTile | Per::EarlierTry));
    Some(match rule.buys {
        _ if has(&["do", "gold", "building"]) && !has(&["price"]) => "say what it costs in credits, as in price = 2",
        None if has(&["points", "note"]) && (about_a_section || about_spoils) => {
            "a game is played in no section, so this can only change a try or go with a `price`"
        }
        None => return None,
        Some(_) if has(&["roll", "per"]) || when.role.is_some() => {
            "a rule with a price takes no `roll`, `per` or `role`"
        }
        Some(Spoil::Raid | Spoil::Buy) if about_a_section => "this is bought for no section, so try `owns`",
        Some(Spoil::Claim | Spoil::Build | Spoil::Buy) if when.beaten.is_some() => {
            "`beaten` is about a rival, and this is bought from none"
        }
        Some(Spoil::Raid) if !has(&["gold"]) => "say how much is raided, as in gold = \"2D6 x 10\"",
        Some(Spoil::Buy) if !has(&["gold", "points", "note"]) => {
            "say what the price buys: `do`, or else `gold`, `points` or `note`"
        }
        Some(spoil) if spoil != Spoil::Buy && has(&["points", "note"]) => "`points` and `note` are bought without `do`",
        Some(spoil) if spoil != Spoil::Build && has(&["building"]) => "`building` goes with do = \"build\"",
        Some(spoil) if !matches!(spoil, Spoil::Raid | Spoil::Buy) && has(&["gold"]) => "only a raid takes `gold`",
        Some(_) => return None,
    })
}
