//! What Badlands adds to the overrulings, and its newcomers.

mod forecast;

use super::{Badlands, Game, Go, Phase, Race, plans};
use crate::{
    engine::Stage,
    forecast::Forecast,
    overrule::among,
    rules::{
        prelude::*,
        tiles::{
            World,
            empires::{Building, Empires},
            overrule::{self, Concern, Ruling, Setting, Umpiring},
            view,
        },
    },
};

terms! {
    pub enum OverruleKind {
        Fastness => Term::new("fastness", "where the Flying Fastness is"),
        Order => Term::new("order", "an army's plan, until Moves is resolved").also(&["plan"]).before(Sequel::Secret),
    }
}

impl Umpiring for Badlands {
    type OverruleKind = OverruleKind;
    type Setting = Setting;

    fn overrule(game: &mut Game, ruling: &mut Ruling<Self>, matter: OverruleKind, form: &mut Form) -> Result<(), Halt> {
        let world = ruling.world;
        match matter {
            OverruleKind::Fastness => {
                let at = ruling.section(form, "the tile", &|at| view::tile_hint(game, world.names, at))?;
                game.own.fastness = Some(at);
                ruling.say(format!("the Fastness is over {}", world.map.title(at)));
            }
            OverruleKind::Order if !matches!(world.phase, Phase::Plans | Phase::Moves) || ruling.is_underway() => {
                return Err(Refusal::NotNow("no march is waiting to be made; `place` moves an army".into()).into());
            }
            OverruleKind::Order => {
                ruling.unsealed()?;
                let subject = among(form, "the army", plans::subjects(game), &|_| String::new())?;
                let entry = game.order_form(ruling.as_in(Phase::Plans), subject, form)?;
                game.enter(world, entry, &mut drop);
                ruling.say(say!(world.names, "{} has a new plan", subject));
            }
        }
        Ok(())
    }

    fn adjust(game: &mut Game, setting: Setting, form: &mut Form) -> Result<String, Halt> {
        overrule::adjust(&mut game.empires.options, setting, form)
    }

    fn races<'a>(_: World<'a, Self>) -> Vec<(&'a str, &'a str)> {
        Race::spellings()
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
        game.own.champion.take_if(|champion| empires.is_out(*champion));
    }

    fn forecast(game: &Game, world: World<Self>, stage: &Stage, viewer: Viewer) -> Forecast {
        forecast::forecast(game, world, stage, viewer)
    }
}
