//! What can be overruled in the city.

use super::Ruling;
use crate::{
    engine::Event,
    overrule::{among, numbered, yes_or_no},
    rules::{
        prelude::*,
        vogen::{
            Vogen,
            board::{MOST_DOTS, MOST_POINTS, Size},
            state::{MOST_SCORE, Scoring},
            view,
        },
    },
    text::count,
};

/// What is suggested for a battle whose size has not been rolled.
const MIDDLING: Size = Size { points: 1000, apocalypse: false };

terms! {
    pub enum OverruleKind {
        Owner => Term::new("owner", "whose pin stands alone in a square, or nobody's"),
        Add => Term::new("add", "a player's pin, in a square").also(&["place", "pin"]),
        Remove => Term::new("remove", "a player's pin leaves a square").also(&["unpin"]),
        Dots => Term::new("dots", "a square's dots, printed ones included"),
        Score => Term::new("score", "the Victory Points that a player has banked"),
        Allies => Term::new("allies", "whether two players are allies").also(&["alliance", "ally"]),
        Queue => Term::new("queue", "a player's place in the order of play"),
        Again => Term::new("again", "a player has this turn's go again"),
        Result => Term::new("result", "an open battle's result").before(Sequel::Battle),
        Cancel => Term::new("cancel", "a battle is off, and the attacking pins go").before(Sequel::Battle),
        Points => Term::new("points", "a battle's size").also(&["size"]).before(Sequel::Battle),
    }
}

pub fn overrule(state: &mut Vogen, ruling: &mut Ruling, matter: OverruleKind, form: &mut Form) -> Result<(), Halt> {
    let (world, names) = (ruling.world, ruling.world.names);
    let hint = |&at: &SectionId| view::square_hint(state, world, at, None);
    let battle = |form: &mut Form| {
        let hint = |number| state.battles[&number].sides(state).name(names);
        numbered(form, "the battle", state.battles.keys().copied(), &hint)
    };
    let clause = match matter {
        OverruleKind::Owner => {
            let at = ruling.section(form, "the square", &|at| hint(&at))?;
            state.squares[at].pins = ruling.new_owner(form, at)?.into_iter().collect();
            return Ok(());
        }
        OverruleKind::Add => {
            let (player, at) =
                (ruling.faction(form, "the player")?, ruling.section(form, "the square", &|at| hint(&at))?);
            let pins = &mut state.squares[at].pins;
            if pins.len() > 1 || pins.contains(&player) {
                return Err(Refusal::Illegal { rule: "V3", reason: say!(names, "{} has a pin of {}", at, pins) }.into());
            }
            pins.push(player);
            say!(names, "{} has a pin in ", player) + &world.map.title(at)
        }
        OverruleKind::Remove => {
            let player = ruling.faction(form, "the player")?;
            let at = among(form, "the square of its pin", state.pins_of(player), &hint)?;
            state.squares[at].pins.retain(|&pin| pin != player);
            say!(names, "{} has no pin in ", player) + &world.map.title(at)
        }
        OverruleKind::Dots => {
            let pinned = world.map.ids().filter(|&at| !state.squares[at].pins.is_empty());
            let at = among(form, "the square with a pin", pinned, &hint)?;
            let printed = world.board.locations[at].dots;
            let dots = form.amount("the dots", printed..=MOST_DOTS, state.dots(world.board, at))?;
            state.squares[at].dots = dots - printed;
            format!("{} has {}", world.map.title(at), count(dots.into(), "dot"))
        }
        OverruleKind::Score if state.scoring == Scoring::Held => {
            let reason = "with scoring \"held\" only the squares count; overrule an owner".into();
            return Err(Refusal::Illegal { rule: "V11", reason }.into());
        }
        OverruleKind::Score => {
            let player = ruling.faction(form, "the player")?;
            let score = form.amount("the Victory Points", 0..=MOST_SCORE, state.players[&player].banked)?;
            state.player_mut(player).banked = score;
            say!(names, "{} has {score} Victory Points", player)
        }
        OverruleKind::Allies => {
            let pair = ruling.pair(form)?;
            let allied = yes_or_no(form, "whether they are allies", state.allied(pair))?;
            if let Some(number) = state.battle_between(&pair).filter(|_| allied) {
                let reason = say!(names, "{} have battle {number} open; cancel it first", pair);
                return Err(Refusal::Illegal { rule: "V9", reason }.into());
            }
            state.set_alliance(pair, allied);
            say!(names, "{} are ", pair) + if allied { "allies" } else { "not allies" }
        }
        OverruleKind::Queue => {
            let player = ruling.faction(form, "the player")?;
            let place = form.amount("its place", 1..=state.order.len() as u8, 1)?;
            state.order.retain(|&other| other != player);
            state.order.insert(usize::from(place) - 1, player);
            say!(names, "the order of play is {}", state.order)
        }
        OverruleKind::Again => {
            let gone = state.living().filter(|player| state.players[player].went.is_some());
            let went = |player: &_| state.players[player].went.clone().unwrap_or_default();
            let player = among(form, "the player who has gone", gone, &went)?;
            state.player_mut(player).went = None;
            say!(names, "{} has its go again", player)
        }
        OverruleKind::Result => {
            let number = battle(form)?;
            let (entry, mut told) = (state.result_form(world, BattleId::Numbered(number), form)?, Vec::new());
            state.enter(world, entry, &mut |event| told.push(event.tell(names).1));
            told.join(" ").trim_end_matches('.').into()
        }
        OverruleKind::Cancel => {
            let squares = state.battles[&battle(form)?].squares.clone();
            squares.iter().for_each(|&at| state.squares[at].pins.truncate(1));
            say!(names, "the attack on {} is taken back", squares)
        }
        OverruleKind::Points => {
            let number = battle(form)?;
            let now = state.battles[&number].size.unwrap_or(MIDDLING);
            let points = form.amount("the points", 1..=MOST_POINTS, now.points)?;
            state.battles.entry(number).and_modify(|battle| battle.size = Some(Size { points, ..now }));
            format!("battle {number} is fought at {points} points")
        }
    };
    ruling.say(clause);
    Ok(())
}
