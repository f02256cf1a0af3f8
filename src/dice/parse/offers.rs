//! Filters an error's offers, so that each is accepted and none is more public than was asked.

use super::tail::audience;
use super::words::{Meaning, meaning};
use crate::dice::formula::Audience;
use crate::dice::{Error, Formula};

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
    let cause = error.cause();
    let start = error.span().start;
    let audience = audience_asked(text);
    let offers = std::mem::take(error.offers_mut());
    for (place, mut offer) in offers.into_iter().enumerate() {
        // Where the same slip comes again further on, it is mended in the same way.
        for _ in 0..MAX_SLIPS {
            match read(&offer.formula) {
                Ok(mut formula) => {
                    if formula.audience < audience {
                        formula.audience = audience;
                        offer.formula = formula.to_string();
                    }
                    let is_new = error.offers().iter().all(|other| other.formula != offer.formula);
                    if is_new && read(&offer.formula).is_ok() {
                        error.offers_mut().push(offer);
                    }
                    break;
                }
                Err(next) if next.cause() == cause && next.span().start > start + 2 => {
                    let Some(next) = next.offers().get(place) else { break };
                    offer.formula.clone_from(&next.formula);
                }
                Err(_) => break,
            }
        }
    }
    error.offers_mut().truncate(MAX_OFFERS);
    error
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
