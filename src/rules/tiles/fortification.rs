//! T10 and T13: taking an enemy's tile against its fortification save, and the odds of that.

use super::{event::Event, house};
use crate::{
    dice::Chance,
    house::{Check, Role, Rule, Situation},
    rules::{take_one, tiles::prelude::*},
};
use serde::{Deserialize, Serialize};

const SAVE_ON: i32 = 6;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Save {
    /// Each with its cause.
    modifiers: Vec<(String, i32)>,
    /// A natural 1 always fails and a natural 6 always holds.
    naturals: bool,
    /// What a rule asks for in place of the usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    need: Option<(String, u8)>,
    /// The rule by which a failure is rolled again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reroll: Option<String>,
    /// The rule by which it holds without a roll.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    skip: Option<String>,
}

impl Save {
    /// One that a natural 1 always fails and a natural 6 always makes.
    pub fn with_naturals() -> Self {
        Self { naturals: true, ..Self::default() }
    }

    /// Adds a modifier, if it applies and is worth anything.
    pub fn modified(mut self, cause: &str, change: i32, applies: bool) -> Self {
        if applies && change != 0 {
            self.modifiers.push((cause.into(), change));
        }
        self
    }

    fn under(mut self, rules: &[(&Rule, i64)]) -> Self {
        let first =
            |has: fn(&Rule) -> bool| rules.iter().find(|(rule, _)| has(rule)).map(|(rule, _)| rule.name.clone());
        let needs = rules.iter().filter_map(|(rule, _)| Some((rule.name.clone(), rule.need?)));
        self.modifiers.splice(..0, house::modifiers(rules));
        Self {
            need: needs.max_by_key(|(_, need)| *need),
            reroll: first(|rule| rule.reroll),
            skip: first(|rule| rule.skip),
            ..self
        }
    }

    fn check(&self) -> Check<'static> {
        Check {
            needed: self.needed().min(7) as Face,
            reroll: self.reroll.is_some(),
            skip: self.skip.is_some(),
            by: Vec::new(),
        }
    }

    /// The lowest face that holds the tile; above 6, none does.
    fn needed(&self) -> i32 {
        let base = self.need.as_ref().map_or(SAVE_ON, |(_, need)| i32::from(*need));
        let needed = self.modifiers.iter().fold(base, |needed, (_, change)| needed.saturating_sub(*change));
        if self.naturals { needed.clamp(2, 6) } else { needed.max(1) }
    }

    pub fn holds(&self, rolled: Option<Face>) -> bool {
        rolled.is_none_or(|rolled| i32::from(rolled) >= self.needed())
    }

    /// Of holding the tile.
    pub fn chance(&self) -> Chance {
        self.check().chance()
    }

    /// "4+ after modifiers: +2 City".
    pub fn words(&self) -> String {
        if let Some(rule) = &self.skip {
            return format!("certain, by {rule}");
        }
        let need = self.need.iter().map(|(rule, need)| format!("{need}+ by {rule}"));
        let causes = need.chain(self.modifiers.iter().map(|(cause, change)| format!("{change:+} {cause}"))).join(", ");
        let causes = if causes.is_empty() { causes } else { format!(" after modifiers: {causes}") };
        let again = self.reroll.as_ref().map(|rule| format!(", with a second try by {rule}"));
        format!("{}+{causes}{}", self.needed(), again.unwrap_or_default())
    }

    /// The chance that the tile falls, as "83%".
    pub fn risk(&self) -> String {
        format!("{}%", 100 - self.chance().percent())
    }

    /// T13, as a sentence.
    pub fn odds(&self) -> String {
        format!("The chance of taking it is {}; the save is {}.", self.risk(), self.words())
    }
}

/// The variant's save, with what rules and the defender's effects add. `None` if no expedition can take the tile.
pub fn save<V: Variant>(game: &TileGame<V>, world: World<V>, attacker: PieceId, at: SectionId) -> Option<Save> {
    let owner = game.empires.enemy_owner(attacker.faction, at)?;
    let save = V::save(game, world, attacker, at)?;
    let rules_of = |faction, role, foe| {
        let situation = Situation { role: Some(role), foe: Some(foe), ..game.situation(world, faction, Some(at)) };
        world.house.changing(&[Roll::Save.id()], &situation)
    };
    // The owner rolls it, so a rule is about the attacker only if it says so.
    let mut rules = rules_of(attacker.faction, Role::Attacker, owner);
    rules.retain(|(rule, _)| rule.when.role.is_some());
    rules.extend(rules_of(owner, Role::Defender, attacker.faction));
    let mut save = save.under(&rules);
    for effect in &game.empires.realms[&owner].effects {
        if let EffectKind::Save(change) = effect.kind
            && game.empires.counts_against(effect, &[attacker.faction])
        {
            save.modifiers.push((effect.cause().into(), change));
        }
    }
    Some(save)
}

pub fn attack<V: Variant>(
    empires: &mut Empires,
    step: &mut Step<V>,
    army: PieceId,
    at: SectionId,
    mut save: Save,
) -> Result<(), Wait> {
    let (names, Some(owner)) = (step.world.names, empires.tiles[at].owner) else { return Ok(()) };
    let each = empires.figures.relic_bonus as i32;
    let text = &|| {
        let odds = save.odds();
        say!(names, "{} attacks {}. {odds} Which relics does {} hand over, for +{each} each?", army, at, owner)
    };
    let ask = Ask { label: Label::new(Query::Bribe, owner).and(army), rule: V::SAVE_RULE, text };
    let relics = step.ask(ask, |form| choose_relics(empires, owner, form))?;
    if !relics.is_empty() {
        save = save.modified("for relics", each.saturating_mul(relics.len() as i32), true);
        relics.iter().for_each(|relic| empires.take_relic(owner, relic));
        empires.realm_mut(army.faction).relics.extend(relics.clone());
        step.emit(Event::Bribed { faction: owner, taker: army.faction, relics });
    }
    let rolled = house::throw(step, owner, &Label::new(Roll::Save, army), &save.check())?;
    let holds = save.holds(rolled);
    step.emit(Event::Saved { army, at, owner, rolled, save });
    if !holds {
        step.emit(empires.annex(army.faction, at));
    }
    Ok(())
}

fn choose_relics(empires: &Empires, owner: FactionId, form: &mut Form) -> Result<Vec<String>, Halt> {
    let (mut left, mut given) = (empires.realms[&owner].relics.clone(), Vec::new());
    let enough = |given: &[String]| if given.is_empty() { "none" } else { "no more" };
    while let Some(relic) = form.maybe(enough(&given), Choice::new("a relic", left.iter().unique().cloned()))? {
        take_one(&mut left, &relic);
        given.push(relic);
    }
    Ok(given)
}
