//! Dice thrown by hand: the form that picks a roll and takes its faces.

use super::{Position, Rules, World, position::Filled};
use crate::{
    dice::Face,
    form::{Choice, Form, Halt, Kind, Label, Pick, Refusal, Terms, Value},
    map::SectionId,
    names::{FactionId, Named, PieceId},
    text::quoted,
};
use itertools::Itertools;

const MOST_DICE: usize = 1000;

impl<R: Rules> Position<R> {
    pub(crate) fn dice_form(&self, form: &mut Form) -> Result<Filled<R>, Halt> {
        // A roll that waits for a further die is still to come.
        let mut finished = self.progress.used_dice.clone();
        finished.retain(|label, _| self.progress.awaited_rolls.iter().all(|awaited| awaited.label != *label));
        let (label, sides) = self.state.roll_form(World { used_dice: &finished, ..self.world() }, form)?;
        let label = label.text(&self.names);
        let awaited = self.progress.awaited_rolls.iter().find(|awaited| awaited.label == label);
        let used = self.progress.used_dice.get(&label).copied().unwrap_or(0);
        if used > 0 && awaited.is_none() {
            return Err(
                Refusal::NotNow(format!("{label} has been rolled this turn; undo back to before it first")).into()
            );
        }
        let sides = awaited.map_or(sides, |awaited| awaited.sides);
        let faces = form.faces(&label, awaited.map(|awaited| awaited.dice), sides)?;
        if awaited.is_some_and(|awaited| !faces.iter().take(used).eq(awaited.entered.iter().take(used))) {
            return Err(
                Refusal::NotNow(format!("the first dice of {label} are used; repeat them before the new one")).into()
            );
        }
        Ok(Filled::Dice(label, faces))
    }
}

impl Form<'_> {
    /// The faces of dice with `sides` sides. How many are `needed` is known only once a step waits for them.
    fn faces(&mut self, label: &str, needed: Option<usize>, sides: Face) -> Result<Vec<Face>, Halt> {
        let needed = needed.filter(|&dice| dice > 1).map(|dice| dice.to_string()).unwrap_or_default();
        let typed = self.field(&format!("the dice for {label} ({needed}D{sides})"), Kind::Dice, None)?.name(self.names);
        let unfit =
            |word: &str| Refusal::Unreadable(format!("a die for {label} shows 1 to {sides}, not {}", quoted(word)));
        let words = || typed.split([' ', ',']).filter(|word| !word.is_empty());
        if !(1..=MOST_DICE).contains(&words().count()) {
            return Err(Refusal::Unreadable(format!("a throw has from 1 to {MOST_DICE} dice")).into());
        }
        words()
            .map(|word| word.parse().ok().filter(|face| (1..=sides).contains(face)).ok_or_else(|| unfit(word).into()))
            .collect()
    }
}

/// A [`Rules::roll_form`] over a list of all the rolls that the turn could bring, with their dice's sides.
pub fn choose_roll<Roll: Terms, R: Rules>(
    form: &mut Form,
    world: World<R>,
    rolls: Vec<(Label, Face)>,
) -> Result<(Label, Face), Halt> {
    let is_to_come = |kind: &Roll| rolls.iter().any(|(label, _)| label.kind == kind.term() && !world.has_rolled(label));
    let kinds = Roll::ALL.iter().copied().filter(is_to_come);
    let kind = form.choose(Choice::new("the roll", kinds).otherwise(&|_| Ok(())))?;
    choose_roll_of(kind, form, world, rolls)
}

/// As [`choose_roll`], once the kind is chosen.
pub fn choose_roll_of<R: Rules>(
    kind: impl Terms,
    form: &mut Form,
    world: World<R>,
    mut rolls: Vec<(Label, Face)>,
) -> Result<(Label, Face), Halt> {
    rolls.retain(|(label, _)| label.kind == kind.term());
    choose_parts(form, rolls, &|label| world.has_rolled(label))?
        .ok_or_else(|| Refusal::NotNow(format!("this turn can bring no such {} roll", kind.id())).into())
}

fn choose_parts(
    form: &mut Form,
    mut rolls: Vec<(Label, Face)>,
    has_rolled: &dyn Fn(&Label) -> bool,
) -> Result<Option<(Label, Face)>, Halt> {
    for index in 0.. {
        let unrolled = rolls.iter().map(|(label, _)| label).filter(|label| !has_rolled(label));
        let offered: Vec<Value> = unrolled.filter_map(|label| label.parts.get(index).cloned()).collect();
        let may_end = |label: &Label| label.parts.len() == index && (offered.is_empty() || !has_rolled(label));
        let ends = rolls.iter().any(|(label, _)| may_end(label));
        let part = match rolls.iter().find_map(|(label, _)| label.parts.get(index)) {
            Some(Value::Faction(_)) => choose_part::<FactionId>(form, "the faction", &offered, ends)?,
            Some(Value::Piece(_)) => choose_part::<PieceId>(form, "the piece", &offered, ends)?,
            Some(Value::Text(_)) => choose_part::<String>(form, "which of its rolls", &offered, ends)?,
            Some(_) => choose_part::<SectionId>(form, "the place", &offered, ends)?,
            None => break,
        };
        rolls.retain(|(label, _)| label.parts.get(index) == part.as_ref());
    }
    Ok(rolls.pop())
}

fn choose_part<T: Pick>(
    form: &mut Form,
    prompt: &str,
    offered: &[Value],
    optional: bool,
) -> Result<Option<Value>, Halt> {
    let names = form.names;
    let options = offered.iter().unique_by(|part| part.id(names)).filter_map(T::from_value);
    let choice = Choice::new(prompt, options).otherwise(&|_| Ok(()));
    Ok(if optional { form.maybe("nothing more", choice)? } else { Some(form.choose(choice)?) }.map(|part| part.value()))
}
