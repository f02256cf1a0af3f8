//! The spells that each class can learn.

use crate::rules::edition::Edition;

fn lists(edition: Edition) -> &'static str {
    match edition {
        Edition::Of2024 => include_str!("spell_lists.txt"),
        Edition::Of2014 => include_str!("2014/spell_lists.txt"),
    }
}

/// By the class's key. There are none for a class that casts no spells of that level.
pub fn of(edition: Edition, class: &str, level: u8) -> impl Iterator<Item = &'static str> + use<> {
    let start = format!("{class} {level}: ");
    let list = lists(edition).lines().find_map(|line| line.strip_prefix(&start));
    list.unwrap_or_default().split_terminator(", ")
}

pub fn has(edition: Edition, class: &str, spell: &str) -> bool {
    let lines = lists(edition).lines().filter(|line| line.starts_with(class));
    lines
        .filter_map(|line| line.split_once(": "))
        .any(|(_, list)| list.split(", ").any(|it| it == spell))
}

#[cfg(test)]
mod tests {
    use crate::rules::book;
    use crate::rules::character::CLASSES;
    use crate::rules::edition::Edition;

    #[test]
    fn every_listed_spell_is_in_the_book_at_that_level() {
        // The shortest list of level 1 in SRD 5.1 is the warlock's.
        for (edition, least) in [(Edition::Of2024, 10), (Edition::Of2014, 7)] {
            for class in CLASSES.iter().filter(|class| class.casting.is_some()) {
                assert!(super::of(edition, class.key, 1).count() >= least, "{}", class.key);
                for level in 0..=9 {
                    for name in super::of(edition, class.key, level) {
                        let found = book::spell(edition, name).map(|page| page.activity().level);
                        assert_eq!(found, Some(Some(level)), "{name}");
                    }
                }
            }
        }
    }
}
