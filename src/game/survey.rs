//! The words of a form, found by walking it once for each of its verbs.

use super::Game;
use crate::{
    form::{Domain, Field, Filler, FormId, Halt, Kind, Pick, Term, Value},
    names::Names,
};

#[derive(Default)]
pub struct Survey {
    /// The terms of its first field.
    pub verbs: &'static [Term],
    /// Those of its later fields.
    pub details: Vec<&'static [Term]>,
    /// The names that those offer.
    pub names: Vec<String>,
    /// Its first field is a name or a free text.
    pub is_text: bool,
    /// The verb that is being walked, by its index.
    walking: usize,
}

impl Survey {
    pub fn of(game: &dyn Game, form: &FormId) -> Self {
        let mut survey = Self::default();
        while survey.walking == 0 || survey.walking < survey.verbs.len() {
            let _ = game.fill(form, &mut survey);
            survey.walking += 1;
        }
        survey
    }
}

/// The terms of a form's first field, if it has any.
pub fn verbs_of(game: &dyn Game, form: &FormId) -> &'static [Term] {
    let mut survey = Survey { walking: usize::MAX, ..Survey::default() };
    let _ = game.fill(form, &mut survey);
    survey.verbs
}

impl Filler for Survey {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        match (&field.kind, field.earlier) {
            (Kind::Choice { domain: Domain::Terms(terms), .. }, []) => {
                self.verbs = terms;
                return terms.get(self.walking).map(Value::Term).ok_or(Halt::Paused);
            }
            (Kind::Choice { domain: Domain::Terms(terms), .. }, _) => self.details.push(terms),
            (Kind::Text | Kind::Choice { domain: Domain::Names, .. }, []) => self.is_text = true,
            (Kind::Choice { domain: Domain::Names, options, .. }, _) => {
                self.names.extend(options.iter().chain(field.barred).filter_map(String::from_value));
            }
            _ => {}
        }
        field.fallback()
    }
}
