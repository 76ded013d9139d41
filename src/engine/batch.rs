//! Commands that go into the history, and are undone together.

use super::{
    Actor, Campaign, Chore, Command, Deed, Entry, FactionId, FormId, Game, Issued, Pick, Refusal, Status, Told, Value,
    Viewer, Word, patch,
    phrase::{print_command, read_answer},
    record::Overruled,
};
use crate::text::{mend_among, quoted};
use serde_json::Value as Json;

/// What one faction's seats may send in a turn, so that none can fill the save: this many, and some for each order.
const SEAT_COMMANDS: usize = 200;
const SEAT_COMMANDS_AN_ORDER: usize = 3;

/// How far to step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stepping<'a> {
    /// Go on until this phase is entered or the campaign is over.
    pub to: Option<&'a str>,
    /// Answer questions with their defaults.
    pub defaults: bool,
    /// The turn and the phase that are meant, so that a step that is sent twice resolves only one.
    pub turn: Option<u32>,
    pub phase: Option<&'a str>,
}

impl Campaign {
    /// Starts a run of commands that one undo takes back.
    pub fn batch(&mut self, issued: Issued) -> Batch<'_> {
        Batch {
            position: self.game.position(),
            campaign: self,
            issued,
            joined: false,
            allowance: None,
            local_zone: None,
            told: Vec::new(),
        }
    }

    /// How many more commands `faction` may give in this turn.
    fn allowance(&self, faction: FactionId) -> usize {
        #[derive(serde::Deserialize)]
        struct Signed {
            by: Option<String>,
        }
        let (id, game) = (self.id_of(Actor::Faction(faction)), self.game());
        let lines = self.history.done().iter().rev().take_while(|line| line.turn == game.turn());
        let given = lines.filter(|line| serde_json::from_str(&line.json).is_ok_and(|Signed { by }| by == id)).count();
        let orders = game
            .forms()
            .iter()
            .filter(|form| matches!(form, FormId::Order(subject) if subject.faction() == faction))
            .count();
        (SEAT_COMMANDS + SEAT_COMMANDS_AN_ORDER * orders).saturating_sub(given)
    }
}

/// Commands that are undone together. A refused one changes nothing, and the batch can go on.
pub struct Batch<'a> {
    campaign: &'a mut Campaign,
    issued: Issued,
    position: Json,
    joined: bool,
    /// What is left to a general of the commands of this turn, once it has been counted.
    allowance: Option<usize>,
    /// The zone of whoever gives the commands. A campaign without one takes it with its first date.
    pub local_zone: Option<fn() -> Option<String>>,
    /// What has happened so far, as the actor may know it.
    pub told: Vec<Told>,
}

