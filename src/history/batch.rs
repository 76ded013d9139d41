//! Commands that go into the history, and are undone together.

use super::{
    AuditEntry, Campaign, Entry,
    lost::{Cause, losses_sentence},
    past::HistoryCursor,
    patch, plain_event,
    record::Overruled,
};
use crate::{
    club::{ClubGame, gives_a_date, zone_named},
    engine::{Audience, EventText, Viewer},
    form::{Actor, ClubCommand, Command, FormId, Issued, Pick, Refusal, Status, Value, not_now},
    names::{FactionId, Subject, say},
};
use itertools::Itertools;
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// What one faction's seats may send in a turn, so that none can fill the save: this many, and some for each order.
const SEAT_COMMANDS: usize = 200;
const SEAT_COMMANDS_AN_ORDER: usize = 3;

impl Campaign {
    /// Starts a run of commands that one undo takes back.
    pub fn batch(&mut self, issued: Issued) -> Batch<'_> {
        Batch {
            position: self.game.position(),
            campaign: self,
            issued,
            joined: false,
            replays: false,
            allowance: None,
            local_zone: None,
            had_secrets: BTreeMap::new(),
            told: Vec::new(),
        }
    }

    /// How many more commands `faction` may give in this turn.
    fn allowance(&self, faction: FactionId) -> usize {
        #[derive(serde::Deserialize)]
        struct Signed {
            by: Option<String>,
        }
        let id = self.id_of(Actor::Faction(faction));
        let game = self.game();
        let lines = self.history.in_turn(game.turn()).iter();
        let given = lines.filter(|line| serde_json::from_str(line.json()).is_ok_and(|Signed { by }| by == id)).count();
        let orders = game.subjects().iter().filter(|it| it.faction() == faction).count();
        (SEAT_COMMANDS + SEAT_COMMANDS_AN_ORDER * orders).saturating_sub(given)
    }
}

/// Commands that are undone together. A refused one changes nothing, and the batch can go on.
pub struct Batch<'a> {
    campaign: &'a mut Campaign,
    issued: Issued,
    position: Json,
    joined: bool,
    /// A correction plays old commands again, and a proposal whose confirmation it has taken out just lapses.
    pub(super) replays: bool,
    /// What is left to a general of the commands of this turn, once it has been counted.
    allowance: Option<usize>,
    /// The zone of whoever gives the commands. A campaign without one takes it with its first date.
    pub local_zone: Option<fn() -> Option<String>>,
    /// Under a seal, whether each faction that has been given an order had secret ones before this batch.
    had_secrets: BTreeMap<FactionId, bool>,
    /// What has happened so far, as the actor may know it.
    pub told: Vec<EventText>,
}

