//! The third stage: makes boards of rows, and accounts for the rows and lines that are none.

mod diagnose;
mod doubts;
mod finder;
mod gaps;
mod headings;
mod naming;
mod placement;
mod reading;
mod sizes;
mod tally;

pub(in crate::text) use headings::miscount;
pub(in crate::text) use reading::Spelling;

use super::lex::{Kind, Token, quote};
use super::rows::{End, Outline, Role, Statement, Window, size_in};
use crate::puzzle::{Goal, Shape};
use crate::text::ReadError;
use crate::text::item::{Item, Items, Settings, Start, StatedGoal};
use crate::text::notices::Topic;
use diagnose::Attempt;
use doubts::LastBoard;
use finder::{Finder, Found, SMALL};
use headings::{Heading, Numbers, SKIP_LINES};
use reading::{Layout, Reading};
use sizes::Sizes;
use tally::Tally;

/// What this stage keeps between boards.
#[derive(Default)]
pub(in crate::text) struct BoardReader {
    tally: Tally,
    tiles: Vec<u32>,
    announced: Option<Shape>,
    previous_reading: Option<(Reading, usize)>,
    history: History,
}

/// What the boards so far say about the next.
#[derive(Default)]
struct History {
    last: Option<LastBoard>,
    frame: gaps::Frame,
    numbers: Numbers,
    has_start: bool,
    /// The first board has no label above it, so each label may stand below its board.
    may_have_captions: bool,
}

impl BoardReader {
    /// Begins another text, which may go on from a board with this line and shape.
    pub fn restart(&mut self, last: Option<(u64, Shape)>) {
        let last = last.map(|(line, shape)| LastBoard::new(line, shape));
        (self.announced, self.previous_reading) = (None, None);
        self.history = History { last, has_start: last.is_some(), ..History::default() };
    }

    /// Delivers the next board, with any goals that were stated before it. Returns whether there was one.
    pub fn read<'a>(
        &'a mut self,
        rows: Window<'a>,
        settings: &Settings,
        items: &mut Items,
    ) -> Result<bool, ReadError> {
        let BoardReader { tally, tiles, announced, previous_reading, history } = self;
        let of_goal = settings.goal.as_ref().and_then(Goal::shape);
        let sizes = Sizes { given: settings.size(), announced: *announced, of_goal };
        tally.set = settings.own_tiles().cloned();
        let mut finder = Finder {
            rows,
            sizes,
            previous_reading: *previous_reading,
            tally,
            tiles,
            with_gaps: settings.tile_set.as_ref().filter(|tiles| tiles.is_ordinary()).cloned(),
            is_probing: false,
        };
        let Some(found) = history.next_board(&mut finder)? else {
            return history.finish(&mut finder, settings, items).map(|()| false);
        };
        let height = found.height;
        let is_in_batch =
            finder.rows[height - 1].end != End::Pause && finder.rows[0].role != Some(Role::Goal);
        (*announced, *previous_reading) =
            (finder.sizes.announced, is_in_batch.then_some((found.reading, height)));
        history.deliver(&mut finder, found, settings, items)?;
        finder.rows.advance(height);
        Ok(true)
    }
}

impl History {
    /// Passes over headings until a board is at the front.
    fn next_board(&mut self, finder: &mut Finder<'_>) -> Result<Option<Found>, ReadError> {
        while finder.rows.get(0).is_some() {
            divide_list_of_boards(finder);
            let heading =
                if finder.previous_reading.is_none() && headings::is_numbered_header(finder) {
                    Heading::Columns
                } else if let Some(found) = finder.find(0) {
                    return Ok(Some(found));
                } else {
                    let heading = headings::heading(finder).ok_or_else(|| self.diagnose(finder))?;
                    finder.previous_reading = None;
                    heading
                };
            self.skip(&mut finder.rows, heading)?;
        }
        finder.rows.take_failure().map(|()| None)
    }

    fn diagnose(&self, finder: &mut Finder<'_>) -> ReadError {
        let attempt = Attempt::nearest(finder);
        let error = attempt.error(finder);
        // A header has a few lines, and is nothing like a board.
        let may_be_header = self.last.is_none() && !attempt.is_near();
        if may_be_header && (1..8).any(|at| finder.find(at).is_some()) {
            error.advise(SKIP_LINES)
        } else {
            error
        }
    }

    fn skip(&mut self, rows: &mut Window<'_>, heading: Heading) -> Result<(), ReadError> {
        let (row, height) =
            (rows[0].clone(), if let Heading::Title(height) = heading { height } else { 1 });
        let tokens = Vec::from_iter((0..height).flat_map(|at| rows[at].tokens.iter().copied()));
        let could_be_tiles = tokens.iter().filter(|it| it.has_digit()).count() > 1
            || tokens.iter().any(|it| it.is_long() || it.kind == Kind::Junk && it.len() > SMALL)
            // Letters in order are the names of columns.
|| tokens.iter().map(Token::letters).sum::<usize>() > 1 && !tokens.is_sorted_by_key(|it| it.text()[0]);
        let outline = rows.notes().add(Outline::new(row.line, &row.tokens, row.fields, 0));
        let is_size = size_in(&tokens).is_some() && (row.sides.is_keyed || tokens.len() == 3);
        let is_goal = outline.is_understood && row.tokens[0].is("#");
        let is_worth_notice = could_be_tiles && !is_size && !is_goal;
        outline.is_understood |= could_be_tiles || !matches!(heading, Heading::Title(_));
        match heading {
            Heading::Number(number) => self.numbers.note(row.line, number)?,
            Heading::Columns => rows.notices.ignore(row.line, || quote(&tokens)),
            Heading::Title(_) if is_worth_notice => {
                rows.notices.pass_over(Topic::PassedOver, row.line, || {
                    format!("{} is no board", quote(&tokens))
                });
            }
            _ => {}
        }
        rows.advance(height);
        // A label above a size line is meant for the board.
        rows.hand_on(row.role.filter(|_| !row.is_doubtful || size_in(&row.tokens).is_some()));
        Ok(())
    }

