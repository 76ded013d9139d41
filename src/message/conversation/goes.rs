//! Where players go by turns, they still post in any order. A go that comes too early waits for its turn.

use super::Conversation;
use crate::{
    engine::{FactionId, Subject},
    message::grammar::{Expecting, Parsed, Scene, Words},
};

pub struct EarlyGo {
    /// Its place among the lines that have been read.
    index: usize,
    text: String,
    faction: FactionId,
}

impl Conversation<'_> {
    /// For a line that has just been refused. One that leans on the line above cannot be read alone later.
    pub(super) fn keep_if_early(&mut self, words: &Words, pending: &[Subject]) {
        let asked = || self.desk.game.questions().iter().map(|question| question.faction);
        let is_waiting = |faction: &FactionId| asked().len() > 0 && asked().all(|asked| asked != Some(*faction));
        if let Some(faction) = self.current.faction.filter(|faction| pending.is_empty() && is_waiting(faction)) {
            self.early.push(EarlyGo { index: self.lines.len(), text: words.text.into(), faction });
        }
    }

    /// After the last line, so that a go which came in its turn stands before the same player's early one.
    pub(super) fn take_early_goes(&mut self, scene: &mut Scene) {
        while let Some(going) = self.desk.game.whose_go()
            && let Some(next) = self.early.iter().position(|early| early.faction == going)
        {
            let EarlyGo { index, text, .. } = self.early.remove(next);
            let words = Words::new(&text, self.known, scene);
            let parsed = Parsed::new(&words, Expecting { verb: false, order: true });
            let mut outcome =
                self.desk.line_of(Some(going), |desk| desk.orders(&words, &parsed, &mut Some(going), &[]));
            self.desk.mentioned.clear();
            self.desk.left_out.clear();
            match &mut outcome {
                Ok(kept) => {
                    kept.iter_mut().take(1).for_each(|kept| kept.notes.push("taken later, when its go came".into()));
                    scene.renew(&*self.desk.game);
                }
                Err(refusal) => parsed.errand(&words).into_iter().for_each(|errand| *refusal = errand.into()),
            }
            self.lines[index].fate = outcome.into();
        }
    }
}
