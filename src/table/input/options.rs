//! The options that several features take.

use super::suggest;
use crate::dice::RollType;
use crate::framework::{Lines, Optional, Required};

pub const DICE: Required<Lines> =
    Optional::new("dice", "option-dice").suggesting(suggest::dice).required();
pub const MODE: Optional<RollType> = Optional::new("mode", "option-mode");
pub const SECRET: Optional<bool> = Optional::new("secret", "option-secret");
