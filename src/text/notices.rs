//! Remarks for the user on what a reading took for granted. Each topic is told once, so that a
//! long batch does not drown in them, and no topic hides another.

/// How many further lines that were passed over are listed by number.
const MAX_LISTED: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Encoding,
    GameId,
    Positions,
    TableEnds,
    OtherField,
    SeveralFields,
    BesideBoard,
    PassedOver,
    InComment,
    HighestIsBlank,
    EmptyIsBlank,
    WordIsBlank,
    MarkIsBlank,
    FromZero,
    GoalSkipped,
    OtherGoal,
    LoneGoal,
    UnknownGoal,
    TwoBoards,
    LateSize,
    Sides,
    SizeNotCount,
    Transpose,
    MayBeHeader,
    MayBeRemark,
}

type Sink = Box<dyn FnMut(&str) + Send>;

#[derive(Default)]
pub(super) struct Notices {
    pub sink: Option<Sink>,
    /// A bit for each topic.
    told: u32,
    /// The lines that were passed over after the one that their topic's notice named.
    more: Vec<u64>,
    unlisted: u64,
}

impl Notices {
    pub fn has_told(&self, topic: Topic) -> bool {
        self.told & 1 << topic as u32 != 0
    }

    /// Whether the other's notices would add nothing to these.
    pub fn has_told_all_of(&self, other: &Notices) -> bool {
        other.told & !self.told == 0 && !other.has_told(Topic::PassedOver)
    }

    pub fn mute(&mut self, topic: Topic) {
        self.told |= 1 << topic as u32;
    }

    fn say(&mut self, text: &str) {
        self.sink.iter_mut().for_each(|sink| sink(text));
    }

    pub fn tell(&mut self, topic: Topic, line: u64, text: impl FnOnce() -> String) {
        if !self.has_told(topic) {
            self.mute(topic);
            self.say(&format!("line {line}: {}", text()));
        }
    }

    /// For something beside a board that could be a tile.
    pub fn ignore(&mut self, line: u64, quoted: impl FnOnce() -> String) {
        let text = || {
            format!("ignoring {}, which is no part of a board, and any more of its kind", quoted())
        };
        self.tell(Topic::BesideBoard, line, text);
    }

    /// For a line that gives no answer, but might have been meant to. Every such line is counted.
    pub fn pass_over(&mut self, topic: Topic, line: u64, reason: impl FnOnce() -> String) {
        if !self.has_told(topic) {
            self.mute(topic);
            self.say(&format!("line {line} was passed over: {}", reason()));
        } else if self.more.len() == MAX_LISTED {
            self.unlisted += 1;
        } else if !self.more.contains(&line) {
            self.more.push(line);
        }
    }

    pub fn finish(&mut self) {
        self.more.sort_unstable();
        let mut places = Vec::from_iter(self.more.drain(..).map(|line| format!("line {line}")));
        places.extend((self.unlisted > 0).then(|| format!("and {} more", self.unlisted)));
        if !places.is_empty() {
            self.say(&format!("also passed over: {}", places.join(", ")));
        }
    }
}
