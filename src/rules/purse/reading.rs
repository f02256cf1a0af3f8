//! Reads `120 gp, 5 sp, 2 potions of healing, a brass key`, in every language at once.

use std::sync::LazyLock;

use regex::Captures;

use super::{Coin, Coins, Goods, Item, MAX_COINS, MAX_COUNT, Word, potions};
use crate::i18n::{Message, msg, plain_minus};
use crate::rules::character::name::tidy;
use crate::rules::names;
use crate::rules::terms::{Terms, excerpt};
use crate::rules::vocabulary::SEPARATORS;

const MAX_NAME: usize = 60;
const MAX_REASON: usize = 100;
/// In characters. It bounds the work, and the dice that a reply shows.
const MAX_TEXT: usize = 1000;
const MAX_ROLLS: usize = 10;
/// The most characters that the words for a coin may have.
const MAX_PHRASE: usize = 24;

static COINS: LazyLock<Terms> =
    LazyLock::new(|| Terms::new("coin", &["pp", "gp", "ep", "sp", "cp"]));

#[derive(Debug, Default, PartialEq)]
pub struct Listed {
    pub goods: Goods,
    /// What follows a `#`, or coins and a word such as `for`.
    pub reason: Option<String>,
}

#[derive(Clone, Copy)]
enum Amount<'t> {
    Digits(&'t str),
    Dice(&'t str),
    Word(u8),
}

/// Some coins at the start of a text.
struct Sum<'t> {
    amount: Amount<'t>,
    coin: Coin,
    /// It says `gp`, which unlike `gold` starts no item's name.
    is_abbreviated: bool,
    rest: &'t str,
}

/// `roll` gives the total of a formula such as `2d6*10`.
pub fn read<E: From<Message>>(
    typed: &str,
    roll: &mut dyn FnMut(&str) -> Result<i64, E>,
) -> Result<Listed, E> {
    if typed.chars().count() > MAX_TEXT {
        return Err(msg!("loot-too-long", most = MAX_TEXT).into());
    }
    // A `#` starts the reason, unless a number follows, as in `key #3`.
    let reason_sign = pattern!(r"#(?:[^0-9]|$)").find(typed);
    let (list, reason) = typed.split_at(reason_sign.map_or(typed.len(), |it| it.start()));
    let mut reader = Reader { listed: Listed::default(), rolls: 0, roll };
    let list = pattern!(r"[0-9]+(?:,[0-9]+)+").replace_all(list, without_commas);
    for piece in list.split(SEPARATORS).flat_map(str::lines) {
        let piece = tidy(piece);
        let mut rest = piece.trim_end_matches('.');
        while !rest.is_empty() {
            rest = reader.read_one(after_joiner(rest).unwrap_or(rest))?.trim_start();
        }
    }
    reader.set_reason(reason.trim_start_matches('#'));
    if reader.listed.goods.is_empty() {
        return Err(msg!("loot-names-nothing").into());
    }
    Ok(reader.listed)
}

/// The comma of `1,200` parts thousands, and that of `12,5` is a decimal one.
fn without_commas(number: &Captures) -> String {
    let is_thousands = number[0].split(',').skip(1).all(|group| group.len() == 3);
    number[0].replace(',', if is_thousands { "" } else { "." })
}

struct Reader<'r, E> {
    listed: Listed,
    rolls: usize,
    roll: &'r mut dyn FnMut(&str) -> Result<i64, E>,
}

