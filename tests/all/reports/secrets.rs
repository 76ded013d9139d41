//! Nothing that one reader gets changes when another faction's secrets do.

use super::{apply, demo, fresh, say};
use crate::{random_bot::RandomBot, support::tries};
use wartable::{
    form::{Command, FormId},
    history::{Campaign, History, Line},
    names::FactionId,
    report::{self, Format},
    rules,
};

/// HTML holds the picture, and the events that the other formats leave out.
fn assert_only_it_can_tell(owner: FactionId, first: &Campaign, second: &Campaign) {
    let [one, other] = [first, second].map(|campaign| report::order_page(campaign, None).unwrap());
    assert!(one == other, "the order page tells the secrets of {owner:?}");
    let others = first.game().names().faction_ids().filter(|&faction| faction != owner).take(tries(2));
    for reader in others.map(Some).chain([None]) {
        let [first, second] =
            [first, second].map(|campaign| report::render(campaign, None, reader, Format::Html, None).unwrap());
        assert!(first == second, "{reader:?} can tell the secrets of {owner:?}:\n{first}\n{second}");
    }
}

fn briefing(campaign: &Campaign, faction: FactionId) -> String {
    report::render(campaign, None, Some(faction), Format::Text, None).unwrap()
}

#[test]
fn orders() {
    // The other two rule sets play in the open, go by go.
    for id in ["nordland", "badlands", "greyhawk"] {
        let (mut campaign, mut bot) = (demo(rules::find(id).unwrap()), RandomBot::new(1, 0));
        let mut compared = 0;
        while compared < tries(3) {
            let (_, command) = bot.next_command(campaign.game().bare());
            let before = campaign.clone();
            apply(&mut campaign, &command);
            let Command::Enter { form: given @ FormId::Order(subject), .. } = &command else { continue };
            let mut others = (0..200).map(|seed| RandomBot::new(seed, 1).next_command(before.game().bare()).1);
            let is_another =
                |other: &Command| *other != command && matches!(other, Command::Enter { form, .. } if form == given);
            let Some(other) = others.find(is_another) else { continue };
            let page = |campaign| report::order_page(campaign, None).unwrap();
            assert!(page(&before) == page(&campaign), "the order page tells that an order has come in");
            let mut changed = before;
            apply(&mut changed, &other);
            assert_only_it_can_tell(subject.faction(), &campaign, &changed);
            assert_ne!(briefing(&campaign, subject.faction()), briefing(&changed, subject.faction()));
            compared += 1;
        }
    }
}

#[test]
fn standing_orders_and_contacts() {
    for &rules in rules::ALL {
        let start = fresh(rules, 1);
        let owner = start.game().names().faction_ids().last().unwrap();
        let id = &start.game().names().faction(owner).id;
        let [first, second] = [("1 hold", "555 0100"), ("1 fortify", "555 0199")].map(|(orders, contact)| {
            let mut campaign = start.clone();
            for words in
                [format!("player {id} Anna"), format!("contact Anna {contact}"), format!("away {id} orders {orders}")]
            {
                say(&mut campaign, &words);
            }
            campaign
        });
        assert_ne!(first.game().position(), second.game().position());
        assert_only_it_can_tell(owner, &first, &second);
    }
}

#[test]
fn cards_in_hand() {
    let campaign = demo(rules::find("greyhawk").unwrap());
    let owner = campaign.game().names().faction_ids().next().unwrap();
    let (board, position) = (campaign.game().board(), campaign.game().position());
    let story: String = campaign.history().lines.iter().map(Line::json).collect();
    let cards = || board["cards"].as_array().unwrap().iter().map(|card| card["name"].as_str().unwrap());
    let own = briefing(&campaign, owner);
    let held = cards().find(|card| own.contains(card) && position.to_string().matches(card).count() == 1).unwrap();
    let unseen = cards().find(|card| !story.contains(card)).unwrap();

    let mut game = campaign.game().with_secret(campaign.game().secret().clone());
    game = game.at_position(&serde_json::from_str(&position.to_string().replace(held, unseen)).unwrap()).unwrap();
    let lines = campaign.history().lines.iter().map(|line| Line::new(line.turn, line.json().replace(held, unseen)));
    let changed = Campaign::new(
        campaign.name.clone(),
        game,
        History { lines: Vec::from_iter(lines).into(), ..campaign.history().clone() },
    );
    assert_only_it_can_tell(owner, &campaign, &changed);
    assert_ne!(own, briefing(&changed, owner));
}
