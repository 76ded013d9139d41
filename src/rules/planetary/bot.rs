//! How a bot moves: each army goes to the best tile that its roll allows, and the home guard builds.

use super::{
    Game, Planetary,
    missions::may_assault,
    moves::{self, Verb},
};
use crate::{
    bots::Bot,
    rules::tiles::{
        bot::{self, BotView, prospect},
        prelude::*,
    },
};

/// A landing must be worth this many tiles to be better than a march.
const WORTH_A_JUMP: f64 = 0.7;
/// And any tile this many, to be better than building.
const WORTH_A_MARCH: f64 = 0.5;
/// What the Hive City adds once it can be stormed.
const HIVE: f64 = 0.5;

impl Bot for Game {
    fn answer(bot: &BotView<Planetary>, question: &Label, field: &Field) -> Option<Value> {
        match question.kind()? {
            Query::Go => go(bot, field),
            Query::Move => question.part(0).and_then(|army| bot.pick(field, |at| worth(bot, army, at))),
            // The rival's army is sent where it can do least.
            Query::Sway => match field.earlier {
                [Value::Piece(army)] => bot.pick(field, |at| -prospect(bot, *army, at)),
                _ => bot.pick(field, |_: PieceId| 0.0),
            },
            _ => bot::answer(bot, question, field),
        }
    }
}

/// The deed, then the army, then its landing or its building.
fn go(bot: &BotView<Planetary>, field: &Field) -> Option<Value> {
    let (game, faction) = (&bot.state, bot.faction);
    let (army, at) = moves::unmoved(game, faction).next()?;
    match field.earlier {
        [] => Some(deed(bot, army, at).value()),
        [_] => Some(army.value()),
        [deed, ..] if *deed == Verb::Jump.value() => bot.pick(field, |to| worth(bot, army, to)),
        _ => bot::building(bot, field, at),
    }
}

fn deed(bot: &BotView<Planetary>, army: PieceId, at: SectionId) -> Verb {
    let (empires, map) = (&bot.state.empires, bot.world.map);
    let allowed = || map.ids().filter(|&to| to != at && empires.guard_allows(army, to));
    let has_work = |least: f64| allowed().any(|to| worth(bot, army, to) >= least);
    if moves::is_in_port(&bot.state, bot.world, army) && has_work(WORTH_A_JUMP) {
        Verb::Jump
    } else if !empires.buildings_for::<Planetary>(army).is_empty() && !has_work(WORTH_A_MARCH) {
        Verb::Build
    } else {
        Verb::Move
    }
}

fn worth(bot: &BotView<Planetary>, army: PieceId, at: SectionId) -> f64 {
    let game = &bot.state;
    let has_moved = |other: PieceId| other.faction == army.faction && game.own.turn.done.contains_key(&other);
    if game.empires.armies_in(at).any(has_moved) {
        return 0.0;
    }
    let storms =
        game.empires.tiles[at].special == Some(Special::Hive) && may_assault(game, bot.world, army.faction, at);
    prospect(bot, army, at) + if storms { HIVE } else { 0.0 }
}