impl Batch<'_> {
    pub fn campaign(&self) -> &Campaign {
        self.campaign
    }

    pub fn issued(&self) -> Issued {
        self.issued
    }

    pub fn game(&self) -> &ClubGame {
        self.campaign.game()
    }

    pub fn apply(&mut self, command: &Command) -> Result<Status, Refusal> {
        self.refuse_a_flood()?;
        if matches!(command, Command::Step | Command::End)
            && self.issued.by == Actor::Organizer
            && !self.replays
            && let Some(why) = self.game().awaited_proposal()
        {
            return Err(Refusal::NotNow(why));
        }
        if let Command::Enter { form: FormId::Club(command), values } = command
            && gives_a_date(*command, values)
        {
            self.adopt_local_zone()?;
        }
        if let Command::Enter { form: FormId::Order(subject), values } = command
            && self.issued.by == Actor::Organizer
            && !self.game().club().organizer().sees(Audience::Only(subject.faction()))
        {
            return self.order_unseen(command, *subject, values);
        }
        let overrules = matches!(command, Command::Enter { form, .. } if form.overrules());
        let orders = if overrules { self.game().hidden_orders(Viewer::Public) } else { Vec::new() };
        let turn = self.game().turn();
        let sealed = self.game().club().seal.is_some();
        let closing = self.game().witnessing().closing.clone();
        let witness = self.game().witness();
        let entry = Entry::of(command, self.game());
        let status = self.campaign.game.execute(self.issued, command)?;
        let mut entry = self.complete(entry, self.game().account())?;
        if overrules && let Command::Enter { values, .. } = command {
            entry.note_ids(values, self.game().names());
        }
        let is_ready = matches!(command, Command::Enter { form: FormId::Club(ClubCommand::Ready), .. });
        // An order that is given again changes nothing, but may make up for one that was lost.
        let confirms = is_ready || matches!(command, Command::Enter { form: FormId::Order(_), .. });
        if !entry.patch.is_empty() || confirms && !self.campaign.view(Viewer::Public).lost.is_empty() {
            self.push(turn, &entry);
            self.campaign.make_up_for_losses(command, &entry);
            self.put_on_record(command, &entry, sealed);
            self.campaign.note_witnessing(closing, witness, self.issued.at);
            self.note_lapsed(orders)?;
        }
        Ok(status)
    }

    /// Tells what the command has just done, and adds that to its `entry`.
    fn complete(&mut self, entry: Entry, (events, rolls): (Vec<Json>, Vec<Json>)) -> Result<Entry, Refusal> {
        let after = HistoryCursor::at(&self.campaign.game);
        let patch = patch::diff(&self.position, after.position());
        let date = after.date();
        let before = std::mem::replace(&mut self.position, after.into_position());
        self.campaign.follow_peek(&entry.command, &before, &self.position, date);
        self.told.extend(self.campaign.tell(&events, self.issued.by.viewer(self.game()))?);
        let by = self.campaign.id_of(self.issued.by);
        Ok(Entry { by, at: self.issued.at.to_string(), joined: self.joined, rolls, events, patch, ..entry })
    }

    fn push(&mut self, turn: u32, entry: &Entry) {
        self.campaign.history.push(turn, entry);
        self.joined = true;
        self.allowance = self.allowance.map(|left| left.saturating_sub(1));
    }

    /// A sealed organizer's order for another faction. Whether its secret orders refuse it, or are the same already,
    /// must not show: either way it makes an entry, and only the faction's general is told.
    fn order_unseen(&mut self, command: &Command, subject: Subject, values: &[Value]) -> Result<Status, Refusal> {
        let game = &self.campaign.game;
        let faction = subject.faction();
        let hidden = || game.hidden_orders(Viewer::Public).iter().any(|(other, _)| other.faction() == faction);
        let may_clash = *self.had_secrets.entry(faction).or_insert_with(hidden) && game.may_clash(subject, values);
        let turn = game.turn();
        let (cause, account) = match self.campaign.game.execute(self.issued, command) {
            Err(refusal) if !may_clash => return Err(refusal),
            Err(refusal) => (Cause::Clashes(refusal.to_string()), Default::default()),
            Ok(_) => (Cause::Fits, self.game().account()),
        };
        let entry = self.complete(Entry::of(command, self.game()), account)?;
        self.push(turn, &entry);
        let names = self.game().names();
        let mut text = say!(names, "An order for {} is entered, under the seal.", subject);
        if may_clash {
            text +=
                &say!(names, " Only its seat is told whether that fits its other orders, so {} is awaited.", faction);
            self.await_again(faction)?;
            self.campaign.lose(subject, entry.command, cause);
        } else {
            self.campaign.make_up_for_losses(command, &entry);
        }
        self.told.push(plain_event(text));
        Ok(Status::Done)
    }

    pub(super) fn await_again(&mut self, faction: FactionId) -> Result<(), Refusal> {
        let unready = Command::Enter { form: FormId::Club(ClubCommand::Unready), values: vec![faction.value()] };
        let is_ready = self.game().club().ready.contains(&faction) && !self.game().is_over();
        if is_ready { self.apply(&unready).map(drop) } else { Ok(()) }
    }

    /// Notes those of the secret `orders` that an overruling has done away with.
    fn note_lapsed(&mut self, mut orders: Vec<(Subject, String)>) -> Result<(), Refusal> {
        if orders.is_empty() {
            return Ok(());
        }
        let left = self.game().hidden_orders(Viewer::Public);
        let names = self.game().names().clone();
        orders.retain(|order| !self.game().is_out(order.0.faction()) && !left.contains(order));
        for (subject, order) in &orders {
            let words = format!("order {} {order}", subject.value().id(&names));
            self.campaign.lose(*subject, words, Cause::Overruling);
        }
        let losers = orders.iter().map(|(subject, _)| subject.faction()).dedup().collect_vec();
        self.told.extend(losses_sentence(&losers, &names).map(plain_event));
        losers.into_iter().try_for_each(|faction| self.await_again(faction))
    }

    fn refuse_a_flood(&mut self) -> Result<(), Refusal> {
        let Actor::Faction(faction) = self.issued.by else { return Ok(()) };
        let spent = "this faction has sent as many commands as a seat may in one turn; ask the organizer";
        match self.allowance.get_or_insert_with(|| self.campaign.allowance(faction)) {
            0 => not_now(spent),
            _ => Ok(()),
        }
    }

    fn adopt_local_zone(&mut self) -> Result<(), Refusal> {
        let Some(local_zone) = self.local_zone.filter(|_| self.game().club().zone.is_none()) else { return Ok(()) };
        let Some(zone) = local_zone().filter(|zone| zone_named(zone).is_ok()) else {
            return not_now(
                "this machine's time zone has no known name, so which is the campaign's? \
                 Set it first, as in `wartable deadline SAVE --zone Europe/London`",
            );
        };
        self.apply(&Command::Enter { form: FormId::Club(ClubCommand::Zone), values: vec![Value::Text(zone)] }).map(drop)
    }

    fn put_on_record(&mut self, command: &Command, entry: &Entry, was_sealed: bool) {
        let campaign = &mut *self.campaign;
        let now = self.issued.at;
        let turn = campaign.game.turn();
        for Overruled { what, reason } in entry.overrulings() {
            campaign.note(now, AuditEntry::Overruled { turn, what, reason });
        }
        if was_sealed && campaign.game.club().seal.is_none() {
            campaign.note(now, AuditEntry::Unsealed { turn });
        }
        // The faction's secrets are no longer its old players' to see.
        if let Command::Enter { form: FormId::Club(ClubCommand::HandOver), values } = command {
            let id = values.first().map(|faction| faction.id(campaign.game.names()));
            let notes = campaign.history.record.len();
            campaign.revoke_seats(now, |seat| seat.faction == id);
            self.told.extend(campaign.history.record[notes..].iter().map(|note| plain_event(note.text())));
        }
    }
}
