//! Turns the terminal's bytes into inputs, by what they are and when they came. It reads no clock.
//!
//! crossterm's reader cannot do this: it has no times, and waits for ever for the end of a sequence or a paste.

use super::{
    Burst, Input, Key,
    burst::moves_cursor,
    sequences::{self, ESC, PASTE_END, Sequence},
};
use crate::message::MOST_BYTES;
use std::{
    mem::take,
    time::{Duration, Instant},
};

/// The pause that shows a key to be alone. It adds to the time of every key but the cursor's.
const AFTER_KEY: Duration = Duration::from_millis(5);
/// The pause that ends quick typing.
const AFTER_KEYS: Duration = Duration::from_millis(15);
/// The pause that makes an Esc a key, or ends a few letters of text.
const AFTER_ESC: Duration = Duration::from_millis(30);
/// The pause that ends a longer text, which may come in several packets.
const AFTER_TEXT: Duration = Duration::from_millis(120);
/// In keys: what two hands can hit at once is shorter.
const LONGER_TEXT: usize = 8;
/// The pause after which the end of a sequence or a paste is not waited for.
const GIVE_UP: Duration = Duration::from_millis(500);
/// The rest of a paste is dropped. What is kept is refused as too long, even when its line endings are halved.
const MOST_KEPT: usize = 2 * MOST_BYTES + 2;
const CTRL_C: u8 = 3;

pub struct Keyboard {
    /// When the last bytes came.
    last: Instant,
    /// The keys since the last pause.
    burst: Burst,
    /// The first bytes of a character.
    partial: Vec<u8>,
    after_return: bool,
    escape: Option<Escape>,
    /// A paste whose end has not come.
    paste: Option<Vec<u8>>,
    /// The paste that was last given up on, as long as its rest may follow.
    stalled: Option<String>,
    ready: Vec<Input>,
}

#[derive(Default)]
struct Escape {
    /// After the Esc.
    bytes: Vec<u8>,
    /// A pause has come in it, so what follows may be a key of its own.
    paused: bool,
    /// The Esc has been dealt with: it stood alone at that pause, and was given as a key.
    given: bool,
}

impl Keyboard {
    pub fn new(now: Instant) -> Self {
        Self {
            last: now,
            burst: Burst::default(),
            partial: Vec::new(),
            after_return: false,
            escape: None,
            paste: None,
            stalled: None,
            ready: Vec::new(),
        }
    }

    /// Takes in `bytes`, and returns the inputs that need no waiting.
    pub fn receive(&mut self, bytes: &[u8], now: Instant) -> Vec<Input> {
        self.last = now;
        bytes.iter().for_each(|&byte| self.byte(byte));
        if self.stalled.is_none() && self.burst.unpressed().iter().copied().all(moves_cursor) {
            self.ready.extend(self.burst.unpressed().iter().copied().map(Input::Key));
            self.burst.pressed = self.burst.keys.len();
        }
        take(&mut self.ready)
    }

    /// When to call [`Self::pause`] if nothing more comes.
    pub fn due(&self) -> Option<Instant> {
        let wait = match (&self.paste, &self.escape) {
            (Some(paste), _) if paste.last() == Some(&CTRL_C) => AFTER_TEXT,
            (Some(_), _) => GIVE_UP,
            (None, Some(escape)) if !escape.paused => AFTER_ESC,
            (None, Some(_)) if self.stalled.is_none() => GIVE_UP,
            _ if self.burst.keys.is_empty() => return None,
            _ if self.stalled.is_some() => AFTER_TEXT,
            _ if self.burst.keys.len() == 1 => AFTER_KEY,
            _ if !self.burst.is_text() => AFTER_KEYS,
            _ if self.burst.keys.len() < LONGER_TEXT => AFTER_ESC,
            _ => AFTER_TEXT,
        };
        Some(self.last + wait)
    }

    /// Nothing has come until `now`. Returns the inputs that this settles.
    pub fn pause(&mut self, now: Instant) -> Vec<Input> {
        while self.due().is_some_and(|due| due <= now) {
            match (self.paste.take(), self.escape.take()) {
                (Some(paste), _) => self.give_up_on(paste),
                (None, Some(escape)) if !escape.paused => self.pause_in(escape),
                (None, Some(_)) => {}
                (None, None) => self.end_burst(),
            }
        }
        take(&mut self.ready)
    }

    fn byte(&mut self, byte: u8) {
        let is_second_of_crlf = std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n';
        if let Some(paste) = &mut self.paste {
            paste.push(byte);
            if let Some(whole) = paste.strip_suffix(PASTE_END) {
                self.ready.push(Input::Paste(text_of(whole)));
                self.paste = None;
            } else if paste.len() > MOST_KEPT + PASTE_END.len() {
                paste.remove(MOST_KEPT);
            }
        } else if let Some(escape) = self.escape.take() {
            self.go_on_with(escape, byte);
        } else if byte == ESC {
            self.escape = Some(Escape::default());
        } else if !is_second_of_crlf {
            self.character(byte);
        }
    }

