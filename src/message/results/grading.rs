//! A result's form: which grades it offers, and filling it in.

use crate::{
    club::ClubGame,
    engine::{BEAT, BattleView, Outcome},
    form::{Field, Filler, FormId, Halt, Kind, Pick, Value},
    message::words::Scene,
    names::{FactionId, Names},
};

/// Fills a battle's form with its `outcome`, or an action's with its `sides`. It notes the grades that are offered.
#[derive(Default)]
pub struct Grading<'a> {
    pub outcome: Option<Outcome>,
    pub sides: Vec<FactionId>,
    pub grade: Option<&'a str>,
    pub offered: Vec<String>,
}

impl Filler for Grading<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        if let Kind::Choice { options, .. } = field.kind {
            self.offered.extend(options.iter().filter_map(String::from_value));
        }
        let side = self.sides.get(field.earlier.len()).map(Pick::value);
        let grade = self.grade.and_then(|grade| field.accept(grade.to_owned().value()));
        match (side.or(grade), &mut self.outcome) {
            (Some(value), _) => Ok(value),
            (None, Some(outcome)) => outcome.fill(field, names),
            (None, None) => field.fallback(),
        }
    }
}

/// The club's grades of a win, as a result's form offers them.
pub fn grades(scene: &Scene, game: &ClubGame) -> Vec<String> {
    let offered = |form: FormId, outcome| {
        let mut grading = Grading { outcome, ..Grading::default() };
        game.fill(&form, &mut grading).ok().map(|_| grading.offered)
    };
    let of_battle = |battle: &BattleView| {
        offered(FormId::Result(battle.id), Some(Outcome::Won { winner: battle.factions.first().copied(), by: None }))
    };
    match scene.view.takes_any_game() {
        true => offered(FormId::Action(&BEAT), None).unwrap_or_default(),
        false => scene.view.panes.battles.iter().find_map(of_battle).unwrap_or_default(),
    }
}
