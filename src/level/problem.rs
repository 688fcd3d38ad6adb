//! What is wrong with a level, and how that is told.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::node::Origin;
use super::source::Source;
use crate::grid::Square;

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
}

impl Problem {
    pub fn new(origin: Origin, cause: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            origin,
            cause: cause.into(),
            square: None,
        }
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
        Some(
            text[..text.floor_char_boundary(span.start)]
                .matches('\n')
                .count()
                + 1,
        )
    }

    fn render(&self, source: &Source) -> String {
        // A longer line is no help as a quotation, and slow to lay out.
        const LONGEST_QUOTED: usize = 2000;
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = level.primary_title(self.cause.as_str());
        let report = match &self.origin {
            Origin::Made => title.element(annotate_snippets::Origin::path(&source.label)),
            Origin::Override(argument) => {
                title.element(annotate_snippets::Origin::path(format!("--set {argument}")))
            }
            Origin::File(span) => {
                let text = source.text.trim_end();
                let at = text.floor_char_boundary(span.start);
                let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
                let line = text[start..].lines().next().unwrap_or("");
                let number = self.line(text).unwrap_or(1);
                if line.len() > LONGEST_QUOTED {
                    title.element(annotate_snippets::Origin::path(&source.label).line(number))
                } else {
                    let end = line.floor_char_boundary(span.end.max(at) - start);
                    let snippet = Snippet::source(line).line_start(number).path(&source.label);
                    title.element(
                        snippet
                            .annotation(AnnotationKind::Primary.span((at - start).min(end)..end)),
                    )
                }
            }
        };
        let report: [Group; 1] = [report];
        Renderer::plain().term_width(100).render(&report)
    }
}

/// Every problem found in one file, ready to be shown.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Problems(Vec<String>);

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
        Self(parts)
    }

    /// Each one as it is shown.
    pub fn reports(&self) -> &[String] {
        &self.0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("\n\n"))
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
