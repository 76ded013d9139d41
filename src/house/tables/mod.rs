//! Tables to roll on, as data, in one small vocabulary of effects.

mod read;
mod rows;
mod spreadsheet;
mod write;

pub use read::{read_chart, read_source};
pub use rows::Coverage;

use crate::{
    dice::Face,
    form::{Term, terms},
};
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// In `[tables]`, this has the program roll and the organizer type the effect.
pub const BOOK: &str = "book";
/// No amount in a table goes beyond this, either way.
pub const MOST_AMOUNT: i32 = 10_000;

terms! {
    pub enum TableName {
        Events => Term::new("events", "each player, each turn"),
        Spoils => Term::new("spoils", "a battle's winner"),
        Defeats => Term::new("defeats", "a battle's loser"),
        Mines => Term::new("mines", "each mine, each turn"),
        Injuries => Term::new("injuries", "a fallen commander"),
    }
}

terms! {
    pub enum Die {
        D3 => Term::new("D3", ""),
        D6 => Term::new("D6", ""),
        D66 => Term::new("D66", ""),
    }
}

terms! {
    pub enum Do {
        Points => Term::new("points", "points for a battle"),
        Rule => Term::new("rule", "a special rule"),
        Stat => Term::new("stat", "a change to a characteristic"),
        Note => Term::new("note", "a plain note on the roster and the sheets"),
        Miss => Term::new("miss", "a commander misses the next game"),
        Death => Term::new("death", "a commander dies"),
        Capture => Term::new("capture", "the opponent takes a commander"),
        Relic => Term::new("relic", "gain a relic"),
        LoseRelic => Term::new("lose-relic", "lose a relic"),
        Wargear => Term::new("wargear", "a commander gains a free item"),
        LoseWargear => Term::new("lose-wargear", "a commander loses a random item"),
        LoseUpgrade => Term::new("lose-upgrade", "a commander loses a random upgrade"),
        GainTile => Term::new("gain-tile", "take a neutral tile on the border"),
        TakeTile => Term::new("take-tile", "take a tile anywhere"),
        LoseTile => Term::new("lose-tile", "a tile becomes neutral"),
        Build => Term::new("build", "a free building"),
        Demolish => Term::new("demolish", "lose a building"),
        Move => Term::new("move", "move an army"),
        MoveAgain => Term::new("move-again", "an army rolls for a move, and makes it at once"),
        Remove => Term::new("remove", "an army leaves the map for the season"),
        Save => Term::new("save", "a modifier to fortification saves"),
        Movement => Term::new("movement", "a modifier to movement rolls"),
        MoveHigh => Term::new("move-high", "roll two dice for moves, and keep the higher"),
        MoveLow => Term::new("move-low", "roll two dice for moves, and keep the lower"),
        Ally => Term::new("ally", "another player becomes an ally"),
        Enemy => Term::new("enemy", "another player becomes an enemy"),
        Neutral => Term::new("neutral", "an alliance or a feud ends"),
    }
}

terms! {
    pub enum On {
        Player => Term::new("player", "any of the player's armies"),
        Army => Term::new("army", "one army"),
        Commander => Term::new("commander", "that army's commander"),
        Hero => Term::new("hero", "a commander or other character of the player's choice"),
        Unit => Term::new("unit", "a named unit, old or new"),
        Opponent => Term::new("opponent", "the other player in the battle"),
        Rival => Term::new("rival", "any player who is no ally"),
    }
}

terms! {
    pub enum Until {
        Battle => Term::new("battle", "for the next battle"),
        Turn => Term::new("turn", "this turn"),
        Season => Term::new("season", "this season"),
        Campaign => Term::new("campaign", "for good"),
    }
}

terms! {
    pub enum Against {
        Opponent => Term::new("opponent", "only against this player"),
        Race => Term::new("race", "only against this race"),
    }
}

terms! {
    pub enum Condition {
        Fastness => Term::new("fastness", "the Fastness is over the player's empire or armies"),
        Tower => Term::new("tower", "the player has a Wizard's Tower"),
        Relic => Term::new("relic", "the player has a relic"),
        Ally => Term::new("ally", "the player has an ally"),
        Enemy => Term::new("enemy", "the player has an enemy"),
        Unit => Term::new("unit", "the player has a named unit"),
        WinnerRolledOne => Term::new("winner-rolled-1", "the winner rolled 1 for spoils"),
    }
}

/// One table. `Table` is taken by TOML's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chart {
    pub name: String,
    /// Written for this project, in place of the book's.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub house: bool,
    pub page: Option<u16>,
    pub die: Die,
    /// Without rows, the organizer looks the roll up in the book and types its effects.
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// The lowest and the highest roll.
    pub roll: [u16; 2],
    pub name: Option<String>,
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Spec>,
    /// The die of a sub-roll on `rows`.
    pub die: Option<Die>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Row>,
}

