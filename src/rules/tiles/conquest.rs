//! T10 and T13: taking an enemy's tile against its fortification save, and the odds of that.

use super::{
    Step, TileGame, Variant, World,
    effects::EffectKind,
    empires::Empires,
    event::Event,
    vocabulary::{Query, Roll},
};
use crate::{
    dice::Chance,
    rules::{prelude::*, take_one},
};
use serde::{Deserialize, Serialize};

const SAVE_ON: i32 = 6;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Save {
    /// Each with its cause.
    modifiers: Vec<(String, i32)>,
    /// A natural 1 always fails and a natural 6 always holds.
    naturals: bool,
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

    /// The lowest face that holds the tile; above 6, none does.
    fn needed(&self) -> i32 {
        let needed = self.modifiers.iter().fold(SAVE_ON, |needed, (_, change)| needed.saturating_sub(*change));
        if self.naturals { needed.clamp(2, 6) } else { needed.max(1) }
    }

    pub fn holds(&self, rolled: Face) -> bool {
        i32::from(rolled) >= self.needed()
    }

    /// Of holding the tile.
    pub fn chance(&self) -> Chance {
        Chance::d6_at_least(self.needed())
    }

    /// "4+ after modifiers: +2 City".
    pub fn words(&self) -> String {
        let causes = self.modifiers.iter().map(|(cause, change)| format!("{change:+} {cause}")).join(", ");
        format!("{}+{}", self.needed(), if causes.is_empty() { causes } else { format!(" after modifiers: {causes}") })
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

/// The variant's save, with what the defender's effects add. `None` if no expedition can take the tile.
pub fn save<V: Variant>(game: &TileGame<V>, world: World<V>, attacker: PieceId, at: SectionId) -> Option<Save> {
    let owner = game.empires.enemy_owner(attacker.faction, at)?;
    let mut save = V::save(game, world, attacker, at)?;
    for effect in &game.empires.realms[&owner].effects {
        if let EffectKind::Save(change) = effect.gift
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
    let text = &|| {
        let odds = save.odds();
        say!(names, "{} attacks {}. {odds} Which relics does {} hand over, for +1 each?", army, at, owner)
    };
    let ask = Ask { label: Label::new(Query::Bribe, owner).and(army), rule: V::SAVE_RULE, text };
    let relics = step.ask(ask, |form| choose_relics(empires, owner, form))?;
    if !relics.is_empty() {
        save.modifiers.push(("for relics".into(), relics.len() as i32));
        relics.iter().for_each(|relic| empires.take_relic(owner, relic));
        empires.realm_mut(army.faction).relics.extend(relics.clone());
        step.emit(Event::Bribed { faction: owner, taker: army.faction, relics });
    }
    let rolled = step.d6(&Label::new(Roll::Save, army))?;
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
