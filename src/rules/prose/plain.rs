//! Takes the markup out of a stat block or a spell, and mends what copying it broke.

use regex::Captures;
use unicode_normalization::UnicodeNormalization;

use super::{ABILITY, one_line};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};

/// Without markup, with one kind of dash, and with one space or up to two line breaks in a row.
pub fn plain(text: &str) -> String {
    let text = without_markup(&text.replace("\r\n", "\n"));
    let text: String = text.nfkc().filter_map(plain_character).collect();
    let lines: Vec<_> = text.lines().map(one_line).collect();
    let text = lines.join("\n");
    let text = pattern!(r"\n\n+").replace_all(text.trim(), "\n\n");
    with_usual_punctuation(&with_whole_words(&text))
}

fn without_markup(text: &str) -> String {
    let hidden = pattern!(
        r"(?s)\x1b\[[0-9;]*m|<!--.*?-->|<style.*?</style>|<script.*?</script>|<head>.*?</head>",
        r"|```(?:metadata|css)\n.*?```|```[a-z]+\n|!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)"
    );
    let text = hidden.replace_all(text, "");
    // The properties at the top of a note. Those with hit points are the stat block itself.
    let properties = pattern!(r"^\x{feff}?---\n(?:[a-zA-Z_ -]+:.*\n|\s*- .*\n)+---\n");
    let text = match properties.find(&text) {
        Some(found) if text[found.end()..].contains(|c: char| c.is_ascii_digit()) => {
            &text[found.end()..]
        }
        _ => &text,
    };
    let text = pattern!(r"(?i-u:<br ?/?>\n?|</(?:p|div|li|h[1-6])>)").replace_all(text, "\n");
    let link_or_style = pattern!(
        r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)",
        r"|</?(?:em|strong|b|i|u|a|span)(?: [^<>]*)?>"
    );
    let text = link_or_style.replace_all(&text, "$1$2");
    let layout = pattern!(r"</?[a-zA-Z][^<>]*>|\{\{[a-z,]*|\}\}|::|:?--+:?|\\(?:column|page)");
    let text = layout.replace_all(&text, " ");
    let entity = |found: &Captures| entity(&found[1]).unwrap_or(' ').to_string();
    pattern!(r"&(#?[0-9a-zA-Z]+);").replace_all(&text, entity).into_owned()
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "minus" | "ndash" => Some('-'),
        "mdash" => Some('—'),
        "apos" | "rsquo" => Some('\''),
        "times" => Some('×'),
        _ => match name.strip_prefix("#x") {
            Some(hex) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
            None => char::from_u32(name.strip_prefix('#')?.parse().ok()?),
        },
    }
}

fn plain_character(c: char) -> Option<char> {
    match c {
        '*' | '_' | '`' | '\\' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '#' | '>' | '|' | '•' => Some(' '),
        '−' | '\u{2010}'..='–' => Some('-'),
        '’' | '‘' => Some('\''),
        '⁄' => Some('/'),
        c if c.is_whitespace() || c.is_control() => Some(' '),
        c => Some(c),
    }
}

/// Joins the words that were split at the end of a line. Discord makes that line break a space.
fn with_whole_words(text: &str) -> String {
    // Some PDFs give one hyphen as two, with or without a soft hyphen between them.
    let text = pattern!(r"-[\x{ad}-]+").replace_all(text, "-");
    let text = pattern!(r"\x{ad}\s?").replace_all(&text, "");
    let text = pattern!(r"(?m)^[-+] (\pL|[0-9](?:st|nd|rd|th|/))").replace_all(&text, "$1");
    let of_the_rules = pattern!(
        "(?i-u)^(?:",
        ABILITY,
        "|",
        DAMAGE_TYPES.terms.join("|"),
        "|",
        CONDITIONS.terms.join("|"),
        "|damage|saving|attacks?|multiattack|recharge|failure|success(?:ful)?)$"
    );
    let join = |found: &Captures| {
        let (_, [start, gap, end]) = found.extract();
        let word = format!("{start}{end}");
        let is_compound =
            start.starts_with(|c: char| c.is_ascii_digit()) || ["at", "non"].contains(&start);
        if of_the_rules.is_match(&word) {
            word
        } else if gap.is_empty() || ["and", "or", "to"].contains(&end) {
            found[0].to_owned()
        } else if is_compound {
            format!("{start}-{end}")
        } else {
            word
        }
    };
    pattern!(r"([\pL0-9]+)-(\s?)([a-z]+)").replace_all(&text, join).into_owned()
}

/// So that one pattern serves for each kind of roll.
fn with_usual_punctuation(text: &str) -> String {
    let corrections = [
        (pattern!(r"([a-z)][.:])(\p{Lu})"), "$1 $2"),
        (pattern!(r"(?i-u)\bdc(?: ?[:=] ?)?([0-9])"), "DC $1"),
        (pattern!(r"(?:UTILITY SPELLS|Utility Spells)\s"), "Utility Spells. "),
        (
            pattern!(
                r"(?i-u)((?:melee|ranged)(?:\s(?:weapon|spell))?\sattack(?:\sroll)?)[.,;]?(\s[+-])"
            ),
            "$1:$2",
        ),
        (pattern!(r"([.,;]\s)(?:Hit\.?|(?:On (?:a )?hit|Damage)[:,])(\s[0-9(])"), "${1}Hit:$2"),
        // `Bite Melee Weapon Attack:`, where only bold type marked the end of the name.
        (
            pattern!(
                r"((?:^|\n|[.:] |Actions )\p{Lu}[\pL'-]+(?: \p{Lu}[\pL'-]+){0,3}(?: \([^()]*\))?)",
                r"(?: [-—])?\s((?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack(?: Roll)?:)"
            ),
            "$1. $2",
        ),
    ];
    let mut text = text.to_owned();
    for (slip, correction) in corrections {
        text = slip.replace_all(&text, correction).into_owned();
    }
    text
}
