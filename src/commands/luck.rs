//! `/luck`: a member's d20s against fair dice.

use crate::chart::Series;
use crate::framework::{Args, Command, CommandResult, Context, Feature, Response};
use crate::i18n::{Message, msg};
use crate::ids::CreatureId;
use crate::records;
use crate::reply::{Delivery, Line, Reply};
use crate::table::display;
use crate::table::input::who::{self, WHO};
use crate::table::view::chance;

pub const FEATURE: Feature = Feature { commands: &[LUCK], controls: &[] };

const LUCK: Command = Command {
    path: "luck",
    params: &[WHO.described("option-luck").0],
    examples: &["/luck"],
    run: luck,
};

/// Below this, an average says next to nothing.
const MIN_ROLLS: u64 = 30;
/// Five of each face are expected by then, which the chi-squared test needs.
const MIN_FOR_FACES: u64 = 100;
/// Fair dice exceed this once in 100 times, at 19 degrees of freedom.
const UNEVEN_CHI_SQUARED: f64 = 36.19;
/// Standard scores that fair dice exceed once in 20 times, and once in 1,000.
const UNUSUAL: f64 = 1.96;
const RARE: f64 = 3.29;
const FAIR_MEAN: f64 = 10.5;
const FAIR_VARIANCE: f64 = 33.25;

struct Faces([u64; 20]);

impl Faces {
    fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    fn shares(&self) -> impl Iterator<Item = (i64, f64)> {
        let count = self.count() as f64;
        (1..).zip(self.0).map(move |(face, times)| (face, times as f64 / count))
    }

    fn mean(&self) -> f64 {
        self.shares().map(|(face, share)| face as f64 * share).sum()
    }

    fn verdict(&self) -> Message {
        let count = self.count();
        if count < MIN_ROLLS {
            return msg!("luck-too-few", least = MIN_ROLLS);
        }
        let score = (self.mean() - FAIR_MEAN) / (FAIR_VARIANCE / count as f64).sqrt();
        let misfit: f64 = self.shares().map(|(_, share)| (share - 0.05).powi(2) / 0.05).sum();
        let one_in: u32 = if score.abs() > RARE { 1000 } else { 20 };
        match score {
            UNUSUAL.. => msg!("luck-high", times = one_in),
            _ if score <= -UNUSUAL => msg!("luck-low", times = one_in),
            _ if count >= MIN_FOR_FACES && misfit * count as f64 > UNEVEN_CHI_SQUARED => {
                msg!("luck-uneven")
            }
            _ => msg!("luck-ordinary"),
        }
    }
}

fn luck(cx: &mut Context, args: &Args) -> CommandResult {
    let user = match who::targets(cx, args)?[..] {
        [ref one] => one.id.player(),
        _ => None,
    };
    let user = user.ok_or_else(|| msg!("luck-one-member"))?;
    let faces = Faces(cx.store.get(&records::rolls(cx.scope(), user))?.d20);
    let name = display::name(CreatureId::Player(user), &cx.member_name(user)?);
    if faces.count() == 0 {
        return Ok(Reply::public(msg!("luck-none", name = name)).into());
    }
    let mean = display::points(faces.mean());
    let expected = display::points(faces.count() as f64 / 20.0);
    let reply = Reply::public(msg!("luck-heading", name = name, count = faces.count()))
        .line(msg!("luck-average", mean = mean, fair = FAIR_MEAN))
        .line(msg!("luck-naturals", twenties = faces.0[19], ones = faces.0[0], expected = expected))
        .line(faces.verdict())
        .line(Line::aside(msg!("luck-legend")));
    let series = [faces.shares().collect(), (1..=20).map(|face| (face, 0.05)).collect()];
    let series = series.map(|bars| Series { label: String::new(), bars }).into();
    let alt = msg!("luck-alt", count = faces.count(), mean = mean);
    let work =
        move |locale| chance::attach(reply, &chance::plain_chart(series, locale), alt.into());
    Ok(Response::Heavy(Delivery::Public, Box::new(work)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{DiceSource, RandomDice};

    #[test]
    fn loaded_dice_are_called_unusual() {
        let only = |faces: &[usize], times| {
            Faces(std::array::from_fn(|i| if faces.contains(&(i + 1)) { times } else { 0 }))
        };
        assert_eq!(only(&[20], 29).verdict(), msg!("luck-too-few", least = MIN_ROLLS));
        assert_eq!(only(&[20], 30).verdict(), msg!("luck-high", times = 1000u32));
        assert_eq!(only(&[8], 30).verdict(), msg!("luck-low", times = 20u32));
        assert_eq!(only(&[1, 20], 50).verdict(), msg!("luck-uneven"));
        assert_eq!(Faces([7; 20]).verdict(), msg!("luck-ordinary"));
    }

    #[test]
    fn fair_dice_are_called_unusual_as_rarely_as_claimed() {
        let mut dice = RandomDice::from_seed(1);
        let mut unusual = 0;
        for _ in 0..1000 {
            let mut faces = Faces([0; 20]);
            (0..200).for_each(|_| faces.0[dice.face(20) as usize - 1] += 1);
            unusual += u32::from(faces.verdict() != msg!("luck-ordinary"));
        }
        assert!((35..85).contains(&unusual), "{unusual} of 1000, where about 60 are expected");
    }
}
