//! The lines by which mail programs and forums set off an earlier message, in any language. Quote marks are `markup`'s.

use crate::{message::words::is_among, text::fold};

/// As they fold. An attribution in another language is known by its address or its date.
const WROTE: &str = "wrote said writes schrieb ecrit escribio escreveu scritto schreef skrev napisal napisala napsal \
    napsala kirjoitti irta pisze pishet yazdi xiedao";
const FROM: &str = "from von de da van fra fran od ot lahettaja felado kimden";
const SUBJECT: &str = "subject betreff objet asunto assunto oggetto onderwerp emne amne temat aihe tema";
const OTHER_HEADERS: &str = "to cc bcc date sent replyto joined posts location tel phone mobile";
const QUOTE_ENDS: &str = "clicktoexpand endquote endofquote";
/// No line that frames a message is longer.
const LONGEST: usize = 300;

/// How old text came into a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Source {
    #[default]
    Quoted,
    /// Below a mail's headers. It may be the mail that is answered, or the next of several.
    Mail,
    Forwarded,
}

/// A line that is no part of what anyone wrote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Frame<'a> {
    /// It names who wrote what follows.
    Author(&'a str),
    Subject(&'a str),
    Other,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Framed<'a> {
    /// How many earlier messages it stands in, beside those that quote marks show.
    pub depth: usize,
    pub source: Source,
    pub frame: Option<Frame<'a>>,
}

pub fn is_rule(line: &str) -> bool {
    line.chars().count() > 2 && line.chars().all(|mark| "-=_*—─━ ".contains(mark))
}

fn bare(line: &str) -> &str {
    let line = line.trim_start_matches(['>', '*', ' ', '\t']).trim_end_matches(['*', ' ', '\t']);
    if line.len() > LONGEST { "" } else { line }
}

fn has_address(line: &str) -> bool {
    line.split_whitespace()
        .any(|word| word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.')))
}

/// The folded name and the value of a line such as "From: Dave".
fn header(line: &str) -> Option<(String, &str)> {
    let (name, value) = bare(line).split_once([':', '：'])?;
    let is_name = name.split_whitespace().count() <= 2 && !name.contains(|c: char| c.is_ascii_digit());
    Some((fold(name), value.trim_start_matches('*').trim()))
        .filter(|(name, value)| is_name && !name.is_empty() && !value.is_empty())
}

/// "From: 38" says where troops set out from.
fn opens_mail(lines: &[&str]) -> bool {
    let Some((name, value)) = header(lines[0]) else { return false };
    let next = lines.get(1).and_then(|line| header(line));
    let is_route = !has_address(value)
        && next.as_ref().is_some_and(|(name, value)| name == "to" && !has_address(value))
        && lines.get(2).and_then(|line| header(line)).is_none_or(|(name, _)| !is_among("subject date sent", &name));
    let is_from = is_among(FROM, &name) && value.contains(char::is_alphabetic) && !is_route;
    is_from || has_address(value) && next.is_some() && !is_among(OTHER_HEADERS, &name)
}

/// The author in "On Monday, Dave wrote:", "Am 1.2. schrieb Dave <...>:" and "Originally Posted by Dave".
fn attribution<'a>(line: &'a str, folded: &str) -> Option<&'a str> {
    if ["originallypostedby", "quotefrom", "replyingto", "inreplyto"].iter().any(|start| folded.starts_with(start)) {
        return Some("");
    }
    let text = line.strip_suffix('↑').unwrap_or(line).trim_end().strip_suffix([':', '：']);
    let Some(text) = text.or(Some(line).filter(|line| line.ends_with(" wrote"))) else {
        return (folded == "quote" && !line.contains('[')).then_some("");
    };
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    // A chat's line opens with its date.
    let is_dated =
        text.starts_with(char::is_alphabetic) && numbers().count() > 3 && numbers().any(|year| year.len() == 4);
    let verb = text.split_whitespace().find(|word| is_among(WROTE, &fold(word.split('(').next().unwrap_or(word))));
    let author =
        verb.and_then(|verb| text.split(verb).next()).map_or("", |before| before.rsplit(',').next().unwrap_or(before));
    (verb.is_some() || has_address(text) || is_dated || folded == "quote").then_some(author)
}

