//! A file's mistakes, each shown with its line.

use super::Source;
use crate::{sorting::Ordered, text::printable};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;
use std::{cell::RefCell, fmt, ops::Range};
use toml_parser::lexer::TokenKind;

/// After this many errors the reading stops: they share a cause, and finding a suggestion for each takes time.
const MOST_ERRORS: usize = 100;
/// The `toml` crate's limit on nesting.
const DEEPEST: usize = 80;
const MOST_WARNINGS: usize = 100;
/// A longer line is named, but not shown.
const LONGEST_EXCERPT: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Severity {
    Error,
    Warning,
}

struct Problem {
    severity: Severity,
    span: Option<Range<usize>>,
    message: String,
}

/// Where a reader notes what it finds, each at a span of the text.
#[derive(Default)]
pub struct Diagnostics {
    errors: RefCell<Vec<Problem>>,
    warnings: RefCell<Vec<Problem>>,
    /// Mistakes in the files that this one names.
    elsewhere: RefCell<Diagnosis>,
}

impl Diagnostics {
    pub fn error(&self, span: Option<Range<usize>>, message: String) {
        if !self.is_full() {
            self.errors.borrow_mut().push(Problem { severity: Severity::Error, span, message });
        }
    }

    pub fn warn(&self, span: Option<Range<usize>>, message: String) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MOST_WARNINGS {
            warnings.push(Problem { severity: Severity::Warning, span, message });
        }
    }

    /// Moves all that is noted to its place in another text.
    pub(super) fn relocate(&self, place: impl Fn(Range<usize>) -> Option<Range<usize>>) {
        for problem in self.errors.borrow_mut().iter_mut().chain(self.warnings.borrow_mut().iter_mut()) {
            problem.span = problem.span.take().and_then(&place);
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.borrow().is_empty()
    }

    /// Whether no more errors are noted, so that looking for them is wasted.
    pub fn is_full(&self) -> bool {
        self.errors.borrow().len() >= MOST_ERRORS
    }

    pub(super) fn include(&self, other: Diagnosis) {
        self.elsewhere.borrow_mut().append(other);
    }

    /// Notes syntax errors, one a line.
    pub(super) fn syntax(&self, errors: &[toml::de::Error], text: &str) {
        if let Some(span) = too_deep(text) {
            let message = format!("lists, tables and dotted keys may be nested at most {DEEPEST} deep");
            return self.error(Some(span), message);
        }
        let line_start = |error: &&toml::de::Error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or(text);
            before.rfind('\n').map_or(0, |newline| newline + 1)
        };
        for error in errors.iter().unique_by(line_start).take(MOST_ERRORS) {
            let (above, rest) = text.split_at(line_start(&error));
            let line = rest.lines().next().unwrap_or_default();
            let message = format!("this is not TOML: {}{}", error.message(), suggestion(line, above));
            self.error(error.span(), message);
        }
    }

    pub(super) fn diagnose(self, source: &Source) -> Diagnosis {
        let cut_short = self.is_full();
        let noted = self.errors.into_inner().into_iter().chain(self.warnings.into_inner());
        let in_order = noted.ordered_by_key(|problem| problem.span.as_ref().map(|span| span.start));
        // Lines are counted on from one problem to the next, so a long file is gone through once.
        let mut line = 1;
        let mut counted = 0;
        let finding = |problem: Problem| {
            let start = problem.span.as_ref().map_or(0, |span| span.start.min(source.text.len()));
            line += source.text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            Finding::of(&problem, source, line)
        };
        let findings = in_order.map(finding).collect();
        let mut diagnosis = Diagnosis { findings, cut_short };
        diagnosis.append(self.elsewhere.into_inner());
        diagnosis
    }
}

/// Where lists, tables or the parts of a key first go deeper than the parser allows.
fn too_deep(text: &str) -> Option<Range<usize>> {
    let mut brackets = 0_usize;
    let mut dots = 0;
    let deepest = toml_parser::Source::new(text).lex().find(|token| {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => brackets += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => brackets = brackets.saturating_sub(1),
            TokenKind::Dot => dots += 1,
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => dots = 0,
            _ => {}
        }
        brackets > DEEPEST || dots >= DEEPEST
    });
    deepest.map(|token| token.span().start()..token.span().end())
}

