//! A command in plain words, with the names of its sections: `Red 1: move 37 Salzford`.

use super::Game;
use crate::{
    form::{Command, Field, Filler, FormId, Halt, Pick, Value, Word},
    names::{Named, Names, Subject},
};

/// `Red 1` or `Red`, as a general would write it.
pub fn long_name(subject: Subject, names: &Names) -> String {
    subject.value().long_name(names)
}

/// Call it before the command is executed.
pub fn wording(game: &dyn Game, command: &Command, has_pieces: bool) -> String {
    let names = game.names();
    let Command::Enter { form, values } = command else { return String::new() };
    if let (FormId::Action(action), [first, rest @ ..]) = (form, &values[..]) {
        let rest: Vec<String> = rest.iter().filter(|it| **it != Value::Skip).map(|it| it.name(names)).collect();
        return format!("{} {} {}", first.name(names), action.id, rest.join(", "));
    }
    let text = match form {
        FormId::Order(Subject::Faction(faction)) if has_pieces => format!("{} capital:", faction.name(names)),
        FormId::Order(subject) => format!("{}:", long_name(*subject, names)),
        FormId::Answer(label) => format!("{label}:"),
        FormId::Result(battle) => format!("Battle {}:", battle.name(names)),
        _ => String::new(),
    };
    let length = values.iter().rposition(|value| *value != Value::Skip).map_or(0, |last| last + 1);
    let is_order = matches!(form, FormId::Order(_));
    let mut teller = Teller { values: values[..length].iter(), text, is_order, after_origin: false };
    let _ = game.fill(form, &mut teller);
    if teller.text.ends_with(':') { teller.text + " none" } else { teller.text }
}

/// Runs the form again, to learn what each value is for.
struct Teller<'a> {
    values: std::slice::Iter<'a, Value>,
    text: String,
    /// Only an order has words between its values; an answer keeps to those that `answer` reads.
    is_order: bool,
    after_origin: bool,
}

impl Filler for Teller<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        let value = self.values.next().ok_or(Halt::Paused)?;
        let is_origin = field.is_origin;
        let link = match field.earlier.last() {
            _ if !self.is_order => " ",
            _ if is_origin => " from ",
            _ if self.after_origin => " to ",
            Some(Value::Section(_)) if matches!(value, Value::Amount(_)) => " with ",
            Some(Value::Section(_)) => ", ",
            _ => " ",
        };
        self.after_origin = is_origin;
        match value {
            Value::Text(text) => self.text += &format!("{link}{}", Word::quote(text)),
            value => self.text += &format!("{link}{}", value.long_name(names)),
        }
        Ok(value.clone())
    }
}
