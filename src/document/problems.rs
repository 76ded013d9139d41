//! A file's mistakes, each shown with its line.

use super::Source;
use crate::text::{count, printable};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::{cell::RefCell, fmt, ops::Range};

/// More than this many are counted, not shown: past it they share a cause.
const MOST_SHOWN: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Severity {
    Error,
    Warning,
}

struct Problem {
    severity: Severity,
    span: Option<Range<usize>>,
    message: String,
}

#[derive(Default)]
pub(super) struct Problems {
    noted: RefCell<Vec<Problem>>,
    /// Mistakes in the files that this one names.
    elsewhere: RefCell<Diagnosis>,
}

impl Problems {
    pub fn note(&self, severity: Severity, span: Option<Range<usize>>, message: String) {
        self.noted.borrow_mut().push(Problem { severity, span, message });
    }

    pub fn include(&self, other: Diagnosis) {
        self.elsewhere.borrow_mut().append(other);
    }

    /// Notes a slip in the syntax, once a line.
    pub fn syntax(&self, error: &toml::de::Error, text: &str) {
        let start = |span: &Option<Range<usize>>| span.as_ref().map_or(0, |span| span.start);
        let here = start(&error.span());
        let same_line = self.noted.borrow().last().is_some_and(|last| {
            let there = start(&last.span);
            text.get(there.min(here)..there.max(here)).is_some_and(|between| !between.contains('\n'))
        });
        if !same_line {
            let from = text.get(..here).and_then(|before| before.rfind('\n')).map_or(0, |newline| newline + 1);
            let mend = likely_mend(text[from..].lines().next().unwrap_or_default(), error.message());
            self.note(Severity::Error, error.span(), format!("this is not TOML: {}{mend}", error.message()));
        }
    }

    pub fn diagnose(self, source: &Source) -> Diagnosis {
        let mut noted = self.noted.into_inner();
        noted.sort_by_key(|problem| problem.span.as_ref().map(|span| span.start));
        let unshown = noted.split_off(noted.len().min(MOST_SHOWN));
        let mut diagnosis = Diagnosis {
            findings: noted.iter().map(|problem| Finding::of(problem, source)).collect(),
            unshown_errors: unshown.iter().filter(|problem| problem.severity == Severity::Error).count(),
        };
        diagnosis.append(self.elsewhere.into_inner());
        diagnosis
    }
}

/// The slips that word processors and first-time writers make.
fn likely_mend(line: &str, message: &str) -> &'static str {
    let digit = |byte: &u8| byte.is_ascii_digit();
    match line.trim() {
        line if line.contains(['“', '”', '‘', '’', '„']) => "; use straight quotes (\"), not curly ones",
        line if line.contains('\u{a0}') => "; the line has a no-break space, so type its spaces again",
        line if line.starts_with("```") => "; remove this Markdown fence",
        line if line.starts_with('[') && message.contains("duplicate") => {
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
    fn of(problem: &Problem, source: &Source) -> Self {
        let level = match problem.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let report = match problem.span.as_ref().and_then(|span| excerpt(source, span)) {
            Some(snippet) => level.primary_title(&problem.message).element(snippet),
            None => Group::with_title(level.primary_title(format!("{}: {}", source.name, problem.message))),
        };
        let picture = printable(&Renderer::plain().term_width(100).render(&[report]));
        Self { severity: problem.severity, message: printable(&problem.message), picture }
    }
}

/// The line on which `span` starts, with the span marked.
fn excerpt<'a>(source: &'a Source, span: &Range<usize>) -> Option<Snippet<'a, annotate_snippets::Annotation<'a>>> {
    let (before, after) = source.text.split_at_checked(span.start)?;
    let from = before.rfind('\n').map_or(0, |newline| newline + 1);
    let to = span.start + after.find('\n').unwrap_or(after.len());
    let line = &source.text[from..to];
    let marked = span.start - from..span.end.clamp(span.start, to) - from;
    line.get(marked.clone())?;
    let snippet = Snippet::source(line).line_start(before.matches('\n').count() + 1).path(&source.name);
    Some(snippet.annotation(AnnotationKind::Primary.span(marked)))
}

/// The errors and warnings of a file, in the order of their lines.
#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    findings: Vec<Finding>,
    unshown_errors: usize,
}

impl Diagnosis {
    pub fn is_empty(&self) -> bool {
        self.findings.is_empty()
    }

    pub fn has_errors(&self) -> bool {
        self.unshown_errors > 0 || self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// The messages alone, without their places.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.findings.iter().map(|finding| finding.message.as_str())
    }

    fn append(&mut self, mut other: Self) {
        self.findings.append(&mut other.findings);
        self.unshown_errors += other.unshown_errors;
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pictures: Vec<&str> = self.findings.iter().map(|finding| finding.picture.as_str()).collect();
        f.write_str(&pictures.join("\n"))?;
        match self.unshown_errors {
            0 => Ok(()),
            more => write!(f, "\nand {} more", count(more, "error")),
        }
    }
}

impl std::error::Error for Diagnosis {}
