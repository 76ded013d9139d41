//! The club's own words for the reports: a turn's announcement, and its battles' stories.

use super::{Club, ClubChange, ClubGame, commands::remark, event::ClubEvent};
use crate::{
    engine::BattleView,
    form::{Choice, Form, Halt, checked_remark},
    map::SectionId,
    names::{Named, Names, say},
};
use serde::{Deserialize, Serialize};

/// In place of a battle's id: one that is over, and so is known by its place.
const AT: &str = "at";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notice {
    pub turn: u32,
    /// What a story is about, as its heading. The announcement has none.
    pub battle: Option<String>,
    pub text: String,
}

impl Notice {
    pub(super) fn error(&self) -> Option<String> {
        self.battle
            .iter()
            .chain([&self.text])
            .find_map(|text| checked_remark("a notice", text).err())
            .map(|why| why.to_string())
    }
}

impl Club {
    pub fn announcement(&self, turn: u32) -> Option<&str> {
        self.notices.iter().find(|notice| notice.turn == turn && notice.battle.is_none()).map(|notice| &*notice.text)
    }

    /// Each with its heading.
    pub fn stories(&self, turn: u32) -> impl Iterator<Item = (&str, &str)> {
        let notices = self.notices.iter().filter(move |notice| notice.turn == turn);
        notices.filter_map(|notice| Some((notice.battle.as_deref()?, &*notice.text)))
    }

    /// A turn's report is made from the position just after it, so older notices live on in the history alone.
    pub(super) fn drop_old_notices(&mut self, turn: u32) {
        self.notices.retain(|notice| notice.turn.saturating_add(1) >= turn);
    }
}

pub fn announcement_form(form: &mut Form) -> Result<ClubChange, Halt> {
    Ok(ClubChange::Notice { battle: None, text: remark(form, "the announcement, or none")? })
}

pub fn story_form(battles: &[BattleView], form: &mut Form) -> Result<ClubChange, Halt> {
    let names = form.names;
    let find = |id: &String| battles.iter().find(|battle| battle.id.name(names) == *id);
    let hint = |id: &String| find(id).map_or("one that is over, by its place".into(), |battle| battle.sides.clone());
    let ids = battles.iter().map(|battle| battle.id.name(names)).chain([AT.into()]);
    let heading = match find(&form.choose(Choice::new("the battle", ids).hint(&hint))?) {
        Some(battle) => heading(battle, battles, names),
        None => heading_at(form.choose(Choice::new("where it was fought", names.map.ids()))?, names),
    };
    Ok(ClubChange::Notice { battle: Some(heading), text: remark(form, "the story, or none")? })
}

/// By its place where that tells it from the others, so that the story can be rewritten once the battle is gone.
fn heading(battle: &BattleView, all: &[BattleView], names: &Names) -> String {
    match battle.at.filter(|_| all.iter().filter(|other| other.at == battle.at).count() == 1) {
        Some(at) => heading_at(at, names),
        None => say!(names, "Battle {}", battle.id),
    }
}

fn heading_at(at: SectionId, names: &Names) -> String {
    format!("The battle at {}", names.map.title(at))
}

impl ClubGame {
    /// It replaces this turn's notice on the same thing.
    pub(super) fn post(&mut self, battle: Option<String>, text: Option<String>) {
        let (turn, posted) = (self.turn(), text.is_some());
        let notices = &mut self.club.notices;
        notices.retain(|notice| notice.turn != turn || notice.battle != battle);
        notices.extend(text.map(|text| Notice { turn, battle: battle.clone(), text }));
        self.announce(ClubEvent::Posted { battle, posted });
    }
}
