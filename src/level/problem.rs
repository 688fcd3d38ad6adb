//! What is wrong with a level, and how that is told.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::node::{Node, Origin};
use super::source::Source;
use crate::grid::Square;

/// A longer line is no help as a quotation, and slow to lay out.
const LONGEST_QUOTED: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    /// The level cannot be played.
    Error,
    /// It can, but not as its designer is likely to have meant.
    Warning,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub origin: Origin,
    pub cause: String,
    /// Where on the board the trouble is, if anywhere.
    pub square: Option<Square>,
    /// A formula, and the bytes of it that are at fault.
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

    /// Narrows it to some bytes of a formula.
    pub fn within(self, formula: &Node, span: Range<usize>) -> Self {
        Self {
            formula: Some((formula.text.clone(), span)),
            ..self
        }
    }

    /// The bytes at fault in a file, given those of the whole value. `None` for a formula that is spelt with escapes.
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

    /// Counted from 1. `None` for what did not come from `text`.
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
        if line.len() > LONGEST_QUOTED || narrowed.is_none() {
            let place = annotate_snippets::Origin::path(&source.label).line(number);
            return self.quote_formula(report.element(place));
        }
        let end = line.floor_char_boundary(span.end.max(at) - start);
        let snippet = Snippet::source(line).line_start(number).path(&source.label);
        report.element(snippet.annotation(AnnotationKind::Primary.span((at - start).min(end)..end)))
    }

    /// For a formula that cannot be shown as a line of a file.
    fn quote_formula<'a>(&'a self, report: Group<'a>) -> Group<'a> {
        match &self.formula {
            Some((formula, span)) if formula.len() <= LONGEST_QUOTED => report.element(
                Snippet::source(formula)
                    .path("the formula")
                    .annotation(AnnotationKind::Primary.span(span.clone())),
            ),
            _ => report,
        }
    }
}

/// Counted from 1.
fn line_of(text: &str, byte: usize) -> usize {
    text[..text.floor_char_boundary(byte)].matches('\n').count() + 1
}

/// Every problem found in one file, ready to be shown.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Problems {
    reports: Vec<String>,
    first_cause: String,
}

impl Problems {
    /// A reader stops collecting here; more would only be scrolled past.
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

    /// For where there is room for only a line.
    pub fn first_cause(&self) -> &str {
        &self.first_cause
    }

    /// Each one as it is shown.
    pub fn reports(&self) -> &[String] {
        &self.reports
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reports.join("\n\n"))
    }
}

/// Whether a terminal would obey this character, or reorder text for it, rather than show it.
pub fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that is safe to print: line breaks stay, and other control characters are spelt out.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| {
            if is_command(c) && c != '\n' {
                c.escape_default().to_string()
            } else {
                c.into()
            }
        })
        .collect()
}

/// Shortens what a file said, so that a message about it stays readable.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 80;
    if text.len() <= MOST {
        text.into()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(MOST)])
    }
}

/// The end of a message about a misspelt name: the nearest right one, or all of a few.
pub fn suggestion<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let wrong = excerpt(wrong).to_lowercase();
    let choices: Vec<_> = choices.into_iter().collect();
    let likeness = |choice: &str| {
        let choice = choice.to_lowercase();
        let slips = strsim::osa_distance(&wrong, &choice);
        strsim::jaro_winkler(&wrong, &choice)
            .max(1.0 - slips as f64 / 5.0 - f64::from(slips >= choice.len()))
    };
    match choices
        .iter()
        .rev()
        .map(|choice| (likeness(choice), choice))
        .max_by(|a, b| a.0.total_cmp(&b.0))
    {
        Some((likeness, best)) if likeness >= 0.75 => format!("; did you mean `{best}`?"),
        Some(_) if choices.len() <= 12 => format!("; the choices are `{}`", choices.join("`, `")),
        _ => String::new(),
    }
}

/// The place of `name` among `names`, or a message with a suggestion.
pub fn find<'a>(
    noun: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    (names.clone().position(|known| known == name)).ok_or_else(|| {
        format!(
            "there is no {noun} `{}`{}",
            excerpt(name),
            suggestion(name, names)
        )
    })
}
