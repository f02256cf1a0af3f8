//! Ids outlive the release that made them.

use super::*;
use crate::framework::Fields;

/// What this release calls the control that an id asks for.
fn understood(id: &str) -> Option<String> {
    let (name, fields) = Fields::of(id)?;
    FEATURES.handlers().find(|handler| handler.name() == name)?.current_id(fields)
}

/// Ids that are on messages in people's channels, and what their fields stand for, in order.
/// Add to the list; never change an id.
const RELEASED: &[(&str, &str)] = &[
    ("2:about:9.2:Troll%3a Rend", "creature name"),
    ("2:accept:k3", "resolution"),
    ("2:act:7:3", "fight step"),
    ("2:act-for:7", "fight"),
    ("2:again:=2d6", "formula"),
    ("2:amend:k3", "resolution"),
    ("2:amending:k3:z9:1", "resolution opened_by roll"),
    ("2:answer:k3:1:Shield", "resolution roll value"),
    ("2:award:7", "fight"),
    ("2:count-xp:7", "fight"),
    ("2:counted:7:1", "fight page"),
    ("2:level-up:9.2", "character"),
    ("2:back:7:3", "fight step"),
    ("2:bestiary:25", "from"),
    ("2:block:5.7.2", "creature"),
    ("2:board:7", "fight"),
    ("2:bonus:k3:9.2:z9", "resolution roller opened_by"),
    ("2:choices:9.2:armor", "creature topic"),
    ("2:chosen:9.2:spells1:1", "creature topic page"),
    ("2:card:1:9:Symbol", "page creature name"),
    ("2:card-part:0:9:Troll", "page creature name"),
    ("2:close:k3", "resolution"),
    ("2:delete:9.2:k3", "creature last"),
    ("2:do::combat start", "guard call"),
    ("2:do:ok3:hp damage|amount=7^p^c|who=#2", "guard call"),
    ("2:do:rk3:hp set|value=7", "guard call"),
    ("2:either:k3:9.2:z9:1", "resolution roller opened_by choice"),
    ("2:encounter:add:#3826002220:Bridge", "how list name"),
    ("2:encounter-save:=2 Ogre:", "list name"),
    ("2:encounter-start:k3:#3826002220", "shown_by list"),
    ("2:encounters:25", "from"),
    ("2:end:z9:7", "channel fight"),
    ("2:keep-slots:9.2", "character"),
    ("2:nudge:7", "fight"),
    ("2:orders:9.2", "character"),
    ("2:resume:k3", "resolution"),
    ("2:unorder:k3:1", "resolution amended"),
    ("2:fill:fk3:1:who:attack|what=axe", "guard page option call"),
    ("2:fixtest:k3:z9:hq2p:a:Stealth:=1d20+5", "roll author minute faces test formula"),
    ("2:fix:k3:z9:hq2p:a:=1d20+5", "roll author minute faces formula"),
    ("2:forget:9", "user"),
    ("2:full:7:!3[]28[fire]", "roll hit"),
    ("2:give:z9:1:k3:d!28[fire]", "opened_by page roll share"),
    ("2:give:z9:0:k3:h28[]", "opened_by page roll share"),
    ("2:give:z9:0:k3:+12", "opened_by page roll share"),
    ("2:guess:k3:0:false", "resolution guess is_true"),
    ("2:half:7:28[fire]", "roll hit"),
    ("2:heal:7:12", "roll amount"),
    ("2:help:spells", "topic"),
    ("2:hitdie:9.2:10:true", "alone sides is_menu"),
    ("2:hitdie::8:false", "alone sides is_menu"),
    ("2:hold:k3:5.7.2", "change creature"),
    ("2:import:7", "request"),
    ("2:interrupt:k3:9.2:Counterspell", "resolution by spell"),
    ("2:join:7", "fight"),
    ("2:judge:k3:1:false", "resolution roll is_hit"),
    ("2:lair:5.7.2:true", "creature is_inside"),
    ("2:marker:7:2:0", "fight marker action"),
    ("2:member:ok3:who:hp heal|amount=7", "guard option call"),
    ("2:mine:k3", "resolution"),
    ("2:monsters", ""),
    ("2:next:7:3", "fight step"),
    ("2:odds:4,-2:#3826002220", "totals formula"),
    ("2:party", ""),
    ("2:pick:fk3:1", "guard page"),
    ("2:play", ""),
    ("2:push:k3:z9:1:a:yz 3", "roll author tries faces formula"),
    ("2:react:k3:z9:1:Shield", "resolution opened_by roll value"),
    ("2:repeat:k3", "resolution"),
    ("2:rest-of:k3", "resolution"),
    ("2:results:k3", "resolution"),
    ("2:retry:2:=1d20", "tries formula"),
    ("2:reveal:7:9", "roll author"),
    ("2:rules:9:Fireball", "creature name"),
    ("2:save:9:2-1", "creature saves"),
    ("2:sheet:9.2:skills:class,level,experts,hp", "creature part given"),
    ("2:share:0:9:Fireball", "page creature name"),
    ("2:show", ""),
    ("2:skills:9", "creature"),
    ("2:spell-import:7", "request"),
    ("2:start-sheet:9", "creature"),
    ("2:statblock", ""),
    ("2:target:ok3:hp damage|amount=7", "guard call"),
    ("2:topics", ""),
    ("2:undo:7:9", "change author"),
    ("2:unhere", ""),
    ("2:which:k3:z9", "resolution opened_by"),
    ("2:zone:7:2:Web:3,4", "fight source name targets"),
];

