//! Prepares names and quoted text for messages, and suggests corrections for misspelt names.

pub const MAX_NAME: usize = 60;

/// Turns an id into a name for players: `heavy_pistol` becomes "Heavy pistol".
pub fn display_name(id: &str) -> String {
    let mut letters = id.chars().map(|c| if c == '_' { ' ' } else { c });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Returns whether a terminal would treat this character as a command, or reorder text for it,
/// instead of showing it.
pub fn is_control_character(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes text safe to print. Line breaks stay, and other control characters are escaped.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| {
            if is_control_character(c) && c != '\n' {
                c.escape_default().to_string()
            } else {
                c.into()
            }
        })
        .collect()
}

/// Shortens text from a file, so that a message that quotes it stays readable.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 80;
    if text.len() <= MOST {
        text.into()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(MOST)])
    }
}

/// Returns the end of a message about a misspelt name. It offers the closest valid name, or lists
/// them all if there are few.
pub fn suggestion<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let wrong = excerpt(wrong).to_lowercase();
    let choices: Vec<_> = choices.into_iter().collect();
    let similarity = |choice: &str| {
        let choice = choice.to_lowercase();
        let edits = strsim::osa_distance(&wrong, &choice);
        strsim::jaro_winkler(&wrong, &choice)
            .max(1.0 - edits as f64 / 5.0 - f64::from(edits >= choice.len()))
    };
    match choices
        .iter()
        .rev()
        .map(|choice| (similarity(choice), choice))
        .max_by(|a, b| a.0.total_cmp(&b.0))
    {
        Some((similarity, best)) if similarity >= 0.75 => format!("; did you mean `{best}`?"),
        Some(_) if choices.len() <= 12 => format!("; the choices are `{}`", choices.join("`, `")),
        _ => String::new(),
    }
}

/// Returns the index of `name` among `names`, or an error message with a suggestion.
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
