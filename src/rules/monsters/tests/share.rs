//! How much of the monsters of 2014 is applied.

use super::*;
use crate::rules::model::Automation;

/// The traits and actions that only move a monster, or tell of its senses or its story.
const BESIDE_THE_FIGHT: &str = "\
    Aggressive, Air Form, Amorphous, Amphibious, Beast of Burden, Blind Senses, Change Shape, \
    Cunning Action, Detect, Divine Awareness, Earth Glide, Echolocation, Elemental Demise, \
    Ephemeral, Ethereal Jaunt, Ethereal Sight, Ethereal Stride, Etherealness, False Appearance, \
    Faultless Tracker, Flyby, Forbiddance, Heart Sight, Hellish Rejuvenation, Hold Breath, \
    Ice Walk, Ignited Illumination, Illumination, Illusory Appearance, Immutable Form, \
    Incorporeal Movement, Inscrutable, Iron Scent, Keen Hearing, Keen Hearing and Sight, \
    Keen Hearing and Smell, Keen Senses, Keen Sight, Keen Sight and Smell, Keen Smell, \
    Labyrinthine Recall, Limited Amphibiousness, Limited Telepathy, Mimicry, Move, \
    Nightmare Haunting, Nimble Escape, Probing Telepathy, Read Thoughts, Rejuvenation, \
    Running Leap, Sense Magic, Shadow Stealth, Shapechanger, Shark Telepathy, Shielded Mind, \
    Shriek, Siege Monster, Snow Camouflage, Speak with Beasts and Plants, Spider Climb, \
    Standing Leap, Stone Camouflage, Telepathic Bond, Teleport, Transparent, Treasure Sense, \
    Tree Stride, Tunneler, Underwater Camouflage, Vampire Weaknesses, Variable Illumination, \
    Wakeful, Water Breathing, Water Form, Web Sense, Web Walker, Whirlwind of Sand";

#[test]
fn nine_in_ten_entries_of_2014_that_matter_in_a_fight_are_applied() {
    let mut total = 0;
    let mut others = Vec::new();
    for monster in names_of(Of2014) {
        for entry in entries(&find(Of2014, monster).unwrap()) {
            if BESIDE_THE_FIGHT.split(", ").any(|name| name == entry.name) {
                continue;
            }
            total += 1;
            if entry.automation != Automation::Applied {
                others.push(format!("{monster}: {} ({:?})", entry.name, entry.automation));
            }
        }
    }
    println!("{} of {total} are not applied: {}", others.len(), others.join(", "));
    assert!(total > names_of(Of2014).count(), "{total}");
    assert!(10 * others.len() <= total);
}