#[test]
fn released_ids_keep_their_meaning() {
    for (id, field_names) in RELEASED {
        assert_eq!(understood(id).as_deref(), Some(*id));
        let (name, _) = Fields::of(id).unwrap();
        let handler = FEATURES.handlers().find(|handler| handler.name() == name).unwrap();
        assert_eq!(handler.field_names().join(" "), *field_names, "{id}");
    }
}

#[test]
fn every_control_has_a_pinned_id() {
    let pinned: BTreeSet<_> = RELEASED.iter().map(|(id, _)| Fields::of(id).unwrap().0).collect();
    let handled: BTreeSet<_> = FEATURES.handlers().map(|handler| handler.name()).collect();
    assert_eq!(handled, pinned);
}

/// These are on older messages still. Never change an entry.
#[test]
fn ids_of_the_first_version_keep_their_meaning() {
    for (released, current) in [
        ("1:again:=2d6 # a:b%41", "2:again:=2d6 # a%3ab%2541"),
        ("1:again:#3826002220", "2:again:#3826002220"),
        ("1:odds:4,-2:=d6; 4dF", "2:odds:4,-2:=d6; 4dF"),
        ("1:reveal:7:9", "2:reveal:7:9"),
        ("1:full:7:!3[]28[fire]", "2:full:7:!3[]28[fire]"),
        ("1:half:7:!3[]28[fire]", "2:half:7:!3[]28[fire]"),
        ("1:heal:7:12", "2:heal:7:12"),
        ("1:undo:7:9", "2:undo:7:9"),
        ("1:save:9:2-1", "2:save:9:2-1"),
        ("1:party:", "2:party"),
        ("1:join:7", "2:join:7"),
        ("1:next:7:3", "2:next:7:3"),
        ("1:board:7", "2:board:7"),
        ("1:show:", "2:show"),
        ("1:monsters:", "2:monsters"),
        ("1:forget:9", "2:forget:9"),
        ("1:help:hp", "2:help:hp"),
    ] {
        assert_eq!(understood(released).as_deref(), Some(current));
        assert_eq!(understood(current).as_deref(), Some(current));
    }
    assert_eq!(
        crate::framework::TextRef::in_message("a"),
        crate::framework::TextRef::InMessage(3_826_002_220)
    );
}

#[test]
fn ids_that_we_never_made_mean_nothing() {
    for id in [
        "",
        "again:2d6",
        "3:party",
        "1:full:7:-5[fire]",
        "1:full:7:NaN[]",
        "1:again:é",
        "2:again:=%é",
        "2:#1",
    ] {
        assert_eq!(understood(id), None, "{id}");
    }
}

#[test]
fn no_two_controls_share_a_name() {
    let names: Vec<_> = FEATURES.handlers().map(|handler| handler.name()).collect();
    assert_eq!(names.iter().collect::<std::collections::BTreeSet<_>>().len(), names.len());
}
