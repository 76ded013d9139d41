//! The guided set-up. Capitals, realms and rosters are not asked for here: they are played out in turn 0.

use super::{MOST_SEASONS, MOST_TURNS_A_SEASON, USUAL};
use crate::rules::{
    prelude::*,
    tiles::{Variant, results::MOST_POINTS},
};

const TILES_A_PLAYER: usize = 4;
const USUAL_PLAYERS: u8 = 4;
const MOST_PLAYERS: usize = 16;

pub fn guide<V: Variant>(form: &mut Form, draft: &mut Draft) -> Result<(), Halt> {
    draft.option("points", form.amount("the usual points of a battle", 1..=MOST_POINTS, USUAL.points)?);
    draft.option("seasons", form.amount("the number of seasons", 1..=MOST_SEASONS, USUAL.seasons)?);
    let turns = form.amount("the turns in a season", 1..=MOST_TURNS_A_SEASON, USUAL.turns_per_season.get())?;
    draft.option("turns_per_season", turns);
    let most = (form.names.map.ids().len() / TILES_A_PLAYER).clamp(2, MOST_PLAYERS) as u8;
    let players = form.amount("the number of players", 2..=most, most.min(USUAL_PLAYERS))?.into();
    let races = V::guide(form, draft, players)?;
    for _ in 0..players {
        let player = draft.faction(form)?;
        draft.faction_key("army", choose_race(form, &player, &races)?);
    }
    Ok(())
}

/// One of `races`, each of which comes with its rule, or any other by name.
fn choose_race(form: &mut Form, player: &str, races: &[(String, String)]) -> Result<String, Halt> {
    let rule_of =
        |race: &String| races.iter().find(|(known, _)| known == race).map(|(_, rule)| rule.clone()).unwrap_or_default();
    let prompt = format!("the army of {player}");
    let known = Choice::new(&prompt, races.iter().map(|(race, _)| race.clone())).hint(&rule_of);
    match form.maybe("another army", known)? {
        Some(race) => Ok(race),
        None => form.text("the army's name", Some("Mercenaries")),
    }
}
