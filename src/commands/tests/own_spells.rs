//! Spells that a table or a sheet has written out.

use super::*;

#[test]
fn a_spell_on_a_sheet_has_a_card_that_grows_with_the_slot() {
    let mut table = fight();
    let rules = r"spell Frost Lash\n  level 1\n  range 30\n  save con {dc} half\n    damage {3+up}d6[cold]\nspell Fireball\n  level 3\n  damage 1d4[fire]\n";
    let sheet = format!(
        r#"{{"name":"Ysa","level":5,"max_hp":20,"slots":[2],"scores":{{}},"spell_dc":14,"rules":"{rules}"}}"#
    );
    table.say(&format!("cy: /character import file:={sheet}"));
    table.say("cy: click Confirm");
    table.say("cy: /lookup frost lash").has("DC 14").has("3d6 cold").has("4d6 cold");
    table.say("cy: /lookup frost la").has("Shown for Ysa");
    table.refuses("cy: /lookup frost lahs", "nothing called");
    table.say("cy: click Frost Lash").has("3d6 cold");
    table.say("cy: /cast frost lash");
    table.say("cy: click About").has("Range: 30 feet");
    table.refuses("ann: /lookup frost lash", "nothing called");

    table.say("cy: /lookup fireball").has("1d4 fire");
    table.say("cy: click Fireball (SRD)").has("8d6 fire");
    assert!(table.say("cy: click Share").public().contains("8d6 fire"));
}
