//! From the plural of a monster's name to the name.

use crate::i18n::fold;

/// The ending of a plural, and that of its singular.
const ENDINGS: [(&str, &str); 12] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("i", "us"),
    ("ae", "a"),
    ("es", "s"),
    ("men", "man"),
    ("ice", "ouse"),
    ("en", ""),
    ("들", ""),
];

/// The one of `names` that `typed` is, or is the plural of. Failing that, a singular that is a part
/// of some name, as `sphinx` is for `sphinxes`, or else what was typed.
pub fn singular<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| (fold(name), name)).collect();
    let forms = forms(&fold(typed));
    let whole = forms.iter().find_map(|form| names.iter().find(|(folded, _)| folded == form));
    if let Some((_, name)) = whole {
        return (*name).to_owned();
    }
    let is_part = |form: &String| {
        names.iter().any(|(name, _)| format!(" {name} ").contains(&format!(" {form} ")))
    };
    // `bats` is a part of Swarm of Bats, but one who types it means the bat.
    forms.into_iter().skip(1).find(is_part).unwrap_or_else(|| typed.to_owned())
}

/// The name itself, and then each singular that it may have. In `swarms of rats` that is the first word's.
fn forms(name: &str) -> Vec<String> {
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let singulars = ENDINGS.iter().filter_map(|(plural, singular)| {
        Some(format!("{}{singular}{tail}", head.strip_suffix(plural)?))
    });
    [name.to_owned()].into_iter().chain(singulars).collect()
}
