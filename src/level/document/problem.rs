//! Records the errors and warnings found in a file, and formats them for the user.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::node::{Node, Origin};
use super::source::Source;
use super::text::printable;
use crate::grid::Square;

/// A longer line is not quoted, because it would not help and is slow to lay out.
const MAX_QUOTED_LENGTH: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    /// The level cannot be played.
    Error,
    /// The level can be played, but probably not as its designer intended.
    Warning,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub origin: Origin,
    pub cause: String,
    /// Marks the square that the problem concerns, if there is one.
    pub square: Option<Square>,
    /// Holds the text of a formula and the range of its bytes that caused the problem.
    pub formula: Option<(String, Range<usize>)>,
}

impl Problem {
    pub fn new(origin: Origin, cause: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            origin,
            cause: cause.into(),
            square: None,
            formula: None,
        }
    }

    /// Narrows the problem to some bytes of a formula.
    pub fn within(self, formula: &Node, span: Range<usize>) -> Self {
        Self {
            formula: Some((formula.text.clone(), span)),
            ..self
        }
    }

    /// Returns the bytes of the file that caused the problem, given the bytes of the whole value.
    /// Returns `None` for a formula that is written with escapes.
    fn narrowed(&self, text: &str, value: &Range<usize>) -> Option<Range<usize>> {
        let Some((formula, span)) = &self.formula else {
            return Some(value.clone());
        };
        let start = value.start + text.get(value.clone())?.rfind(&format!("\"{formula}\""))? + 1;
        Some(start + span.start..start + span.end)
    }

    pub fn warning(origin: &Origin, cause: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::new(origin.clone(), cause)
        }
    }

    /// Returns the problem's line number, counted from 1, or `None` if the problem did not come
    /// from `text`.
    pub fn line(&self, text: &str) -> Option<usize> {
        let Origin::File(span) = &self.origin else {
            return None;
        };
        Some(line_of(text, span.start))
    }

    fn render(&self, level: &Source) -> String {
        let severity = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let report = Group::with_title(severity.primary_title(self.cause.as_str()));
        let place = annotate_snippets::Origin::path;
        let report = match &self.origin {
            Origin::Made => self.quote_formula(report.element(place(level.label.clone()))),
            Origin::Override(argument) => {
                self.quote_formula(report.element(place(format!("--set {argument}"))))
            }
            Origin::File(span) => self.quote_line(report, level, span),
            Origin::Pack(pack, span) => self.quote_line(report, pack, span),
        };
        Renderer::plain().term_width(100).render(&[report])
    }

    fn quote_line<'a>(
        &'a self,
        report: Group<'a>,
        source: &'a Source,
        value: &Range<usize>,
    ) -> Group<'a> {
        let text = source.text.trim_end();
        let narrowed = self.narrowed(text, value);
        let span = narrowed.as_ref().unwrap_or(value);
        let at = text.floor_char_boundary(span.start);
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or("");
        let number = line_of(text, at);
        if line.len() > MAX_QUOTED_LENGTH || narrowed.is_none() {
            let place = annotate_snippets::Origin::path(&source.label).line(number);
            return self.quote_formula(report.element(place));
        }
        let end = line.floor_char_boundary(span.end.max(at) - start);
        let snippet = Snippet::source(line).line_start(number).path(&source.label);
        report.element(snippet.annotation(AnnotationKind::Primary.span((at - start).min(end)..end)))
    }

    /// Quotes a formula by itself, for when it cannot be shown as a line of a file.
    fn quote_formula<'a>(&'a self, report: Group<'a>) -> Group<'a> {
        match &self.formula {
            Some((formula, span)) if formula.len() <= MAX_QUOTED_LENGTH => report.element(
                Snippet::source(formula)
                    .path("the formula")
                    .annotation(AnnotationKind::Primary.span(span.clone())),
            ),
            _ => report,
        }
    }
}

/// Returns the number of the line that contains a byte, counted from 1.
fn line_of(text: &str, byte: usize) -> usize {
    text[..text.floor_char_boundary(byte)].matches('\n').count() + 1
}

/// Holds every problem found in one file, formatted for display.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Problems {
    reports: Vec<String>,
    first_cause: String,
}

impl Problems {
    /// A reader stops collecting problems at this number, because nobody would read more.
    pub const MOST: usize = 100;

    pub fn new(source: &Source, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| {
            if let Origin::File(span) = &problem.origin {
                span.start
            } else {
                0
            }
        });
        let mut parts: Vec<_> = problems
            .iter()
            .map(|problem| printable(&problem.render(source)))
            .collect();
        if problems.len() >= Self::MOST {
            parts.push(format!(
                "These are the first {} problems; there may be more.",
                Self::MOST
            ));
        }
        Self {
            reports: parts,
            first_cause: problems
                .first()
                .map_or(String::new(), |first| printable(&first.cause)),
        }
    }

    /// Returns the cause of the first problem, for places that have room for only one line.
    pub fn first_cause(&self) -> &str {
        &self.first_cause
    }

    /// Returns the formatted report of each problem.
    pub fn reports(&self) -> &[String] {
        &self.reports
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reports.join("\n\n"))
    }
}
