//! Reads the clauses and the wordings. Those in the files of 2014 hold for any stat block too.

use std::sync::LazyLock;

use regex::Regex;

use super::wording::Wording;

/// What a word in capitals stands for in a pattern.
const SHORTHANDS: [(&str, &str); 12] = [
    ("ABILITY", "(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"),
    ("BONUS", "([+-][0-9]{1,2})"),
    (
        "CONDITION",
        "(blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed\
        |petrified|poisoned|prone|restrained|stunned|unconscious)",
    ),
    ("DAMAGE", r"<([^>]+\])>"),
    ("DC", "([0-9]{1,2})"),
    ("DICE", r"<([^>\]]+)>"),
    ("HAS", "(?:has the|is|be|becomes?|falls?)(?: also)?(?: knocked)?"),
    ("NUMBER", "([0-9]{1,4})"),
    ("SIZE", "(tiny|small|medium|large|huge|gargantuan)"),
    ("SPELL", r"§(?: spell)?(?: \(level [1-9] version\))?"),
    ("TEST", r"\{([^}]+)\}"),
    (
        "TYPE",
        "(aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid\
        |monstrosity|ooze|plant|undead)",
    ),
];

/// A line with the lines that are indented under it.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub under: Vec<Line>,
}

pub struct Clause {
    /// Its last group is what follows the clause.
    pub pattern: Regex,
    /// It says whom an action is aimed at, which only comes before or beside its first roll.
    pub is_aim: bool,
    pub lines: Vec<Line>,
}

pub struct Table {
    /// Patterns with their replacements, in order.
    pub rewrites: Vec<(Regex, String)>,
    pub clauses: Vec<Clause>,
    pub wordings: Vec<Wording>,
}

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table { rewrites: Vec::new(), clauses: Vec::new(), wordings: Vec::new() };
    let files = [
        include_str!("clauses.txt"),
        include_str!("clauses-2014.txt"),
        include_str!("wordings.txt"),
        include_str!("wordings-2014.txt"),
    ];
    for Line { text, under } in files.into_iter().flat_map(tree) {
        match text.split_once(' ') {
            Some(("rewrite", words)) => {
                let replacement = under.into_iter().map(|line| line.text).collect();
                table.rewrites.push((compiled(words), replacement));
            }
            Some((kind @ ("clause" | "aim"), words)) => {
                let pattern = compiled(&format!("^(?:{words})(?<next>$|[ ,;—])"));
                table.clauses.push(Clause { pattern, is_aim: kind == "aim", lines: under });
            }
            Some(("wording", headings)) => {
                let each = headings.split('|').map(|heading| Wording::new(heading, under.clone()));
                table.wordings.extend(each);
            }
            _ => unreachable!("every test of the parser reads these files: {text}"),
        }
    }
    table
});

fn compiled(words: &str) -> Regex {
    let mut source = words.replace(r"\b", r"(?-u:\b)");
    for (shorthand, meaning) in SHORTHANDS {
        source = source.replace(shorthand, meaning);
    }
    Regex::new(&source).expect("a valid pattern")
}

/// Each level is indented by two spaces.
fn tree(text: &str) -> Vec<Line> {
    let mut top = Vec::new();
    for raw in text.lines().filter(|raw| !raw.is_empty() && !raw.starts_with('#')) {
        let text = raw.trim_start();
        let mut siblings: &mut Vec<Line> = &mut top;
        for _ in 0..(raw.len() - text.len()) / 2 {
            siblings = &mut siblings.last_mut().expect("a line above").under;
        }
        siblings.push(Line { text: text.to_owned(), under: Vec::new() });
    }
    top
}

impl Line {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), under: Vec::new() }
    }

    /// With its values in place of `$1` and `$name`. `None` if one is lacking, unless it is written
    /// `$1?`. `$1!` only asks that there be one.
    pub fn filled(&self, value: &impl Fn(&str) -> Option<String>) -> Option<Self> {
        let mut is_whole = true;
        let fill = |found: &regex::Captures| {
            let value = value(&found[1]);
            is_whole &= value.is_some() || &found[2] == "?";
            if &found[2] == "!" { String::new() } else { value.unwrap_or_default() }
        };
        let text = pattern!(r"\$([0-9]+|[a-z]+)([?!]?)").replace_all(&self.text, fill);
        let text = text.trim_end().to_owned();
        let under = self.under.iter().filter_map(|line| line.filled(value)).collect();
        is_whole.then_some(Self { text, under })
    }
}
