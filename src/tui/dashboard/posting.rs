//! The whole post by one key. It is sent on a thread of its own, so that no network holds up the screen.

use super::{Dashboard, Dialog, OnEnter};
use crate::{
    engine::Block,
    post::{self, Outgoing, Post, Webhook},
    save::Error,
    text::{and_list, capitalised},
    tui::pager::Pager,
};
use std::thread::{self, JoinHandle};

#[derive(Default)]
pub struct Posting {
    previewed: Option<Outgoing>,
    sending: Option<JoinHandle<Result<String, String>>>,
}

impl Dashboard {
    pub(super) fn post(&mut self) {
        if self.posting.sending.is_some() {
            return self.notify("The last post is still on its way to Discord.");
        }
        match self.write_post() {
            Ok(dialog) => self.dialogs = vec![dialog],
            Err(error) => self.show_error(error),
        }
    }

    fn write_post(&mut self) -> Result<Dialog, Error> {
        self.user.actor.must_organize()?;
        let campaign = self.file.campaign();
        let webhook = Webhook::of(&self.file)?;
        let picture = self.file.picture().unwrap_or_else(|warning| {
            self.warning = Some(capitalised(&warning));
            None
        });
        let post = Post::of(campaign, post::club_format(campaign), picture.as_ref(), self.now)?;
        let folder = self.file.path().with_extension("post");
        let names = and_list(post.write(&folder)?);
        let wrote = format!("Wrote {names} in {}.", std::path::absolute(&folder).unwrap_or(folder).display());
        Ok(match webhook.map(|webhook| Outgoing::post(webhook, campaign, &post)) {
            None => Dialog::message("To post", &wrote),
            Some(sent) if sent.is_sent() => Dialog::message("To post", &format!("{wrote} Discord has it already.")),
            Some(outgoing) => {
                let mut preview = outgoing.preview();
                preview.blocks.insert(0, Block::Text(wrote));
                self.posting.previewed = Some(outgoing);
                Dialog::Page(Pager::new(preview), OnEnter::Post)
            }
        })
    }

    pub(super) fn send_post(&mut self) {
        self.dialogs.clear();
        let Some(outgoing) = self.posting.previewed.take() else { return };
        self.posting.sending = Some(thread::spawn(move || outgoing.send().map_err(|error| error.to_string())));
        self.notify("Sending to Discord. You can go on meanwhile.");
    }

    /// Says how the sending ended, once that covers nothing. Returns whether it did.
    pub(super) fn tell_of_post(&mut self) -> bool {
        let is_free = self.dialogs.is_empty();
        let Some(sending) = self.posting.sending.take_if(|sending| is_free && sending.is_finished()) else {
            return false;
        };
        match sending.join().unwrap_or_else(|_| Err("the sending stopped".into())) {
            Ok(said) => self.notify(said),
            Err(cause) => {
                self.notice = None;
                self.dialogs.push(Dialog::message("The post is not finished", &capitalised(&format!("{cause}."))));
            }
        }
        true
    }
}
