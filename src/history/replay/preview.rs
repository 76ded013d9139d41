//! What a correction changes, in words.

use super::{placing::Place, run::Replay};
use crate::{
    club::{ClubGame, View},
    engine::{Page, Viewer},
    form::Refusal,
    history::{Awaited, Campaign, Line},
    names::Named,
    text::{and_list, capitalised, count},
};
use itertools::Itertools;
use std::collections::HashMap;

/// A change to an early turn can change everything, and then the first differences tell the most.
const MOST_ROWS: usize = 30;

/// The title, and what takes the place of what.
pub fn heading(old: &Campaign, place: &Place, replay: &Replay) -> Page {
    let mut page = Page::new(format!("Correction of turn {}", place.turn));
    let was = place.next.as_ref().filter(|_| place.replaces).map(|entry| old.words_of(entry));
    page.facts([
        ("Was", was.map(|was| format!("{was} (command {})", place.kept + 1)).unwrap_or_default()),
        (if place.replaces { "Becomes" } else { "Put in" }, replay.amended.clone().unwrap_or_else(|| "nothing".into())),
    ]);
    page
}

pub fn page(old: &Campaign, place: &Place, replay: &Replay) -> Result<Page, Refusal> {
    let new = &replay.campaign;
    let viewer = old.game.club().organizer();
    let mut page = heading(old, place, replay);
    outcome(&mut page, old, replay);

    let misfits = replay.misfits.iter().map(|misfit| {
        let words = old.words_of(&misfit.given.entry);
        let why = match &misfit.refusal {
            Some(_) if words != misfit.given.entry.command => "the rules no longer allow it".into(),
            refusal => refusal.as_ref().map_or_else(|| misfit.given.why_not().into(), Refusal::to_string),
        };
        vec![misfit.given.number.to_string(), misfit.given.turn.to_string(), words, why]
    });
    if !replay.misfits.is_empty() {
        page.heading("Commands that no longer fit, and are dropped");
        page.table(&["#", "Turn", "Command", "Why"], misfits);
    }
    let additions = replay.additions.iter().map(|(turn, entry)| vec![turn.to_string(), old.words_of(entry)]);
    section(&mut page, "Answered on the way", &["Turn", "Command"], additions);
    let unreached = replay.unreached.iter().filter(|given| !given.is_step());
    let unreached =
        unreached.map(|given| vec![given.number.to_string(), given.turn.to_string(), old.words_of(&given.entry)]);
    section(&mut page, "Commands that are not reached, and are dropped", &["#", "Turn", "Command"], unreached);

    let reached = replay.unreached.first().map_or(old.history.done().len(), |given| given.number - 1);
    let was = story(old, old.history.done().get(place.kept..reached).unwrap_or_default(), viewer)?;
    let becomes = story(new, &new.history.done()[place.kept..], viewer)?;
    let row = |mark: &str, (turn, text): &(u32, String)| (*turn, vec![turn.to_string(), mark.into(), text.clone()]);
    let events = only_in(&was, &becomes).map(|event| row("-", event));
    let events = events.merge_by(only_in(&becomes, &was).map(|event| row("+", event)), |old, new| old.0 <= new.0);
    section(
        &mut page,
        "What no longer happens (-), and what happens instead (+)",
        &["Turn", "", ""],
        events.map(|(_, row)| row),
    );

    let positions = differences(facts(&old.game.view(viewer)), facts(&new.game.view(viewer)));
    if positions.is_empty() {
        page.text("The map, the pieces and the standings stay as they are.");
    }
    section(&mut page, "The position", &["", "Is", "Becomes"], positions.into_iter());
    Ok(page)
}

fn standing(game: &ClubGame) -> String {
    let turn = game.turn();
    if game.is_over() {
        format!("its end in turn {turn}")
    } else {
        format!("turn {turn}, {}", capitalised(game.phase()))
    }
}

fn outcome(page: &mut Page, old: &Campaign, replay: &Replay) {
    let was = standing(old.game());
    let game = replay.campaign.game();
    let now = standing(game);
    if replay.stopped {
        page.text(format!("The replay STOPS in {now}, so the campaign goes back there from {was}. It waits for:"));
        awaited(old, game).into_iter().for_each(|Awaited { opening, what }| page.text(format!("- {opening}: {what}")));
    } else if now == was {
        page.text(format!("What followed is played again with the same dice, up to {now}."));
    } else {
        page.text(format!("What followed is played again with the same dice. The campaign comes to {now}, not {was}."));
    }
    if replay.campaign.lifts_seal_of(old) {
        page.text("This lifts the seal, which goes on the record.");
    }
    page.text("Undo does not take a correction back. The old line of play is kept, for `wartable restore --from`.");
    if old.history.undone > 0 {
        page.text(format!("The {} that redo could repeat will be gone.", count(old.history.undone, "command")));
    }
}

