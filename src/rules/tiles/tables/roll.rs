//! Rolling on a table, with its sub-rolls and re-rolls.

use super::{Chart, Die, Do, On, Row, Spec, TableName, book, row_for};
use crate::{
    rules::tiles::{event::Event, move_dice::MoveDice, prelude::*},
    text::fold,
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
    /// It is told as the player's own roll, and so in reports, though it is for a battle.
    pub is_graded: bool,
}

impl Occasion {
    pub fn new(faction: FactionId, label: Label) -> Self {
        Self { faction, label, army: None, opponent: None, at: None, spoils: None, is_graded: false }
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
    /// The rival that the row has reached.
    pub rival: Option<FactionId>,
    /// How many dice it has used, and how many questions it has come to.
    pub dice: usize,
    questions: u32,
    /// Its rolls so far and the effect that is being applied, which say what a question is about.
    rolled: Vec<u16>,
    pub action: Option<Do>,
}

/// Rolls, and applies the row. Returns the roll.
pub fn roll_on<V: Variant>(
    game: &mut TileGame<V>,
    step: &mut Step<V>,
    table: TableName,
    occasion: Occasion,
) -> Result<u16, Wait> {
    let world = step.world;
    let chart = world.house.own.tables.get(table.id()).unwrap_or(&world.board.tables[&table]);
    let may_reroll = game.may_roll_again(world, table, &occasion);
    roll_chart(Rolling::new(game, step, occasion), chart, may_reroll)
}

/// Rolls the tables that results have earned by their grades, one at a time.
pub fn roll_earned<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    let living = game.empires.living().collect_vec();
    let Some((due, chart, label)) = game.earned.next(step.world, Roll::Result, &living) else { return Ok(Flow::Done) };
    let battle =
        game.empires.battles.iter().find(|(number, _)| due.is_for(BattleId::Numbered(**number), step.world.names));
    let battle = battle.map(|(_, battle)| battle);
    let occasion = Occasion {
        army: battle.and_then(|battle| battle.sides.iter().copied().find(|army| army.faction == due.faction)),
        opponent: due.opponent.filter(|opponent| living.contains(opponent)),
        at: battle.map(|battle| battle.at),
        spoils: battle.and_then(|battle| battle.spoils),
        is_graded: true,
        ..Occasion::new(due.faction, label)
    };
    roll_chart(Rolling::new(game, step, occasion), chart, false).map(|_| Flow::Again)
}

fn roll_chart<V: Variant>(mut rolling: Rolling<V>, chart: &Chart, may_reroll: bool) -> Result<u16, Wait> {
    let mut rolled = rolling.begin(chart)?;
    if may_reroll && rolling.rolls_again(rolled)? {
        rolled = rolling.begin(chart)?;
    }
    rolling.announce(chart, rolled);
    match row_for(&chart.rows, rolled) {
        Some(row) => rolling.play(row)?,
        None => {
            let in_battle = rolling.occasion.opponent.is_some();
            let typed = rolling.ask("What are its effects?", |form| book::form(form, in_battle))?;
            rolling.apply_all(&typed)?;
        }
    }
    Ok(rolled)
}

/// The row's text, or where the book has it.
fn words(chart: &Chart, rolled: u16) -> String {
    row_for(&chart.rows, rolled).map_or_else(|| book::citation(chart), Row::words)
}

impl<'g, 's, 'a, V: Variant> Rolling<'g, 's, 'a, V> {
    pub fn new(game: &'g mut TileGame<V>, step: &'s mut Step<'a, V>, occasion: Occasion) -> Self {
        let (story, source, picked) = Default::default();
        Self {
            game,
            step,
            occasion,
            story,
            source,
            picked,
            rival: None,
            dice: 0,
            questions: 0,
            rolled: Vec::new(),
            action: None,
        }
    }

    /// Rolls the table's own die, with which the story starts.
    fn begin(&mut self, chart: &Chart) -> Result<u16, Wait> {
        let rolled = self.roll(chart.die)?;
        self.rolled.push(rolled);
        let (table, found) = (&chart.name, words(chart, rolled));
        self.story = say!(self.step.world.names, "{} rolled {rolled} on {table}. {found}", self.occasion.faction);
        Ok(rolled)
    }

