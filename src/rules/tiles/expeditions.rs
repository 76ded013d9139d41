//! T10, T11 and T13: clashes, claims, building, conquest, and lost capitals.

use super::{
    Step, Task, TileGame, Variant, World,
    aftermath::{drive_back, remove},
    effects::Gift,
    empires::{Building, Empires, Realm},
    event::Event,
    relations::Relation,
    results::Verdict,
    view,
    vocabulary::{Query, Roll},
};
use crate::{
    dice::{Chance, Face},
    engine::{Ask, Choice, FactionId, Flow, Label, PieceId, Refusal, Term, Terms, Wait, say, terms},
    map::SectionId,
    rules::take_one,
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

const SAVE_ON: i32 = 6;

terms! {
    pub enum Deed {
        Claim => Term::new("claim", "take this neutral tile").key('c'),
        Conquer => Term::new("conquer", "try to take this tile").key('c'),
        Wait => Term::new("wait", "do nothing").key('w').also(&["pass", "nothing"]),
        Build => Term::new("build", "once a season for each army").key('b'),
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Save {
    /// Each with its cause.
    pub modifiers: Vec<(String, i32)>,
    /// A natural 1 always fails and a natural 6 always holds.
    pub naturals: bool,
}

impl Save {
    /// From the modifiers that apply.
    pub fn new<'a>(naturals: bool, modifiers: impl IntoIterator<Item = (bool, &'a str, i32)>) -> Self {
        let applying = modifiers.into_iter().filter(|(applies, _, change)| *applies && *change != 0);
        Self { modifiers: applying.map(|(_, cause, change)| (cause.into(), change)).collect(), naturals }
    }

    /// The lowest face that holds the tile; above 6, none does.
    pub fn needed(&self) -> i32 {
        let needed = self.modifiers.iter().fold(SAVE_ON, |needed, (_, change)| needed.saturating_sub(*change));
        if self.naturals { needed.clamp(2, 6) } else { needed.max(1) }
    }

    pub fn words(&self) -> String {
        let causes = self.modifiers.iter().map(|(cause, change)| format!("{change:+} {cause}")).join(", ");
        format!("{}+{}", self.needed(), if causes.is_empty() { causes } else { format!(": {causes}") })
    }
}

/// The variant's save, with what the defender's effects add.
pub fn save<V: Variant>(game: &TileGame<V>, world: World<V>, attacker: PieceId, at: SectionId) -> Option<Save> {
    let owner = game.empires.tiles[at].owner.filter(|&owner| game.empires.hostile(attacker.faction, owner))?;
    let mut save = V::save(game, world, attacker, at)?;
    for effect in &game.empires.realms[&owner].effects {
        if let Gift::Save(change) = effect.gift {
            save.modifiers.push((effect.from.split(':').next().unwrap_or_default().into(), change));
        }
    }
    Some(save)
}

/// T13: "falls 83% (save 6+)".
pub fn odds(save: &Save) -> String {
    format!("falls {}% (save {})", 100 - Chance::d6_at_least(save.needed()).percent(), save.words())
}

pub fn line_up<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    game.line_up(step, |game, faction| {
        game.empires.fielded_of(faction).map(|(army, _)| Task::Expedition(army)).collect::<Vec<_>>()
    })
}

