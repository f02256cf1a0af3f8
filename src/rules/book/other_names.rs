//! The other names that a spell goes by: that of the other edition, and that of the printed books.

use std::sync::LazyLock;

use crate::rules::names::key;

/// The names in one row are of one spell.
pub(super) const ALIKE: &[&[&str]] = &[
    &["Acid Arrow", "Melf's Acid Arrow"],
    &["Arcane Hand", "Bigby's Hand"],
    &["Arcane Sword", "Mordenkainen's Sword"],
    &["Arcanist's Magic Aura", "Nystul's Magic Aura"],
    &["Befuddlement", "Feeblemind"],
    &["Black Tentacles", "Evard's Black Tentacles"],
    &["Faithful Hound", "Mordenkainen's Faithful Hound"],
    &["Floating Disk", "Tenser's Floating Disk"],
    &["Freezing Sphere", "Otiluke's Freezing Sphere"],
    &["Hideous Laughter", "Tasha's Hideous Laughter"],
    &["Instant Summons", "Drawmij's Instant Summons"],
    &["Irresistible Dance", "Otto's Irresistible Dance"],
    &["Magnificent Mansion", "Mordenkainen's Magnificent Mansion"],
    &["Private Sanctum", "Mordenkainen's Private Sanctum"],
    &["Resilient Sphere", "Otiluke's Resilient Sphere"],
    &["Secret Chest", "Leomund's Secret Chest"],
    &["Shining Smite", "Branding Smite"],
    &["Telepathic Bond", "Rary's Telepathic Bond"],
    &["Tiny Hut", "Leomund's Tiny Hut"],
];

/// Those besides this one, which may be typed in any letter case and without its apostrophe.
pub fn other_names(name: &str) -> impl Iterator<Item = &'static str> + use<> {
    static KEYS: LazyLock<Vec<Vec<String>>> =
        LazyLock::new(|| ALIKE.iter().map(|row| row.iter().map(|it| key(it)).collect()).collect());
    let wanted = key(name);
    let row = KEYS.iter().zip(ALIKE).find(|(keys, _)| keys.contains(&wanted));
    let names = row.into_iter().flat_map(|(keys, names)| keys.iter().zip(*names));
    names.filter(move |(key, _)| **key != wanted).map(|(_, name)| *name)
}
