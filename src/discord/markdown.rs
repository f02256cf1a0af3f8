//! Styled runs to Discord's markdown, so that what users typed stays text.

use std::borrow::Cow;

use crate::i18n::{Run, Style};

/// Looks like a backtick, and cannot end a code span.
const FALSE_BACKTICK: char = 'ˋ';

/// One line of a reply. Plain text may break it, as the catalogue's paragraphs do. What users type
/// has lost its line breaks as an option.
pub fn line(runs: &[Run], aside: bool) -> String {
    let mut out = String::with_capacity(runs.iter().map(|run| run.text.len() + 4).sum());
    let opening = if aside && !runs.is_empty() { "-# " } else { "" };
    out.push_str(opening);
    let mut start = out.len();
    for Run { style, text } in runs {
        match style {
            Style::Rendered => out.push_str(text),
            Style::Mention
                if text.trim_start_matches('&').bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                out.extend(["<@", text, ">"]);
            }
            Style::Plain => {
                for (index, part) in text.split('\n').enumerate() {
                    if index > 0 {
                        out.extend(["\n", opening]);
                        start = out.len();
                    }
                    push_styled(&mut out, start, Style::Plain, &flatten(part));
                }
            }
            _ => push_styled(&mut out, start, *style, &flatten(text)),
        }
    }
    out
}

/// Removes what could start a line or reverse the reading order of what follows.
pub fn flatten(text: &str) -> Cow<'_, str> {
    if !text.contains(|c| changes_direction(c) || is_control(c)) {
        return text.into();
    }
    let kept = text.chars().filter(|&c| !changes_direction(c));
    kept.map(|c| if is_control(c) { ' ' } else { c }).collect()
}

