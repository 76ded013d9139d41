//! T7 and T8: a battle's agreed size, and its result.

use super::{Entry, TileGame, Variant, World, empires::Empires};
use crate::engine::{Choice, Form, Halt, Named, Names, PieceId, Refusal, Subject, Term, Terms, say, terms};
use serde::{Deserialize, Serialize};

pub const MOST_POINTS: u32 = 100_000;

terms! {
    pub enum Verdict {
        Winner => Term::new("winner", "one side won").key('w').also(&["win", "won"]),
        Garrison => Term::new("garrison", "the garrison won").key('g').also(&["winner garrison"]),
        Draw => Term::new("draw", "nobody won").key('d'),
        Unplayed => Term::new("postpone", "the game was not played this turn").key('p').short("unplayed").also(&["unplayed", "not played"]),
    }
}

terms! {
    enum Detail {
        Fell => Term::new("fell", "a commander was removed as a casualty").key('c').also(&["fallen"]),
        Forfeit => Term::new("forfeit", "the loser did not play").key('f'),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub verdict: Verdict,
    pub winner: Option<PieceId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forfeit: bool,
    /// The armies whose commanders fell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallen: Vec<PieceId>,
}

impl Report {
    /// For an army that fought in it.
    pub fn is_lost_by(&self, army: PieceId) -> bool {
        matches!(self.verdict, Verdict::Winner | Verdict::Garrison) && self.winner != Some(army)
    }

    pub fn words(&self, names: &Names) -> String {
        let forfeit = if self.forfeit { " by forfeit" } else { "" };
        match (self.winner, self.verdict) {
            (Some(winner), _) => say!(names, "{} won{forfeit}", winner),
            (_, Verdict::Garrison) => format!("the garrison won{forfeit}"),
            (_, Verdict::Draw) => "drawn".into(),
            _ => "not played".into(),
        }
    }
}

pub fn in_battles_phase<V: Variant>(world: World<V>) -> Result<(), Refusal> {
    let reason = || format!("that is for the battles phase, and this is the {} phase", world.phase.id());
    if world.phase == V::BATTLES { Ok(()) } else { Err(Refusal::Illegal { rule: "T8", reason: reason() }) }
}

/// `winner red fell red-1 fell blue-2`, `winner red forfeit`, `draw`, `postpone`.
pub fn form<V: Variant>(
    game: &TileGame<V>,
    world: World<V>,
    number: u32,
    form: &mut Form,
) -> Result<Entry<V::Entry>, Halt> {
    in_battles_phase(world)?;
    let (battle, names) = (&game.empires.battles[&number], world.names);
    let army_of = |side: Subject, among: &[PieceId], lacks: &str| {
        let named = |army: &&PieceId| [Subject::Piece(**army), Subject::Faction(army.faction)].contains(&side);
        among
            .iter()
            .find(named)
            .copied()
            .ok_or_else(|| Refusal::Illegal { rule: "T8", reason: say!(names, "{} {lacks} in battle {number}", side) })
    };
    let pick = |form: &mut Form, prompt: &str, among: &[PieceId], lacks: &str| -> Result<PieceId, Halt> {
        let (hint, judge) =
            (|side: &Subject| side.faction().name(names), |&side: &Subject| army_of(side, among, lacks).map(drop));
        let side =
            form.choose(Choice::new(prompt, among.iter().copied().map(Subject::Piece)).hint(&hint).otherwise(&judge))?;
        Ok(army_of(side, among, lacks)?)
    };
    let verdicts =
        Verdict::ALL.iter().copied().filter(|&verdict| verdict != Verdict::Garrison || battle.sides.len() == 1);
    let verdict = form.choose(Choice::new("the result", verdicts))?;
    let winner =
        (verdict == Verdict::Winner).then(|| pick(form, "the winner", &battle.sides, "does not fight")).transpose()?;
    let mut report = Report { verdict, winner, forfeit: false, fallen: Vec::new() };

    let sheets = battle.sheet.iter().flat_map(|sheet| &sheet.sides);
    let mut standing: Vec<PieceId> =
        battle.sides.iter().zip(sheets).filter(|(_, side)| side.commander.is_some()).map(|(&army, _)| army).collect();
    while verdict != Verdict::Unplayed && !report.forfeit {
        let possible = [
            (Detail::Fell, !standing.is_empty()),
            (Detail::Forfeit, verdict != Verdict::Draw && report.fallen.is_empty()),
        ];
        match form.maybe(
            "that is all",
            Choice::new("what else happened", possible.into_iter().filter(|(_, can)| *can).map(|(detail, _)| detail)),
        )? {
            Some(Detail::Fell) => {
                let army = pick(form, "the army whose commander fell", &standing, "has no commander who could fall")?;
                standing.retain(|&other| other != army);
                report.fallen.push(army);
            }
            Some(Detail::Forfeit) => report.forfeit = true,
            None => break,
        }
    }
    Ok(Entry::Result(number, report))
}

/// Picks one of `numbers` as a battle's number.
pub fn choose_battle(empires: &Empires, numbers: impl Iterator<Item = u32>, form: &mut Form) -> Result<u32, Halt> {
    let names = form.names;
    let hint = |number: &String| {
        number
            .parse()
            .ok()
            .and_then(|number| empires.battles.get(&number))
            .map(|battle| battle.sides.name(names))
            .unwrap_or_default()
    };
    let number = form.choose(Choice::new("the battle", numbers.map(|number| number.to_string())).hint(&hint))?;
    number.parse().map_err(|_| Halt::Paused)
}

pub fn size_form<V: Variant>(empires: &Empires, world: World<V>, form: &mut Form) -> Result<Entry<V::Entry>, Halt> {
    in_battles_phase(world)?;
    let number = choose_battle(empires, empires.battles.keys().copied(), form)?;
    Ok(Entry::Size(number, form.amount("the agreed points", 1..=MOST_POINTS, empires.battles[&number].size)?))
}