pub fn launch<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, army: PieceId) -> Result<(), Wait> {
    let (empires, world, faction) = (&game.empires, step.world, army.faction);
    let Some(at) = empires.at(army).filter(|_| !empires.armies[&army].driven_back) else { return Ok(()) };
    let tile = empires.tiles[at];
    if tile.owner.is_some_and(|owner| empires.relation([faction, owner]) == Relation::Ally) {
        return Ok(());
    }
    let played = |test: &dyn Fn(&super::war::Battle, Verdict) -> bool| {
        empires
            .battles
            .values()
            .filter(|battle| battle.at == at)
            .any(|battle| battle.report.as_ref().is_some_and(|report| test(battle, report.verdict)))
    };
    let fought = |foe: PieceId| {
        played(&|battle, verdict| verdict != Verdict::Unplayed && battle.is_between([faction, foe.faction]))
    };
    let unfought = |foe: &PieceId| !fought(*foe) && !empires.clashed.contains(&[*foe, army]);
    let foes: Vec<PieceId> = empires.enemies_in(faction, at).filter(unfought).collect();
    let label = Label::new(Query::Expedition, army);
    let ask = Ask {
        label: label.clone(),
        rule: "T10",
        text: &|| say!(world.names, "Which army does {} clash with in {}?", army, at),
    };
    if let Some(foe) = step.pick(ask, "the enemy", &foes, &|&foe| view::army_hint(empires, world.map, foe))? {
        return clash(game, step, [army, foe]);
    }

    let drew = played(&|battle, verdict| verdict == Verdict::Draw && battle.sides.contains(&army));
    let unopposed = !drew && empires.enemies_in(faction, at).next().is_none();
    let save = save(game, world, army, at).filter(|_| unopposed);
    let buildings = empires.buildings_for::<V>(army);
    let deeds = Deed::ALL.iter().copied().filter(|deed| match deed {
        Deed::Claim => unopposed && tile.owner.is_none() && tile.special.is_none(),
        Deed::Conquer => save.is_some(),
        Deed::Build => !buildings.is_empty(),
        Deed::Wait => true,
    });
    let hint = |deed: &Deed| save.as_ref().filter(|_| *deed == Deed::Conquer).map_or(deed.term().help.into(), odds);
    let text = &|| {
        let chances = save.as_ref().map_or_else(String::new, |save| format!(" It {}.", odds(save)));
        say!(world.names, "What does {} do in ", army)
            + &format!("{} ({})?{chances}", world.map.title(at), view::tile_hint(game, world, at))
    };
    let refuse = |deed: &Deed| {
        let why = match deed {
            Deed::Build if !empires.owns(faction, at) => "the tile is not its own",
            Deed::Build if empires.armies[&army].built => "it has built this season",
            Deed::Build => "nothing more can stand on this tile",
            _ if drew => "it drew a battle here this turn",
            _ if !unopposed => "an enemy army stands here",
            _ if tile.special.is_some() => "a special tile is not taken that way",
            Deed::Claim => "the tile has an owner",
            _ => "the tile is not an enemy's",
        };
        Err(Refusal::Illegal {
            rule: "T10",
            reason: say!(world.names, "{} cannot ", army) + &format!("{}: {why}", deed.id()),
        })
    };
    let (deed, building) = step.ask(Ask { label, rule: "T10", text }, |form| {
        let deed = form.choose(Choice::new("the expedition", deeds.clone()).hint(&hint).otherwise(&refuse))?;
        Ok((
            deed,
            (deed == Deed::Build).then(|| form.choose(Choice::new("the building", buildings.clone()))).transpose()?,
        ))
    })?;
    match (deed, building, save.zip(tile.owner)) {
        (Deed::Claim, ..) => step.emit(game.empires.annex(faction, at)),
        (Deed::Conquer, _, Some((save, owner))) => conquer(&mut game.empires, step, army, (at, owner), save)?,
        (_, Some(building), _) => step.emit(game.empires.build_with(army, at, building)),
        _ => {}
    }
    Ok(())
}

fn clash<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, pair @ [army, foe]: [PieceId; 2]) -> Result<(), Wait> {
    let rolled: Face = step.d6(&Label::new(Roll::Clash, army).and(foe))?;
    game.empires.clashed.push(pair);
    step.emit(Event::Clashed { army, foe, rolled });
    let loser = if rolled <= 3 { army } else { foe };
    if (2..=5).contains(&rolled) {
        return drive_back(game, step, loser);
    }
    remove(&mut game.empires, step, loser, false);
    Ok(())
}