/// The name in a line such as `[table]` or `[[table]]`.
fn header(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix('[')?.trim_start_matches('[').split(']').next()?.trim())
}

/// The mistakes that word processors and first-time writers make.
fn suggestion(line: &str, above: &str) -> &'static str {
    let digit = |byte: &u8| byte.is_ascii_digit();
    match line.trim() {
        line if line.contains(['“', '”', '‘', '’', '„']) => "; use straight quotes (\"), not curly ones",
        line if line.contains('\u{a0}') => "; the line has a no-break space, so type its spaces again",
        line if line.starts_with("```") => "; remove this Markdown fence",
        line if line.starts_with('[')
            && !line.starts_with("[[")
            && above.lines().any(|other| header(other) == header(line)) =>
        {
            "; a table that repeats needs [[double brackets]]"
        }
        line if line.as_bytes().windows(3).any(|three| three[1] == b',' && digit(&three[0]) && digit(&three[2]))
            && !line.contains('[') =>
        {
            "; write a number without commas, and a list in [square brackets]"
        }
        _ => "",
    }
}

#[derive(Debug, Clone)]
struct Finding {
    severity: Severity,
    message: String,
    /// The message with its file, line and excerpt.
    picture: String,
}

impl Finding {
    fn of(problem: &Problem, source: &Source, line: usize) -> Self {
        let level = match problem.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let report = match problem.span.as_ref().and_then(|span| excerpt(source, span, line)) {
            Some(snippet) => level.primary_title(&problem.message).element(snippet),
            None => {
                let line = problem.span.as_ref().map(|_| format!(":{line}"));
                let title = format!("{}{}: {}", source.name, line.unwrap_or_default(), problem.message);
                Group::with_title(level.primary_title(title))
            }
        };
        let picture = printable(&Renderer::plain().term_width(100).render(&[report]));
        Self { severity: problem.severity, message: printable(&problem.message), picture }
    }
}

/// The line on which `span` starts, with the span marked.
fn excerpt<'a>(
    source: &'a Source,
    span: &Range<usize>,
    number: usize,
) -> Option<Snippet<'a, annotate_snippets::Annotation<'a>>> {
    let (before, after) = source.text.split_at_checked(span.start)?;
    let from = match before.bytes().rev().take(LONGEST_EXCERPT + 1).position(|byte| byte == b'\n') {
        Some(back) => span.start - back,
        None => 0,
    };
    let to = span.start + after.bytes().take(LONGEST_EXCERPT + 1).position(|byte| byte == b'\n').unwrap_or(after.len());
    let line = &source.text[from..to];
    let marked = span.start - from..span.end.clamp(span.start, to) - from;
    line.get(marked.clone()).filter(|_| line.len() <= LONGEST_EXCERPT)?;
    let snippet = Snippet::source(line).line_start(number).path(&source.name);
    Some(snippet.annotation(AnnotationKind::Primary.span(marked)))
}

/// The errors and warnings of a file, in the order of their lines.
#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    findings: Vec<Finding>,
    /// The reading stopped, so there may be more errors.
    cut_short: bool,
}

impl Diagnosis {
    pub fn is_empty(&self) -> bool {
        self.findings.is_empty()
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// The messages alone, without their places.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.findings.iter().map(|finding| finding.message.as_str())
    }

    /// As [`Self::messages`], without the warnings.
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
            .map(|finding| finding.message.as_str())
    }

    fn append(&mut self, mut other: Self) {
        self.findings.append(&mut other.findings);
        self.cut_short |= other.cut_short;
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.findings.iter().map(|finding| &finding.picture).join("\n"))?;
        if self.cut_short { write!(f, "\nThe reading stopped after {MOST_ERRORS} errors.") } else { Ok(()) }
    }
}

impl std::error::Error for Diagnosis {}
