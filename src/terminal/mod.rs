//! The terminal front end: the same commands as on Discord, and single rolls and odds.

mod completion;
mod controls;
mod forecast;
pub mod line;
mod lookup;
mod one_shot;
mod output;
mod play;
mod render;
mod session;
mod sheet;
mod upload;

pub use forecast::{ForecastRequest, forecast};
pub use lookup::{export, lookup};
pub use one_shot::{odds, roll, roll_simple};
pub use output::{Error, Format};
pub use play::play;
pub use render::Screen;
use session::Session;
pub use sheet::{sheet_of_file, sheet_of_monster};
