//! The club's own words for the rule set's pieces, seats and sections.

use super::{ClubChange, ClubGame, event::ClubEvent};
use crate::{
    engine::Viewer,
    form::{Choice, Form, Halt, NONE},
    text::plural,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Noun {
    pub one: String,
    pub many: String,
}

/// As it stands within a sentence. "HQ" keeps its capitals.
fn in_a_sentence(title: &str) -> String {
    if title.contains(char::is_lowercase) { title.to_lowercase() } else { title.into() }
}

impl ClubGame {
    pub(super) fn noun_form(&self, form: &mut Form) -> Result<ClubChange, Halt> {
        let panes = self.game.view(Viewer::Public).panes;
        let piece = panes.factions.iter().any(|faction| !faction.pieces.is_empty()).then_some(panes.look.piece);
        let seat = panes.sections.iter().any(|section| section.marks.seat.is_some()).then_some(panes.look.seat);
        let nouns = [piece, seat, Some(panes.look.section)].into_iter().flatten().map(in_a_sentence);
        let usual = form.choose(Choice::new("the rule set's word", nouns))?;
        let one = form.text("the club's word, or none", None)?;
        if one.eq_ignore_ascii_case(NONE) {
            return Ok(ClubChange::Noun(usual, None));
        }
        let many = form.text("its plural", Some(&plural(&one)))?;
        Ok(ClubChange::Noun(usual, Some(Noun { one, many })))
    }

    pub(super) fn rename(&mut self, usual: String, own: Option<Noun>) {
        match &own {
            Some(own) => self.club.nouns.insert(usual.clone(), own.clone()),
            None => self.club.nouns.remove(&usual),
        };
        self.announce(ClubEvent::Renamed { usual, own });
    }
}
