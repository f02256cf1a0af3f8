//! What a file only names: its species, subclasses, features and equipment.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::left_out::owner;
use crate::i18n::fold;
use crate::rules::action::Size;
use crate::rules::character::equipment::{ArmorKind, Tool, WeaponKind, words};
use crate::rules::character::features::{self, Feature, Origin, OriginKind, Unless};
use crate::rules::character::{Class, Training, Worn, name};
use crate::rules::edition::Edition;
use crate::rules::model::Automation;
use crate::rules::sheet::MAX_HP;

const MAX_SPEED: i32 = 1_000;
/// Outside the SRD, features with other rules have these names.
const SHARED_NAMES: [&str; 2] = ["lucky", "divine strike"];

/// What a character's file names, in its own spelling.
#[derive(Default)]
pub struct Named<'a> {
    pub edition: Edition,
    pub species: &'a str,
    pub size: Option<Size>,
    /// That of its species, in feet.
    pub speed: Option<i32>,
    pub xp: Option<i32>,
    /// Each after the name of its class.
    pub subclasses: Vec<(&'a str, &'a str)>,
    /// With its feats and the options that it has picked.
    pub features: Vec<&'a str>,
    pub masteries: Vec<&'static WeaponKind>,
    pub tools: Vec<(&'static Tool, Training)>,
    pub armor: Option<NamedArmor<'a>>,
    pub has_shield: bool,
}

pub struct NamedArmor<'a> {
    pub name: &'a str,
    pub kind: &'static ArmorKind,
    pub is_noisy: bool,
}

/// `protector` for `Divine Order: Protector`, and `magic initiate` for `Magic Initiate (Cleric)`.
pub fn feature_key(name: &str) -> String {
    let name = name::fitted(name);
    let name = name.split('(').next().unwrap_or_default();
    fold(name.rsplit(':').next().unwrap_or_default())
}

fn is_called(key: &str, names: &[&str]) -> bool {
    names.iter().any(|name| fold(name) == key)
}

/// `Lightfoot Halfling` is a halfling, but `Half-Elf` is no elf.
fn species(edition: Edition, name: &str) -> Option<&'static Origin> {
    let words = words(&name::fitted(name));
    let has = |word: &str| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    features::of_kind(edition, OriginKind::Species)
        .find(|it| it.name.split('-').all(has) && has("half") == it.name.starts_with("Half-"))
}

impl Draft {
    /// Gives the sheet the origins, features and equipment that the file names. The file's totals
    /// already include what these add, so no total changes.
    pub fn recognise(&mut self, named: &Named) {
        self.sheet.edition = named.edition;
        self.recognise_origins(named);
        let mut keys: BTreeSet<_> = named.features.iter().map(|it| feature_key(it)).collect();
        keys.insert(feature_key(named.species));
        let found = self.recognise_features(&keys);
        if named.edition == Edition::Of2014 {
            self.turn_off_unlisted_traits(&found);
        }
        self.recognise_equipment(named);

        let sheet = &mut self.sheet;
        let gain = sheet.speed_gain(|unless| unless != Unless::Never);
        let speed = named.speed.filter(|speed| (1..=MAX_SPEED).contains(speed));
        sheet.traits.speed = speed.map(|speed| (speed + gain).unsigned_abs());
        sheet.traits.size = named.size;
        sheet.traits.xp = named.xp.map(|xp| xp.clamp(0, MAX_HP.cast_signed()).unsigned_abs());
        sheet.set_usual_body();
        self.forget_applied_features();
    }

    /// What the book's rules for the sheet's features apply is no longer left out.
    fn forget_applied_features(&mut self) {
        let pages = self.sheet.features().into_iter().flat_map(|held| {
            let pages = held.feature.pages_at(held.level);
            let mut names: Vec<_> = pages.iter().map(|page| page.name()).collect();
            if held.feature.automation() != Automation::Manual {
                names.push(held.feature.name);
                names.extend(&held.feature.aliases);
            }
            names
        });
        let mut applied: BTreeSet<_> = pages.map(fold).collect();
        self.left_out.forget_applied(|name| applied.contains(&feature_key(name)));
        self.known.append(&mut applied);
    }