    fn rolls_again(&mut self, rolled: u16) -> Result<bool, Wait> {
        let answer = self.choose("Roll again, and keep the second result?", "the answer", &[YesNo::No, YesNo::Yes])?;
        let again = answer == Some(YesNo::Yes);
        if again {
            self.step.emit(Event::RolledAgain { faction: self.occasion.faction, rolled });
        }
        Ok(again)
    }

    /// Tells of the roll that stands, which is the source of all that follows.
    fn announce(&mut self, chart: &Chart, rolled: u16) {
        let name = row_for(&chart.rows, rolled).and_then(|row| row.name.as_ref());
        let title = name.map_or_else(String::new, |name| format!("{name}: "));
        self.source = format!("{title}{} {rolled}, turn {}", chart.name, self.step.world.turn);
        let Occasion { faction, army, at, is_graded, .. } = self.occasion;
        let (army, at) = if is_graded { (None, None) } else { (army, at) };
        let (at, table, text) = (at.filter(|_| army.is_none()), chart.name.clone(), words(chart, rolled));
        self.step.emit(Event::Rolled { faction, army, at, table, house: chart.house, rolled, text });
    }

    pub fn roll(&mut self, die: Die) -> Result<u16, Wait> {
        self.dice += die.count();
        Ok(die.read_last(&self.step.dice(&self.occasion.label, self.dice, 6)?))
    }

    /// A movement roll, as the face that is kept.
    pub fn roll_move(&mut self, dice: MoveDice) -> Result<Face, Wait> {
        self.dice += dice.count();
        dice.roll(self.step, &self.occasion.label, self.dice - dice.count())
    }

    fn next_question(&mut self) -> Label {
        self.questions += 1;
        let roll = self.occasion.label.text(self.step.world.names);
        let key = format!("{roll} {:?} {:?}", self.rolled, self.action);
        Label::new(Query::Effect, self.occasion.faction).numbered(self.questions, key)
    }

    pub fn ask<T>(&mut self, question: &str, form: impl Fn(&mut Form) -> Result<T, Halt>) -> Result<T, Wait> {
        let label = self.next_question();
        self.step.ask(Ask { label, rule: "T12", text: &|| format!("{} {question}", self.story) }, form)
    }

    /// `None` if there is nothing to choose.
    pub fn choose<T: Pick + Clone>(&mut self, question: &str, prompt: &str, options: &[T]) -> Result<Option<T>, Wait> {
        if options.is_empty() {
            return Ok(None);
        }
        let label = self.next_question();
        let text = &|| format!("{} {question}", self.story);
        self.game.pick(self.step, Ask { label, rule: "T12", text }, prompt, options)
    }

    fn play(&mut self, row: &Row) -> Result<(), Wait> {
        self.apply_all(&row.effects)?;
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
                    self.rolled.push(rolled);
                    self.story += &format!(" Then {rolled}: {}", row.words());
                    let (die, for_player) = (die.id().into(), self.occasion.at.is_none() || self.occasion.is_graded);
                    self.step.emit(Event::SubRolled { die, rolled, text: row.words(), for_player });
                    return self.play(row);
                }
                None => self.step.emit(Event::HeldAlready { rolled }),
            }
        }
        Ok(())
    }

    /// P9: whether the row gives a rule that its holder has already.
    fn is_held(&self, row: &Row) -> bool {
        let held = |spec: &Spec| {
            let (Do::Rule, [name]) = (spec.action, &spec.names[..]) else { return None };
            let (holder, (owner, against)) = (self.known_holder(spec.on())?, self.parties(spec)?);
            self.game.empires.realms[&owner].effects.iter().find(|effect| {
                (&effect.holder, &effect.against, effect.until) == (&holder, &against, spec.until())
                    && matches!(&effect.kind, EffectKind::Rule(rule) if fold(rule) == fold(name))
            })
        };
        row.effects.iter().any(|spec| held(spec).is_some())
    }
}
