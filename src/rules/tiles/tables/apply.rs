//! Makes a row's effect definite, and puts it on the roster. Changes to the map are in `changes`.

use super::{
    super::{
        Variant,
        effects::{Effect, Foe, Gift, Holder, Until},
        event::Event,
        roster::Fate,
    },
    Against, Condition, Do, On, Spec,
    roll::Rolling,
};
use crate::{
    engine::{Choice, FactionId, PieceId, Refusal, Wait},
    text::{fold, or_list},
};

impl<V: Variant> Rolling<'_, '_, '_, V> {
    pub fn apply(&mut self, spec: &Spec) -> Result<(), Wait> {
        if spec.when.is_some_and(|condition| !self.holds(condition))
            || spec.unless.is_some_and(|condition| self.holds(condition))
        {
            return Ok(());
        }
        let times = spec.times.map(|die| self.roll(die)).transpose()?;
        times
            .into_iter()
            .for_each(|rolled| self.step.emit(Event::Multiplied { amount: spec.amount.unwrap_or(1), rolled }));
        let amount = spec.amount.unwrap_or(1).saturating_mul(times.map_or(1, i32::from));
        let applied = match spec.action {
            action if action.is_personal() => self.befall(spec)?,
            action if action.lasts() => self.grant(spec, amount)?,
            _ => self.change(spec, amount)?,
        };
        if applied.is_none() {
            self.step.emit(Event::NoEffect { effect: spec.action });
        }
        Ok(())
    }

    fn holds(&self, condition: Condition) -> bool {
        let (empires, faction) = (&self.game.empires, self.occasion.faction);
        let realm = &empires.realms[&faction];
        match condition {
            Condition::Fastness => self.game.own.fastness().is_some_and(|at| {
                empires.owns(faction, at) || empires.armies_in(at).any(|army| army.faction == faction)
            }),
            Condition::Tower => V::has_tower(empires, faction),
            Condition::Relic => !realm.relics.is_empty(),
            Condition::Ally => !realm.allies.is_empty(),
            Condition::Enemy => !realm.enemies.is_empty(),
            Condition::Unit => !realm.units.is_empty(),
            Condition::WinnerRolledOne => self.occasion.spoils == Some(1),
        }
    }

    /// The table's name for the thing, or the player's pick among its names, or what the player types.
    pub fn name(&mut self, spec: &Spec, thing: &str) -> Result<String, Wait> {
        match self.choose(&format!("Which {thing}?"), &format!("the {thing}"), &spec.names)? {
            Some(name) => Ok(name),
            None => self.ask(&format!("Which {thing}?"), |form| {
                form.text(&format!("the {thing}"), Some(&format!("a {thing} to be agreed")))
            }),
        }
    }

    /// The army that the row is about. Outside a battle the player picks it, once, from those that `fit`.
    pub fn army(&mut self, fit: impl Fn(&Self, PieceId) -> bool) -> Result<Option<PieceId>, Wait> {
        if self.occasion.army.is_none() {
            let armies: Vec<PieceId> =
                self.game.empires.armies_of(self.occasion.faction).filter(|&army| fit(self, army)).collect();
            self.occasion.army = self.choose("Which army?", "the army", &armies)?;
        }
        Ok(self.occasion.army.filter(|&army| fit(self, army)))
    }

    /// The holder, if it needs no question.
    pub fn known_holder(&self, on: On) -> Option<Holder> {
        match on {
            On::Player | On::Opponent => Some(Holder::Player),
            On::Army => self.occasion.army.map(|army| Holder::Army(army.number)),
            On::Commander => self.game.empires.commander(self.occasion.army?).map(|(index, _)| Holder::Hero(index)),
            On::Hero | On::Unit => self.picked.iter().find(|(picked, _)| *picked == on)?.1.clone(),
        }
    }

    pub fn holder(&mut self, on: On) -> Result<Option<Holder>, Wait> {
        match on {
            On::Army => drop(self.army(|_, _| true)?),
            On::Commander => drop(self.army(|rolling, army| rolling.game.empires.commander(army).is_some())?),
            On::Hero | On::Unit if self.picked.iter().all(|(picked, _)| *picked != on) => {
                let holder = if on == On::Hero { self.pick_hero()? } else { self.pick_unit()? };
                self.picked.push((on, holder));
            }
            _ => {}
        }
        Ok(self.known_holder(on))
    }

    fn pick_hero(&mut self) -> Result<Option<Holder>, Wait> {
        let empires = &self.game.empires;
        let armies: Vec<(PieceId, usize, String)> = empires
            .armies_of(self.occasion.faction)
            .filter_map(|army| empires.commander(army).map(|(index, hero)| (army, index, hero.name.clone())))
            .collect();
        let led = |army: &PieceId| armies.iter().find(|(led, ..)| led == army);
        let default = self.occasion.army.and_then(|army| led(&army)).or(armies.first()).map(|(army, ..)| *army);
        let picked = self.ask("Whose commander is it for, or is it another character?", |form| {
            let hint = |army: &PieceId| led(army).map(|(.., name)| name.clone()).unwrap_or_default();
            form.maybe(
                "another character",
                Choice::new("the commander's army", armies.iter().map(|(army, ..)| *army)).default(default).hint(&hint),
            )
        })?;
        match picked.as_ref().and_then(led) {
            Some((_, index, _)) => Ok(Some(Holder::Hero(*index))),
            None => self.pick_unit(),
        }
    }

    fn pick_unit(&mut self) -> Result<Option<Holder>, Wait> {
        let Some(army) = self.army(|_, _| true)? else { return Ok(None) };
        let empires = &self.game.empires;
        let (known, spare) = (
            empires.units_of(army).map(|unit| unit.name.clone()).collect::<Vec<_>>(),
            empires.spare_name::<V>(army.faction),
        );
        let old = if known.is_empty() { String::new() } else { format!(" Name a new one, or {}.", or_list(&known)) };
        let units = empires.realms[&army.faction].units.clone();
        let name = self.ask(&format!("Which unit or character is it for?{old}"), |form| {
            let typed = form.text("its name", Some(&spare))?;
            match units.iter().find(|unit| fold(&unit.name) == fold(&typed)) {
                Some(unit) if unit.army != army.number => {
                    Err(Refusal::Illegal { rule: "T12", reason: format!("{} marches with another army", unit.name) }
                        .into())
                }
                known => Ok(known.map_or(typed, |unit| unit.name.clone())),
            }
        })?;
        self.game.empires.enrol(self.step, army, &name);
        Ok(Some(Holder::Unit(name)))
    }

    fn grant(&mut self, spec: &Spec, amount: i32) -> Result<Option<()>, Wait> {
        let Some(holder) = self.holder(spec.on())? else { return Ok(None) };
        let gift = match spec.action {
            Do::Points => Gift::Points(amount),
            Do::Stat => Gift::Stat(self.name(spec, "characteristic")?, amount),
            Do::Save => Gift::Save(amount),
            Do::Movement => Gift::Movement(amount),
            Do::Rule => Gift::Rule(self.name(spec, "special rule")?),
            _ => Gift::Note(self.name(spec, "note")?),
        };
        let (roller, opponent) = (Some(self.occasion.faction), self.occasion.opponent);
        let (owner, foe) = if spec.on() == On::Opponent { (opponent, roller) } else { (roller, opponent) };
        // An opponent of no stated race is a race of its own.
        let race = |foe: FactionId| {
            self.game.empires.realms[&foe].race.clone().filter(|_| spec.against == Some(Against::Race))
        };
        let against = foe.filter(|_| spec.against.is_some()).map(|foe| race(foe).map_or(Foe::Player(foe), Foe::Race));
        let effect = Effect { against, flaw: spec.flaw, ..self.effect(gift, holder, spec.until()) };
        Ok(owner.filter(|_| spec.against.is_some() == effect.against.is_some()).map(|owner| self.record(owner, effect)))
    }

    fn effect(&self, gift: Gift, holder: Holder, until: Until) -> Effect {
        Effect {
            id: self.game.empires.last_effect.saturating_add(1),
            gift,
            holder,
            until,
            against: None,
            flaw: false,
            from: self.source.clone(),
        }
    }

    fn record(&mut self, owner: FactionId, effect: Effect) {
        let (empires, names) = (&mut self.game.empires, self.step.world.names);
        let holder = empires.holder_name(names, owner, &effect.holder);
        self.step.emit(Event::Gained { holder, what: effect.gift.words(), lasts: effect.duration(names) });
        empires.last_effect = effect.id;
        empires.realm_mut(owner).effects.push(effect);
    }

    /// What can only happen to a commander.
    fn befall(&mut self, spec: &Spec) -> Result<Option<()>, Wait> {
        let (faction, Some(holder @ Holder::Hero(index))) = (self.occasion.faction, &self.holder(spec.on())?) else {
            return Ok(None);
        };
        let (index, hero) = (*index, self.game.empires.holder_name(self.step.world.names, faction, holder));
        let lasting_note = |rolling: &Self, note| Effect {
            flaw: true,
            ..rolling.effect(Gift::Note(note), holder.clone(), Until::Campaign)
        };
        match spec.action {
            Do::Miss => self.record(faction, self.effect(Gift::Miss, holder.clone(), Until::Battle)),
            Do::Death => {
                let realm = self.game.empires.realm_mut(faction);
                realm.heroes[index].fate = Some(Fate::Dead);
                realm.effects.retain(|effect| effect.holder != *holder);
                self.step.emit(Event::Died { faction, hero });
            }
            Do::Capture => {
                let Some(captor) = self.occasion.opponent else { return Ok(None) };
                self.game.empires.realm_mut(faction).heroes[index].fate = Some(Fate::HeldBy(captor));
                self.step.emit(Event::Captured { faction, hero, captor });
            }
            Do::Wargear => {
                let item = self.name(spec, "piece of wargear")?;
                let realm = self.game.empires.realm_mut(faction);
                realm.effects.retain(|effect| effect.holder != *holder || effect.gift != Gift::Note(lost_note(&item)));
                let wargear = &mut realm.heroes[index].wargear;
                wargear.extend((!wargear.contains(&item)).then(|| item.clone()));
                self.record(
                    faction,
                    self.effect(Gift::Rule(format!("{item} at no cost")), holder.clone(), Until::Campaign),
                );
            }
            Do::LoseWargear => {
                let count = self.game.empires.realms[&faction].heroes[index].wargear.len();
                let Some(lot) = (count > 0).then(|| self.lot(count)).transpose()? else { return Ok(None) };
                let realm = self.game.empires.realm_mut(faction);
                let item = realm.heroes[index].wargear.remove(lot);
                realm.effects.retain(|effect| {
                    effect.holder != *holder || effect.gift != Gift::Rule(format!("{item} at no cost"))
                });
                self.record(faction, lasting_note(self, lost_note(&item)));
            }
            _ => {
                let effects = self.game.empires.realms[&faction].effects.iter().enumerate();
                let earned = effects
                    .filter(|(_, effect)| effect.holder == *holder && effect.until == Until::Campaign && !effect.flaw);
                let earned: Vec<usize> = earned.map(|(place, _)| place).collect();
                let Some(lot) = (!earned.is_empty()).then(|| self.lot(earned.len())).transpose()? else {
                    return Ok(None);
                };
                let lost = self.game.empires.realm_mut(faction).effects.remove(earned[lot]);
                self.step.emit(Event::Lost { holder: hero, what: lost.gift.words() });
            }
        }
        Ok(Some(()))
    }
}

fn lost_note(item: &str) -> String {
    format!("{item} is lost and cannot be bought again")
}
