//! A turn's events for its story, with each game's result in a sentence that stands alone.

use super::chapter::Chapter;
use crate::{
    engine::{BattleView, EventText, Manner, Outcome, Viewer, Weight},
    form::Refusal,
    names::{FactionId, Named, Names},
    text::and_list,
};

/// The public events. Of a result that was entered twice, only the last stays.
pub fn retold(chapter: &Chapter) -> Result<Vec<EventText>, Refusal> {
    let events = chapter.numbered(Viewer::Public)?;
    let mut battles: Vec<BattleView> = Vec::new();
    let mut story = Vec::new();
    for (index, (command, told)) in events.iter().enumerate() {
        let Some((id, outcome)) = told.result else {
            story.push(told.clone());
            continue;
        };
        if events[index + 1..].iter().any(|(_, later)| later.result.is_some_and(|(again, _)| again == id)) {
            continue;
        }
        // Where games need no announcing, their sentences name both sides already.
        if chapter.end.game().has_unannounced_games() {
            story.push(EventText { weight: weight(outcome), ..told.clone() });
            continue;
        }
        // A battle may be gone once it has its result, so it is looked up just before that.
        if !battles.iter().any(|battle| battle.id == id) {
            battles = chapter.end.after(*command)?.game().view(Viewer::Public).game.panes.battles;
        }
        let battle = battles.iter().find(|battle| battle.id == id);
        let text = battle.map_or(told.text.clone(), |battle| sentence(battle, outcome, chapter.end.game().names()));
        story.push(EventText { text, weight: weight(outcome), ..told.clone() });
    }
    Ok(story)
}

fn weight(outcome: Outcome) -> Weight {
    if matches!(outcome, Outcome::Won { .. }) { Weight::Headline } else { Weight::Notable }
}

/// A side of a battle, which is a neutral garrison if it has no faction.
pub fn side(factions: &[FactionId], name: impl Fn(FactionId) -> String) -> String {
    if factions.is_empty() { "the garrison".into() } else { and_list(factions.iter().copied().map(name)) }
}

fn sentence(battle: &BattleView, outcome: Outcome, names: &Names) -> String {
    let sides = |picked: &dyn Fn(&[FactionId]) -> bool| {
        let rivals = battle.rivals.iter().filter(|rival| picked(&rival.factions));
        and_list(rivals.map(|rival| side(&rival.factions, |faction| faction.name(names))))
    };
    let place = match battle.at {
        Some(at) => format!("at {}", names.map.title(at)),
        None => format!("in game {}", battle.id.name(names)),
    };
    match outcome {
        Outcome::Won { winner, by } => {
            let forfeit = by == Some(Manner::Forfeit);
            let won = |side: &[FactionId]| winner.map_or(side.is_empty(), |winner| side.contains(&winner));
            let how = if forfeit { ", by forfeit" } else { "" };
            let winners = if winner.is_some() { sides(&won) } else { "The garrison".into() };
            format!("{winners} beat {} {place}{how}.", sides(&|side| !won(side)))
        }
        Outcome::Drawn => format!("There was a draw between {} {place}.", sides(&|_| true)),
        Outcome::Postponed => format!("There was no game between {} {place}.", sides(&|_| true)),
    }
}
