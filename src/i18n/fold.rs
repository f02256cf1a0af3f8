//! Reading names and signs as people mean them.

use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: letter case, Unicode form, kind of apostrophe, invisible
/// characters and runs of spaces make no difference.
pub fn fold(name: &str) -> String {
    if is_tidy(name) {
        return name.to_ascii_lowercase();
    }
    if name.is_ascii() && !name.contains('`') {
        let mut folded = String::with_capacity(name.len());
        for word in name.split_whitespace() {
            if !folded.is_empty() {
                folded.push(' ');
            }
            folded.push_str(word);
        }
        folded.make_ascii_lowercase();
        return folded;
    }
    let visible = name.chars().filter_map(|c| match c {
        '’' | '‘' | 'ʼ' | '`' | '´' | '′' | '＇' => Some('\''),
        _ if is_invisible(c) => None,
        other => Some(other),
    });
    // Going through upper case makes `ß` meet `ss`, and a final sigma meet the other one.
    let lowered: String =
        visible.nfkc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect();
    lowered.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether it is words of visible ASCII with one space between them, as the rules' names are.
fn is_tidy(name: &str) -> bool {
    let mut previous = b' ';
    for &byte in name.as_bytes() {
        let is_gap = byte == b' ' && previous != b' ';
        if !is_gap && (!byte.is_ascii_graphic() || byte == b'`') {
            return false;
        }
        previous = byte;
    }
    previous != b' '
}

/// Whether `folded` is what a name folds to. The first letter rules out most names, and so saves
/// folding them.
pub fn folds_to(name: &str, folded: &str) -> bool {
    if let (Some(first), Some(wanted)) = (name.bytes().next(), folded.bytes().next())
        && first.is_ascii_alphabetic()
        && wanted.is_ascii()
        && !first.eq_ignore_ascii_case(&wanted)
    {
        return false;
    }
    fold(name) == folded
}

/// Whether it takes no room on the screen. Such characters come along with pasted text.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}')
}

/// `-` for any minus sign, hyphen or dash, and any other character unchanged.
pub fn plain_minus(c: char) -> char {
    match c {
        '−' | '\u{2010}'..='\u{2015}' | '➖' | '－' => '-',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::{fold, plain_minus};

    #[test]
    fn every_dash_is_a_minus() {
        assert_eq!("−‐‑–—➖－1+".chars().map(plain_minus).collect::<String>(), "-------1+");
    }

    #[test]
    fn spellings_of_one_name_meet() {
        for (one, other) in [
            ("D’Artagnan", "d'artagnan"),
            ("E\u{301}owyn", "éowyn"),
            ("Ｇｏｂｌｉｎ\u{a0} １", " goblin 1"),
            ("\u{1100}\u{1161}", "가"),
            (" D`Artagnan \t II", "d’artagnan ii"),
            (" Sir \t BO ", "Ｓir bo"),
            ("STRASSE", "Straße"),
        ] {
            assert_eq!(fold(one), fold(other));
        }
        assert_ne!(fold("Éowyn"), fold("Eowyn"));
    }
}