/// What `game` waits for, as the organizer of `old` may see it.
pub fn awaited(old: &Campaign, game: &ClubGame) -> Vec<Awaited> {
    let view = game.view(old.game.club().organizer());
    let names = game.names();
    let answers = view.questions.iter().map(|question| {
        (format!("answer {}", question.label), format!("{} {}", question.text, question.choices(names)))
    });
    let rolls = view.rolls.iter().map(|roll| (format!("roll {}", roll.label), roll.purpose.clone()));
    let results = view
        .unplayed
        .iter()
        .filter_map(|&id| view.battle(id))
        .map(|battle| (format!("result {}", battle.id.name(names)), battle.sides.clone()));
    let word = view
        .witness()
        .map(|(witness, hash)| ("word".into(), format!("the word of {} for the hash {hash}", witness.name(names))));
    answers.chain(rolls).chain(word).chain(results).map(|(opening, what)| Awaited { opening, what }).collect()
}

fn section(page: &mut Page, heading: &str, header: &[&str], mut rows: impl Iterator<Item = Vec<String>>) {
    let shown: Vec<Vec<String>> = rows.by_ref().take(MOST_ROWS).collect();
    if !shown.is_empty() {
        page.heading(heading);
        page.table(header, shown);
    }
    if let more @ 1.. = rows.count() {
        page.text(format!("- and {more} more"));
    }
}

/// The sentences of `lines`, each with its turn.
fn story(campaign: &Campaign, lines: &[Line], viewer: Viewer) -> Result<Vec<(u32, String)>, Refusal> {
    let mut story = Vec::new();
    for line in lines {
        let told = campaign.tell(&line.entry()?.events, viewer)?;
        story.extend(told.into_iter().filter(|told| !told.heading).map(|told| (line.turn, told.text)));
    }
    Ok(story)
}

/// What `own` has more often than `other`, in its order.
fn only_in<'a>(own: &'a [(u32, String)], other: &'a [(u32, String)]) -> impl Iterator<Item = &'a (u32, String)> {
    let mut unmatched = other.iter().counts();
    own.iter().filter(move |event| {
        let left = unmatched.entry(event).or_default();
        left.checked_sub(1).map(|rest| *left = rest).is_none()
    })
}

/// All that the panes show, as things with their states.
fn facts(view: &View) -> Vec<(String, String)> {
    let names = &view.names;
    let panes = &view.panes;
    let joined = |parts: &[String]| parts.iter().filter(|part| !part.is_empty()).join(", ");
    let winners = view.verdict().map(|verdict| ("Victory".into(), verdict));
    let factions = panes.factions.iter().map(|faction| {
        let allies = and_list(faction.allies.iter().map(|ally| ally.name(names)));
        let allies = if allies.is_empty() { allies } else { format!("allied with {allies}") };
        let strength = format!("{} {}", faction.strength, view.panes.strength_title.to_lowercase());
        let state = joined(&[format!("score {}", faction.score), strength.trim().into(), allies]);
        (faction.id.name(names), if faction.out { "out".into() } else { state })
    });
    let pieces = panes.factions.iter().flat_map(|faction| &faction.pieces).map(|piece| {
        let place = piece.at.map(|at| format!("in {}", at.name(names))).unwrap_or_default();
        (piece.id.name(names), joined(&[place, piece.status.clone()]))
    });
    let sections = panes.sections.iter().map(|section| {
        let owner = section.owner.map_or("nobody's".into(), |owner| owner.name(names));
        (
            format!("Section {}", names.map.title(section.id)),
            joined(&[owner, section.ground.clone(), section.here.clone()]),
        )
    });
    let battles = panes.battles.iter().map(|battle| {
        (format!("Battle {}", battle.id.name(names)), joined(&[battle.sides.clone(), battle.status.clone()]))
    });
    let orders = panes
        .orders
        .iter()
        .filter_map(|line| Some((format!("Order of {}", line.subject.name(names)), line.order.clone()?)));
    winners.into_iter().chain(factions).chain(pieces).chain(battles).chain(sections).chain(orders).collect()
}

fn differences(old: Vec<(String, String)>, new: Vec<(String, String)>) -> Vec<Vec<String>> {
    let states = |facts: &[(String, String)]| -> HashMap<String, String> { facts.iter().cloned().collect() };
    let was = states(&old);
    let becomes = states(&new);

    let things = old.iter().chain(&new).map(|(thing, _)| thing).unique();
    let state = |states: &HashMap<String, String>, thing| states.get(thing).cloned().unwrap_or_else(|| "-".into());
    things
        .filter(|thing| was.get(*thing) != becomes.get(*thing))
        .map(|thing: &String| vec![thing.clone(), state(&was, thing), state(&becomes, thing)])
        .collect()
}
