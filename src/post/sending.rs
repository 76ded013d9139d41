//! A post or a reminder as Discord's messages, and the note of those that have arrived.

use super::{
    MAP, Post, Webhook,
    discord::{Client, LARGEST_FILE, Message},
    webhook::is_number,
};
use crate::{
    dice::sha256,
    engine::{Block, Page},
    form::Moment,
    history::Campaign,
    report::{self, Format, ORDER_PAGE},
    save::{self, Error, Readers},
    text::{and_list, count},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::{fs, path::PathBuf};

/// So many fit in a message, and in Discord's list of allowed users.
const MOST_MENTIONS: usize = 50;
/// Fewer digits are a telephone number.
const SHORTEST_ID: usize = 17;

/// What has arrived of the last sending.
#[derive(Default, Serialize, Deserialize)]
struct Sent {
    occasion: String,
    hashes: Vec<String>,
    finished: bool,
}

pub struct Outgoing {
    webhook: Webhook,
    page: Page,
    messages: Vec<Message>,
    /// The names of files that Discord would not take.
    too_large: Vec<String>,
    /// A try goes on from an earlier one only on the same occasion.
    occasion: String,
    note: PathBuf,
    /// It is sent even if the channel has it already.
    pub repeats: bool,
}

impl Outgoing {
    fn new(webhook: Webhook, kind: &str, occasion: &str, page: Page) -> Self {
        let texts = report::discord_messages(&Format::Discord.write(&page));
        Self {
            messages: texts.into_iter().map(|text| Message { text, ..Message::default() }).collect(),
            too_large: Vec::new(),
            occasion: sha256(&format!("{} {occasion}", webhook.url())),
            note: webhook.path.with_extension(format!("sent-{kind}")),
            repeats: false,
            webhook,
            page,
        }
    }

    /// The report, and then the map and the order page.
    pub fn post(webhook: Webhook, campaign: &Campaign, post: &Post) -> Self {
        let game = campaign.game();
        let mut outgoing =
            Self::new(webhook, "post", &format!("{} {}", game.turn(), game.phase()), post.report.clone());
        let wanted = post.files.iter().filter(|file| [MAP, ORDER_PAGE].contains(&file.name.as_str()));
        let (files, too_large): (Vec<_>, Vec<_>) = wanted.cloned().partition(|file| file.bytes.len() <= LARGEST_FILE);
        outgoing.too_large = too_large.into_iter().map(|file| file.name).collect();
        let has_page = files.iter().any(|file| file.name == ORDER_PAGE);
        let text = if has_page { "To give orders, save the order page and open it in a browser." } else { "The map." };
        outgoing.messages.extend((!files.is_empty()).then(|| Message { text: text.into(), files, mentions: vec![] }));
        outgoing
    }

    /// It mentions the players who owe something. `None` if nothing is due.
    pub fn reminder(webhook: Webhook, campaign: &Campaign, now: Moment) -> Option<Self> {
        let view = campaign.view_to_pass_on(None);
        if view.winners.is_some() || view.dues().is_empty() {
            return None;
        }
        let page = report::reminder(&campaign.name, &view, None, now);
        let mut outgoing = Self::new(webhook, "reminder", &now.at.strftime("%F").to_string(), page);
        let late = campaign.game().club().players.iter().filter(|player| report::owes(&view, player));
        let ids = late.filter_map(|player| discord_id(player.contact.as_deref()?)).unique().collect_vec();
        outgoing.messages.extend(ids.chunks(MOST_MENTIONS).map(|ids| Message {
            text: format!("Waiting for {}", ids.iter().map(|id| format!("<@{id}>")).join(" ")),
            files: Vec::new(),
            mentions: ids.to_vec(),
        }));
        Some(Self { repeats: true, ..outgoing })
    }

    /// The hashes of the messages that need not be sent.
    fn arrived(&self) -> Vec<String> {
        let note = save::read_source(&self.note).ok().and_then(|note| serde_json::from_str(&note.text).ok());
        let sent: Sent = note.unwrap_or_default();
        let is_same = || !self.repeats && sent.hashes.iter().cloned().eq(self.messages.iter().map(Message::hash));
        if sent.occasion == self.occasion && (!sent.finished || is_same()) { sent.hashes } else { Vec::new() }
    }

    pub fn is_sent(&self) -> bool {
        let arrived = self.arrived();
        self.messages.iter().all(|message| arrived.contains(&message.hash()))
    }

    /// What would go out, in one or two sentences.
    pub fn summary(&self) -> String {
        let arrived = self.arrived();
        let rest = self.messages.iter().filter(|message| !arrived.contains(&message.hash())).collect_vec();
        let mut text = format!("For Discord: {}", count(rest.len(), "message"));
        let files = and_list(rest.iter().flat_map(|message| &message.files).map(|file| &file.name));
        text.extend((!files.is_empty()).then(|| format!(", with {files}")));
        let earlier = self.messages.len() - rest.len();
        text.extend((earlier > 0).then(|| format!("; {earlier} went earlier")));
        text.extend(self.too_large.iter().map(|name| format!(". {name} is over 10 MiB, and is left out")));
        text + "."
    }

    pub fn preview(&self) -> Page {
        let mut page = self.page.clone();
        page.blocks.insert(0, Block::Text(self.summary()));
        page
    }

    /// Blocks until all is sent or something fails. Returns what to tell the organizer.
    pub fn send(&self) -> Result<String, Error> {
        let path = &self.webhook.path;
        let lock = fs::File::options().write(true).open(path).map_err(Error::io("open", path))?;
        lock.try_lock().map_err(|_| Error::Other("another wartable is sending just now; try again soon".into()))?;
        let client = Client::new(&self.webhook);
        let arrived = self.arrived();
        let mut sent = Sent { occasion: self.occasion.clone(), hashes: arrived.clone(), finished: false };
        let rest = self.messages.iter().filter(|message| !arrived.contains(&message.hash())).collect_vec();
        let total = self.messages.len();
        // What cannot be noted must not be sent, or a second try would repeat it.
        self.write_note(&sent)?;
        for (index, message) in rest.iter().enumerate() {
            if let Err(cause) = client.send(message) {
                return Err(Error::Other(match total - rest.len() + index {
                    0 => format!("{cause}. None of {} is known to be sent", count(total, "message")),
                    done => format!("{cause}. Sent {done} of {total} messages; another try sends only the rest"),
                }));
            }
            sent.hashes.push(message.hash());
            self.write_note(&sent)?;
        }
        self.write_note(&Sent { hashes: self.messages.iter().map(Message::hash).collect(), finished: true, ..sent })?;
        Ok(format!("Sent {} to Discord.", count(rest.len(), "message")))
    }

    fn write_note(&self, sent: &Sent) -> Result<(), Error> {
        save::write_file(&self.note, serde_json::json!(sent).to_string().as_bytes(), Readers::Owner)
    }
}

/// A user's id among the words of a contact, bare or as `<@ID>`.
fn discord_id(contact: &str) -> Option<String> {
    let words = contact.split([' ', ',', ';', ':']).map(|word| word.trim_matches(['<', '@', '!', '>']));
    words.into_iter().find(|word| word.len() >= SHORTEST_ID && is_number(word)).map(String::from)
}
