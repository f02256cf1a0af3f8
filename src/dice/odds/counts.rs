//! How many dice show something.

use super::budget::Budget;
use super::die::UNFOLLOWED;
use super::error::Stop;
use super::weights::NEGLIGIBLE;

/// The chances that 0, 1, … `dice` dice hit, given the weights of a hit and of a miss. The miss is
/// passed in because `1 - hit` would lose its digits when it is small.
pub fn hits(budget: &Budget, dice: usize, hit: f64, miss: f64) -> Result<Vec<f64>, Stop> {
    budget.spend(dice + 4, 10)?;
    // Ratios of neighbours, outwards from the likeliest count, neither overflow nor start at zero.
    let likeliest = (((dice + 1) as f64 * hit / (hit + miss)) as usize).min(dice);
    let mut chances = vec![0.0; dice + 1];
    chances[likeliest] = 1.0;
    for count in likeliest..dice {
        let next = chances[count] * ((dice - count) as f64 / (count + 1) as f64 * hit / miss);
        if next < NEGLIGIBLE {
            break;
        }
        chances[count + 1] = next;
    }
    for count in (1..=likeliest).rev() {
        let next = chances[count] * (count as f64 / (dice - count + 1) as f64 * miss / hit);
        if next < NEGLIGIBLE {
            break;
        }
        chances[count - 1] = next;
    }
    let sum: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
    Ok(chances)
}

/// The chances of 0, 1, … hits in all, when each of `dice` dice is rolled until it misses.
pub fn streaks(budget: &Budget, dice: usize, hit: f64, miss: f64) -> Result<Vec<f64>, Stop> {
    let mut chance = miss.powf(dice as f64);
    if chance < NEGLIGIBLE {
        return Err(Stop::OutOfReach);
    }
    let mut lease = budget.lease::<f64>(0)?;
    let mut chances = Vec::new();
    loop {
        budget.spend(1, 10)?;
        lease.grow(2 * size_of::<f64>())?;
        chances.push(chance);
        // The ratio only falls, so once it is below 1 a geometric series bounds what is left.
        let ratio = hit * (dice + chances.len() - 1) as f64 / chances.len() as f64;
        chance *= ratio;
        if ratio < 1.0 && chance / (1.0 - ratio) < UNFOLLOWED {
            return Ok(chances);
        }
    }
}
