//! Reads a date and a time of day. Whatever could mean two things is refused with both.

use crate::text::quoted;
use itertools::Itertools;
use jiff::{
    Span,
    civil::{Date, DateTime, Time},
};

const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const FILLERS: [&str; 8] = ["on", "at", "by", "in", "the", "of", "this", "until"];
/// A day without a time is due at its end.
const END_OF_DAY: Time = Time::constant(23, 59, 0, 0);
const YEARS: std::ops::RangeInclusive<i16> = 1970..=2999;

pub enum When {
    /// By the campaign's clocks.
    At(DateTime),
    /// From now, whatever the clocks do meanwhile.
    InHours(i64),
}

/// What the words have said so far.
#[derive(Default)]
struct Parts {
    ahead: Option<Span>,
    weekday: Option<i8>,
    next: bool,
    year: Option<i16>,
    month: Option<i8>,
    day: Option<i8>,
    time: Option<Time>,
}

pub fn written(at: DateTime) -> String {
    at.strftime("%a %-d %b %Y %H:%M").to_string()
}

pub fn read(typed: &str, now: DateTime) -> Result<When, String> {
    let unreadable = || format!("{} is no date; write it as fri 20:00, 15 jan, 2027-01-15 or +7d", quoted(typed));
    let mut parts = Parts::default();
    for word in words(typed) {
        parts.take(&word)?.ok_or_else(unreadable)?;
    }
    if let Parts { ahead: Some(ahead), weekday: None, next: false, year: None, month: None, day: None, time } = parts
        && ahead.get_hours() != 0
    {
        return time.is_none().then(|| When::InHours(ahead.get_hours().into())).ok_or_else(unreadable);
    }
    parts.resolve(now)?.filter(|at| YEARS.contains(&at.year())).map(When::At).ok_or_else(unreadable)
}

/// Lower-case words, with "8 pm" and "3 days" each as one.
fn words(typed: &str) -> Vec<String> {
    let typed = typed.to_lowercase().replace("a.m.", "am").replace("p.m.", "pm");
    let mut words: Vec<String> = Vec::new();
    for word in typed.split([' ', '\t', ',']).map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()) {
        let joins = matches!(word, "am" | "pm") || unit(word, 1).is_some();
        match words.last_mut() {
            Some(last) if last == "+" || joins && last.ends_with(|c: char| c.is_ascii_digit()) => last.push_str(word),
            Some(last) if joins && matches!(last.as_str(), "a" | "an" | "one") => *last = format!("1{word}"),
            _ => match word.split_once('t').filter(|(date, time)| date.contains('-') && time.contains(':')) {
                Some((date, time)) => words.extend([date.into(), time.into()]),
                None => words.push(word.into()),
            },
        }
    }
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    words
}

fn unit(word: &str, count: i16) -> Option<Span> {
    match word {
        "h" | "hr" | "hrs" | "hour" | "hours" => Span::new().try_hours(count).ok(),
        "d" | "day" | "days" => Span::new().try_days(count).ok(),
        "w" | "wk" | "week" | "weeks" => Span::new().try_weeks(count).ok(),
        "month" | "months" => Span::new().try_months(count).ok(),
        _ => None,
    }
}

/// Each part may be said once.
fn set<T>(part: &mut Option<T>, value: Option<T>) -> Option<()> {
    part.replace(value?).is_none().then_some(())
}

fn place_among(word: &str, names: &[&str]) -> Option<i8> {
    let place = names.iter().position(|name| word.len() >= 3 && name.starts_with(word));
    place.map(|place| place as i8 + 1)
}

