//! T10: what each army does after the battles. It clashes if it must, or else claims, conquers or builds.

use super::{
    aftermath::drive_back,
    event::Event,
    fortification::{self, Save},
    house::{self, Changed},
    view,
};
use crate::{house::Check, rules::tiles::prelude::*};

/// What the army that acts first needs in a clash.
const WINS_ON: Face = 4;

terms! {
    pub enum Verb {
        Claim => Term::new("claim", "take this neutral tile").key('c'),
        Conquer => Term::new("conquer", "try to take this tile").key('c'),
        Wait => Term::new("wait", "do nothing").key('w').also(&["pass", "nothing"]),
        Build => Term::new("build", "put up a building here").key('b'),
    }
}

enum Chosen {
    Claim,
    Conquer,
    Wait,
    Build(Building),
}

pub fn line_up<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    game.line_up(step, |game, faction| {
        game.empires.fielded_of(faction).map(|(army, _)| Task::Expedition(army)).collect_vec()
    })
}

pub fn launch<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, army: PieceId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some(at) = empires.at(army).filter(|_| !empires.armies[&army].driven_back) else { return Ok(()) };
    if empires.tiles[at].owner.is_some_and(|owner| empires.relation([army.faction, owner]) == Relation::Ally) {
        return Ok(());
    }
    let label = Label::new(Query::Expedition, army);
    let text = &|| say!(world.names, "Which army does {} clash with in {}?", army, at);
    let (ask, foes) = (Ask { label: label.clone(), rule: "T10", text }, unfought_foes(empires, army, at));
    if let Some(foe) = game.pick(step, ask, "the enemy", &foes)? {
        return clash(game, step, army, foe);
    }

    let situation = Situation::of(game, world, army, at);
    let text = &|| {
        let (place, hint) = (world.map.title(at), view::land_hint(game, world.names, at));
        let odds = situation.save.as_ref().map_or_else(String::new, |save| format!(" {}", save.odds()));
        say!(world.names, "What does {} do in {place} ({hint})?{odds}", army)
    };
    match (step.ask(Ask { label, rule: "T10", text }, |form| situation.choose(empires, form))?, situation.save) {
        (Chosen::Claim, _) => step.emit(game.empires.annex(army.faction, at)),
        (Chosen::Conquer, Some(save)) => fortification::attack(&mut game.empires, step, army, at, save)?,
        (Chosen::Build(building), _) => step.emit(game.empires.build_with(army, at, building)),
        (Chosen::Conquer | Chosen::Wait, _) => {}
    }
    Ok(())
}

/// The enemies on an army's tile that have not clashed with it, and whose players fought no battle with its own there.
fn unfought_foes(empires: &Empires, army: PieceId, at: SectionId) -> Vec<PieceId> {
    let fought = |foe: PieceId| {
        let mut battles = empires.battles.values();
        battles.any(|battle| battle.at == at && battle.was_played() && battle.is_between([army.faction, foe.faction]))
    };
    empires
        .enemies_in(army.faction, at)
        .filter(|&foe| !fought(foe) && !empires.clashed.contains(&[foe, army]))
        .collect()
}

fn clash<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, army: PieceId, foe: PieceId) -> Result<(), Wait> {
    let rolled = step.d6(&Label::new(Roll::Clash, army).and(foe))?;
    game.empires.clashed.push([army, foe]);
    let rules = game.changing(step.world, Roll::Clash, army.faction, game.empires.at(army));
    let total = i32::from(rolled) + house::modifiers(&rules).map(|(_, change)| change).sum::<i32>();
    let check = Check::new(WINS_ON, rules);
    step.emit(Event::Clashed { army, foe, rolled, changed: Changed::of(&check) });
    let (loser, is_removed) = if rolled >= check.needed { (foe, total >= 6) } else { (army, total <= 1) };
    if is_removed {
        step.emit(game.empires.take_off(loser));
    } else {
        drive_back(game, step, loser)?;
    }
    Ok(())
}

/// What is open to an army that need not clash.
struct Situation {
    army: PieceId,
    at: SectionId,
    /// Why it can take no tile this turn, whoever holds it.
    hindrance: Option<&'static str>,
    /// The tile's, if it can be attacked.
    save: Option<Save>,
    buildings: Vec<Building>,
}

impl Situation {
    fn of<V: Variant>(game: &TileGame<V>, world: World<V>, army: PieceId, at: SectionId) -> Self {
        let empires = &game.empires;
        let mut own_battles = empires.battles.values().filter(|battle| battle.at == at && battle.sides.contains(&army));
        let hindrance = if own_battles.any(|battle| battle.verdict() == Some(Verdict::Draw)) {
            Some("it drew a battle here this turn")
        } else {
            empires.enemies_in(army.faction, at).next().map(|_| "an enemy army stands here")
        };
        let save = fortification::save(game, world, army, at).filter(|_| hindrance.is_none());
        Self { army, at, hindrance, save, buildings: empires.buildings_for::<V>(army) }
    }

    /// Why the army cannot do this, if it cannot.
    fn bar(&self, empires: &Empires, verb: Verb) -> Option<&'static str> {
        let tile = empires.tiles[self.at];
        match verb {
            Verb::Wait => None,
            Verb::Build if !self.buildings.is_empty() => None,
            Verb::Build if tile.owner != Some(self.army.faction) => Some("the tile is not its own"),
            Verb::Build if !empires.has_build_left(self.army) => Some("it can build no more this season"),
            Verb::Build => Some("nothing more can stand on this tile"),
            Verb::Conquer if self.save.is_some() => None,
            _ if self.hindrance.is_some() => self.hindrance,
            _ if tile.special.is_some() => Some("a special tile is not taken that way"),
            Verb::Claim => tile.owner.map(|_| "the tile has an owner"),
            Verb::Conquer => Some("the tile is not an enemy's"),
        }
    }

    fn choose(&self, empires: &Empires, form: &mut Form) -> Result<Chosen, Halt> {
        let names = form.names;
        let verbs = Verb::ALL.iter().copied().filter(|&verb| self.bar(empires, verb).is_none());
        let hint = |&verb: &Verb| match &self.save {
            Some(save) if verb == Verb::Conquer => format!("{} to take this tile", save.risk()),
            _ => verb.term().help.into(),
        };
        let refuse = |&verb: &Verb| {
            let why = self.bar(empires, verb).unwrap_or_default();
            let verb = verb.id();
            illegal("T10", say!(names, "{} cannot {verb}: {why}", self.army))
        };
        Ok(match form.choose(Choice::new("what the army does", verbs).hint(&hint).otherwise(&refuse))? {
            Verb::Claim => Chosen::Claim,
            Verb::Conquer => Chosen::Conquer,
            Verb::Wait => Chosen::Wait,
            Verb::Build => Chosen::Build(form.choose(Choice::new("the building", self.buildings.iter().copied()))?),
        })
    }
}
