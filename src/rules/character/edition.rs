//! Taking a character from one edition to the other.

use super::classes::Class;
use super::features::{self, OriginKind};
use crate::rules::edition::Edition;
use crate::rules::sheet::Sheet;

impl Sheet {
    /// It keeps its subclasses, and those of its choices that the other edition has too.
    pub(super) fn set_edition(&mut self, edition: Edition) {
        if self.edition == edition {
            return;
        }
        let mut chosen = self.build.chosen.clone();
        let origins = self.origins();
        self.rebuild(|sheet| {
            sheet.edition = edition;
            sheet.build.masteries.clear();
            for held in &mut sheet.build.classes {
                let of_class = Class::by_key(&held.name).and_then(|it| it.at(edition, 1).caster);
                held.caster = of_class.or(held.caster);
            }
            for subclass in features::of_kind(edition, OriginKind::Subclass) {
                if let Some(class) = subclass.class
                    && origins.iter().any(|it| it.kind == subclass.kind && it.class == Some(class))
                {
                    sheet.build.subclasses.insert(class.to_owned(), subclass.name.to_owned());
                }
            }
        });
        let options = self.given_features().into_iter().flat_map(|held| &held.feature.options);
        let open: Vec<_> = options.chain(features::feats(edition)).map(|it| it.name).collect();
        chosen.retain(|name| open.contains(&name.as_str()));
        self.rebuild(|sheet| sheet.build.chosen = chosen);
    }
}
