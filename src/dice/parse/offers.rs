//! Filters an error's offers, so that each is accepted and none is more public than was asked.

use super::tail::audience;
use super::words::{Meaning, meaning};
use crate::dice::formula::Audience;
use crate::dice::{Error, Formula, Offer};

/// Offers are buttons, in one row.
const MAX_OFFERS: usize = 3;
/// How many times over an offer mends the same slip.
const MAX_SLIPS: usize = 20;

/// `read` is the parser that refused `text`.
pub(super) fn with_sound_offers(
    mut error: Error,
    text: &str,
    read: impl Fn(&str) -> Result<Formula, Error>,
) -> Error {
    let audience = audience_asked(text);
    let mut sound: Vec<Offer> = Vec::new();
    for (place, mut offer) in std::mem::take(error.offers_mut()).into_iter().enumerate() {
        let Some(mut formula) = mend_later_slips(&mut offer, place, &error, &read) else {
            continue;
        };
        if formula.audience < audience {
            formula.audience = audience;
            offer.formula = formula.to_string();
        }
        let is_new = sound.iter().all(|other| other.formula != offer.formula);
        if is_new && read(&offer.formula).is_ok() {
            sound.push(offer);
        }
    }
    sound.truncate(MAX_OFFERS);
    *error.offers_mut() = sound;
    error
}

/// Where the slip that caused `error` comes again further on, mends it as the offer at `place`
/// mended the first. Gives what the offer then reads as, or `None` if it has another fault.
fn mend_later_slips(
    offer: &mut Offer,
    place: usize,
    error: &Error,
    read: &impl Fn(&str) -> Result<Formula, Error>,
) -> Option<Formula> {
    for _ in 0..MAX_SLIPS {
        let next = match read(&offer.formula) {
            Ok(formula) => return Some(formula),
            Err(next) => next,
        };
        if next.cause() != error.cause() || next.span().start <= error.span().start + 2 {
            return None;
        }
        offer.formula.clone_from(&next.offers().get(place)?.formula);
    }
    None
}

/// The audience that the refused text asked for, so that no offer is more public.
fn audience_asked(text: &str) -> Audience {
    let parts = text.split(';').filter_map(|part| part.split('#').next()?.split(" ! ").next());
    let asked = parts.flat_map(|part| {
        let words: Vec<_> = part.split_whitespace().map(meaning).collect();
        let denied =
            |at: usize| at > 0 && matches!(words[at - 1], Some(Meaning::Without | Meaning::Target));
        (0..words.len()).filter(|at| !denied(*at)).map(|at| audience(words[at])).max()
    });
    asked.max().unwrap_or_default()
}
