//! Takes Markdown, BBCode and HTML off a line, and keeps what they meant: quoted, listed, struck out.

use crate::message::words::is_among;

const BREAKS: [&str; 7] = ["*", "br", "li", "p", "div", "tr", "hr"];
const STRIKES: [&str; 3] = ["s", "del", "strike"];
const QUOTES: [&str; 2] = ["quote", "blockquote"];
const STYLES: &str = "b i u em strong code pre tt span font color colour size list ul ol center left right indent url a \
    spoiler table tbody thead td th h h1 h2 h3 h4 html body noparse img";
const ENTITIES: [(&str, &str); 11] = [
    ("&gt;", ">"),
    ("&lt;", "<"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&#x27;", "'"),
    ("&apos;", "'"),
    ("&#91;", "["),
    ("&#93;", "]"),
    ("&nbsp;", " "),
    ("&rarr;", "→"),
    ("&amp;", "&"),
];
/// No tag is longer, so a stray bracket costs no search to the end of the line.
const LONGEST_TAG: usize = 200;

#[derive(Debug, Default)]
pub struct Clean {
    pub text: String,
    /// How many quotes it stands in.
    pub depth: usize,
    /// It opens with the star that corrects a chat's last line.
    pub starred: bool,
    /// It is listed under a number or a letter.
    pub numbered: bool,
    pub number: Option<u16>,
    /// Some of it was struck out, and is gone.
    pub struck: bool,
    /// It opens with `#`, and is no heading.
    pub comment: bool,
}

/// What is open at the end of a line.
#[derive(Default)]
pub struct Cleaner {
    quotes: usize,
    striking: bool,
    tildes: bool,
}

impl Cleaner {
    pub fn clean(&mut self, line: &str) -> Clean {
        let mut clean = Clean { depth: self.quotes, ..Clean::default() };
        self.tildes &= !line.trim().is_empty();
        let mut text = self.without_tags(line, &mut clean);
        if text.contains('&') {
            text = ENTITIES.iter().fold(text, |text, (entity, plain)| text.replace(entity, plain));
        }
        let text = without_margin(&text, &mut clean);
        clean.struck |= text.contains('\u{336}');
        let mut words: Vec<&str> =
            text.split_inclusive(char::is_whitespace).filter(|word| !is_noise(word.trim())).collect();
        // An opening mention addresses someone, and is no place.
        let mention =
            words.first().and_then(|word| word.strip_prefix('@')).filter(|name| name.starts_with(char::is_alphabetic));
        if let Some(name) = mention {
            words.splice(..1, [name, ", "]);
        }
        clean.text = words.concat().trim_end_matches(", ").into();
        clean
    }

    fn without_tags(&mut self, line: &str, clean: &mut Clean) -> String {
        let mut text = String::with_capacity(line.len());
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let length = match first {
                '[' | '<' => self.tag(rest, &mut text, clean),
                '~' => self.strike(rest, &text, clean),
                _ => None,
            };
            if length.is_none() && (self.striking || self.tildes) {
                clean.struck = true;
            } else if length.is_none() && !matches!(first, '\\' | '\u{200b}') {
                text.push(first);
            }
            rest = &rest[length.unwrap_or(first.len_utf8())..];
        }
        text
    }

    /// The length of the tag that `rest` opens with.
    fn tag(&mut self, rest: &str, text: &mut String, clean: &mut Clean) -> Option<usize> {
        let close = if rest.starts_with('[') { b']' } else { b'>' };
        let end = rest.bytes().take(LONGEST_TAG).position(|byte| byte == close)?;
        let inner = &rest[1..end];
        let (name, argument) = inner.split_once(['=', ' ']).unwrap_or((inner, ""));
        let opens = !name.starts_with('/');
        let name = name.trim_matches('/').to_lowercase();
        // "[a remark]" is no link.
        let is_tag = argument.is_empty() || inner.contains('=') || argument == "/";
        match name.as_str() {
            name if QUOTES.contains(&name) && opens => {
                self.quotes += 1;
                clean.depth = self.quotes;
                let author = argument.trim_start_matches("author=").split([',', ';', '=']).next().unwrap_or_default();
                if name == "quote" && !author.is_empty() {
                    *text += &format!("{}: ", author.trim_end_matches(" post_id"));
                }
            }
            name if QUOTES.contains(&name) => self.quotes = self.quotes.saturating_sub(1),
            name if is_tag && STRIKES.contains(&name) => self.striking = opens,
            name if is_tag && BREAKS.contains(&name) => {
                text.push_str(if text.len() < LONGEST_TAG && text.trim().is_empty() { "- " } else { "; " })
            }
            name if is_tag && is_among(STYLES, name) => text.push(' '),
            // Discord's own emoji and mentions, and a chat's marks, such as that of an edit.
            _ if close == b'>' && is_chat_mark(inner) => text.push(' '),
            // The sender of a line of IRC.
            _ if close == b'>'
                && text.len() < LONGEST_TAG
                && !text.contains(char::is_alphabetic)
                && inner.starts_with(|c: char| c.is_alphabetic() || c == '@') =>
            {
                *text += &format!("{}: ", inner.trim_start_matches('@'));
            }
            _ if close == b'>' && inner.starts_with(char::is_alphabetic) && !inner.ends_with(['-', '=', ' ']) => {
                *text += &format!("( {inner} )");
            }
            _ => return None,
        }
        Some(end + 1)
    }

    /// The length of `~~`, or of all of `~struck out~`.
    fn strike(&mut self, rest: &str, before: &str, clean: &mut Clean) -> Option<usize> {
        let after = rest.trim_start_matches('~');
        let opens = after.starts_with(|c: char| !c.is_whitespace());
        match rest.len() - after.len() {
            1 if opens && !before.ends_with(char::is_alphanumeric) => {
                let end = after.find('~').filter(|&end| !after[..end].ends_with(char::is_whitespace))?;
                clean.struck = true;
                Some(end + 2)
            }
            1 => None,
            2 => {
                self.tildes = !self.tildes && (opens || after.contains("~~"));
                Some(2)
            }
            rule => Some(rule),
        }
    }
}

