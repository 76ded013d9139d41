//! How the rules in force reach a tile campaign. Each variant's `rules.toml` has the published ones.

use super::{
    event::Event,
    tables::{Occasion, TableName},
};
use crate::{
    engine::Holdings,
    house::{Check, Rule, Situation},
    rules::tiles::prelude::*,
};
use serde::{Deserialize, Serialize};

/// The tags that a tile has in play, besides its building.
pub const CAPITAL: &str = "capital";
pub const DEFENCE_LINES: &str = "defence-lines";

pub const NARROW_ROLLS: &[(&str, &[&str])] = &[
    ("move", &["add", "reroll"]),
    ("rout", &["need", "add"]),
    ("clash", &["need", "add"]),
    ("sway", &["add"]),
    ("event", &["reroll"]),
    ("mine", &["reroll"]),
    ("spoils", &["reroll"]),
    ("defeat", &["reroll"]),
    ("injury", &["reroll"]),
];

impl<V: Variant> TileGame<V> {
    pub(super) fn has_mark(&self, at: SectionId, mark: &str) -> bool {
        let Tile { building, defence_lines, .. } = self.empires.tiles[at];
        match mark {
            CAPITAL => self.empires.is_capital(at),
            DEFENCE_LINES => defence_lines,
            _ => building.is_some_and(|building| building.id() == mark),
        }
    }

    fn race(&self, faction: FactionId) -> Option<&str> {
        self.empires.realms[&faction].race.as_deref()
    }

    /// A player, or its army on a tile.
    pub fn situation<'a>(
        &'a self,
        world: World<'a, V>,
        faction: FactionId,
        at: Option<SectionId>,
    ) -> Situation<'a, Holdings<'a, Self>> {
        let options = self.empires.options;
        let bordering = |at| match world.map.neighbours(at).filter(|&next| self.empires.owns(faction, next)).count() {
            0 => V::borders_from_afar(self, world, faction, at).into(),
            tiles => tiles,
        };
        Situation {
            season: Some((options.season_index(world.turn) + 1, options.season(world.turn).id())),
            at,
            bordering_tiles: at.map_or(0, bordering),
            ..world.situation(self, faction, self.race(faction))
        }
    }

    /// Whether a rule lends a player this ability, on the tile if one is given.
    pub fn has(&self, world: World<V>, faction: FactionId, at: Option<SectionId>, ability: impl Terms) -> bool {
        // Not asked whether it borders from afar, which is an ability itself.
        let situation = || Situation {
            at,
            bordering_tiles: at.is_some_and(|at| self.empires.borders(world.map, faction, at)).into(),
            ..self.situation(world, faction, None)
        };
        world.house.lends(ability.id(), self.race(faction), situation)
    }

    /// The rules that change a player's roll, each with what its `add` is multiplied by.
    pub fn changing<'a>(
        &self,
        world: World<'a, V>,
        roll: Roll,
        faction: FactionId,
        at: Option<SectionId>,
    ) -> Vec<(&'a Rule, i64)> {
        world.house.changing(&[roll.id()], &self.situation(world, faction, at))
    }

    /// Whether a rule lets the player roll on a table a second time.
    pub(super) fn may_roll_again(&self, world: World<V>, table: TableName, occasion: &Occasion) -> bool {
        let rolls = [
            (TableName::Events, Roll::Event),
            (TableName::Mines, Roll::Mine),
            (TableName::Spoils, Roll::Spoils),
            (TableName::Defeats, Roll::Defeat),
            (TableName::Injuries, Roll::Injury),
        ];
        let is_changed = |roll| !self.changing(world, roll, occasion.faction, occasion.at).is_empty();
        rolls.into_iter().any(|(name, roll)| name == table && is_changed(roll))
    }

    /// The note of the published rule that has the season's name. It is for all sides, so a sheet has it once.
    pub fn season_rule(&self, world: World<V>) -> Option<String> {
        let season = self.empires.options.season(world.turn).id();
        let published = (V::INFO.rule_book)().rules.iter().find(|rule| rule.name.eq_ignore_ascii_case(season))?;
        let is_for_all = |rule: &&Rule| rule.when == published.when && rule.unless.is_empty();
        let rule = world.house.rules().filter(is_for_all).find(|rule| rule.name.eq_ignore_ascii_case(season))?;
        Some(format!("{}: {}", rule.name, rule.note.as_ref()?))
    }
}

/// What `rules` add to a roll, each under its name.
pub fn modifiers<'a>(rules: &'a [(&Rule, i64)]) -> impl Iterator<Item = (String, i32)> + 'a {
    rules.iter().filter_map(|(rule, times)| Some((rule.name.clone(), i32::from(rule.add?) * *times as i32)))
}

/// What a roll needs after rules have changed it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Changed {
    pub needed: Face,
    pub by: Vec<String>,
}

impl Changed {
    pub fn of(check: &Check) -> Option<Self> {
        (!check.by.is_empty())
            .then(|| Self { needed: check.needed, by: check.by.iter().map(|&rule| rule.into()).collect() })
    }
}

/// The face that stands, after any second try. There is none if the roll is skipped.
pub fn throw<V: Variant>(
    step: &mut Step<V>,
    faction: FactionId,
    label: &Label,
    check: &Check,
) -> Result<Option<Face>, Wait> {
    if check.skip {
        return Ok(None);
    }
    let rolled = step.d6(label)?;
    if !check.reroll || rolled >= check.needed {
        return Ok(Some(rolled));
    }
    step.emit(Event::RolledAgain { faction, rolled });
    Ok(Some(step.dice(label, 2, 6)?[1]))
}