impl Batch<'_> {
    pub fn campaign(&self) -> &Campaign {
        self.campaign
    }

    pub fn issued(&self) -> Issued {
        self.issued
    }

    pub fn game(&self) -> &dyn Game {
        self.campaign.game()
    }

    pub fn apply(&mut self, command: &Command) -> Result<Status, Refusal> {
        self.refuse_a_flood()?;
        if let Command::Enter { form: FormId::Chore(Chore::Deadline | Chore::Fixture), .. } = command {
            self.adopt_local_zone();
        }
        let game = &mut self.campaign.game;
        let (turn, sealed) = (game.turn(), game.club().seal.is_some());
        let is_order = matches!(command, Command::Enter { form: FormId::Order(_), .. });
        // Battles that stand without fixtures come from a save that kept none, so their age is unknown.
        let unlisted = (!is_order && game.club().fixtures.is_empty()).then(|| game.view(Viewer::Public).panes.battles);
        let status = game.execute(self.issued, command)?;
        if !is_order {
            game.keep_diary(self.issued.at, &Vec::from_iter(unlisted.iter().flatten().map(|battle| battle.id)));
        }
        let (position, (events, rolls)) = (game.position(), game.account());
        let patch = patch::diff(&self.position, &position);
        self.told.extend(self.campaign.tell(&events, self.issued.by.viewer(self.game()))?);
        if !patch.is_empty() {
            let (words, by) = (print_command(command, self.game().names()), self.campaign.id_of(self.issued.by));
            let entry =
                Entry { command: words, by, at: self.issued.at.to_string(), joined: self.joined, rolls, events, patch };
            self.campaign.history.push(turn, &entry);
            self.put_on_record(command, &entry, sealed);
            (self.position, self.joined) = (position, true);
            self.allowance = self.allowance.map(|left| left.saturating_sub(1));
        }
        Ok(status)
    }

    fn refuse_a_flood(&mut self) -> Result<(), Refusal> {
        let Actor::Faction(faction) = self.issued.by else { return Ok(()) };
        let spent = "this faction has sent as many commands as a seat may in one turn; ask the organizer";
        match self.allowance.get_or_insert_with(|| self.campaign.allowance(faction)) {
            0 => Err(Refusal::NotNow(spent.into())),
            _ => Ok(()),
        }
    }

    fn adopt_local_zone(&mut self) {
        if self.game().club().zone.is_none()
            && let Some(zone) = self.local_zone.take().and_then(|zone| zone())
        {
            // A zone that the built-in list lacks leaves the campaign in UTC.
            let _ = self.apply(&Command::Enter { form: FormId::Chore(Chore::Zone), values: vec![Value::Text(zone)] });
        }
    }

    fn put_on_record(&mut self, command: &Command, entry: &Entry, was_sealed: bool) {
        let (campaign, now) = (&mut *self.campaign, self.issued.at);
        let turn = campaign.game.turn();
        entry
            .overrulings()
            .for_each(|Overruled { what, reason }| campaign.note(now, Deed::Overruled { turn, what, reason }));
        if was_sealed && campaign.game.club().seal.is_none() {
            campaign.note(now, Deed::Unsealed { turn });
        }
        // The faction's secrets are no longer its old players' to see.
        if let Command::Enter { form: FormId::Chore(Chore::HandOver), values } = command {
            let id = values
                .first()
                .and_then(FactionId::from_value)
                .and_then(|faction| campaign.id_of(Actor::Faction(faction)));
            let notes = campaign.history.record.len();
            campaign.revoke_seats(now, |seat| seat.faction == id);
            self.told.extend(
                campaign.history.record[notes..].iter().map(|note| Told { text: note.text(), ..Told::default() }),
            );
        }
    }

    /// Steps at least once.
    pub fn step(&mut self, Stepping { to, defaults, turn, phase }: Stepping) -> Result<Status, Refusal> {
        let mut phases: Vec<&str> = self.game().phases().iter().map(|phase| phase.id).collect();
        phases.push(super::game::OVER);
        if let Some(to) =
            to.into_iter().chain(phase).find(|to| !phases.iter().any(|phase| phase.eq_ignore_ascii_case(to)))
        {
            return Err(Refusal::Unreadable(format!("no phase {}{}", quoted(to), mend_among(to, &phases))));
        }
        let (now, current) = (self.game().turn(), self.game().phase());
        if turn.is_some_and(|turn| turn != now) || phase.is_some_and(|phase| !phase.eq_ignore_ascii_case(current)) {
            return Err(Refusal::NotNow(format!(
                "the campaign is in turn {now}, phase {current}, which is not what this step names"
            )));
        }
        loop {
            match self.apply(&Command::Step)? {
                Status::Waiting if defaults && !self.game().questions().is_empty() => {
                    while !self.game().questions().is_empty() {
                        self.take_defaults()?;
                    }
                }
                Status::Done
                    if to.is_some_and(|to| !to.eq_ignore_ascii_case(self.game().phase())) && !self.game().is_over() => {
                }
                status => return Ok(status),
            }
        }
    }

    /// Answers the questions that are open now with their defaults, but not those that follow from them.
    pub fn take_defaults(&mut self) -> Result<(), Refusal> {
        for question in self.game().questions().to_vec() {
            let own = self.issued.by.may_fill(self.game(), &FormId::Answer(question.label.clone())).is_ok();
            if own && self.game().questions().contains(&question) {
                self.apply(&read_answer(self.game(), &question.label, &Word::split(&question.default))?)?;
            }
        }
        Ok(())
    }
}
