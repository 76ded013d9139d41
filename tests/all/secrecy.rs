//! In every rule set, all that a seat is shown stays the same when others' secrets change.

use crate::support::ORGANIZER;
use serde_json::Value as Json;
use wartable::{
    dice::Secret,
    engine::{
        Actor, Campaign, Chore, Command, FactionId, Field, Filler, Focus, FormId, Halt, History, Kind, LogFilter,
        Names, Picks, PromptKind, Subject, Value, Word, completions, fill_from,
    },
    rules,
    sim::{Bot, Simulation},
};

/// Takes the first or the last of everything.
struct Extreme(bool);

impl Filler for Extreme {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        match &field.kind {
            Kind::Choice { options, .. } if self.0 && field.earlier.len() < 3 => {
                options.last().cloned().ok_or(Halt::Paused)
            }
            Kind::Amount(range) if self.0 => Ok(Value::Amount(*range.end())),
            _ => field.fallback(),
        }
    }
}

/// Two campaigns in which the others have other orders, standing orders and cards, under other dice.
fn twins(campaign: &Campaign, own: Option<FactionId>) -> [Campaign; 2] {
    let mut twins = [1, 2].map(|seed| {
        Campaign::new("Twin".into(), campaign.game().with_secret(Secret::from_seed(seed)), History::default())
    });
    let others = campaign.game().names().faction_ids().filter(|&faction| Some(faction) != own);
    let mut position = campaign.game().position();
    let board = campaign.game().board();
    for id in others.clone().map(|other| &campaign.game().names().faction(other).id) {
        let hand = position.pointer_mut(&format!("/state/nations/{id}/cards")).and_then(Json::as_array_mut);
        hand.into_iter().flatten().for_each(|card| *card = board["cards"][0]["name"].clone());
    }
    let mut dealt = twins[1].game().with_secret(Secret::from_seed(2));
    dealt.restore(&position).unwrap();
    twins[1] = Campaign::new("Twin".into(), dealt, History::default());

    for form in campaign
        .game()
        .forms()
        .into_iter()
        .filter(|form| matches!(form, FormId::Order(subject) if Some(subject.faction()) != own))
    {
        let filled = [false, true].map(|last| twins[usize::from(last)].game().fill(&form, &mut Extreme(last)));
        if let [Ok(first), Ok(last)] = filled {
            for (twin, values) in twins.iter_mut().zip([first, last]) {
                twin.batch(ORGANIZER).apply(&Command::Enter { form: form.clone(), values }).unwrap();
            }
        }
    }
    let idle = |other: &FactionId| !campaign.game().questions().iter().any(|open| open.faction == Some(*other));
    for other in others.filter(idle).take(1) {
        let words = |orders| [&campaign.game().names().faction(other).id, "orders", orders].map(Word::whole);
        if let [Ok(one), Ok(other)] =
            ["hold", "hold; hold"].map(|orders| fill_from(campaign.game(), FormId::Chore(Chore::Away), &words(orders)))
        {
            twins
                .iter_mut()
                .zip([one, other])
                .for_each(|(twin, away)| assert!(twin.batch(ORGANIZER).apply(&away).is_ok()));
        }
    }
    twins
}

/// The panes, every page, the log, the forecast, and two fields deep of every picker.
fn all_that_is_shown(campaign: &Campaign, actor: Actor) -> Vec<String> {
    let game = campaign.game();
    let (viewer, names) = (actor.viewer(game), game.names());
    let view = game.view(viewer);
    let pieces = view.panes.factions.iter().flat_map(|faction| &faction.pieces).map(|piece| Subject::Piece(piece.id));
    let subjects = names.faction_ids().map(Subject::Faction).chain(pieces).map(Focus::Subject);
    let battles = view.panes.battles.iter().map(|battle| Focus::Battle(battle.id));
    let pages = names.map.ids().map(Focus::Section).chain(subjects).chain(battles).chain([Focus::Standings]);
    let mut shown: Vec<String> = pages.map(|focus| format!("{:?}", game.page(viewer, focus))).collect();
    shown.extend([
        format!("{:?}", (&view.panes, &view.questions, &view.club, view.dues(), view.awaited())),
        game.json(viewer).to_string(),
        format!("{:?}", campaign.search(viewer, &LogFilter::default())),
        format!("{:?}", game.forecast(viewer)),
        format!("{:?}", completions(game, actor, &[])),
    ]);
    let answers = game.questions().iter().map(|question| FormId::Answer(question.label.clone()));
    for form in view.forms.iter().cloned().chain(answers).filter(|form| actor.may_fill(game, form).is_ok()) {
        let prompt = |picked: &[Value]| {
            let mut picks = Picks::new(picked);
            let _ = game.fill(&form, &mut picks);
            picks.next
        };
        shown.push(format!("{:?}", prompt(&[])));
        if let Some(PromptKind::Choice(offers)) = prompt(&[]).map(|first| first.kind) {
            shown.extend(offers.into_iter().map(|offer| format!("{:?}", prompt(&[offer.value]))));
        }
    }
    shown
}

#[test]
fn a_seats_view_does_not_change_with_others_secrets() {
    for rules in rules::ALL {
        let mut campaign =
            Campaign::new("Secrets".into(), Simulation::new(*rules, 3).unwrap().fresh(0), History::default());
        let (mut bot, mut phases, mut seen) = (Bot::new(3, 0), 0, None);
        while campaign.game().turn() < 5 && !campaign.game().is_over() {
            let stand = (campaign.game().turn(), campaign.game().phase());
            if seen.replace(stand) != Some(stand) {
                phases += 1;
                let own = campaign.game().names().faction_ids().nth(phases % 4).filter(|_| phases % 7 > 0);
                let twins = twins(&campaign, own);
                let [one, other] =
                    [0, 1].map(|twin| all_that_is_shown(&twins[twin], own.map_or(Actor::Spectator, Actor::Faction)));
                assert_eq!(one.len(), other.len());
                one.iter()
                    .zip(&other)
                    .for_each(|(one, other)| assert_eq!(one, other, "{} in {stand:?}", rules.info.id));
            }
            let (_, command) = bot.next_command(campaign.game());
            campaign.batch(ORGANIZER).apply(&command).unwrap();
        }
        assert!(phases > 4, "{}", rules.info.id);
    }
}
