//! Attacks: which parts are whose damage, and how more damage joins them.

use super::ast::{Expr, Operator, Part};
use super::parse::damage_type_in;

/// How an attack roll came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strike {
    Miss,
    Hit,
    /// A natural 20, or a d20 in its `cs` range.
    Critical,
}

impl Part {
    /// Whether it could be the damage of an attack roll before it.
    pub(super) fn could_be_damage(&self) -> bool {
        self.target.is_none() && !self.has_d20() && !self.is_preset()
    }

    pub(super) fn is_typed_damage(&self) -> bool {
        is_typed(&self.expr, &self.comment.text)
    }
}

/// If the part at `index` is an attack's damage, the place of that attack roll: the nearest part
/// before it with a d20, an AC or a preset.
pub(super) fn attack_before(parts: &[Part], index: usize) -> Option<usize> {
    let attack = parts[..index]
        .iter()
        .rposition(|part| part.against_ac || part.has_d20() || part.is_preset())?;
    parts[index].could_be_damage().then_some(attack)
}

/// Whether a label or the comment names a damage type.
pub(super) fn is_typed(expr: &Expr, comment: &str) -> bool {
    expr.labels().into_iter().chain([comment]).any(|words| damage_type_in(words).is_some())
}

/// Adds a rider to some damage, each with its comment. Both keep their types, and a rider without
/// one takes the first of the damage's.
pub(super) fn join(damage: &mut Expr, comment: &str, mut rider: Expr, rider_comment: &str) {
    let own: Vec<String> = damage.labels().into_iter().map(str::to_owned).collect();
    if rider.labels().is_empty() {
        // Without a label of its own it would count as the damage's last type.
        let first = if own.first() == own.last() { None } else { own.first().map(String::as_str) };
        label_end(&mut rider, damage_type_in(rider_comment).or(first));
    }
    if !rider.labels().is_empty() {
        // A label covers the unlabelled terms before it, so none may be left.
        label_end(damage, own.last().map(String::as_str).or_else(|| damage_type_in(comment)));
    }
    match rider {
        Expr::Chain(steps) if rider.is_sum() => {
            steps.into_iter().for_each(|(operator, step)| damage.extend(operator, step));
        }
        _ => damage.extend(Operator::Add, rider),
    }
}

/// Labels the last term, unless it has a label.
pub(super) fn label_end(expr: &mut Expr, label: Option<&str>) {
    let Some(label) = label else { return };
    match expr {
        Expr::Labelled(..) => {}
        Expr::Negate(inner) => label_end(inner, Some(label)),
        Expr::Chain(steps) => {
            if let Some((_, last)) = steps.last_mut() {
                label_end(last, Some(label));
            }
        }
        _ => *expr = Expr::Labelled(Box::new(expr.take()), label.to_owned()),
    }
}