impl<E: From<Message>> Reader<'_, E> {
    /// Reads one sum or one item, and returns what follows it.
    fn read_one<'t>(&mut self, text: &'t str) -> Result<&'t str, E> {
        let mut signs = text.chars().map(plain_minus);
        if signs.next() == Some('-') && signs.next().is_some_and(|c| c.is_ascii_digit()) {
            return Err(msg!("loot-negative").into());
        }
        if let Some(sum) = sum_at(text) {
            let rest = sum.rest.trim_start();
            if let Some(reason) = Word::For.before(rest) {
                self.add_coins(&sum)?;
                self.set_reason(reason);
                return Ok("");
            }
            let is_joined = after_joiner(rest).is_some() && !matches!(sum.amount, Amount::Word(_));
            if rest.is_empty() || is_joined || starts_anew(after_joiner(rest).unwrap_or(rest)) {
                self.add_coins(&sum)?;
                return Ok(rest);
            }
            if sum.is_abbreviated || Word::To.before(rest).is_some() {
                return Err(msg!("loot-after-coins", typed = excerpt(rest)).into());
            }
        }
        // `mortar and pestle` is one item, and `a sword and a shield` two.
        let mut spaces = text.match_indices(' ').map(|(at, _)| at);
        let end = spaces.find(|&at| after_joiner(&text[at + 1..]).is_some_and(starts_anew));
        let (item, rest) = text.split_at(end.unwrap_or(text.len()));
        self.add_item(item)?;
        Ok(rest)
    }

    fn add_coins(&mut self, sum: &Sum) -> Result<(), E> {
        let hundredths = self.hundredths(sum.amount)?;
        let fraction = hundredths % 100 * sum.coin.worth();
        if !fraction.is_multiple_of(100) {
            return Err(msg!("loot-fraction").into());
        }
        let mut coins = Coins::worth_of(fraction / 100);
        coins[sum.coin] += hundredths / 100;
        Ok(self.listed.goods.add(&coins.into())?)
    }

    fn add_item(&mut self, text: &str) -> Result<(), E> {
        let counted = count_in_front(text).or_else(|| count_behind(text));
        let (amount, name) = counted.unwrap_or((Amount::Word(1), text));
        let name = name.trim().trim_matches(['"', '“', '”']).trim();
        if !name.contains(char::is_alphabetic) || COINS.find(name).is_some() {
            return Err(msg!("loot-unclear", typed = excerpt(text)).into());
        }
        if name.chars().count() > MAX_NAME {
            return Err(msg!("loot-long-name", most = MAX_NAME).into());
        }
        let hundredths = self.hundredths(amount)?;
        if !hundredths.is_multiple_of(100) {
            return Err(msg!("loot-fraction").into());
        }
        let count = u32::try_from(hundredths / 100).unwrap_or(MAX_COUNT + 1);
        let name = match potions::named(name) {
            Some(potion) => potion.to_owned(),
            // A reply has a slash between numbers only for hit points, so a name gets a lookalike.
            None if name.contains(|c: char| c.is_ascii_digit()) => name.replace('/', "⁄"),
            None => name.to_owned(),
        };
        let goods = Goods { items: vec![Item { name, count }], ..Goods::default() };
        Ok(self.listed.goods.add(&goods)?)
    }

    /// An amount times 100. One that is too large for any purse is cut down, but stays too large.
    fn hundredths(&mut self, amount: Amount) -> Result<u64, E> {
        let too_large = MAX_COINS + 1;
        match amount {
            Amount::Word(number) => Ok(100 * u64::from(number)),
            Amount::Dice(formula) => {
                self.rolls += 1;
                if self.rolls > MAX_ROLLS {
                    return Err(msg!("loot-too-many-rolls", most = MAX_ROLLS).into());
                }
                let total = (self.roll)(&formula.replace(['x', 'X', '×'], "*"))?;
                Ok(100 * u64::try_from(total).unwrap_or_default().min(too_large))
            }
            Amount::Digits(digits) => {
                let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
                if decimals.len() > 2 {
                    return Err(msg!("loot-fraction").into());
                }
                let all = format!("{}{decimals:0<2}", whole.replace(' ', ""));
                Ok(all.parse().unwrap_or(u64::MAX).min(100 * too_large))
            }
        }
    }

    fn set_reason(&mut self, typed: &str) {
        let reason: String = tidy(typed).chars().take(MAX_REASON).collect();
        if !reason.is_empty() {
            self.listed.reason = Some(reason);
        }
    }
}

/// What follows an `and` or a `+` at the start. The `+` of `+1 longsword` joins nothing.
fn after_joiner(text: &str) -> Option<&str> {
    let after_plus = text.strip_prefix('+').map(str::trim_start);
    Word::And.before(text).or(after_plus.filter(|rest| sum_at(rest).is_some()))
}

/// Whether a text starts with an amount, and so with another sum or item.
fn starts_anew(text: &str) -> bool {
    amount_at(text).is_some() || sum_at(text).is_some()
}

