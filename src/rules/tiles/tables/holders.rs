//! Whom a row's effect is on. The player picks an army, a hero or a unit once, for the whole row.

use super::{On, roll::Rolling};
use crate::{rules::tiles::prelude::*, text::or_list};

impl<V: Variant> Rolling<'_, '_, '_, V> {
    /// The army that the row is about. Outside a battle the player picks it from those that `fit`.
    pub fn army(&mut self, fit: impl Fn(&Empires, PieceId) -> bool) -> Result<Option<PieceId>, Wait> {
        if self.occasion.army.is_none() {
            let empires = &self.game.empires;
            let armies = empires.armies_of(self.occasion.faction).filter(|&army| fit(empires, army)).collect_vec();
            self.occasion.army = self.choose("Which army?", "the army", &armies)?;
        }
        Ok(self.occasion.army.filter(|&army| fit(&self.game.empires, army)))
    }

    /// The holder, if it needs no question.
    pub fn known_holder(&self, on: On) -> Option<Holder> {
        match on {
            On::Player | On::Opponent => Some(Holder::Player),
            On::Rival => self.rival.map(|_| Holder::Player),
            On::Army => self.occasion.army.map(|army| Holder::Army(army.number)),
            On::Commander => self.game.empires.commander(self.occasion.army?).map(|(index, _)| Holder::Hero(index)),
            On::Hero | On::Unit => self.picked.iter().find(|(picked, _)| *picked == on)?.1.clone(),
        }
    }

    pub fn holder(&mut self, on: On) -> Result<Option<Holder>, Wait> {
        match on {
            On::Rival => self.pick_rival()?,
            On::Army => drop(self.army(|_, _| true)?),
            On::Commander => drop(self.army(|empires, army| empires.commander(army).is_some())?),
            On::Hero | On::Unit if self.picked.iter().all(|(picked, _)| *picked != on) => {
                let holder = if on == On::Hero { self.pick_hero()? } else { self.pick_unit()? };
                self.picked.push((on, holder));
            }
            _ => {}
        }
        Ok(self.known_holder(on))
    }

    /// A commander, by its army. Any other character goes on the roster as a unit does.
    fn pick_hero(&mut self) -> Result<Option<Holder>, Wait> {
        let empires = &self.game.empires;
        let commander = |army| Some((army, empires.commander(army)?.1.name.clone()));
        let led: Vec<(PieceId, String)> = empires.armies_of(self.occasion.faction).filter_map(commander).collect();
        let armies = || led.iter().map(|(army, _)| *army);
        let default = self.occasion.army.filter(|army| armies().contains(army)).or(armies().next());
        let hint = |army: &PieceId| {
            led.iter().find(|(other, _)| other == army).map(|(_, name)| name.clone()).unwrap_or_default()
        };
        let picked = self.ask("Whose commander is it for, or is it another character?", |form| {
            form.maybe("another character", Choice::new("the commander's army", armies()).default(default).hint(&hint))
        })?;
        match picked.and_then(|army| self.game.empires.commander(army)) {
            Some((index, _)) => Ok(Some(Holder::Hero(index))),
            None => self.pick_unit(),
        }
    }

    /// One of the army's named units, or a new one.
    fn pick_unit(&mut self) -> Result<Option<Holder>, Wait> {
        let Some(army) = self.army(|_, _| true)? else { return Ok(None) };
        let empires = &self.game.empires;
        let (realm, spare) = (empires.realms[&army.faction].clone(), empires.spare_name::<V>(army.faction));
        let known = or_list(empires.units_of(army).map(|unit| &unit.name));
        let old = if known.is_empty() { known } else { format!(" Name a new one, or {known}.") };
        let name = self.ask(&format!("Which unit or character is it for?{old}"), |form| {
            let typed = form.text("the name", Some(&spare))?;
            match realm.unit_called(&typed) {
                Some(unit) if unit.army != army.number => {
                    illegal("T12", format!("{} marches with another army", unit.name))
                }
                Some(unit) => Ok(unit.name.clone()),
                None => Ok(typed),
            }
        })?;
        self.game.empires.enrol(self.step, army, &name);
        Ok(Some(Holder::Unit(name)))
    }
}
