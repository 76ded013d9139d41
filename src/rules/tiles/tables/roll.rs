//! Rolling on a table, with its sub-rolls and re-rolls.

use super::{
    super::{
        Step, TileGame, Variant,
        effects::{Gift, Holder},
        event::Event,
        view,
        vocabulary::{Query, YesNo, half},
    },
    Die, Do, On, Row, TableName, book,
};
use crate::{
    engine::{Ask, Choice, FactionId, Form, Halt, Label, Pick, PieceId, Terms, Value, Wait, say},
    map::SectionId,
};

/// What a table is rolled for.
pub struct Occasion {
    pub faction: FactionId,
    pub label: Label,
    /// The army that fought, or the one that the player has picked for this row.
    pub army: Option<PieceId>,
    pub opponent: Option<FactionId>,
    pub at: Option<SectionId>,
    /// The winner's roll for spoils, once it is made.
    pub spoils: Option<u16>,
}

impl Occasion {
    pub fn new(faction: FactionId, label: Label) -> Self {
        Self { faction, label, army: None, opponent: None, at: None, spoils: None }
    }
}

/// One roll on a table in progress. All its dice are successive D6s of one label.
pub(super) struct Rolling<'g, 's, 'a, V: Variant> {
    pub game: &'g mut TileGame<V>,
    pub step: &'s mut Step<'a, V>,
    pub occasion: Occasion,
    /// The row so far in words, which heads its questions.
    pub story: String,
    /// Where its effects are said to come from.
    pub source: String,
    /// The hero and the unit that the player has picked for this row.
    pub picked: Vec<(On, Option<Holder>)>,
    dice: usize,
    questions: u32,
}

/// Rolls, and applies the row. Returns the roll.
pub fn roll_on<V: Variant>(
    game: &mut TileGame<V>,
    step: &mut Step<V>,
    table: TableName,
    occasion: Occasion,
) -> Result<u16, Wait> {
    let (world, faction) = (step.world, occasion.faction);
    let chart = &world.board.tables[&table];
    let mut rolling = Rolling {
        game,
        step,
        occasion,
        story: String::new(),
        source: String::new(),
        picked: Vec::new(),
        dice: 0,
        questions: 0,
    };
    let mut rolled = rolling.roll(chart.die)?;
    let describe = |rolled| {
        let found = row_for(&chart.rows, rolled).map(words).unwrap_or_else(|| book::citation(chart));
        say!(world.names, "{} rolled {rolled} on ", faction) + &format!("{}. {found}", chart.name)
    };
    rolling.story = describe(rolled);
    if table == TableName::Injuries && V::rerolls_injuries(&rolling.game.empires, faction) {
        let again =
            rolling.choose("Roll again, and keep the second result?", "the answer", &[YesNo::No, YesNo::Yes])?;
        if again == Some(YesNo::Yes) {
            rolling.step.emit(Event::RolledAgain { faction, rolled });
            rolled = rolling.roll(chart.die)?;
            rolling.story = describe(rolled);
        }
    }
    let row = row_for(&chart.rows, rolled);
    let title = row.and_then(|row| row.name.as_ref()).map_or_else(String::new, |name| format!("{name}: "));
    rolling.source = format!("{title}{} {rolled}, turn {}", chart.name, world.turn);
    let (army, at, text) =
        (rolling.occasion.army, rolling.occasion.at, row.map_or_else(|| book::citation(chart), words));
    let at = at.filter(|_| army.is_none());
    rolling.step.emit(Event::Rolled { faction, army, at, table: chart.name.clone(), house: chart.house, rolled, text });
    match row {
        Some(row) => rolling.play(row)?,
        None => {
            let in_battle = rolling.occasion.opponent.is_some();
            let typed = rolling.ask("What are its effects?", |form| book::form(form, in_battle))?;
            typed.iter().try_for_each(|spec| rolling.apply(spec))?;
        }
    }
    Ok(rolled)
}

fn row_for(rows: &[Row], rolled: u16) -> Option<&Row> {
    rows.iter().find(|row| (row.roll[0]..=row.roll[1]).contains(&rolled))
}