/// The amount that a text starts with, and the rest, which is not trimmed.
fn amount_at(text: &str) -> Option<(Amount<'_>, &str)> {
    let dice = pattern!(
        r"(?i)^\(?[0-9]*d[0-9]+(?:(?:[+-]| [+-] | ?[*x×] ?)[0-9]+(?:d[0-9]+)?|\))*",
        r"|^[0-9]+ ?\* ?[0-9]+",
    );
    if let Some(dice) = dice.find(text) {
        return Some((Amount::Dice(dice.as_str()), &text[dice.end()..]));
    }
    if let Some(digits) = pattern!(r"^[0-9]*\.?[0-9]+").find(text) {
        return Some((Amount::Digits(digits.as_str()), &text[digits.end()..]));
    }
    let (word, _) = text.split_once(' ')?;
    let number = match names::number(word) {
        Some(number) => number,
        None if Word::Article.is(word) => 1,
        None => return None,
    };
    Some((Amount::Word(number), &text[word.len()..]))
}

/// The longest words for a coin that a text starts with, and what follows them.
fn coin_at(text: &str) -> Option<(Coin, &str, &str)> {
    let text = text.trim_start();
    let places = text.char_indices().chain([(text.len(), ' ')]).take(MAX_PHRASE);
    let ends = places.filter(|(_, c)| c.is_ascii_digit() || [' ', '+'].contains(c));
    let found = ends.filter_map(|(end, _)| {
        let key = COINS.find(&text[..end])?;
        let coin = Coin::ALL.into_iter().find(|coin| coin.key() == key)?;
        Some((coin, text[..end].trim_end(), &text[end..]))
    });
    found.last()
}

/// `120 gp`, or as Korean has it, `금화 120개`.
fn sum_at(text: &str) -> Option<Sum<'_>> {
    // French writes a space between thousands.
    let spaced = pattern!(r"^[0-9]{1,3}(?: [0-9]{3})+(?:\.[0-9]+)?").find(text);
    let spaced = spaced.map(|it| (Amount::Digits(it.as_str()), &text[it.end()..]));
    for (amount, rest) in spaced.into_iter().chain(amount_at(text)) {
        if let Some((coin, words, rest)) = coin_at(rest) {
            let is_abbreviated = words.len() == 2 && words.contains(['p', 'P']);
            return Some(Sum { amount, coin, is_abbreviated, rest });
        }
    }
    let (coin, _, rest) = coin_at(text)?;
    let (amount, rest) = amount_at(rest.trim_start())?;
    let rest = Word::Counter.before(rest.trim_start()).unwrap_or(rest);
    Some(Sum { amount, coin, is_abbreviated: false, rest })
}

/// `2 torches` and `2x torch`, but not `10-foot pole`.
fn count_in_front(text: &str) -> Option<(Amount<'_>, &str)> {
    let (amount, rest) = amount_at(text)?;
    let start = rest.trim_start();
    let after_sign = ["x ", "X ", "×", "*"].iter().find_map(|sign| start.strip_prefix(sign));
    let name = after_sign.or_else(|| Word::Counter.before(start)).or(rest.strip_prefix(' '))?;
    Some((amount, name))
}

/// `torch x2`, `torch (2)` and `횃불 2개`. A bare number is a part of a name, unless that is a potion's.
fn count_behind(text: &str) -> Option<(Amount<'_>, &str)> {
    let with_sign = pattern!(r"(?: [xX*] ?| ?× ?)([0-9]+)$| \([xX×]?([0-9]+)\)$");
    if let Some(found) = with_sign.captures(text) {
        let digits = found.get(1).or(found.get(2))?.as_str();
        return Some((Amount::Digits(digits), &text[..found.get_match().start()]));
    }
    let mut starts = text.char_indices().map(|(at, _)| at).rev().take(3);
    let counter = starts.find(|&at| Word::Counter.is(&text[at..]));
    let (name, number) = text[..counter.unwrap_or(text.len())].trim_end().rsplit_once(' ')?;
    if counter.is_none() && potions::named(name).is_none() {
        return None;
    }
    if number.bytes().all(|it| it.is_ascii_digit()) {
        return Some((Amount::Digits(number), name));
    }
    Some((Amount::Word(names::number(number)?), name))
}
