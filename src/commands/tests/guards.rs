//! What holds from every channel, and what no member can do to the others.

use super::*;

#[test]
fn a_name_that_fits_here_is_not_searched_for_elsewhere() {
    let mut table = fight();
    table.say("far#2: /hp maxhp 9");
    table.searches = 0;
    for who in ["goblins", "g1", "ogr", "kor", "Korga and Mira"] {
        table.say(&format!("gm: /attack +5 1d1 who:{who}"));
    }
    table.refuses("gm: /hp show who:gob", "gob");
    assert_eq!(table.searches, 0);
    table.say("gm: /hp show who:far").has("9/9");
    assert!(table.searches > 0);
}
