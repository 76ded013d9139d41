//! What Planetary Empires adds to the overrulings, and its newcomers.

use super::{Game, Go, Planetary, Stake};
use crate::{
    overrule::cluster,
    rules::tiles::{
        overrule::{Concern, Ruling, TileOverrule},
        prelude::*,
    },
};

impl TileOverrule for Planetary {
    const KINDS: &'static [crate::overrule::Kind<Game>] =
        &[(Term::new("misleads", "whether the first player may mislead the second's armies"), misleads)];

    fn races<'a>(world: World<'a, Self>) -> Vec<(&'a str, &'a str)> {
        world.board.data.spellings()
    }

    /// P1: the free tiles nearest the HQ stand in for the draft. In the move phase the newcomer gets its goes.
    fn found(game: &mut Game, world: World<Self>, faction: FactionId, capital: SectionId, late: bool) {
        let options = game.own.options;
        let size = if late { options.starting_tiles.min(options.tiles_to_win.saturating_sub(1)) } else { 1 };
        let free: Vec<SectionId> = game.empires.free_tiles().collect();
        for at in cluster(world.map, capital, size, |at| free.contains(&at)) {
            game.empires.tiles[at].owner = Some(faction);
        }
        if game.agenda.iter().any(|task| matches!(task, Task::Own(Go::Turn(_)))) {
            game.agenda.push(Task::Own(Go::Turn(faction)));
        }
    }

    fn concerns(task: &Go) -> Concern {
        match *task {
            Go::Hq(faction)
            | Go::Draft(faction)
            | Go::Sway(faction)
            | Go::Turn(faction)
            | Go::Captive(faction, _)
            | Go::Annex(_, faction) => Concern::player(faction),
            Go::Move(army) => Concern::army(army),
            Go::Bastion(battle, army) => Concern::army(army).in_battle(battle),
            Go::Stake(battle) => Concern::default().in_battle(battle),
            Go::Best(_) => Concern::default(),
        }
    }

    fn tidy(game: &mut Game, ruling: &mut Ruling<Self>, before: &Game) {
        let (empires, was) = (&game.empires, &before.empires);
        let Planetary { turn, fixtures, sways, contenders, .. } = &mut game.own;
        let stayed = |army| empires.at(army) == was.at(army) && !empires.has_lost(was, army);
        turn.done.retain(|&army, _| !empires.has_lost(was, army));
        turn.strikes.retain(|&army, _| stayed(army));
        turn.stakes.retain(|number, &mut (Stake::Planetstrike(army) | Stake::Assault(army))| {
            stayed(army) && empires.battles.contains_key(number)
        });
        let is_in = |faction: &FactionId| !empires.is_out(*faction);
        sways.retain(|winner, loser| is_in(winner) && is_in(loser));
        contenders.retain(is_in);
        fixtures.retain(|number, fixture| {
            fixture.sides.iter_mut().for_each(|side| side.retain(is_in));
            let goes_on = fixture.sides.iter().all(|side| !side.is_empty());
            if !goes_on {
                ruling.say(format!("battle {number} is off"));
            }
            goes_on
        });
    }
}

fn misleads(game: &mut Game, ruling: &mut Ruling<Planetary>, form: &mut Form) -> Result<String, Halt> {
    let [winner, loser] = ruling.pair(form)?;
    let sways = &mut game.own.sways;
    let misleads = yes_or_no(form, "whether it may", sways.get(&winner) == Some(&loser))?;
    sways.retain(|&first, &mut second| [first, second] != [winner, loser]);
    sways.extend(misleads.then_some((winner, loser)));
    let may = if misleads { "may" } else { "may not" };
    Ok(say!(form.names, "{} {may} mislead the armies of {}", winner, loser))
}