fn changes_direction(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn push_styled(out: &mut String, start: usize, style: Style, text: &str) {
    let mark = match style {
        _ if text.trim().is_empty() => return out.push_str(text),
        Style::Code => {
            out.push('`');
            // A link is found before code is, so a `[` anywhere earlier could open one that ends here.
            for c in text.chars() {
                if c == '(' && out.ends_with(']') {
                    out.push('\u{200B}');
                }
                out.push(if c == '`' { FALSE_BACKTICK } else { c });
            }
            return out.push('`');
        }
        Style::Bold => "**",
        Style::Struck => "~~",
        Style::Plain | Style::Mention | Style::Rendered => "",
    };
    let opens_line = out[start..].trim_start().is_empty();
    out.push_str(mark);
    for (at, c) in text.char_indices() {
        let before = &text[..at];
        let after = &text[at + c.len_utf8()..];
        let closes_link = c == '(' && out.ends_with(']');
        if closes_link
            || is_inline_markup(before, c, after)
            || (opens_line && is_block_markup(before, c, after))
        {
            out.push('\\');
        }
        out.push(c);
    }
    // Discord looks for the closing tildes without regard to backslashes.
    if style == Style::Struck && text.ends_with('~') {
        out.push('\u{200B}');
    }
    out.push_str(mark);
}

fn is_inline_markup(before: &str, c: char, after: &str) -> bool {
    match c {
        '\\' | '*' | '_' | '`' => true,
        // Only pairs count, but at the edge of a run the other half may be a neighbour's.
        '~' | '|' => {
            before.is_empty() || after.is_empty() || before.ends_with(c) || after.starts_with(c)
        }
        '<' => after.starts_with(|next: char| "@#:/+".contains(next) || next.is_ascii_alphabetic()),
        '@' => after.starts_with("everyone") || after.starts_with("here"),
        // A backslash in front of a URL does nothing. One inside it stops link and preview alike.
        ':' => after.starts_with("//") || opens_emoji(after),
        '.' => ["discord", "discordapp"].iter().any(|host| ends_with_any_case(before, host)),
        _ => false,
    }
}

/// Headings, quotes, small print and lists.
fn is_block_markup(before: &str, c: char, after: &str) -> bool {
    let ends_word = after.is_empty() || after.starts_with(char::is_whitespace);
    match c {
        '#' | '>' => before.trim_start().is_empty(),
        '-' => before.trim_start().is_empty() && (ends_word || after.starts_with('#')),
        '.' => {
            let number = before.trim_start();
            ends_word && !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
        }
        _ => false,
    }
}

fn opens_emoji(after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_+-".contains(c));
    rest.len() < after.len() && rest.starts_with(':')
}

fn ends_with_any_case(text: &str, end: &str) -> bool {
    let tail = text.len().checked_sub(end.len()).and_then(|at| text.get(at..));
    tail.is_some_and(|tail| tail.eq_ignore_ascii_case(end))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn styled(runs: &[(Style, &str)]) -> String {
        let runs: Vec<Run> =
            runs.iter().map(|&(style, text)| Run { style, text: text.to_owned() }).collect();
        line(&runs, false)
    }

    fn plain(text: &str) -> String {
        styled(&[(Style::Plain, text)])
    }

    #[test]
    fn harmless_text_is_left_alone() {
        for text in ["[4, 4] - 1 = 7", "-3 (half-orc) #2 > 1", "22/38 ~5 a|b", "1.5: d20<5 a@b.c"] {
            assert_eq!(plain(text), text);
        }
    }

    #[test]
    fn markup_is_escaped() {
        for (typed, sent) in [
            ("a**b**c __d__", r"a\*\*b\*\*c \_\_d\_\_"),
            (r"stairs\", r"stairs\\"),
            ("a ||b|| ~~c~~ `d`", r"a \|\|b\|\| \~\~c\~\~ \`d\`"),
            ("<@1> <#2> <t:3> @everyone", r"\<@1> \<#2> \<t:3> \@everyone"),
            ("[a](https://b.example)", r"[a]\(https\://b.example)"),
            ("Discord.gg/a :skull:", r"Discord\.gg/a \:skull:"),
            ("# big", r"\# big"),
            (" >>> quote", r" \>>> quote"),
            ("-# small", r"\-# small"),
            ("- item", r"\- item"),
            ("12. item", r"12\. item"),
            ("a\r# b\u{202E}c", "a # bc"),
            ("a\n# b", "a\n\\# b"),
        ] {
            assert_eq!(plain(typed), sent);
        }
    }

    #[test]
    fn styles_survive_their_neighbours() {
        use Style::{Bold, Code, Mention, Plain, Rendered, Struck};
        assert_eq!(styled(&[(Plain, r"a\"), (Bold, "17"), (Plain, "*")]), r"a\\**17**\*");
        assert_eq!(styled(&[(Plain, "a~"), (Struck, "b~")]), "a\\~~~b\\~\u{200B}~~");
        assert_eq!(styled(&[(Code, r"2d6*3 a_b\"), (Mention, "12")]), r"`2d6*3 a_b\`<@12>");
        assert_eq!(styled(&[(Code, "a``b"), (Bold, " ")]), "`aˋˋb` ");
        assert!(!styled(&[(Plain, "[Mira"), (Code, "a](https://b.example)")]).contains("]("));
        assert_eq!(styled(&[(Rendered, "-# **8**")]), "-# **8**");
    }

    #[test]
    fn small_print_cannot_be_made_a_heading() {
        assert_eq!(line(&[Run { style: Style::Plain, text: "# a".into() }], true), r"-# \# a");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn every_character_stays_and_no_mark_is_live(typed in r"[ a1é*_~|`\\<>@#:/.()\[\]-]{0,24}") {
            let sent = plain(&typed);
            let mut shown = String::new();
            let mut live = String::new();
            let mut chars = sent.chars();
            while let Some(c) = chars.next() {
                shown.push(if c == '\\' { chars.next().unwrap() } else { c });
                live.push(if c == '\\' { 'x' } else { c });
            }
            prop_assert_eq!(shown, typed);
            for mark in ["*", "_", "`", "~~", "||", "<@", "<#", "](", "://"] {
                prop_assert!(!live.contains(mark), "{} in {}", mark, sent);
            }
        }
    }
}
