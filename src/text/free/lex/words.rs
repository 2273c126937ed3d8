//! The words that say something about a board.

use crate::puzzle::Goal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Start,
    Goal,
    /// A word such as `to` or `end`, which names a goal only right before a board.
    Toward,
    Rows,
    Cols,
    /// Both sides follow.
    Shape,
    /// It adds nothing to a label.
    Filler,
    /// It answers `goal:`, so that no board does.
    Answer,
    /// Its list holds moves, or the boards along them.
    Solution,
    /// It begins a URL.
    Link,
    Last,
    First,
    Snail,
    None,
}

impl Key {
    pub fn of(name: &str) -> Key {
        let words = spaced(name);
        let words = || words.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
        let is_of_other_thing = words().any(|word| {
            matches!(word, "beam" | "tree" | "search" | "max" | "min" | "tile" | "cell")
                || matches!(word, "line" | "border" | "stroke" | "pen" | "font")
        });
        let is_own = |key: &Key| !matches!(key, Key::Rows | Key::Cols) || !is_of_other_thing;
        if let Some(key) = words().filter_map(label).find(is_own) {
            return key;
        }
        match (&name.to_ascii_lowercase()[..], words().rfind(|word| !word.is_empty())) {
            ("state" | "board" | "puzzle" | "position" | "configuration" | "config", _)
            | ("grid" | "matrix" | "is" | "new" | "int" | "array" | "np.array" | "vec", _)
            | ("list" | "tuple" | "u8" | "usize", _) => Key::Filler,
            ("blank" | "true" | "false", _) => Key::Answer,
            ("moves" | "path" | "steps" | "actions" | "solution", _) => Key::Solution,
            (_, Some("last")) => Key::Last,
            (_, Some("first")) => Key::First,
            (_, Some("snail" | "spiral")) => Key::Snail,
            _ => Key::None,
        }
    }

    /// Whether it changes what the numbers after it mean.
    pub fn is_label(self) -> bool {
        matches!(self, Key::Start | Key::Goal | Key::Toward | Key::Rows | Key::Cols | Key::Shape)
    }

    pub fn named_goal(self) -> Option<Goal> {
        match self {
            Key::Last => Some(Goal::Last),
            Key::First => Some(Goal::First),
            Key::Snail => Some(Goal::Snail),
            _ => None,
        }
    }
}

/// Lower case, with a space within `goalState`.
fn spaced(name: &str) -> String {
    let (mut words, mut after_lower) = (String::with_capacity(name.len() + 4), false);
    for letter in name.chars() {
        words.extend((after_lower && letter.is_uppercase()).then_some(' '));
        words.extend(letter.to_lowercase());
        after_lower = letter.is_lowercase();
    }
    words
}

fn label(word: &str) -> Option<Key> {
    // Some scripts put no space between words, and others add endings.
    let begins_with =
        |stems: &str| !word.is_ascii() && stems.split(' ').any(|it| word.starts_with(it));
    Some(match word {
        "reshape" | "resize" | "view" => Key::Shape,
        "rows" | "nrow" | "nrows" | "height" => Key::Rows,
        "cols" | "ncol" | "ncols" | "columns" | "width" => Key::Cols,
        "start" | "starting" | "initial" | "init" | "begin" | "source" | "from" => Key::Start,
        "scramble" | "scrambled" | "current" => Key::Start,
        "startzustand" | "anfang" | "inicial" | "inicio" => Key::Start,
        _ if begins_with("départ 初始 初期 시작 초기 начальное") => Key::Start,
        "goal" | "target" | "desired" | "destination" => Key::Goal,
        "ziel" | "zielzustand" | "objetivo" | "objectif" => Key::Goal,
        _ if begins_with("目标 目標 목표 цель целевое") => Key::Goal,
        "to" | "end" | "final" | "finish" | "solved" | "meta" | "but" => Key::Toward,
        _ if begins_with("→") => Key::Toward,
        _ => return None,
    })
}
