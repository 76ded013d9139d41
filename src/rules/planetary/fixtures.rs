//! Games between players rather than armies: rescues, and the games of a season's event.

use super::{Event, Game, Go, OwnEntry, Phase, Planetary, TileEvent, briefings};
use crate::rules::tiles::prelude::*;
use serde::{Deserialize, Serialize};

terms! {
    pub enum Measure {
        Objectives => Term::new("objectives", "objectives"),
        KillPoints => Term::new("kill-points", "kill points"),
        Both => Term::new("both", "objectives and kill points together"),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Of the first side's commander with this index.
    Rescue(usize),
    Alliances,
    KillTeam,
    Apocalypse,
    Knockout(Measure),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Score {
    /// By the side's index.
    Won(usize),
    Drawn,
    Unplayed,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    pub kind: Kind,
    pub sides: [Vec<FactionId>; 2],
    /// Its sheet's lines, as the rules stood when it was arranged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<Vec<(String, String)>>,
    pub score: Option<Score>,
    /// Those who have lost a tile as its prize, once for each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ceded: Vec<FactionId>,
}

impl Kind {
    /// Whether commanders and Veteran units have a part in it.
    pub fn takes_rosters(self) -> bool {
        self != Self::KillTeam
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Rescue(_) => "rescue",
            Self::Alliances => "spring",
            Self::KillTeam => "summer",
            Self::Apocalypse => "autumn",
            Self::Knockout(_) => "winter",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Rescue(_) => "a rescue",
            Self::Alliances => "the Spring battle",
            Self::KillTeam => "Kill Team",
            Self::Apocalypse => "the Autumn Apocalypse",
            Self::Knockout(_) => "the Winter knockout",
        }
    }
}

impl Fixture {
    /// Each side's first player, who in most games is its only one.
    pub fn pair(&self) -> [FactionId; 2] {
        [self.sides[0][0], self.sides[1][0]]
    }

    /// The winners and the losers.
    pub fn outcome(&self) -> Option<(&[FactionId], &[FactionId])> {
        let Some(Score::Won(side)) = self.score else { return None };
        Some((&self.sides[side], &self.sides[1 - side]))
    }

    pub fn winners(&self) -> &[FactionId] {
        self.outcome().map_or(&[], |(winners, _)| winners)
    }

    pub fn status(&self, names: &Names) -> String {
        match (self.outcome(), self.score) {
            (Some((winners, _)), _) => say!(names, "{} won", winners),
            (_, Some(Score::Drawn)) => "drawn".into(),
            (_, Some(_)) => "not played".into(),
            (_, None) => "to play".into(),
        }
    }
}

pub fn arrange(game: &mut Game, step: &mut Step<Planetary>, kind: Kind, sides: [Vec<FactionId>; 2]) {
    let battle = game.empires.next_battle();
    let terms = Some(briefings::terms(game, step.world, kind, &sides));
    game.own.fixtures.insert(battle, Fixture { kind, sides: sides.clone(), terms, score: None, ceded: Vec::new() });
    step.emit(Event::Arranged { battle, kind, sides }.into());
}

pub fn unplayed(game: &Game) -> impl Iterator<Item = (u32, &Fixture)> {
    game.own.fixtures.iter().filter(|(_, fixture)| fixture.score.is_none()).map(|(&number, fixture)| (number, fixture))
}

/// Results can be entered and changed until their rewards are being given.
pub fn are_open(game: &Game) -> bool {
    let rewarding = game.agenda.iter().any(|task| matches!(task, Task::Own(Go::Best(_) | Go::Annex(..))));
    !rewarding && game.own.fixtures.values().all(|fixture| fixture.ceded.is_empty())
}

/// The winner is named by any one of its players.
pub fn form(game: &Game, battle: BattleId, form: &mut Form) -> Result<OwnEntry, Halt> {
    let found = battle.number().and_then(|number| game.own.fixtures.get_key_value(&number));
    let (&number, fixture) =
        found.filter(|_| are_open(game)).ok_or_else(|| Refusal::NotNow("no such game waits for a result".into()))?;
    let verdicts = &[Verdict::Winner, Verdict::Draw, Verdict::Postpone];
    let result = ResultForm { rule: "P11", battle, sides: &fixture.sides.concat(), verdicts, hints: &[] };
    // A forfeit brings the same rewards, so it is taken but not kept.
    let score = match result.ask(form, &[Manner::Forfeit])? {
        Outcome::Won { winner, .. } => {
            Score::Won(usize::from(winner.is_some_and(|winner| fixture.sides[1].contains(&winner))))
        }
        Outcome::Drawn => Score::Drawn,
        Outcome::Postponed => Score::Unplayed,
    };
    Ok(OwnEntry::Score(number, score))
}

pub fn enter(game: &mut Game, battle: u32, score: Score) -> TileEvent<Event> {
    game.own.fixtures.entry(battle).and_modify(|fixture| fixture.score = Some(score));
    let winners = game.own.fixtures.get(&battle).map(Fixture::winners).unwrap_or_default().to_vec();
    Event::Scored { battle, winners, score: Some(score) }.into()
}

/// Takes the games off the list. One that was played is the game that a commander had to miss (P9).
pub fn close(game: &mut Game) -> Vec<Fixture> {
    let fixtures = std::mem::take(&mut game.own.fixtures).into_values().collect_vec();
    let played = fixtures.iter().filter(|fixture| matches!(fixture.score, Some(Score::Won(_) | Score::Drawn)));
    for faction in played.filter(|fixture| fixture.kind.takes_rosters()).flat_map(|fixture| fixture.sides.concat()) {
        let realm = game.empires.realm_mut(faction);
        let spent = (0..realm.heroes.len()).filter_map(|index| Some(realm.next_miss(index)?.id)).collect_vec();
        realm.effects.retain(|effect| !spent.contains(&effect.id));
    }
    fixtures
}

/// The phase that carries out the games that were played, as the organizer ends the campaign.
pub fn wind_up(game: &mut Game, phase: Phase) -> &'static [Phase] {
    let Planetary { fixtures, rounds_won, .. } = &mut game.own;
    let winners = fixtures.values().filter_map(|fixture| Some(fixture.outcome()?.0[0])).collect_vec();
    let is_open_knockout = |fixture: &Fixture| matches!(fixture.kind, Kind::Knockout(_)) && fixture.score.is_none();
    match phase {
        _ if winners.is_empty() => &[],
        // Resolving the round would send someone through by a roll-off, for a game that must not count.
        _ if fixtures.values().any(is_open_knockout) => {
            winners.into_iter().for_each(|winner| *rounds_won.entry(winner).or_default() += 1);
            &[]
        }
        Phase::Rescue => &[Phase::Rescue],
        _ => &[Phase::Event],
    }
}

pub fn clear(game: &mut Game, _: &mut Step<Planetary>) -> Result<Flow, Wait> {
    close(game);
    Ok(Flow::Done)
}

pub fn check(game: &Game) -> Result<(), String> {
    ensure(game.own.contenders.iter().all_unique(), || "a player is in the knockout twice".into())?;
    game.own.fixtures.iter().try_for_each(|(number, fixture)| {
        let sound = fixture.sides.iter().all(|side| !side.is_empty())
            && fixture.sides.concat().iter().all_unique()
            && !matches!(fixture.score, Some(Score::Won(2..)));
        ensure(sound, || format!("game {number} lacks a side"))
    })
}
