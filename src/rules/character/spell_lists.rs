//! The spells that each class can learn.

/// By the class's key. There are none for a class that casts no spells of that level.
pub fn of(class: &str, level: u8) -> impl Iterator<Item = &'static str> + use<> {
    let start = format!("{class} {level}: ");
    let list = include_str!("spell_lists.txt").lines().find_map(|line| line.strip_prefix(&start));
    list.unwrap_or_default().split_terminator(", ")
}

pub fn has(class: &str, spell: &str) -> bool {
    let lines = include_str!("spell_lists.txt").lines().filter(|line| line.starts_with(class));
    lines
        .filter_map(|line| line.split_once(": "))
        .any(|(_, list)| list.split(", ").any(|it| it == spell))
}

#[cfg(test)]
mod tests {
    use crate::rules::book;
    use crate::rules::character::CLASSES;
    use crate::rules::edition::Edition::Of2024;

    #[test]
    fn every_listed_spell_is_in_the_book_at_that_level() {
        for class in CLASSES.iter().filter(|class| class.casting.is_some()) {
            assert!(super::of(class.key, 1).count() >= 10, "{}", class.key);
            for level in 0..=9 {
                for name in super::of(class.key, level) {
                    let found = book::spell(Of2024, name).map(|page| page.activity().level);
                    assert_eq!(found, Some(Some(level)), "{name}");
                }
            }
        }
    }
}