fn words(row: &Row) -> String {
    row.name.as_ref().map_or_else(|| row.text.clone(), |name| format!("{name}: {}", row.text))
}

impl<V: Variant> Rolling<'_, '_, '_, V> {
    pub fn roll(&mut self, die: Die) -> Result<u16, Wait> {
        let first = self.dice;
        self.dice += if die == Die::D66 { 2 } else { 1 };
        let faces = self.step.dice(&self.occasion.label, self.dice, 6)?;
        Ok(match die {
            Die::D3 => half(faces[first]) as u16,
            Die::D6 => faces[first],
            Die::D66 => faces[first] * 10 + faces[first + 1],
        })
    }

    /// One of `count` things at random, by D6s. A roll that would favour some is made again.
    pub fn lot(&mut self, count: usize) -> Result<usize, Wait> {
        loop {
            let (mut drawn, mut outcomes) = (0, 1);
            while outcomes < count {
                (drawn, outcomes) = (drawn * 6 + usize::from(self.roll(Die::D6)?) - 1, outcomes * 6);
            }
            if drawn < outcomes / count * count {
                return Ok(drawn / (outcomes / count));
            }
        }
    }

    pub fn ask<T>(&mut self, question: &str, form: impl Fn(&mut Form) -> Result<T, Halt>) -> Result<T, Wait> {
        self.questions += 1;
        let label = Label::new(Query::Effect, self.occasion.faction).numbered(self.questions);
        self.step.ask(Ask { label, rule: "T12", text: &|| format!("{} {question}", self.story) }, form)
    }

    /// `None` if there is nothing to choose.
    pub fn choose<T: Pick + Clone>(&mut self, question: &str, prompt: &str, options: &[T]) -> Result<Option<T>, Wait> {
        let (empires, map) = (&self.game.empires, self.step.world.map);
        let hint = |option: &T| match option.value() {
            Value::Section(at) => view::ground(empires, map, at),
            Value::Piece(army) => view::army_hint(empires, map, army),
            Value::Term(term) => term.help.into(),
            _ => String::new(),
        };
        let hints: Vec<(Value, String)> = options.iter().map(|option| (option.value(), hint(option))).collect();
        let hint = |option: &T| {
            hints.iter().find(|(value, _)| *value == option.value()).map(|(_, hint)| hint.clone()).unwrap_or_default()
        };
        let choice = |form: &mut Form| form.choose(Choice::new(prompt, options.to_vec()).hint(&hint));
        (!options.is_empty()).then(|| self.ask(question, choice)).transpose()
    }

    fn play(&mut self, row: &Row) -> Result<(), Wait> {
        row.effects.iter().try_for_each(|spec| self.apply(spec))?;
        let Some(die) = row.die else { return Ok(()) };
        // A hero or unit that every result is for is picked before the die is seen.
        for on in [On::Hero, On::Unit] {
            if row.rows.iter().all(|row| row.effects.iter().any(|spec| spec.on() == on)) {
                self.holder(on)?;
            }
        }
        let fresh: Vec<[u16; 2]> = row.rows.iter().filter(|row| !self.is_held(row)).map(|row| row.roll).collect();
        while !fresh.is_empty() {
            let rolled = self.roll(die)?;
            match row_for(&row.rows, rolled).filter(|row| fresh.contains(&row.roll)) {
                Some(row) => {
                    self.story += &format!(" Then {rolled}: {}", words(row));
                    self.step.emit(Event::SubRolled { die: die.id().into(), rolled, text: words(row) });
                    return self.play(row);
                }
                None => self.step.emit(Event::HeldAlready { rolled }),
            }
        }
        Ok(())
    }

    /// P9: whether the row gives a rule that its holder has already.
    fn is_held(&self, row: &Row) -> bool {
        let effects = &self.game.empires.realms[&self.occasion.faction].effects;
        row.effects.iter().any(|spec| match (spec.action, &spec.names[..], self.known_holder(spec.on())) {
            (Do::Rule, [name], Some(holder)) => effects.iter().any(|effect| {
                effect.holder == holder && effect.until == spec.until() && effect.gift == Gift::Rule(name.clone())
            }),
            _ => false,
        })
    }
}