    fn deliver(
        &mut self,
        finder: &mut Finder<'_>,
        found: Found,
        settings: &Settings,
        items: &mut Items,
    ) -> Result<(), ReadError> {
        let (rows, shape) = (&mut finder.rows, found.board.shape());
        self.frame.advance(rows, &found)?;
        let (line, role, last_line) = (rows[0].line, rows[0].role, rows[found.height - 1].line);
        let record = naming::record(rows, &found);
        let is_labelled = role.is_some()
            || rows[0].is_doubtful
            || self.frame.has_label()
            || matches!(found.reading.1, Layout::Within { .. })
            || self.numbers.announces(2);
        // A labelled board waits for the goal that may follow it.
        let next = if role.is_some() { rows.get(found.height) } else { rows.peek(found.height) };
        let (next, is_first) = (next.map(|row| row.role), !self.has_start);
        if self.last.is_none() {
            self.may_have_captions = role.is_none();
        } else if role.is_some() && next.is_none() {
            self.check_last_caption(rows)?;
        }
        self.last = Some(doubts::remark(rows, &found, self.last, settings.size().is_some()));
        deliver_statements(finder, last_line, shape, items);
        let is_goal = match role {
            Some(Role::Goal) => true,
            Some(Role::Mention) => next == Some(Some(Role::Start)) || !is_first,
            _ => false,
        };
        if !is_goal || is_first && next.is_none() {
            self.numbers.count(shape)?;
        }
        if is_goal {
            let goal = Goal::Board(found.board);
            let notes = finder.rows.notes();
            if self.may_have_captions
                && notes.start_caption.is_some()
                && !settings.is_in_force(&goal, shape)
            {
                misplaced(notes.goal_caption)?;
            }
            items.push_back(Item::Goal(StatedGoal { goal, shape, line, is_remark: false }));
        } else {
            self.has_start = true;
            let awaits_goal = matches!(next, Some(Some(Role::Goal | Role::Mention)));
            let start = Start {
                has_blank: found.has_blank,
                is_labelled,
                is_start: role == Some(Role::Start),
                awaits_goal,
                record,
                ..Start::new(found.board, line)
            };
            items.push_back(Item::Start(start));
        }
        Ok(())
    }

    fn finish(
        &mut self,
        finder: &mut Finder<'_>,
        settings: &Settings,
        items: &mut Items,
    ) -> Result<(), ReadError> {
        let (Some(last), rows) = (self.last, &mut finder.rows) else { return Ok(()) };
        let below = Vec::from(std::mem::take(&mut rows.notes().outlines));
        self.frame.check_gap(&below, None, rows.notices)?;
        if self.numbers.boards > 1 {
            self.check_last_caption(rows)?;
        }
        last.remark_on_late_size(u64::MAX, rows);
        if let Some((line, side)) = self.numbers.finish(settings.goal_from_input)? {
            let text = || {
                format!("{side} is read as the size, since {} boards follow", self.numbers.boards)
            };
            rows.notices.tell(Topic::SizeNotCount, line, text);
        }
        deliver_statements(finder, u64::MAX, last.shape, items);
        Ok(())
    }

    /// After several boards, a label left over shows that the goal's has no board below it.
    fn check_last_caption(&self, rows: &mut Window<'_>) -> Result<(), ReadError> {
        let is_left_over = rows
            .notes()
            .unused_caption
            .is_some_and(|role| role == Role::Goal || self.may_have_captions);
        misplaced(rows.notes().goal_caption.filter(|_| is_left_over && !rows.has_failed()))
    }
}

fn misplaced(goal_caption: Option<u64>) -> Result<(), ReadError> {
    let fault = "this label of a goal seems to have no board of its own below it; \
        put each label above its board, or give the start alone and the goal with --goal";
    goal_caption.map_or(Ok(()), |line| Err(ReadError::at(line, fault)))
}

/// Under a given size, makes a row of each board where the front row holds several.
fn divide_list_of_boards(finder: &mut Finder<'_>) {
    let (Some(size), tokens) = (finder.sizes.given, &finder.rows[0].tokens) else { return };
    if tokens.len() > size.area() && tokens.len().is_multiple_of(size.area()) {
        finder.tiles.clear();
        Spelling::Numbers.spell(tokens, finder.tiles);
        // The first row of a bigger board is no run of boards.
        if finder.tiles.chunks(size.area()).take(2).all(|tiles| finder.tally.is_board(tiles)) {
            finder.rows.divide_front(size.area());
        }
    }
}

/// Delivers the goals that were named, or written in comments, up to `last_line`.
fn deliver_statements(finder: &mut Finder<'_>, last_line: u64, shape: Shape, items: &mut Items) {
    let Finder { rows, tally, tiles, .. } = finder;
    let goals = &mut rows.notes().goals;
    for (line, statement) in goals.drain(..goals.partition_point(|&(line, _)| line <= last_line)) {
        let goal = match statement {
            Statement::Named(goal) => Some(goal),
            Statement::Tiles(tokens) => [Spelling::Numbers, Spelling::Hex, Spelling::Digits]
                .into_iter()
                .find_map(|spelling| {
                    tiles.clear();
                    spelling.spell(&tokens, tiles);
                    tally
                        .is_board(tiles.get(..shape.area())?)
                        .then(|| Goal::Board(tally.board(shape)))
                }),
        };
        items
            .extend(goal.map(|goal| Item::Goal(StatedGoal { goal, shape, line, is_remark: true })));
    }
}