    fn recognise_origins(&mut self, named: &Named) {
        let build = &mut self.sheet.build;
        let given = name::fitted(named.species);
        let known = species(named.edition, &given).map(|origin| origin.name.to_owned());
        let mut unknown = Vec::new();
        build.species = known;
        if build.species.is_none() && !given.is_empty() {
            unknown.push(given.clone());
            build.species = Some(given);
        }
        for (class, subclass) in &named.subclasses {
            let class = fold(&name::fitted(class));
            let subclass = name::fitted(subclass);
            if subclass.is_empty() || build.classes.iter().all(|held| held.name != class) {
                continue;
            }
            let key = feature_key(&subclass);
            let known = features::of_kind(named.edition, OriginKind::Subclass).find(|it| {
                it.class == Some(class.as_str())
                    && (fold(it.name) == key || is_called(&key, &it.aliases))
            });
            if known.is_none() {
                unknown.push(subclass.clone());
            }
            build.subclasses.insert(class, known.map_or(subclass, |it| it.name.to_owned()));
        }
        let classes = build.classes.iter().filter(|held| Class::by_key(&held.name).is_none());
        unknown.extend(classes.map(|held| held.name.clone()));
        for name in unknown.iter().filter(|name| !name.is_empty()) {
            self.left_out.add(super::Reason::Origin, name);
        }
    }

    /// An alias counts only for a feature of the character's own origins, so that the feat Lucky
    /// is not taken for the halfling's trait.
    fn recognise_features(&mut self, keys: &BTreeSet<String>) -> Vec<&'static Feature> {
        let origins = self.sheet.origins();
        let own: Vec<_> = origins.iter().flat_map(|origin| origin.all_features()).collect();
        let all = self.sheet.nameable_features();
        let held = self.sheet.features();
        let mut found = Vec::new();
        for key in keys {
            let by_alias = own.iter().copied().find(|it| is_called(key, &it.aliases));
            let by_name = all.iter().map(|it| it.feature).find(|it| fold(it.name) == *key);
            let Some(feature) = by_name.or(by_alias) else { continue };
            if SHARED_NAMES.contains(&key.as_str()) && !own.contains(&feature) {
                continue;
            }
            self.known.insert(key.clone());
            found.push(feature);
            let is_option = own.iter().any(|parent| parent.options.contains(feature));
            let is_feat = features::feats(self.sheet.edition).any(|it| std::ptr::eq(it, feature));
            let is_held = held.iter().any(|it| it.feature.name == feature.name);
            if !is_held && (is_option || is_feat || !feature.pages().is_empty()) {
                self.sheet.build.chosen.insert(feature.name.to_owned());
            }
        }
        found
    }

    /// A variant of a race may lack what the SRD gives it.
    fn turn_off_unlisted_traits(&mut self, found: &[&'static Feature]) {
        let origins = self.sheet.origins();
        let species = origins.into_iter().filter(|origin| origin.kind == OriginKind::Species);
        for feature in species.flat_map(|origin| &origin.features) {
            let does_anything =
                feature.options.is_empty() && feature.automation() != Automation::Manual;
            if does_anything && found.iter().all(|it| it.name != feature.name) {
                self.sheet.build.removed.insert(feature.name.to_owned());
            }
        }
    }

    fn recognise_equipment(&mut self, named: &Named) {
        let build = &mut self.sheet.build;
        build.masteries.extend(named.masteries.iter().map(|kind| kind.name.to_owned()));
        for (tool, training) in &named.tools {
            let held = build.tools.entry(tool.name.to_owned()).or_default();
            *held = (*held).max(*training);
        }
        build.has_shield = named.has_shield;
        let Some(NamedArmor { name, kind, is_noisy }) = named.armor else { return };
        let magic = (1..=3).find(|magic| name.contains(&format!("+{magic}"))).unwrap_or(0);
        let is_silent = kind.is_noisy && !is_noisy;
        build.worn = Some(Worn { kind: kind.name.to_owned(), magic, is_silent });
        if kind.is_noisy {
            self.left_out
                .forget_applied(|it| it.ends_with("(stealth)") && owner(it) == owner(name));
        }
    }
}
