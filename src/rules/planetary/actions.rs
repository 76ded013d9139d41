//! What can be entered between steps.

use super::{
    Event, Game, Phase, Planetary, TileEvent,
    extra_games::{self, Extra},
    fixtures::{self, Score},
    missions,
};
use crate::rules::tiles::{Entry, prelude::*, results, war};

terms! {
    pub enum Action {
        Size => Term::new("size", "set the points that a battle's players agreed").key('z'),
        Join => Term::new("join", "make a battle three-way, if all agree").key('o'),
        Extra => Term::new("extra", "add a second game that two players agree on").key('x'),
        Lines => Term::new("lines", "mark or unmark a tile's Defence Lines").key('b'),
    }
}

/// A checked entry that only Planetary Empires has.
pub enum OwnEntry {
    Score(u32, Score),
    Join(u32, PieceId),
    Extra(Extra),
    Lines(SectionId),
}

pub fn forms(game: &Game, world: World<Planetary>) -> Vec<FormId> {
    let open = |action: &&Action| match action {
        Action::Lines => true,
        _ if world.phase != Phase::Battles => false,
        Action::Size => !game.empires.battles.is_empty(),
        Action::Join => extra_games::joinable(game).next().is_some(),
        Action::Extra => !extra_games::possible(game, world).is_empty(),
    };
    let numbers = game.own.fixtures.keys().filter(|_| fixtures::are_open(game));
    let fixtures = numbers.map(|&number| FormId::Result(BattleId::Numbered(number)));
    fixtures.chain(Action::ALL.iter().filter(open).map(|action| FormId::Action(action.term()))).collect()
}

pub fn form(game: &Game, world: World<Planetary>, action: Action, form: &mut Form) -> Result<Entry<OwnEntry>, Halt> {
    match action {
        Action::Size => results::size_form(&game.empires, world, form),
        Action::Join => extra_games::join_form(game, world, form).map(Entry::Own),
        Action::Extra => extra_games::extra_form(game, world, form).map(Entry::Own),
        Action::Lines => {
            let hint = |&at: &SectionId| (if game.empires.tiles[at].defence_lines { "has them" } else { "" }).into();
            Ok(Entry::Own(OwnEntry::Lines(form.choose(Choice::new("the tile", world.map.ids()).hint(&hint))?)))
        }
    }
}

pub fn enter(game: &mut Game, world: World<Planetary>, entry: OwnEntry) -> TileEvent<Event> {
    match entry {
        OwnEntry::Score(number, score) => fixtures::enter(game, number, score),
        OwnEntry::Join(battle, army) => {
            game.empires.battles.entry(battle).and_modify(|fight| {
                fight.sides.push(army);
                fight.report = None;
            });
            missions::set_stake(game, world, battle);
            Event::Joined { battle, army }.into()
        }
        OwnEntry::Extra(Extra { at, sides }) => {
            game.own.turn.extras.extend(sides.map(|army| army.faction));
            war::declare(game, world, at, sides.to_vec())
        }
        OwnEntry::Lines(at) => {
            game.empires.tiles[at].defence_lines ^= true;
            Event::Lines { at, standing: game.empires.tiles[at].defence_lines }.into()
        }
    }
}
