//! How the shared events read, each with its ruling.

use super::Event;
use crate::{
    rules::{
        phrases::{by_rules, from_owner},
        prelude::*,
        tiles::{effects::modifier_words, house::Changed},
    },
    text::{and_list, capitalised, closed},
};

pub fn tell<Own: crate::engine::Event>(event: &Event<Own>, names: &Names) -> (&'static str, String) {
    let place = |at: &SectionId| names.map.title(*at);
    match event {
        Event::Own(event) => event.tell(names),
        Event::Related { pair, relation } => ("T6", relation.sentence(*pair, names)),
        Event::Capital { faction, at } => ("T11", say!(names, "{} now rules from ", faction) + &place(at) + "."),
        Event::Appointed { army, hero } => ("T2", say!(names, "{} is now led by {hero}.", army)),
        Event::Placed(placed) => {
            ("T2", and_list(placed.iter().map(|(army, at)| say!(names, "{} starts in {}", army, at))) + ".")
        }
        Event::Marched { army, from, to, rolled, modifiers } => {
            let went = if from == to { "stayed in".into() } else { say!(names, "marched from {} to", from) };
            let rolled = match rolled[..] {
                [] => String::new(),
                _ => format!(" (rolled a move of {}{})", rolled.iter().join(", then "), modifier_words(modifiers)),
            };
            ("T5", format!("{} {went} {}{rolled}.", army.name(names), place(to)))
        }
        Event::KeptDie { rolled: [first, second], kept } => {
            ("T12", format!("The two dice for a move show {first} and {second}, and the {kept} is kept."))
        }
        Event::SeasonEnded(season) => {
            ("T2", format!("{} is over, and the armies leave the map.", capitalised(season.id())))
        }

        Event::Challenged { battle, at, sides } => {
            let sides =
                sides.iter().map(|side| side.name(names)).pad_using(2, |_| "the garrison".into()).join(" against ");
            ("T6", format!("Battle {battle}, for {}: {sides}.", place(at)))
        }
        Event::NoChallenge { faction, engaged: true } => {
            ("T6", say!(names, "{} has been challenged, and issues no challenge.", faction))
        }
        Event::NoChallenge { faction, engaged: false } => ("T6", say!(names, "{} has nobody to challenge.", faction)),
        Event::Passed { faction } => ("T6", say!(names, "{} chose not to challenge.", faction)),
        Event::Declined { faction, challenger } => {
            ("T6", say!(names, "{} declined a second game, against {}.", faction, challenger))
        }
        Event::Mustered { battle, points } => {
            ("T7", format!("Battle {battle} is at {} points.", points.iter().join(" against ")))
        }
        Event::Sized { battle, points } => {
            ("T7", format!("The players agreed on {points} points for battle {battle}."))
        }
        Event::Recorded { battle, report } => {
            let fallen = match report.fallen[..] {
                [] => String::new(),
                [army] => say!(names, "; the commander of {} fell", army),
                _ => say!(names, "; the commanders of {} fell", report.fallen),
            };
            ("T8", format!("Battle {battle}: {}{fallen}.", report.words(names)))
        }
        Event::Routed { army, rolled, changed: Some(Changed { needed, by }) } => {
            let by = by_rules(by);
            ("T9", say!(names, "{} flees: rolled {rolled} (removed on {needed}+{by}).", army))
        }
        Event::Routed { army, rolled, changed: None } => {
            ("T9", say!(names, "{} flees: rolled {rolled} (1-3 driven back, 4-6 removed).", army))
        }
        Event::DrivenBack { army, from, to } if from == to => {
            ("T9", say!(names, "{} can be driven no further back, and stays in ", army) + &place(to) + ".")
        }
        Event::DrivenBack { army, from, to } => {
            ("T9", say!(names, "{} is driven back from {} to ", army, from) + &place(to) + ".")
        }
        Event::Removed { army, cornered } => {
            let why = if *cornered { "has nowhere to be driven to, and " } else { "" };
            ("T9", say!(names, "{} {why}leaves the map until next season.", army))
        }

        Event::Rolled { faction, army, at, table, house, rolled, text } => {
            let who = army.map_or_else(|| faction.name(names), |army| army.name(names));
            let house = if *house { " (house table)" } else { "" };
            let site = at.map_or_else(String::new, |at| say!(names, " for {}", at));
            ("T12", format!("{who} rolled {rolled} on {table}{house}{site}. {}", closed(text)))
        }
        Event::RolledAgain { faction, rolled } => {
            ("T12", say!(names, "{} set aside a roll of {rolled} and rolled again.", faction))
        }
        Event::SubRolled { die, rolled, text, .. } => ("T12", format!("Then {rolled} on a {die}: {}", closed(text))),
        Event::HeldAlready { rolled } => {
            ("T12", format!("A roll of {rolled} gives a rule that is held already, and is made again."))
        }
        Event::Multiplied { amount, rolled } => {
            let product = i64::from(*amount) * i64::from(*rolled);
            ("T12", format!("The die for the amount shows {rolled}: {rolled} x {amount} is {product}."))
        }
        Event::Gained { holder, what, lasts, .. } => {
            ("T12", format!("On the roster of {holder}, {lasts}: {}", closed(what)))
        }
        Event::Lost { holder, what, .. } => ("T12", format!("Struck from the roster of {holder}: {}", closed(what))),
        Event::NoEffect { effect, deferred: true } => {
            ("T12", format!("This waits until the armies are placed ({}).", effect.term().help))
        }
        Event::NoEffect { effect, deferred: false } => {
            ("T12", format!("There is nothing that this can apply to ({}).", effect.term().help))
        }
        Event::Enrolled { army, unit } => ("T12", say!(names, "{} has a new named unit: {unit}.", army)),
        Event::Found { faction, relic } => ("T12", say!(names, "{} gains a relic: {relic}.", faction)),
        Event::Died { faction, hero } => ("T12", say!(names, "{} mourns {hero}, who is dead.", faction)),
        Event::Captured { faction, hero, captor } => {
            ("T12", say!(names, "{} holds {hero} of {} captive.", captor, faction))
        }
        Event::Freed { faction, hero } => ("T12", say!(names, "{} has {hero} back.", faction)),
        Event::Abandoned { faction, at } => {
            ("T12", format!("{} lost {}, which is neutral again.", faction.name(names), place(at)))
        }
        Event::Demolished { faction, at, building } => {
            ("T12", format!("{} lost its {} in {}.", faction.name(names), building.title(), place(at)))
        }

        Event::Clashed { army, foe, rolled, changed: Some(Changed { needed, by }) } => {
            let by = by_rules(by);
            ("T10", say!(names, "{} clashed with {} and rolled {rolled} (it wins on {needed}+{by}).", army, foe))
        }
        Event::Clashed { army, foe, rolled, changed: None } => {
            ("T10", say!(names, "{} clashed with {} and rolled {rolled} (1-3 it loses, 4-6 it wins).", army, foe))
        }
        Event::Bribed { faction, taker, relics } => {
            ("T13", say!(names, "{} handed {} ", faction, taker) + &and_list(relics) + ".")
        }
        Event::Saved { army, at, owner, rolled, save } => {
            let did = if save.holds(*rolled) { "held" } else { "could not hold" };
            let needed = save.words();
            let roll = rolled.map_or_else(|| needed.clone(), |rolled| format!("rolled {rolled}, needed {needed}"));
            ("T13", say!(names, "{} {did} {} against {} ({roll}).", owner, at, army))
        }
        Event::Annexed { faction, at, from } => {
            ("T10", format!("{} took {}{}.", faction.name(names), place(at), from_owner(*from, names)))
        }
        Event::Built { faction, at, building } => {
            ("T10", format!("{} built a {} in {}.", faction.name(names), building.title(), place(at)))
        }
        Event::Out(faction) => ("T11", say!(names, "{} has no tile left, and is out.", faction)),
    }
}
