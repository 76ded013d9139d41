//! Applies a row's effects: their conditions and amounts, and those of them that stay on a roster.

use super::{Against, Condition, Do, On, Spec, roll::Rolling};
use crate::rules::tiles::{effects::Foe, event::Event, move_dice::MoveDice, prelude::*};

/// What an effect did, or `None` if there was nothing that it could apply to.
pub type Applied<V> = Result<Option<Event<<V as Variant>::Event>>, Wait>;

impl<V: Variant> Rolling<'_, '_, '_, V> {
    pub fn apply_all(&mut self, specs: &[Spec]) -> Result<(), Wait> {
        let mut last_applied = false;
        for spec in specs {
            if !self.is_due(spec) || spec.otherwise && last_applied {
                last_applied = false;
                continue;
            }
            self.action = Some(spec.action);
            let event = self.apply(spec)?;
            self.action = None;
            last_applied = event.is_some();
            self.step.emit(event.unwrap_or(Event::NoEffect { effect: spec.action, deferred: false }));
        }
        Ok(())
    }

    fn is_due(&self, spec: &Spec) -> bool {
        spec.when.is_none_or(|condition| self.holds(condition))
            && spec.unless.is_none_or(|condition| !self.holds(condition))
    }

    fn holds(&self, condition: Condition) -> bool {
        let (empires, faction) = (&self.game.empires, self.occasion.faction);
        let realm = &empires.realms[&faction];
        match condition {
            Condition::Fastness => self.game.own.fastness().is_some_and(|at| {
                empires.owns(faction, at) || empires.armies_in(at).any(|army| army.faction == faction)
            }),
            Condition::Tower => {
                empires.tiles_of(faction).any(|at| V::counts_as(self.game, self.step.world, at, Building::Tower))
            }
            Condition::Relic => !realm.relics.is_empty(),
            Condition::Ally => !realm.allies.is_empty(),
            Condition::Enemy => !realm.enemies.is_empty(),
            Condition::Unit => !realm.units.is_empty(),
            Condition::WinnerRolledOne => self.occasion.spoils == Some(1),
        }
    }

    fn apply(&mut self, spec: &Spec) -> Applied<V> {
        let amount = self.amount(spec)?;
        match spec.action {
            Do::Points => self.grant(spec, |_| Ok(EffectKind::Points(amount))),
            Do::Save => self.grant(spec, |_| Ok(EffectKind::Save(amount))),
            Do::Movement => self.grant(spec, |_| Ok(EffectKind::Movement(amount))),
            Do::MoveHigh => self.grant(spec, |_| Ok(EffectKind::MoveDice(MoveDice::Higher))),
            Do::MoveLow => self.grant(spec, |_| Ok(EffectKind::MoveDice(MoveDice::Lower))),
            Do::Rule => self.grant(spec, |row| row.name(spec, "special rule").map(EffectKind::Rule)),
            Do::Note => self.grant(spec, |row| row.name(spec, "note").map(EffectKind::Note)),
            Do::Stat => self.grant(spec, |row| Ok(EffectKind::Stat(row.name(spec, "characteristic")?, amount))),

            Do::Miss => self.befall(spec, Self::miss),
            Do::Death => self.befall(spec, Self::die),
            Do::Capture => self.befall(spec, Self::capture),
            Do::Wargear => self.befall(spec, |row, hero| row.gain_wargear(spec, hero)),
            Do::LoseWargear => self.befall(spec, Self::lose_wargear),
            Do::LoseUpgrade => self.befall(spec, Self::lose_upgrade),

            Do::Relic => self.gain_relic(spec),
            Do::LoseRelic => self.lose_relic(),
            Do::GainTile => self.gain_tile(),
            Do::TakeTile => self.take_tile(spec),
            Do::LoseTile if spec.on() == On::Rival => self.free_rival_tile(spec),
            Do::LoseTile => self.lose_tile(),
            Do::Build => self.build(spec),
            Do::Demolish if spec.on() == On::Rival => self.demolish_rival(spec),
            Do::Demolish => self.demolish(spec),
            Do::Move | Do::MoveAgain | Do::Remove if self.awaits_placing() => Ok(Some(self.defer(spec, amount))),
            Do::Move => self.move_army(spec, amount),
            Do::MoveAgain => self.move_again(spec),
            Do::Remove => self.remove_army(spec),
            Do::Ally => self.relate(Relation::Ally),
            Do::Enemy => self.relate(Relation::Enemy),
            Do::Neutral => self.relate(Relation::Neutral),
        }
    }

    /// The effect's amount, times its die if it has one.
    fn amount(&mut self, spec: &Spec) -> Result<i32, Wait> {
        let amount = spec.amount.unwrap_or(1);
        let Some(die) = spec.times else { return Ok(amount) };
        let rolled = self.roll(die)?;
        self.step.emit(Event::Multiplied { amount, rolled });
        Ok(amount.saturating_mul(rolled.into()))
    }

    /// The table's name for the thing, or the player's pick among its names, or what the player types.
    pub fn name(&mut self, spec: &Spec, thing: &str) -> Result<String, Wait> {
        let (question, prompt) = (format!("Which {thing}?"), format!("the {thing}"));
        match self.choose(&question, &prompt, &spec.names)? {
            Some(name) => Ok(name),
            None => self.ask(&question, |form| form.text(&prompt, Some(&format!("a {thing} to be agreed")))),
        }
    }

    /// Puts something on a roster. Whom it is for is asked before what it is.
    fn grant(&mut self, spec: &Spec, kind: impl FnOnce(&mut Self) -> Result<EffectKind, Wait>) -> Applied<V> {
        let Some(holder) = self.holder(spec.on())? else { return Ok(None) };
        let kind = kind(self)?;
        let Some((owner, against)) = self.parties(spec) else { return Ok(None) };
        let effect = self.game.empires.new_effect(kind, holder, spec.until(), self.source.clone());
        Ok(Some(self.record(owner, Effect { against, flaw: spec.flaw, ..effect })))
    }

    /// On whose roster an effect goes, and whom it counts against. `None` if it needs an opponent and there is none.
    pub fn parties(&self, spec: &Spec) -> Option<(FactionId, Option<Foe>)> {
        let (roller, opponent) = (self.occasion.faction, self.occasion.opponent);
        let (owner, foe) = match spec.on() {
            On::Opponent => (opponent?, Some(roller)),
            On::Rival => (self.rival?, Some(roller)),
            _ => (roller, opponent),
        };
        let Some(against) = spec.against else { return Some((owner, None)) };
        // An opponent of no stated race is a race of its own.
        let race = self.game.empires.realms[&foe?].race.clone().filter(|_| against == Against::Race);
        Some((owner, Some(race.map_or(Foe::Player(foe?), Foe::Race))))
    }

    pub fn record(&mut self, owner: FactionId, effect: Effect) -> Event<V::Event> {
        let (empires, names) = (&mut self.game.empires, self.step.world.names);
        let holder = empires.distinct_name(names, owner, &effect.holder);
        let event = Event::Gained {
            owner: Some(effect.holder.id(owner)),
            holder,
            what: effect.kind.words(),
            lasts: effect.duration(names),
        };
        empires.realm_mut(owner).effects.push(effect);
        event
    }
}