    /// Bytes that are not UTF-8 are dropped.
    fn character(&mut self, byte: u8) {
        self.partial.push(byte);
        match str::from_utf8(&self.partial) {
            Ok(text) => {
                let key = text.chars().next().and_then(sequences::plain);
                self.partial.clear();
                key.into_iter().for_each(|key| self.key(key));
            }
            Err(error) if error.error_len().is_none() => {}
            Err(_) => {
                if take(&mut self.partial).len() > 1 {
                    self.character(byte);
                }
            }
        }
    }

    fn go_on_with(&mut self, mut escape: Escape, byte: u8) {
        escape.bytes.push(byte);
        match sequences::read(&escape.bytes) {
            // An arrow or a paste may be split after its Esc, but a late `O` is a key of its own.
            Sequence::Unfinished if !(escape.given && escape.bytes == b"O") => self.escape = Some(escape),
            Sequence::Key(key) => self.key(key),
            Sequence::PasteStart => {
                self.end_burst();
                self.paste = Some(Vec::new());
                self.stalled = None;
            }
            Sequence::PasteEnd => self.end_unmarked_paste(),
            Sequence::Unknown if !escape.paused => {}
            _ => {
                escape.bytes.pop();
                self.break_off(&escape);
                self.byte(byte);
            }
        }
    }

    /// What looked like the start of a sequence was not one. Nothing is bound to Alt, so that is an Esc and a key too.
    fn break_off(&mut self, escape: &Escape) {
        match (&escape.bytes[..], escape.given) {
            ([] | b"O", false) => self.key(Key::Esc),
            (b"[", true) => {}
            _ => return,
        }
        escape.bytes.iter().for_each(|&byte| self.character(byte));
    }

    fn pause_in(&mut self, escape: Escape) {
        if escape.bytes == b"O" {
            return self.break_off(&escape);
        }
        let given = escape.bytes.is_empty();
        if given {
            self.key(Key::Esc);
        }
        self.escape = Some(Escape { paused: true, given, ..escape });
    }

    fn key(&mut self, key: Key) {
        // A cursor key in the midst of text keeps its place, in case all of it was typed.
        let joins =
            key.as_char().is_some() || !matches!(key, Key::Esc | Key::Ctrl('c' | 'l' | 'z')) && self.burst.is_text();
        if !joins {
            self.end_burst();
            self.stalled = None;
            self.ready.push(Input::Key(key));
        } else if self.burst.keys.len() < MOST_KEPT {
            self.burst.keys.push(key);
        }
    }

    fn end_burst(&mut self) {
        let burst = take(&mut self.burst);
        self.after_return = false;
        match (burst.is_text(), self.stalled.take()) {
            (true, Some(head)) => self.stalled = Some(self.lengthen(head, &burst)),
            (true, None) => self.ready.push(Input::Burst(burst)),
            (false, _) => self.ready.extend(burst.unpressed().iter().copied().map(Input::Key)),
        }
    }

    /// The end of a paste has come whose start was given up on, so what came just before it was pasted.
    fn end_unmarked_paste(&mut self) {
        let burst = take(&mut self.burst);
        match self.stalled.take() {
            _ if burst.keys.is_empty() => {}
            Some(head) => drop(self.lengthen(head, &burst)),
            None => self.ready.push(Input::Paste(burst.text())),
        }
    }

    fn lengthen(&mut self, head: String, rest: &Burst) -> String {
        let known = head.len();
        let text = if known < MOST_KEPT { head + &rest.text() } else { head };
        self.ready.push(Input::LongerPaste { text: text.clone(), known });
        text
    }

    /// Gives what has come. It may stop in the midst of its end mark or of a character, or with a Ctrl-C to get out.
    fn give_up_on(&mut self, mut paste: Vec<u8>) {
        if paste.last() == Some(&CTRL_C) {
            return self.ready.push(Input::Key(Key::Ctrl('c')));
        }
        if let Some(mark) = (1..PASTE_END.len()).map(|length| &PASTE_END[..length]).find(|mark| paste.ends_with(mark)) {
            paste.truncate(paste.len() - mark.len());
            self.escape = Some(Escape { bytes: mark[1..].to_vec(), paused: true, given: true });
        }
        self.partial = paste.utf8_chunks().last().map_or_else(Vec::new, |chunk| chunk.invalid().to_vec());
        let text = text_of(&paste[..paste.len() - self.partial.len()]);
        self.ready.push(Input::Paste(text.clone()));
        self.stalled = Some(text);
    }
}

fn text_of(pasted: &[u8]) -> String {
    String::from_utf8_lossy(pasted).replace("\r\n", "\n").replace('\r', "\n")
}
