//! A formula's text as a tree. Nothing here knows what a name means.

use std::ops::Range;

use super::Fault;

const MOST_CHARACTERS: usize = 500;
const MOST_DEPTH: usize = 20;

pub struct Term<'a> {
    /// Bytes of the formula.
    pub span: Range<usize>,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    Number(&'a str),
    Text(&'a str),
    /// With its dots, as `actor.hp`.
    Name(&'a str),
    Call(&'a str, Vec<Term<'a>>),
    Negative(Box<Term<'a>>),
    Not(Box<Term<'a>>),
    Pair(Operator, Box<[Term<'a>; 2]>),
    Bracketed(Box<Term<'a>>),
}

impl Term<'_> {
    /// The whole number that it ends with, or begins with.
    fn whole_number_at_edge(&self, is_end: bool) -> Option<&Self> {
        match &self.form {
            Form::Number(digits) => (!digits.contains('.')).then_some(self),
            Form::Pair(_, pair) => pair[usize::from(is_end)].whole_number_at_edge(is_end),
            Form::Negative(inner) | Form::Not(inner) if is_end => {
                inner.whole_number_at_edge(is_end)
            }
            _ => None,
        }
    }
}

pub const DECIMAL_COMMA: &str = "write a decimal with a point, as in 0.5";

/// The bytes of the first place where a comma between two arguments stands between digits, as in `0,5`.
pub fn decimal_comma(arguments: &[Term]) -> Option<Range<usize>> {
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

        pub rule whole() -> Term<'input> = _ term:term() _ { term }

        rule term() -> Term<'input> = precedence! {
            start:position!() form:@ end:position!() { Term { span: start..end, form } }
            --
            a:(@) _ "or" !letter() _ b:@ { Form::Pair(Or, [a, b].into()) }
            --
            a:(@) _ "and" !letter() _ b:@ { Form::Pair(And, [a, b].into()) }
            --
            "not" !letter() _ a:(@) { Form::Not(a.into()) }
            --
            a:(@) _ how:comparison() _ b:@ { Form::Pair(Compare(how), [a, b].into()) }
            --
            a:(@) _ how:sum() _ b:@ { Form::Pair(Calculate(how), [a, b].into()) }
            --
            a:(@) _ how:product() _ b:@ { Form::Pair(Calculate(how), [a, b].into()) }
            --
            "-" _ a:(@) { Form::Negative(a.into()) }
            "+" _ a:(@) { Form::Bracketed(a.into()) }
            --
            digits:$(digit()+ ("." digit()+)? / "." digit()+) { Form::Number(digits) }
            "'" text:$([^ '\'']*) "'" { Form::Text(text) }
            name:name() given:arguments()? {
                given.map_or(Form::Name(name), |given| Form::Call(name, given))
            }
            "(" _ inner:term() _ ")" { Form::Bracketed(inner.into()) }
        }

        rule comparison() -> Comparison
            = "==" { Equal } / "!=" { Unequal }
            / "<=" { AtMost } / "<" { Less }
            / ">=" { AtLeast } / ">" { More }
        rule sum() -> Arithmetic = "+" { Add } / "-" { Subtract }
        rule product() -> Arithmetic = "*" { Multiply } / "/" { Divide } / "%" { Remainder }
        rule arguments() -> Vec<Term<'input>> = _ "(" _ all:term() ** (_ "," _) _ ")" { all }
        rule name() -> &'input str = !keyword() name:$(word() ++ ".") { name }
        rule keyword() = ("and" / "or" / "not") !letter()
        rule word() = !digit() letter()+
        rule letter() = [c if is_letter(c)]
        rule digit() = ['0'..='9']
        rule _ = [c if c.is_whitespace()]*
    }
}

/// Whether it can be part of a name.
pub fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The bytes of each name in a formula, with its dots. Functions, and words in quotes, are left out.
/// The formula need not be sound.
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

pub fn parse(text: &str) -> Result<Term<'_>, Fault> {
    if let Some((past, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        let cause = format!("a formula is at most {MOST_CHARACTERS} characters");
        return Err(Fault::new(&(past..text.len()), cause));
    }
    check_brackets(text)?;
    formula::whole(text).map_err(|error| explain(text, error.location.offset))
}

fn check_brackets(text: &str) -> Result<(), Fault> {
    let fault = |at: usize, cause: &str| Err(Fault::new(&(at..at + 1), cause));
    let mut open = Vec::new();
    let mut quote = None;
    for (at, c) in text.char_indices() {
        match (c, quote) {
            ('\'', None) => quote = Some(at),
            ('\'', Some(_)) => quote = None,
            ('(', None) if open.len() == MOST_DEPTH => {
                return fault(
                    at,
                    &format!("a formula is at most {MOST_DEPTH} brackets deep"),
                );
            }
            ('(', None) => open.push(at),
            (')', None) if open.pop().is_none() => return fault(at, "this bracket closes nothing"),
            _ => {}
        }
    }
    match (quote, open.last()) {
        (Some(at), _) => fault(at, "this text has no closing quote"),
        (None, Some(&at)) => fault(at, "this bracket is never closed"),
        (None, None) => Ok(()),
    }
}

/// Names the slips that people make, who know other languages or have a word processor.
fn explain(text: &str, at: usize) -> Fault {
    let (before, rest) = text.split_at(at);
    let Some(next) = rest.chars().next() else {
        let cause = match text.trim() {
            "" => "the formula is empty",
            _ if text.trim_end().ends_with('%') => {
                "`%` gives a remainder; write a percentage as a plain number"
            }
            _ => "the formula ends too soon",
        };
        return Fault::new(&(at..at), cause);
    };
    let is_dice = matches!(next, 'd' | 'D') && before.ends_with(|c: char| c.is_ascii_digit());
    let length = match rest.find(|c| !is_letter(c)) {
        Some(0) => next.len_utf8(),
        end => end.unwrap_or(rest.len()),
    };
    let cause = match next {
        _ if is_dice => "a formula rolls no dice".into(),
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
    Fault::new(&(at..at + length), cause)
}
