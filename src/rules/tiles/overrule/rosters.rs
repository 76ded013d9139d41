//! Overruling a roster: effects, relics, commanders and named units.

use super::{Ruling, armies::army};
use crate::{
    overrule::Change,
    rules::tiles::{
        prelude::*,
        roster::{Fate, Unit},
        tables::MOST_AMOUNT,
    },
    text::{and_list, fold},
};

terms! {
    enum Sort {
        Points => Term::new("points", "points for a battle"),
        Rule => Term::new("rule", "a special rule"),
        Save => Term::new("save", "a modifier to the player's fortification saves"),
        Movement => Term::new("movement", "a modifier to movement rolls"),
        Upgrade => Term::new("upgrade", "a special rule for the army's commander"),
        Miss => Term::new("miss", "the army's commander misses the next game"),
    }
}

terms! {
    enum Lot {
        Dead => Term::new("dead", "a successor comes with the next season"),
        Free => Term::new("free", "alive, and with the army").also(&["alive"]),
        Held => Term::new("held", "another player's captive").also(&["held by"]),
        Named => Term::new("named", "a new name"),
        Wargear => Term::new("wargear", "all that the commander carries"),
    }
}

/// `effect red-1 points 50 battle`, `effect red rule Hatred season`, `effect red-2 miss`.
pub fn effect<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let (empires, world) = (&mut game.empires, ruling.world);
    let subjects = empires.living().map(Subject::Faction).chain(empires.armies.keys().copied().map(Subject::Piece));
    let subject = form.choose(Choice::new("the player or the army", subjects))?;
    let (holder, hero) = match subject {
        Subject::Faction(_) => (Holder::Player, None),
        Subject::Piece(army) => {
            (Holder::Army(army.number), empires.commander(army).map(|(index, _)| Holder::Hero(index)))
        }
    };
    let is_personal = |sort: &Sort| matches!(sort, Sort::Upgrade | Sort::Miss);
    let sorts = Sort::all().into_iter().filter(|sort| hero.is_some() || !is_personal(sort));
    let sort = form.choose(Choice::new("the effect", sorts))?;
    let mut amount = |usual| form.amount("the amount", -MOST_AMOUNT..=MOST_AMOUNT, usual);
    let kind = match sort {
        Sort::Points => EffectKind::Points(amount(50)?),
        Sort::Save => EffectKind::Save(amount(1)?),
        Sort::Movement => EffectKind::Movement(amount(1)?),
        Sort::Rule | Sort::Upgrade => EffectKind::Rule(form.text("the special rule", Some("Hatred"))?),
        Sort::Miss => EffectKind::Miss,
    };
    let spans = if sort == Sort::Miss { vec![Until::Battle] } else { Until::all() };
    let until = form.settle(Choice::new("how long it lasts", spans))?;
    let holder = hero.filter(|_| is_personal(&sort)).unwrap_or(holder);
    let effect = empires.new_effect(kind, holder, until, format!("Overruled: turn {}", world.turn));
    let holder = empires.holder_name(world.names, subject.faction(), &effect.holder);
    let clause = format!("{holder} has {}, {}", effect.kind.words(), effect.duration(world.names));
    empires.realm_mut(subject.faction()).effects.push(effect);
    Ok(clause)
}

pub fn lift<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let (empires, names, faction) = (&mut game.empires, ruling.world.names, ruling.faction(form, "the player")?);
    let words =
        |effect: &Effect| format!("{} on {}", effect.kind.words(), empires.holder_name(names, faction, &effect.holder));
    let effects = &empires.realms[&faction].effects;
    // Effects that read alike are told apart by their numbers.
    let title =
        |effect: &Effect| match effects.iter().filter(|other| fold(&words(other)) == fold(&words(effect))).count() {
            1 => words(effect),
            _ => format!("{} #{}", words(effect), effect.id),
        };
    let titled = |wanted: &String| effects.iter().position(|effect| title(effect) == *wanted);
    let hint = |wanted: &String| titled(wanted).map(|index| effects[index].duration(names)).unwrap_or_default();
    let index = titled(&among(form, "the effect", effects.iter().map(title), &hint)?).ok_or(Halt::Paused)?;
    let clause = format!("the effect {} ends", words(&effects[index]));
    empires.realm_mut(faction).effects.remove(index);
    Ok(clause)
}

pub fn relic<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let (empires, faction) = (&mut game.empires, ruling.faction(form, "the player")?);
    let change = Change::ask(form)?;
    let relic = match change {
        Change::Gains => form.text("the relic", Some("Lost Crown"))?,
        Change::Loses => {
            among(form, "the relic", empires.realms[&faction].relics.iter().unique().cloned(), &|_| String::new())?
        }
    };
    let clause = format!("{} {change} the relic {relic}", faction.name(form.names));
    match change {
        Change::Gains => empires.realm_mut(faction).relics.push(relic),
        Change::Loses => empires.take_relic(faction, &relic),
    }
    Ok(clause)
}

pub fn commander<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let (names, army) = (ruling.world.names, army(game, ruling, form)?);
    let realm = game.empires.realm_mut(army.faction);
    let found = realm.heroes.iter_mut().enumerate().find(|(_, hero)| hero.army == army.number);
    let (index, hero) = found.ok_or_else(|| Refusal::NotNow(say!(names, "{} has no commander", army)))?;
    let who = hero.name.clone() + &say!(names, " of {}", army);
    let lot = match form.choose(Choice::<Lot>::any("what holds of the commander"))? {
        Lot::Dead => {
            realm.kill(index);
            "is dead".into()
        }
        Lot::Free => {
            hero.fate = None;
            "is alive and free".into()
        }
        Lot::Held => {
            let captor = ruling.faction_but(form, "the captor", Some(army.faction))?;
            hero.fate = Some(Fate::HeldBy(captor));
            say!(names, "is held by {}", captor)
        }
        Lot::Named => {
            hero.name = form.text("the name", Some(&hero.name))?;
            format!("is called {}", hero.name)
        }
        Lot::Wargear => {
            hero.wargear = form.list("the wargear, with commas")?;
            format!("carries {}", if hero.wargear.is_empty() { "nothing".into() } else { and_list(&hero.wargear) })
        }
    };
    Ok(format!("{who} {lot}"))
}

pub fn unit<V: Variant>(game: &mut TileGame<V>, ruling: &mut Ruling<V>, form: &mut Form) -> Result<String, Halt> {
    let (army, empires, change) = (army(game, ruling, form)?, &mut game.empires, Change::ask(form)?);
    let name = match change {
        Change::Gains => form.text("the unit's name", Some(&empires.spare_name::<V>(army.faction)))?,
        Change::Loses => {
            among(form, "the unit", empires.units_of(army).map(|unit| unit.name.clone()), &|_| String::new())?
        }
    };
    let clause = format!("{} {change} the unit {name}", army.name(form.names));
    let realm = empires.realm_mut(army.faction);
    // A unit that the player has already changes armies, with its effects.
    let known = realm.units.iter().position(|unit| fold(&unit.name) == fold(&name));
    match (change, known) {
        (Change::Gains, Some(index)) => realm.units[index].army = army.number,
        (Change::Gains, None) => realm.units.push(Unit { name, army: army.number }),
        (Change::Loses, _) => {
            realm.units.retain(|unit| unit.name != name);
            realm.effects.retain(|effect| effect.holder != Holder::Unit(name.clone()));
        }
    }
    Ok(clause)
}
