//! T7 and T8: a battle's agreed size, and its result.

use super::Entry;
use crate::{overrule::choose_battle, rules::tiles::prelude::*};
use serde::{Deserialize, Serialize};

pub const MOST_POINTS: u32 = 100_000;

terms! {
    enum Detail {
        Fell => Term::new("fell", "a commander was removed as a casualty").key('c').also(&["fallen"]),
        Forfeit => FORFEIT,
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
    pub fn outcome(&self) -> Outcome<PieceId> {
        Outcome::new(self.verdict, self.winner, self.forfeit)
    }

    pub fn words(&self, names: &Names) -> String {
        if self.verdict == Verdict::Postpone { "not played".into() } else { self.outcome().words(names) }
    }
}

pub fn in_battles_phase<V: Variant>(world: World<V>) -> Result<(), Refusal> {
    if world.phase == V::BATTLES {
        return Ok(());
    }
    illegal("T8", format!("that is for the battles phase, and this is the {} phase", world.phase.id()))
}

/// `winner red fell red-1 fell blue-2`, `winner red forfeit`, `draw`, `postpone`.
pub fn form<V: Variant>(
    game: &TileGame<V>,
    world: World<V>,
    number: u32,
    form: &mut Form,
) -> Result<Entry<V::Entry>, Halt> {
    in_battles_phase(world)?;
    let battle = &game.empires.battles[&number];
    let garrison = battle.is_against_garrison().then_some(Verdict::Garrison);
    let verdicts =
        [Verdict::Winner].into_iter().chain(garrison).chain([Verdict::Draw, Verdict::Postpone]).collect_vec();
    let result = ResultForm {
        rule: "T8",
        battle: BattleId::Numbered(number),
        sides: &battle.sides,
        verdicts: &verdicts,
        hints: &[],
    };
    let (verdict, winner) = result.verdict(form)?;
    let mut report = Report { verdict, winner, forfeit: false, fallen: Vec::new() };

    let led = battle.sides.iter().zip(battle.columns()).filter(|(_, side)| side.commander.is_some());
    let mut standing: Vec<PieceId> = led.map(|(&army, _)| army).collect();
    while verdict != Verdict::Postpone && !report.forfeit {
        let details = Detail::ALL.iter().copied().filter(|detail| match detail {
            Detail::Fell => !standing.is_empty(),
            Detail::Forfeit => verdict != Verdict::Draw && report.fallen.is_empty(),
        });
        match form.maybe("that is all", Choice::new("what else happened", details))? {
            Some(Detail::Fell) => {
                let army = result.side(form, "the army whose commander fell", &standing)?;
                if !standing.contains(&army) {
                    return illegal(
                        "T8",
                        say!(form.names, "{} has no commander who could fall in battle {number}", army),
                    );
                }
                standing.retain(|&other| other != army);
                report.fallen.push(army);
            }
            Some(Detail::Forfeit) => report.forfeit = true,
            None => break,
        }
    }
    Ok(Entry::Result { battle: number, report })
}

/// One of this turn's battles, among `numbers`.
pub fn choose_number(empires: &Empires, numbers: impl Iterator<Item = u32>, form: &mut Form) -> Result<u32, Halt> {
    let names = form.names;
    let hint = |battle: &BattleId| {
        battle.number().map(|number| empires.battles[&number].sides.name(names)).unwrap_or_default()
    };
    choose_battle(form, numbers.map(BattleId::Numbered).collect(), &hint)?.number().ok_or(Halt::Paused)
}

pub fn size_form<V: Variant>(empires: &Empires, world: World<V>, form: &mut Form) -> Result<Entry<V::Entry>, Halt> {
    in_battles_phase(world)?;
    let battle = choose_number(empires, empires.battles.keys().copied(), form)?;
    let points = form.amount("the agreed points", 1..=MOST_POINTS, empires.battles[&battle].size)?;
    Ok(Entry::Size { battle, points })
}
