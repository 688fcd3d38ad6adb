//! Parses a formula's text into a tree. Names are resolved later, by the compiler.

use std::ops::Range;

use super::error::FormulaError;

const MAX_CHARACTERS: usize = 500;
const MAX_DEPTH: usize = 20;

pub struct Expr<'a> {
    /// The expression occupies these bytes of the formula.
    pub span: Range<usize>,
    pub kind: ExprKind<'a>,
}

pub enum ExprKind<'a> {
    Number(&'a str),
    /// Dice text with no bonus, such as `4d6kh3`.
    Dice(&'a str),
    Text(&'a str),
    /// A name includes its dots, as in `actor.hp`.
    Name(&'a str),
    Call(&'a str, Vec<Expr<'a>>),
    Negative(Box<Expr<'a>>),
    Not(Box<Expr<'a>>),
    Pair(Operator, Box<[Expr<'a>; 2]>),
    Bracketed(Box<Expr<'a>>),
}

impl Expr<'_> {
    /// Returns the whole number at the end or the start of the expression, if there is one.
    fn whole_number_at_edge(&self, is_end: bool) -> Option<&Self> {
        match &self.kind {
            ExprKind::Number(digits) => (!digits.contains('.')).then_some(self),
            ExprKind::Pair(_, pair) => pair[usize::from(is_end)].whole_number_at_edge(is_end),
            ExprKind::Negative(inner) | ExprKind::Not(inner) if is_end => {
                inner.whole_number_at_edge(is_end)
            }
            _ => None,
        }
    }
}

pub const DECIMAL_COMMA: &str = "write a decimal with a point, as in 0.5";

/// Finds the first comma between arguments that has digits directly on both sides, as in `0,5`, and
/// returns the bytes of both numbers.
pub fn decimal_comma(arguments: &[Expr]) -> Option<Range<usize>> {
    arguments.windows(2).find_map(|pair| {
        let before = &pair[0].whole_number_at_edge(true)?.span;
        let after = &pair[1].whole_number_at_edge(false)?.span;
        (before.end + 1 == after.start).then_some(before.start..after.end)
    })
}

#[derive(Clone, Copy)]
pub enum Operator {
    And,
    Or,
    Compare(Comparison),
    Calculate(Arithmetic),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

peg::parser! {
    grammar formula() for str {
        use super::{Arithmetic::*, Comparison::*, Operator::*};

        pub rule whole() -> Expr<'input> = _ term:term() _ { term }

        rule term() -> Expr<'input> = precedence! {
            start:position!() kind:@ end:position!() { Expr { span: start..end, kind } }
            --
            a:(@) _ "or" !letter() _ b:@ { ExprKind::Pair(Or, [a, b].into()) }
            --
            a:(@) _ "and" !letter() _ b:@ { ExprKind::Pair(And, [a, b].into()) }
            --
            "not" !letter() _ a:(@) { ExprKind::Not(a.into()) }
            --
            a:(@) _ how:comparison() _ b:@ { ExprKind::Pair(Compare(how), [a, b].into()) }
            --
            a:(@) _ how:sum() _ b:@ { ExprKind::Pair(Calculate(how), [a, b].into()) }
            --
            a:(@) _ how:product() _ b:@ { ExprKind::Pair(Calculate(how), [a, b].into()) }
            --
            "-" _ a:(@) { ExprKind::Negative(a.into()) }
            "+" _ a:(@) { ExprKind::Bracketed(a.into()) }
            --
            text:$(digit()+ ['d' | 'D'] digit()+ ("!" !"=")? (['k' | 'K'] letter()+)?) { ExprKind::Dice(text) }
            digits:$(digit()+ ("." digit()+)? / "." digit()+) { ExprKind::Number(digits) }
            "'" text:$([^ '\'']*) "'" { ExprKind::Text(text) }
            name:name() given:arguments()? {
                given.map_or(ExprKind::Name(name), |given| ExprKind::Call(name, given))
            }
            "(" _ inner:term() _ ")" { ExprKind::Bracketed(inner.into()) }
        }

        rule comparison() -> Comparison
            = "==" { Equal } / "!=" { Unequal }
            / "<=" { AtMost } / "<" { Less }
            / ">=" { AtLeast } / ">" { More }
        rule sum() -> Arithmetic = "+" { Add } / "-" { Subtract }
        rule product() -> Arithmetic = "*" { Multiply } / "/" { Divide } / "%" { Remainder }
        rule arguments() -> Vec<Expr<'input>> = _ "(" _ all:term() ** (_ "," _) _ ")" { all }
        rule name() -> &'input str = !keyword() name:$(word() ++ ".") { name }
        rule keyword() = ("and" / "or" / "not") !letter()
        rule word() = !digit() letter()+
        rule letter() = [c if is_letter(c)]
        rule digit() = ['0'..='9']
        rule _ = [c if c.is_whitespace()]*
    }
}

/// Returns whether a character can be part of a name.
pub fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Returns the byte range of each name in a formula, including its dots. Functions and quoted text
/// are skipped. The formula need not be valid.
#[cfg(feature = "game")]
pub fn names_in(formula: &str) -> impl Iterator<Item = Range<usize>> {
    let is_of_name = |c: char| is_letter(c) || c == '.';
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + formula[at..].find(|c| is_of_name(c) || c == '\'')?;
            let rest = &formula[start..];
            if let Some(quoted) = rest.strip_prefix('\'') {
                at = start + quoted.find('\'')? + 2;
                continue;
            }
            at = start + rest.find(|c| !is_of_name(c)).unwrap_or(rest.len());
            if !formula[at..].trim_start().starts_with('(') {
                return Some(start..at);
            }
        }
    })
}

pub fn parse(text: &str) -> Result<Expr<'_>, FormulaError> {
    if let Some((past, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        let cause = format!("a formula is at most {MAX_CHARACTERS} characters");
        return Err(FormulaError::new(&(past..text.len()), cause));
    }
    check_brackets(text)?;
    formula::whole(text).map_err(|error| explain(text, error.location.offset))
}

fn check_brackets(text: &str) -> Result<(), FormulaError> {
    let to_error = |at: usize, cause: &str| Err(FormulaError::new(&(at..at + 1), cause));
    let mut open = Vec::new();
    let mut quote = None;
    for (at, c) in text.char_indices() {
        match (c, quote) {
            ('\'', None) => quote = Some(at),
            ('\'', Some(_)) => quote = None,
            ('(', None) if open.len() == MAX_DEPTH => {
                return to_error(
                    at,
                    &format!("a formula is at most {MAX_DEPTH} brackets deep"),
                );
            }
            ('(', None) => open.push(at),
            (')', None) if open.pop().is_none() => {
                return to_error(at, "this bracket closes nothing");
            }
            _ => {}
        }
    }
    match (quote, open.last()) {
        (Some(at), _) => to_error(at, "this text has no closing quote"),
        (None, Some(&at)) => to_error(at, "this bracket is never closed"),
        (None, None) => Ok(()),
    }
}

/// Explains a syntax error. It recognises habits from other languages, and characters that word
/// processors substitute.
fn explain(text: &str, at: usize) -> FormulaError {
    let (before, rest) = text.split_at(at);
    let Some(next) = rest.chars().next() else {
        let cause = match text.trim() {
            "" => "the formula is empty",
            _ if text.trim_end().ends_with('%') => {
                "`%` gives a remainder; write a percentage as a plain number"
            }
            _ => "the formula ends too soon",
        };
        return FormulaError::new(&(at..at), cause);
    };
    let length = match rest.find(|c| !is_letter(c)) {
        Some(0) => next.len_utf8(),
        end => end.unwrap_or(rest.len()),
    };
    let cause = match next {
        _ if ["AND", "OR", "And", "Or"].contains(&&rest[..length]) => {
            format!("write `{}`", rest[..length].to_lowercase())
        }
        ',' if before.ends_with(|c: char| c.is_ascii_digit()) => {
            format!("a comma cannot come here; {DECIMAL_COMMA}")
        }
        '&' => "write `and`".into(),
        '|' => "write `or`".into(),
        '!' => "write `not`".into(),
        '=' => "write `==`, `<=` or `>=` to compare".into(),
        '"' | '‘' | '’' | '“' | '”' | '`' => {
            "text in a formula goes in plain single quotes".into()
        }
        '−' | '–' | '—' => "write a plain `-`".into(),
        '×' => "write `*`".into(),
        _ => format!("`{}` cannot come here", &rest[..length]),
    };
    FormulaError::new(&(at..at + length), cause)
}
