//! What Badlands adds to the overrulings, and its newcomers.

use super::{Badlands, Game, Go, Phase, house, plans};
use crate::rules::tiles::{
    overrule::{Concern, Ruling, TileOverrule},
    prelude::*,
};

impl TileOverrule for Badlands {
    const KINDS: &'static [crate::overrule::Kind<Game>] = &[
        (Term::new("fastness", "where the Flying Fastness is"), fastness),
        (Term::new("order", "an army's plan, until Moves is resolved").also(&["plan"]).secret(), order),
    ];

    fn races<'a>(_: World<'a, Self>) -> Vec<(&'a str, &'a str)> {
        house::rule_book().spellings_with_rules()
    }

    /// B1: a City, the free tiles around it, and a Mine and a Fortress on the first of them that are bare.
    fn found(game: &mut Game, world: World<Self>, faction: FactionId, capital: SectionId, late: bool) {
        let tiles = &mut game.empires.tiles;
        tiles[capital].building = Some(Building::City);
        let mut works = [Building::Mine, Building::Fortress].into_iter();
        for next in world.map.neighbours(capital).filter(|_| late) {
            let tile = &mut tiles[next];
            if *tile.owner.get_or_insert(faction) == faction && tile.building.is_none() {
                tile.building = works.next();
            }
        }
    }

    fn concerns(task: &Go) -> Concern {
        let (Go::Capital(faction) | Go::Works(faction) | Go::Event(faction) | Go::Mine(faction, _)) = *task;
        Concern::player(faction)
    }

    /// A plan is a path from where its army stood, and a capital's runs through its empire as it was.
    fn tidy(game: &mut Game, ruling: &mut Ruling<Self>, before: &Game) {
        let (empires, was, world) = (&game.empires, &before.empires, ruling.world);
        let mut keeps = |subject: Subject, unchanged: bool| {
            let pending = (Phase::Plans..=Phase::Moves).contains(&world.phase);
            if pending && !unchanged && !empires.is_out(subject.faction()) {
                ruling.say(say!(world.names, "the plan of {} lapses", subject));
            }
            unchanged && world.phase >= Phase::Plans
        };
        let stays = |army| empires.armies.contains_key(&army) && empires.at(army) == was.at(army);
        game.own.plans.retain(|&army, _| keeps(Subject::Piece(army), stays(army)));
        game.own.capital_plans.retain(|&faction, _| {
            let seat =
                |empires: &Empires| empires.realms.get(&faction).map(|realm| (realm.capital, realm.race.clone()));
            let whole = was.tiles_of(faction).all(|at| empires.owns(faction, at));
            keeps(Subject::Faction(faction), whole && seat(empires) == seat(was))
        });
        for path in game.own.plans.values_mut().chain(game.own.capital_plans.values_mut()) {
            path.truncate(game.own.options.longest_plan.into());
        }
        game.own.champion.take_if(|champion| empires.is_out(*champion));
    }
}

fn fastness(game: &mut Game, ruling: &mut Ruling<Badlands>, form: &mut Form) -> Result<String, Halt> {
    let at = ruling.section(form, "the tile")?;
    game.own.fastness = Some(at);
    Ok(format!("the Fastness is over {}", ruling.world.map.title(at)))
}

fn order(game: &mut Game, ruling: &mut Ruling<Badlands>, form: &mut Form) -> Result<String, Halt> {
    if !matches!(ruling.world.phase, Phase::Plans | Phase::Moves) || ruling.is_underway() {
        return not_now("no march is waiting to be made; `place` moves an army");
    }
    ruling.unsealed()?;
    let subject = among(form, "the army", plans::subjects(game, ruling.world), &|_| String::new())?;
    let entry = game.order_form(ruling.as_in(Phase::Plans), subject, form)?;
    game.enter(ruling.world, entry, &mut drop);
    Ok(say!(form.names, "{} has a new plan", subject))
}
