//! Reads one `[[rule]]`, a club's or a published one.

use super::{
    Per, Points, Rule, RuleBook, Season,
    armies::Match,
    idle::why_idle,
    rule::{Conditions, percentage},
    spoils::{Building, Gold, MOST_CREDITS, Spoil},
};
use crate::{
    document::{Node, Table},
    form::Terms,
    names::Names,
    text::and_list,
};

const MOST_POINTS: i64 = 1_000_000;
const MOST_ALLOWANCE: i8 = 20;
/// For a turn or a season.
const LATEST: u32 = 1000;

pub(super) fn read_published(book: &RuleBook, file: &Table) -> Vec<Rule> {
    let read = |node: &Node| {
        node.table(|keys| RuleReader { book, names: None, buildings: &book.buildings, tags: Vec::new() }.rule(keys))
    };
    file.items("rule").iter().filter_map(read).collect()
}

pub(super) struct RuleReader<'a, 'd> {
    pub book: &'a RuleBook,
    /// Published rules know no campaign.
    pub names: Option<&'a Names>,
    pub buildings: &'a [Building],
    /// The tags that the rule names, which are checked once it is read.
    pub tags: Vec<Node<'d>>,
}

impl<'d> RuleReader<'_, 'd> {
    pub fn rule(&mut self, keys: &Table<'d>) -> Option<Rule> {
        let vocabulary = self.book.vocabulary;
        let name = keys.name("Spring floods");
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
        if let Some(fault) = why_idle(&rule, keys, &vocabulary) {
            keys.error(fault);
        }
        name.map(|_| rule)
    }

    fn building(&self, node: Node) -> Option<String> {
        Some(node.accept(Building::find(self.buildings, node.text()?))?.name.to_string())
    }

    fn conditions(&mut self, keys: &Table<'d>) -> Conditions {
        let vocabulary = self.book.vocabulary;
        let of_banners = |key| key_if(keys, key, vocabulary.has_banners);
        let army = |node: Node| {
            let name = node.name()?;
            Some(if let Match::Is(army) = self.book.army(&name) { army.into() } else { name })
        };
        let faction = |node: Node| node.accept(self.names?.find_faction(node.text()?));
        let team = |node: Node| Some(node.accept(self.names?.find_team(node.text()?))?.name);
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
        node.refuse("0 has no effect; to do without one of the usual rules, `drop` it")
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