fn is_chat_mark(inner: &str) -> bool {
    let has_id = inner.ends_with(|c: char| c.is_ascii_digit()) && !inner.contains(' ');
    let is_note = inner.contains(' ') && ["edited", "omitted", "deleted"].iter().any(|end| inner.ends_with(end));
    is_note || has_id && [":", "a:", "@", "#"].iter().any(|start| inner.starts_with(start))
}

/// Without the marks of quotes, lists, headings and comments.
fn without_margin<'a>(mut text: &'a str, clean: &mut Clean) -> &'a str {
    loop {
        text = text.trim_start_matches(|c: char| {
            c.is_whitespace() || matches!(c, '_' | '`' | '\u{feff}' | '\u{200b}'..='\u{200f}')
        });
        let bullet =
            text.strip_prefix(['-', '*', '+', '•', '·', '–', '—', '◦', '▪']).filter(|rest| !rest.starts_with('>'));
        let hashes = text.strip_prefix('#').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        let bar = text.strip_prefix('|').filter(|rest| !rest.contains('|'));
        text = if let Some(rest) = text.strip_prefix(['>', '│', '┃', '▎', '▌']).or(bar) {
            clean.depth += 1;
            rest
        } else if let Some(rest) = bullet.or(["[x]", "[X]", "[ ]"].iter().find_map(|mark| text.strip_prefix(mark))) {
            clean.starred |= text.starts_with('*') && rest.starts_with(char::is_alphanumeric) && !rest.contains('*');
            rest
        } else if let Some(rest) = hashes {
            clean.comment |= !(rest.starts_with('#') && rest.trim_start_matches('#').starts_with(' '));
            rest.trim_start_matches('#')
        } else if let Some(rest) = without_list_number(text).filter(|_| !clean.numbered) {
            clean.numbered = true;
            clean.number = text[..text.len() - rest.len()].trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
            rest
        } else {
            return text;
        };
    }
}

/// After `1.`, `2)`, `(3)`, `d)` or a keycap.
fn without_list_number(text: &str) -> Option<&str> {
    let number = text.strip_prefix('(').unwrap_or(text);
    let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match number.len() - after.len() {
        0 => number.strip_prefix(|c: char| c.is_ascii_lowercase())?.strip_prefix(')')?,
        1..=4 => [".)", ".", ")", "\u{fe0f}\u{20e3}", "\u{20e3}"].iter().find_map(|mark| after.strip_prefix(mark))?,
        _ => return None,
    };
    // A list that goes on in the same line numbers its pieces.
    let next = number[..number.len() - after.len()]
        .parse()
        .map(|item: u16| format!(" {}{}", item + 1, &after[..after.len() - rest.len()]));
    let goes_on = next.is_ok_and(|next| rest.contains(&format!("{next} ")));
    Some(rest).filter(|rest| !goes_on && !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Addresses, smileys, calls to everyone, and words struck out letter by letter.
fn is_noise(word: &str) -> bool {
    let is_shortcode = word.len() > 3 && word.strip_prefix(':').and_then(|name| name.strip_suffix(':')).is_some();
    let is_address =
        word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.trim_end_matches('.').contains('.'));
    is_shortcode && ![":x:", ":question:", ":thinking:", ":no_entry:"].contains(&word)
        || is_address
        || ["@everyone", "@here", "@all", "@channel"].contains(&word)
        || word.contains("://")
        || word.contains('\u{336}')
        || [":D", ":P", ":p", ":-D", ":-P", ";D", ";P", "xD", "XD", "<3", "o7", ">:)", ">:("].contains(&word)
}