/// An effect as a table writes it, before dice and choices make it definite.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    #[serde(rename = "do")]
    pub action: Do,
    /// Several are the player's choice; none is typed by the player, where a name is needed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    pub amount: Option<i32>,
    pub times: Option<Die>,
    pub on: Option<On>,
    pub until: Option<Until>,
    pub against: Option<Against>,
    #[serde(rename = "if")]
    pub when: Option<Condition>,
    pub unless: Option<Condition>,
    /// It counts only if the effect before it came to nothing.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub otherwise: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub flaw: bool,
}

impl Chart {
    pub fn is_whole(&self) -> bool {
        self.rows.is_empty() || covers(self.die, &self.rows)
    }
}

/// Whether every result has exactly one row, all the way down.
fn covers(die: Die, rows: &[Row]) -> bool {
    let rows_for = |result: u16| rows.iter().filter(|row| row.covers(result)).count();
    let reachable = |row: &Row| die.results().contains(&row.roll[0]) && row.roll[0] <= row.roll[1];
    die.results().into_iter().all(|result| rows_for(result) == 1)
        && rows.iter().all(|row| reachable(row) && row.die.is_none_or(|die| covers(die, &row.rows)))
}

pub fn row_for(rows: &[Row], rolled: u16) -> Option<&Row> {
    rows.iter().find(|row| row.covers(rolled))
}

impl Die {
    /// How many D6s it takes.
    pub fn count(self) -> usize {
        if self == Self::D66 { 2 } else { 1 }
    }

    /// What the last of some D6s show, read as this die.
    pub fn read_last(self, faces: &[Face]) -> u16 {
        let rolled = faces[faces.len() - self.count()..].iter().fold(0, |tens, face| tens * 10 + face);
        if self == Self::D3 { rolled.div_ceil(2) } else { rolled }
    }

    pub fn results(self) -> Vec<u16> {
        match self {
            Self::D3 => (1..=3).collect(),
            Self::D6 => (1..=6).collect(),
            Self::D66 => (1..=6).flat_map(|tens| (1..=6).map(move |units| tens * 10 + units)).collect(),
        }
    }
}

impl Row {
    pub fn covers(&self, rolled: u16) -> bool {
        (self.roll[0]..=self.roll[1]).contains(&rolled)
    }

    /// Its text, after its name if it has one.
    pub fn words(&self) -> String {
        self.name.as_ref().map_or_else(|| self.text.clone(), |name| format!("{name}: {}", self.text))
    }
}

impl Do {
    pub fn needs_amount(self) -> bool {
        matches!(self, Self::Points | Self::Stat | Self::Move | Self::Save | Self::Movement)
    }

    /// Whether it can only befall a commander.
    pub fn is_personal(self) -> bool {
        matches!(self, Self::Miss | Self::Death | Self::Capture | Self::Wargear | Self::LoseWargear | Self::LoseUpgrade)
    }

    /// Whether it stays on the roster, with a holder and an expiry of the table's choosing.
    pub fn lasts(self) -> bool {
        matches!(self, Self::Points | Self::Rule | Self::Stat | Self::Note) || self.changes_a_roll()
    }

    pub fn changes_a_roll(self) -> bool {
        matches!(self, Self::Save | Self::Movement | Self::MoveHigh | Self::MoveLow)
    }

    /// Whether it can change a rival's part of the map.
    pub fn can_strike(self) -> bool {
        matches!(self, Self::TakeTile | Self::LoseTile | Self::Demolish | Self::Move | Self::Remove)
    }
}

impl Spec {
    pub fn new(action: Do) -> Self {
        Self {
            action,
            names: Vec::new(),
            amount: None,
            times: None,
            on: None,
            until: None,
            against: None,
            when: None,
            unless: None,
            otherwise: false,
            flaw: false,
        }
    }

    /// Whom it is on, by default too.
    pub fn on(&self) -> On {
        self.on.unwrap_or(if self.action.is_personal() || self.action == Do::Stat { On::Commander } else { On::Player })
    }

    /// When it ends, by default too.
    pub fn until(&self) -> Until {
        self.until.unwrap_or(match (self.action, self.on()) {
            (action, _) if action.changes_a_roll() => Until::Turn,
            (Do::Miss | Do::Points, _) | (_, On::Player | On::Army | On::Opponent | On::Rival) => Until::Battle,
            _ => Until::Campaign,
        })
    }
}
