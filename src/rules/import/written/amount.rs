//! The dice of a file's spell or feature, and how they grow.

use crate::rules::character::damage;

/// Of dice, of their sides, and of a flat amount.
const MOST: i32 = 1_000;

/// `2d6+3`. With no dice it is a flat amount.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Dice {
    pub count: i32,
    pub sides: i32,
    pub flat: i32,
}

#[derive(Clone, PartialEq)]
pub struct Amount {
    pub effect: Effect,
    pub dice: Dice,
    pub adds_modifier: bool,
    pub growth: Growth,
    /// The sides of its dice against a target that has lost HP.
    pub sides_if_hurt: Option<i32>,
}

#[derive(Clone, PartialEq)]
pub enum Effect {
    /// Of several types, the caster picks one.
    Damage(Vec<&'static str>),
    Healing,
    TempHp,
    /// It is only shown.
    Roll,
}

#[derive(Clone, PartialEq)]
pub enum Growth {
    None,
    /// `dice` more for every `each` levels of the slot, or steps of a cantrip.
    Adds {
        dice: Dice,
        each: i32,
    },
    /// Each row has a character level, and the dice from that level on.
    Becomes(Vec<(i32, Dice)>),
}

impl Dice {
    pub fn read(text: &str) -> Option<Self> {
        let text: String = text.split_whitespace().collect();
        let number = |text: &str| text.parse().ok().filter(|it| (-MOST..=MOST).contains(it));
        let Some((count, rest)) = text.split_once('d') else {
            return Some(Self { flat: number(&text)?, ..Self::default() });
        };
        let (sides, flat) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let dice = Self {
            count: if count.is_empty() { 1 } else { number(count)? },
            sides: number(sides)?,
            flat: if flat.is_empty() { 0 } else { number(flat)? },
        };
        (dice.count > 0 && dice.sides > 0).then_some(dice)
    }

    fn written(self) -> String {
        let dice =
            if self.count > 0 { format!("{}d{}", self.count, self.sides) } else { String::new() };
        damage::term(&dice, self.flat, None)
    }
}

impl Growth {
    /// `None` if that would add dice of another size than those of `base`.
    pub fn adding(dice: Dice, each: i32, base: Dice) -> Option<Self> {
        let fits = dice.count == 0 || dice.sides == base.sides;
        (fits && each > 0).then_some(Self::Adds { dice, each })
    }
}

impl Amount {
    pub fn new(effect: Effect, dice: Dice) -> Self {
        Self { effect, dice, adds_modifier: false, growth: Growth::None, sides_if_hurt: None }
    }

    pub fn is_damage(&self) -> bool {
        matches!(self.effect, Effect::Damage(_))
    }

    pub(super) fn with_sides(&self, sides: i32) -> Self {
        let resized = |dice: Dice| Dice { sides, ..dice };
        let growth = match &self.growth {
            Growth::Becomes(rows) => {
                Growth::Becomes(rows.iter().map(|&(level, dice)| (level, resized(dice))).collect())
            }
            other => other.clone(),
        };
        Self { dice: resized(self.dice), growth, ..self.clone() }
    }

    /// In the rule format, with no type. `steps` and `modifier` are names of its values.
    pub(super) fn written(&self, steps: &str, modifier: &str) -> String {
        let dice = match &self.growth {
            Growth::None => self.dice.written(),
            Growth::Becomes(rows) => {
                let row = |(level, dice): &(i32, Dice)| format!(" | {level}: {}", dice.written());
                let rows: String = rows.iter().map(row).collect();
                format!("{{level | 0: {}{rows}}}", self.dice.written())
            }
            Growth::Adds { dice, each: 1 } => self.grown(*dice, steps),
            Growth::Adds { dice, each } => self.grown(*dice, &format!("floor({steps}/{each})")),
        };
        if !self.adds_modifier {
            dice
        } else if dice == "0" {
            format!("{{max({modifier},0)}}")
        } else {
            format!("{dice}{{+{modifier}}}")
        }
    }

    fn grown(&self, by: Dice, steps: &str) -> String {
        let sum = |base: i32, step: i32| match step {
            1 => format!("{base}+{steps}"),
            _ => format!("{base}{step:+}*{steps}"),
        };
        let Dice { count, sides, flat } = self.dice;
        if count == 0 {
            return format!("{{{}}}", sum(flat, by.flat));
        }
        let dice = format!("{{{}}}d{sides}", sum(count, by.count));
        if by.flat == 0 {
            return damage::term(&dice, flat, None);
        }
        format!("{dice}{{+{}}}", sum(flat, by.flat))
    }
}