/// "-----Original Message-----", "Begin forwarded message:".
fn divider(folded: &str) -> Option<Source> {
    let forwards = ["forwarded", "weitergeleitet", "transfere", "reenviado", "inoltrato", "doorgestuurd"];
    let originals =
        ["originalmessage", "ursprungliche", "dorigine", "mensajeoriginal", "messaggiooriginale", "oorspronkelijk"];
    match folded.len() < 40 {
        true if forwards.iter().any(|word| folded.contains(word)) => Some(Source::Forwarded),
        true if originals.iter().any(|word| folded.contains(word)) => Some(Source::Mail),
        _ => None,
    }
}

/// One for each line. Old text without quote marks runs to the end, or to the line that closes its box.
pub fn frames<'a>(lines: &[&'a str]) -> Vec<Framed<'a>> {
    let mut open: Vec<Source> = Vec::new();
    // Whether headers may go on, and whether a divider has opened their mail already.
    let mut in_headers = false;
    let mut is_announced = false;
    let mut framed: Vec<Framed> = Vec::with_capacity(lines.len());
    for (index, &raw) in lines.iter().enumerate() {
        let line = bare(raw);
        let folded = fold(line);
        let header = header(raw);
        let is_marked = |line: &&str| line.trim_start().starts_with('>') || line.trim_start().starts_with("[quote");
        let next = || lines[index + 1..].iter().take(3).find(|line| !line.trim().is_empty());
        in_headers &= header.is_some();
        let frame = if let Some(source) = divider(&folded) {
            open.push(source);
            is_announced = true;
            Some(Frame::Other)
        } else if !in_headers && header.is_some() && opens_mail(&lines[index..]) {
            open.extend((!is_announced && !is_marked(&raw)).then_some(Source::Mail));
            in_headers = true;
            header.map(|(_, author)| Frame::Author(author))
        } else if let Some((name, value)) =
            header.filter(|(name, _)| in_headers || is_among(SUBJECT, name) || is_among(OTHER_HEADERS, name))
        {
            // A line such as "Red: hold" may follow the headers at once.
            let is_known = is_among(OTHER_HEADERS, &name) && (in_headers || name != "to" || has_address(value));
            let mut below = lines[index + 1..].iter().take(4).map_while(|line| self::header(line));
            let is_inner = in_headers && (has_address(value) || below.any(|(name, _)| is_among(SUBJECT, &name)));
            if is_among(SUBJECT, &name) {
                Some(Frame::Subject(value))
            } else {
                (is_known || is_inner).then_some(Frame::Other)
            }
        } else if let Some(author) = attribution(line, &folded) {
            // A long attribution is wrapped before its last word.
            let is_wrapped = line.split_whitespace().count() <= 2 && index > 0 && lines[index - 1].contains(['@', '<']);
            framed.last_mut().filter(|_| is_wrapped).into_iter().for_each(|above| above.frame = Some(Frame::Other));
            open.extend((!is_marked(&raw) && !next().is_some_and(is_marked)).then_some(Source::Quoted));
            Some(Frame::Author(author))
        } else if is_among(QUOTE_ENDS, &folded) && line.len() < 40 {
            if open.pop().is_none() {
                // A box whose opening was not known holds at least the paragraph above.
                let above = framed.iter_mut().zip(lines).rev().take_while(|(_, line)| !line.trim().is_empty());
                above.take(50).for_each(|(above, _)| above.depth += 1);
            }
            Some(Frame::Other)
        } else {
            None
        };
        is_announced &= frame.is_some() || line.is_empty();
        framed.push(Framed { depth: open.len(), source: open.last().copied().unwrap_or_default(), frame });
    }
    framed
}