fn conquer<V: Variant>(
    empires: &mut Empires,
    step: &mut Step<V>,
    army: PieceId,
    (at, owner): (SectionId, FactionId),
    mut save: Save,
) -> Result<(), Wait> {
    let (names, held) = (step.world.names, &empires.realms[&owner].relics);
    let text = &|| {
        say!(names, "{} attacks {}, which ", army, at) + &odds(&save) + ". Which relics are handed over, for +1 each?"
    };
    let relics =
        step.ask(Ask { label: Label::new(Query::Bribe, owner).and(army), rule: V::SAVE_RULE, text }, |form| {
            let (mut left, mut given) = (held.clone(), Vec::new());
            while let Some(relic) = form.maybe("no more", Choice::new("a relic", left.iter().unique().cloned()))? {
                given.extend(left.iter().position(|other| *other == relic).map(|index| left.remove(index)));
            }
            Ok(given)
        })?;
    if !relics.is_empty() {
        save.modifiers.push(("for relics".into(), relics.len() as i32));
        relics.iter().for_each(|relic| empires.take_relic(owner, relic));
        empires.realm_mut(army.faction).relics.extend(relics.clone());
        step.emit(Event::Bribed { faction: owner, taker: army.faction, relics });
    }
    let rolled = step.d6(&Label::new(Roll::Save, army))?;
    let holds = i32::from(rolled) >= save.needed();
    step.emit(Event::Saved { army, at, owner, rolled, save });
    if !holds {
        step.emit(empires.annex(army.faction, at));
    }
    Ok(())
}

impl Empires {
    pub fn annex<E>(&mut self, faction: FactionId, at: SectionId) -> Event<E> {
        Event::Annexed { faction, at, from: self.tiles[at].owner.replace(faction) }
    }

    pub fn build<E>(&mut self, faction: FactionId, at: SectionId, building: Building) -> Event<E> {
        self.tiles[at].building = Some(building);
        Event::Built { faction, at, building }
    }

    pub fn build_with<E>(&mut self, army: PieceId, at: SectionId, building: Building) -> Event<E> {
        self.update(army, |army| army.built = true);
        self.build(army.faction, at, building)
    }

    /// What an army could build where it stands.
    pub fn buildings_for<V: Variant>(&self, army: PieceId) -> Vec<Building> {
        let site = self.at(army).filter(|&at| self.owns(army.faction, at) && !self.armies[&army].built);
        site.map_or_else(Vec::new, |at| V::buildable(self, at))
    }

    /// `None` if the army is not on the map.
    pub fn march<E>(&mut self, army: PieceId, to: SectionId, rolled: Vec<i32>) -> Option<Event<E>> {
        let from = self.at(army)?;
        self.put(army, Some(to));
        Some(Event::Marched { army, from, to, rolled })
    }

    pub fn take_relic(&mut self, faction: FactionId, relic: &str) {
        take_one(&mut self.realm_mut(faction).relics, relic);
    }

    /// T11: its relations end, its captives go free, and its armies and roster go.
    pub fn put_out<E>(&mut self, faction: FactionId) -> Vec<Event<E>> {
        for other in self.living().collect::<Vec<_>>() {
            self.relate::<()>([faction, other], Relation::Neutral);
        }
        let captives = self.captives().into_iter().filter(|(.., captor)| *captor == faction);
        let freed: Vec<Event<E>> = captives.map(|(other, index, _)| self.free(other, index)).collect();
        let realm = self.realm_mut(faction);
        *realm = Realm { out: true, race: realm.race.take(), ..Realm::default() };
        self.armies.retain(|army, _| army.faction != faction);
        freed.into_iter().chain([Event::Out(faction)]).collect()
    }
}

/// T11, for the first player whose capital is no longer theirs. Returns whether there was one.
pub fn settle_capital<V: Variant>(empires: &mut Empires, step: &mut Step<V>) -> Result<bool, Wait> {
    let lost =
        |&faction: &FactionId| empires.realms[&faction].capital.is_some_and(|capital| !empires.owns(faction, capital));
    let Some(faction) = empires.living().find(lost) else { return Ok(false) };
    let (names, tiles) = (step.world.names, empires.tiles_of(faction).collect::<Vec<_>>());
    let ask = Ask {
        label: Label::new(Query::Capital, faction),
        rule: "T11",
        text: &|| say!(names, "{} has lost its capital. Where is the new one?", faction),
    };
    if let Some(at) = step.pick(ask, "the capital", &tiles, &|&at| view::ground(empires, &names.map, at))? {
        empires.realm_mut(faction).capital = Some(at);
        step.emit(Event::Capital { faction, at });
    } else {
        put_out(empires, step, faction);
    }
    Ok(true)
}

pub fn put_out<V: Variant>(empires: &mut Empires, step: &mut Step<V>, faction: FactionId) {
    empires.put_out(faction).into_iter().for_each(|event| step.emit(event));
}