impl Parts {
    /// `None` for a word that means nothing here.
    fn take(&mut self, word: &str) -> Result<Option<()>, String> {
        let unsigned = word.strip_prefix('+').unwrap_or(word);
        let (number, suffix) =
            unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit()).unwrap_or(unsigned.len()));
        Ok(match (word, suffix) {
            ("today" | "tonight", _) => set(&mut self.ahead, Some(Span::new())),
            ("tomorrow", _) => set(&mut self.ahead, unit("day", 1)),
            ("yesterday", _) => set(&mut self.ahead, unit("day", -1)),
            ("noon" | "midday", _) => set(&mut self.time, Some(Time::constant(12, 0, 0, 0))),
            ("midnight", _) => set(&mut self.time, Some(END_OF_DAY)),
            ("next", _) => (!std::mem::replace(&mut self.next, true)).then_some(()),
            _ if number.is_empty() => set(&mut self.weekday, place_among(word, &WEEKDAYS))
                .or_else(|| set(&mut self.month, place_among(word, &MONTHS))),
            // "20h" is a time of day to half of Europe.
            (_, "h") if word == unsigned && number.parse().is_ok_and(|hours: u8| hours <= 24) => {
                return Err(format!(
                    "{word} could be {number}:00 or {number} hours from now; write {number}:00 or +{word}"
                ));
            }
            _ if unit(suffix, 1).is_some() => {
                set(&mut self.ahead, number.parse().ok().and_then(|count| unit(suffix, count)))
            }
            _ if word != unsigned => None,
            (_, "") if number.len() == 4 => set(&mut self.year, number.parse().ok()),
            (_, "" | "st" | "nd" | "rd" | "th") => set(&mut self.day, number.parse().ok()),
            ("12am" | "12:00am", _) => {
                return Err("12am could be either end of the day; write 00:00 or midnight".into());
            }
            _ if word.contains(':') || word.ends_with('m') => set(&mut self.time, clock(word)),
            _ => return self.take_numbers(word),
        })
    }

    /// 2027-01-15, and 15/1/2027 or 1/15 where only one of the two can be the month.
    fn take_numbers(&mut self, word: &str) -> Result<Option<()>, String> {
        let numbers: Option<Vec<i16>> = word.split(['-', '/', '.']).map(|part| part.parse().ok()).collect();
        let (year, first, second) = match numbers.as_deref() {
            Some(&[year, month, day]) if year > 999 => return Ok(self.set_date(Some(year), month, day)),
            Some(&[first, second, year]) if year > 999 => (Some(year), first, second),
            Some(&[first, second]) if word.contains('/') => (None, first, second),
            _ => return Ok(None),
        };
        let month = |number: i16| MONTHS.get(usize::try_from(number - 1).ok()?).map(|name| &name[..3]);
        Ok(match (month(first), month(second)) {
            (Some(one), Some(other)) if first != second => {
                return Err(format!("{word} could be {first} {other} or {second} {one}; write one of those"));
            }
            (Some(_), None) => self.set_date(year, first, second),
            _ => self.set_date(year, second, first),
        })
    }

    fn set_date(&mut self, year: Option<i16>, month: i16, day: i16) -> Option<()> {
        self.year = year.or(self.year);
        set(&mut self.month, month.try_into().ok()).and(set(&mut self.day, day.try_into().ok()))
    }

    fn resolve(self, now: DateTime) -> Result<Option<DateTime>, String> {
        let time = self.time.unwrap_or(END_OF_DAY);
        let to_come = |date: &Date| date.to_datetime(time) > now;
        let days = now.date().series(Span::new().days(1));
        let date = match self {
            Self { ahead: Some(ahead), weekday: None, year: None, month: None, day: None, next: false, .. } => {
                now.checked_add(ahead).ok().map(DateTime::date)
            }
            Self { ahead: None, month: Some(month), day: Some(day), next: false, .. } => {
                // Without a year it is the nearest to come, unless it has only just gone.
                let years = self.year.map_or(now.year() - 1..=now.year() + 1, |year| year..=year);
                let dates = years.filter_map(|year| Date::new(year, month, day).ok()).collect_vec();
                let recent = |date: &&Date| now.date().duration_since(**date).as_hours() < 31 * 24;
                dates.iter().find(recent).or(dates.last()).copied()
            }
            Self { ahead: None, weekday: Some(weekday), year: None, month: None, day: None, .. } => {
                let named = days.filter(|date| date.weekday().to_monday_one_offset() == weekday);
                match named.filter(to_come).next_tuple() {
                    Some((first, second)) if self.next => {
                        return Err(format!("\"next\" could mean {first} or {second}; write one of those"));
                    }
                    dates => dates.map(|(first, _)| first),
                }
            }
            Self { ahead: None, weekday: None, year: None, month: None, day: None, next: false, time: Some(_) } => {
                days.take(2).find(to_come)
            }
            _ => None,
        };
        match date.zip(self.weekday) {
            Some((date, weekday)) if date.weekday().to_monday_one_offset() != weekday => {
                Err(format!("{date} is a {}; fix the day or the date", date.strftime("%A")))
            }
            _ => Ok(date.map(|date| date.to_datetime(time))),
        }
    }
}

/// 20:00, 8pm, 8:30pm, 8.30pm.
fn clock(word: &str) -> Option<Time> {
    let (digits, half) = [("am", 0), ("pm", 12)]
        .into_iter()
        .find_map(|(suffix, hours)| Some((word.strip_suffix(suffix)?, Some(hours))))
        .unwrap_or((word, None));
    let numbers: Vec<i8> = digits.split([':', '.']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let (hour, minute) = match numbers[..] {
        [hour] => (hour, 0),
        [hour, minute] | [hour, minute, 0] => (hour, minute),
        _ => return None,
    };
    match half {
        Some(half) => Time::new((1..=12).contains(&hour).then(|| hour % 12 + half)?, minute, 0, 0).ok(),
        None if (hour, minute) == (24, 0) => Some(END_OF_DAY),
        None => Time::new(hour, minute, 0, 0).ok(),
    }
}
