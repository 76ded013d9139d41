//! What results earn and what that buys, where a rule set has spoils: gold, buildings, and rules with a price.

use crate::{
    document::{Node, Table},
    form::{Term, Terms, terms},
    map::MOST_WORTH,
    text::{count, fold_alike, quoted, suggest_among},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

/// Of a price, and of the credits or tries that one result earns.
pub const MOST_CREDITS: u32 = 100;
pub const MOST_BUILDINGS: usize = 20;
const MOST_DICE: u8 = 20;
const MOST_GOLD: u32 = 100_000;

terms! {
    /// What a player can do with credits and tries.
    pub enum Spoil {
        Claim => Term::new("claim", "claim a free section").key('c').also(&["settle", "expand", "annex"]),
        Take => Term::new("take", "take a rival's section").key('t').also(&["conquer", "seize", "capture"]),
        Build => Term::new("build", "put up a building").key('b').also(&["construct", "found"]),
        Demolish => Term::new("demolish", "pull down a rival's building").key('z').also(&["raze", "destroy"]),
        Raid => Term::new("raid", "raid a rival's gold").key('r').also(&["plunder", "loot"]),
        Buy => Term::new("buy", "buy one of the club's extras").key('y').also(&["purchase"]),
        Try => Term::new("try", "roll for a section of an opponent").key('o').also(&["roll for", "try for", "go for", "attack"]),
        Done => Term::new("done", "let the rest lapse").key('x').also(&["pass", "skip", "nothing", "do nothing"]),
    }
}

impl Spoil {
    /// Those that a rule can put a price on.
    pub const PRICED: &[Self] = Self::ALL.split_at(Self::Try as usize).0;
}

terms! {
    /// What a building or a special place looks like on a map.
    pub enum Symbol {
        Stones => Term::new("stones", ""),
        Tower => Term::new("tower", ""),
        Town => Term::new("town", ""),
        Fort => Term::new("fort", ""),
        Mine => Term::new("mine", ""),
        Factory => Term::new("factory", ""),
        Power => Term::new("power", ""),
        Shield => Term::new("shield", ""),
        Port => Term::new("port", ""),
        Spire => Term::new("spire", ""),
        Trenches => Term::new("trenches", ""),
        FlyingCastle => Term::new("flying-castle", ""),
        /// A rule of its own applies there.
        Notice => Term::new("notice", ""),
    }
}

/// `50`, or `2D6 x 10`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Gold {
    /// How many D6 are added up. With none, it is a fixed amount.
    pub dice: u8,
    times: u32,
}

impl Gold {
    pub fn read(node: Node) -> Option<Self> {
        node.accept(Self::try_from(node.word()?.to_owned()))
    }

    pub fn amount(self, faces: &[u16]) -> u32 {
        self.times * faces.iter().copied().map(u32::from).sum::<u32>().max(1)
    }
}

impl TryFrom<String> for Gold {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let text = typed.split_whitespace().join("").to_lowercase();
        let figures = match text.split_once("d6") {
            Some((dice, times)) => {
                let dice = if dice.is_empty() { Some(1) } else { dice.parse().ok().filter(|&dice| dice > 0) };
                dice.zip(if times.is_empty() { Some("1") } else { times.strip_prefix(['x', '×', '*']) })
            }
            None => Some((0, text.as_str())),
        };
        let gold = figures.and_then(|(dice, times)| Some(Self { dice, times: times.parse().ok()? }));
        gold.filter(|gold| gold.dice <= MOST_DICE && (1..=MOST_GOLD).contains(&gold.times)).ok_or_else(|| {
            format!("gold is a number from 1 to {MOST_GOLD}, or up to {MOST_DICE} D6 times one, as in \"2D6 x 10\"")
        })
    }
}

impl From<Gold> for String {
    fn from(gold: Gold) -> Self {
        gold.to_string()
    }
}

impl fmt::Display for Gold {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { dice: 0, times } => write!(f, "{times}"),
            Self { dice, times: 1 } => write!(f, "{dice}D6"),
            Self { dice, times } => write!(f, "{dice}D6 x {times}"),
        }
    }
}

/// A kind of building. A save holds it with the keys of the file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Building {
    pub name: Arc<str>,
    /// What a plain section counts for with it.
    pub worth: Option<u32>,
    /// In every turn.
    pub gold: Option<Gold>,
    /// What it adds to the price of taking its section, and to the roll of a try for it.
    pub dearer: Option<i8>,
    pub add: Option<i8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    pub symbol: Option<Symbol>,
}

impl Building {
    pub fn read(keys: &Table) -> Option<Self> {
        let name = keys.name("temple");

        let building = Self {
            name: name.as_deref().unwrap_or_default().into(),
            worth: keys.number("worth", 0..=MOST_WORTH),
            gold: keys.get("gold").and_then(Gold::read),
            dearer: keys.number("dearer", -20..=20),
            add: keys.number("add", -6..=6),
            tags: keys.one_or_more("tags").iter().filter_map(Node::name).collect(),
            symbol: keys.get("symbol").and_then(|node| node.one_of(Symbol::ALL, Symbol::id)),
        };
        name.map(|_| building)
    }

    /// The one of `all` that is `typed`, or else what to say.
    pub fn find<'a>(all: &'a [Self], typed: &str) -> Result<&'a Self, String> {
        let names = || all.iter().map(|building| &*building.name).collect_vec();
        let unknown = || format!("no building {}{}", quoted(typed), suggest_among(typed, &names()));
        all.iter().find(|building| building.is_called(typed)).ok_or_else(unknown)
    }

    pub fn is_called(&self, name: &str) -> bool {
        fold_alike(&self.name, name)
    }

    /// What a rule's conditions know it by.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.name).chain(self.tags.iter().map(String::as_str))
    }

    /// "worth 2; 2D6 x 10 gold a turn"
    pub fn words(&self) -> String {
        let dearer = |credits: i8| {
            let change = if credits < 0 { "less" } else { "more" };
            format!("taking it costs {} {change}", count(credits.unsigned_abs().into(), "credit"))
        };
        let words = [
            self.worth.map(|worth| format!("worth {worth}")),
            self.gold.map(|gold| format!("{gold} gold a turn")),
            self.dearer.map(dearer),
            self.add.map(|add| format!("{add:+} to a try for it")),
            (!self.tags.is_empty()).then(|| format!("counts as {}", self.tags.join(", "))),
        ];
        let words = words.into_iter().flatten().join("; ");
        if words.is_empty() { "no effect of its own".into() } else { words }
    }
}

/// What one side gets for a result.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reward {
    pub credits: u32,
    pub tries: u32,
}

/// "3 credits and 1 try"
impl fmt::Display for Reward {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let credits = count(self.credits as usize, "credit");
        let tries = count(self.tries as usize, "try");
        match (self.credits, self.tries) {
            (0, 0) => f.write_str("nothing"),
            (_, 0) => f.write_str(&credits),
            (0, _) => f.write_str(&tries),
            _ => write!(f, "{credits} and {tries}"),
        }
    }
}
