//! Lines to rows. Brackets and labels reach from one line to the next, so they are tracked here.

use std::mem::take;
use std::ops::Range;

use super::brackets::Brackets;
use super::column_order::{self, Matrix};
use super::labels::{Labels, promise_board};
use super::phrases::{self, Grouping, Phrase, find_phrases, grouping};
use super::row::Queue;
use super::{End, LOOK_AHEAD, Notes, Outline, Row, Sides, tidy::tidy};
use crate::puzzle::Shape;
use crate::text::ReadError;
use crate::text::free::lex::{Content, Gap, Key, Kind, Line, Token, may_hold_board, quote};
use crate::text::notices::{Notices, Topic};

#[derive(Default)]
pub(super) struct Splitter {
    pub queue: Queue,
    pub notes: Notes,
    labels: Labels,
    brackets: Brackets,
    /// The keys in the header of a drawn table, which label the fields below them.
    headings: Vec<(u32, Key)>,
    matrix: Option<Matrix>,
    /// A list that is written an entry a line, until it closes.
    held: Option<Row>,
    phrases: Vec<Phrase>,
    line: u64,
    line_length: u32,
}

impl Splitter {
    pub fn restart(&mut self, sides: Sides) {
        self.queue.drop_front(self.queue.rows.len());
        let (queue, phrases) = (take(&mut self.queue), take(&mut self.phrases));
        *self = Splitter { queue, phrases, ..Splitter::default() };
        (self.labels.sides, self.brackets.sized_from) = (sides, self.queue.count);
    }

    pub fn split(&mut self, mut line: Line<'_>, notices: &mut Notices) -> Result<(), ReadError> {
        (self.line, self.line_length) = (line.number, line.text.len() as u32);
        column_order::check_comment(&line)?;
        self.notes.titles.note(&line);
        if line.tokens.is_empty() {
            if line.text.trim_ascii().is_empty() {
                self.queue.end_with(End::Pause);
            } else if line.text.trim_ascii() == b"\"\"" {
                // So CSV writes a missing value in a table of one column.
                notices.pass_over(Topic::PassedOver, self.line, || "it holds no board".into());
            }
        } else if !self.split_plain(&mut line) {
            self.split_any(&mut line, notices)?;
        }
        if !line.comment.is_empty() {
            self.read_comment(&line, notices);
        }
        self.labels.end_line();
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.release();
        self.brackets.finish(&self.queue)
    }

    /// Whether the last rows wait for the arguments that follow them in a call.
    pub fn awaits_arguments(&self) -> bool {
        self.matrix.is_some() && self.queue.rows.len() < LOOK_AHEAD
    }

    /// A short cut for the lines of most long batches: one row of numbers, or even rows between
    /// slashes. Returns whether it is one of them.
    fn split_plain(&mut self, line: &mut Line<'_>) -> bool {
        if line.content == Content::Anything
            || self.brackets.depth() > 0
            || !self.headings.is_empty()
        {
            return false;
        } else if line.content == Content::Numbers
            && matches!(grouping(line.tokens), Grouping::Single)
        {
            let tokens = std::mem::replace(line.tokens, self.queue.copy(&[]));
            self.push(self.row(tokens, line.fields));
            return true;
        }
        let rows = || line.tokens.split(|token| token.kind == Kind::Slash);
        let width = rows().next().map_or(0, <[Token]>::len);
        let is_spaced =
            |it: &Token| it.kind == Kind::Number && it.gap == Gap::Space && !it.is_long();
        let is_even = (2..line.tokens.len()).contains(&width)
            && line.fields == 0
            && rows().all(|row| row.len() == width && row.iter().all(is_spaced));
        for entries in rows().take_while(|_| is_even) {
            let tokens = self.queue.copy(entries);
            self.push(Row { end: End::Joined, ..self.row(tokens, 0) });
        }
        self.queue.end_with(if is_even { End::Closed } else { End::Joined });
        is_even
    }

    fn split_any(&mut self, line: &mut Line<'_>, notices: &mut Notices) -> Result<(), ReadError> {
        let (depth, goals, size) = (self.brackets.depth(), self.notes.goals.len(), self.notes.size);
        let (has_words, mut is_understood) = (line.content == Content::Anything, false);
        if has_words || line.text.contains(&b'\'') {
            is_understood = column_order::check(line, notices)?;
            self.matrix = Matrix::find(line, depth, &self.queue).or(self.matrix.take());
            self.matrix.iter_mut().for_each(|matrix| matrix.read_arguments(line.tokens));
            let column = self.headings.iter().find(|(_, key)| *key == Key::Goal);
            self.notes.read_goal_names(self.line, line.tokens, column.map(|&(field, _)| field));
            // It is a comment if it turns out to be no row.
            is_understood |=
                line.tokens[0].text() == b"#" && self.notes.read_comment(self.line, line.tokens);
        }
        tidy(line, depth);
        let mut phrases = take(&mut self.phrases);
        find_phrases(line.tokens, &mut phrases);
        self.split_phrases(line, &phrases, notices)?;
        self.phrases = phrases;

        // A list of numbers has nothing to outline, unless it is empty.
        let has_fields = line.fields > 0 && depth == 0 && line.tokens[0].kind != Kind::Open;
        if has_words || has_fields || line.tokens.len() == 2 {
            is_understood |= self.notes.goals.len() > goals || self.notes.size != size;
            self.notes.add(Outline {
                is_understood,
                ..Outline::new(self.line, line.tokens, line.fields, depth)
            });
            self.notes.read_caption(self.line, line.tokens);
        }
        let closed = self.matrix.take_if(|matrix| matrix.depth >= self.brackets.depth());
        closed.map_or(Ok(()), |matrix| matrix.finish(&mut self.queue))
    }

    /// Makes rows of the phrases that hold tiles, and reads the rest as labels.
    fn split_phrases(
        &mut self,
        line: &Line<'_>,
        phrases: &[Phrase],
        notices: &mut Notices,
    ) -> Result<(), ReadError> {
        let (tokens, is_outermost) = (&line.tokens[..], self.brackets.depth() == 0);
        let (has_words, has_digits) =
            (Kind::Word.is_in(tokens), tokens.iter().any(Token::has_digit));
        if let Some(key) = has_words.then(|| phrases::key_without_board(tokens, phrases)).flatten()
        {
            let fault =
                format!("one \"{key}\" holds no board, unlike the others; correct it or remove it");
            return Err(ReadError::at(self.line, fault));
        } else if has_words && phrases.is_empty() {
            self.queue.end_with(End::Pause);
            let is_header =
                is_outermost && tokens.len() > 1 && tokens.is_sorted_by(|a, b| a.field < b.field);
            let keys = tokens.iter().filter(|token| is_header && token.key.is_label());
            self.headings = keys.map(|token| (token.field, token.key)).take(8).collect();
        }
        // A size may follow its board, on the same line or within the same braces.
        if is_outermost {
            self.brackets.sized_from = self.queue.count;
        }
        let (mut at, mut has_sized_rows) = (0, false);
        for phrase in phrases {
            // An object's only list of lists holds boards, whatever its key.
            let is_only_list = is_outermost && phrase.is_only_list(tokens, phrases);
            self.punctuate(&tokens[at..phrase.tokens.start], is_only_list)?;
            at = phrase.tokens.end;
            let (own, sides) = (&tokens[phrase.tokens.clone()], self.labels.sides);
            let is_side =
                has_words && (phrase.entries <= 3 || !phrase.is_tiles) && self.labels.measure(own);
            let is_size = is_side || self.labels.sides != sides;
            if is_size {
                self.notes.size = Some((self.line, self.labels.sides));
                for row in self.queue.since(self.brackets.sized_from) {
                    (row.sides, has_sized_rows) = (self.labels.sides, true);
                }
            }
            if phrase.is_tiles && !is_side && !self.brackets.hold_solution() {
                let begins_with_tiles = phrase.tokens.start == 0
                    && own.len() > 1
                    && own[..2].iter().all(Token::has_digit);
                let is_comment = own[0].kind != Kind::Junk && own[0].text()[0] == b'#';
                let is_doubtful = has_words && !begins_with_tiles || !has_digits || is_comment;
                self.split_phrase(line, phrase.tokens.clone(), is_doubtful)?;
            } else {
                self.punctuate(own, false)?;
                // Two numbers are a size if they are written as one, or fit the tiles beside them.
                let fits =
                    |it: &Phrase| it.is_tiles && self.labels.sides.area() == Some(it.entries);
                let fits_a_phrase =
                    own.iter().any(|it| it.number().is_none()) || phrases.iter().take(8).any(fits);
                if !is_side && phrase.is_worth_notice(tokens) && !(is_size && fits_a_phrase) {
                    notices.ignore(self.line, || quote(own));
                }
            }
        }
        self.punctuate(&tokens[at..], false)?;
        if let Some(word) = has_words.then(|| phrases::spoilt_tiles(tokens)).flatten() {
            notices.ignore(self.line, || quote(&[*word]));
        }
        let sides = &mut self.labels.sides;
        if sides.is_keyed && self.brackets.depth() == 0 {
            sides.is_outside |= sides.area().is_none();
            *sides = if has_sized_rows { Sides::default() } else { *sides };
        }
        Ok(())
    }

    fn split_phrase(
        &mut self,
        line: &Line<'_>,
        phrase: Range<usize>,
        is_doubtful: bool,
    ) -> Result<(), ReadError> {
        let (tokens, rows_before, mut at) = (&line.tokens[..], self.queue.count, phrase.start);
        let mut has_slashes = false;
        for segment in tokens[phrase.clone()].chunk_by(|a, b| a.is_entry() == b.is_entry()) {
            // Three characters alone on a line are a compact row, unless they go on a list.
            let is_tile = |it: &Token| {
                it.len() < 3
                    || self.held.is_some()
                    || it.value == 0
                    || it.number().is_some() && it.text().contains(&b'.')
            };
            if !segment[0].is_entry() {
                has_slashes |= segment[0].kind == Kind::Slash;
                self.punctuate(segment, false)?;
                // Two brackets close a whole board.
                let row = self.queue.rows.back_mut().filter(|_| Kind::Close.count_in(segment) < 2);
                row.into_iter()
                    .filter(|row| row.end < End::Closed)
                    .for_each(|row| row.end = End::Joined);
            } else if tokens.len() == 1 && self.brackets.depth() > 0 && is_tile(&segment[0]) {
                self.hold(segment[0]);
            } else {
                let first = tokens[..at].last().map_or(0, |before| before.field);
                let last = tokens.get(at + segment.len()).map_or(line.fields, |after| after.field);
                self.split_entries(segment, first..last, is_doubtful);
            }
            at += segment.len();
        }
        let (before, after) = (&tokens[..phrase.start], &tokens[phrase.end..]);
        let (count, is_named) =
            (self.queue.count - rows_before, is_doubtful && promise_board(before));
        for row in self.queue.since(rows_before) {
            row.is_named = is_named;
            row.edge_word =
                phrases::edge_word(before, row.tokens.len(), after).filter(|_| count == 1);
        }
        let rest = Kind::Close.skip(after);
        let closes_all = after.len() - rest.len() >= self.brackets.depth();
        if count > 1
            && (has_slashes || closes_all || rest.first().is_some_and(|it| it.kind != Kind::Open))
        {
            self.queue.end_with(End::Closed);
        }
        Ok(())
    }

    /// Makes rows of entries that stand within these fields.
    fn split_entries(&mut self, entries: &[Token], fields: Range<u32>, is_doubtful: bool) {
        self.release();
        for &(field, key) in
            self.headings.iter().filter(|(_, key)| matches!(key, Key::Rows | Key::Cols))
        {
            if let Some(entry) = entries.iter().find(|entry| entry.field == field) {
                self.labels.set(key);
                self.labels.measure(&[*entry]);
            }
        }
        let (grouping, mut first, mut rest) = (grouping(entries), fields.start, entries);
        let is_same_row =
            |next: &Token| !matches!(grouping, Grouping::Rows(gap) if gap != Some(next.gap));
        for group in entries.chunk_by(|_, next| is_same_row(next)) {
            rest = &rest[group.len()..];
            let heading = self.headings.iter().find(|(field, _)| *field == group[0].field);
            if let Some(&(_, key @ (Key::Start | Key::Goal))) = heading {
                self.labels.set(key);
            }
            let mut tokens = self.queue.copy(group);
            tokens.iter_mut().for_each(|token| token.field = token.field.saturating_sub(first));
            let last = rest.first().map_or(fields.end, |next| next.field.saturating_sub(1));
            let mut row = Row { is_doubtful, ..self.row(tokens, last.saturating_sub(first)) };
            if let Some(next) = rest.first() {
                (row.end, first) = (End::Joined, next.field);
            } else if let Grouping::Core(core) = &grouping {
                row.core = Some(core.clone());
            }
            self.push(row);
        }
    }

    /// Follows the brackets and labels among tokens that are no tiles.
    fn punctuate(&mut self, tokens: &[Token], lead_to_boards: bool) -> Result<(), ReadError> {
        for token in tokens {
            if !matches!(token.kind, Kind::Open | Kind::Close) {
                self.labels.read(token);
                self.labels.is_solution &= !lead_to_boards;
                continue;
            }
            self.release();
            match token.kind {
                Kind::Open => self.brackets.open(token, self.line, &self.labels, &self.queue)?,
                _ => self.brackets.close(token, &mut self.labels, &mut self.queue),
            }
        }
        Ok(())
    }

    fn read_comment(&mut self, line: &Line<'_>, notices: &mut Notices) {
        let (comment, is_goal) = (line.comment, self.notes.read_comment(self.line, line.comment));
        let follows_tiles = self.queue.rows.back().is_some_and(|row| row.line == self.line);
        self.notes.read_caption(self.line, comment);
        let is_numbers = Kind::Number.count_in(comment) > 1 && !Kind::Word.is_in(comment);
        if follows_tiles && (is_numbers || comment.len() > 2 && !Kind::Word.is_in(comment)) {
            notices.ignore(self.line, || quote(comment));
        } else if !is_goal && (is_numbers || may_hold_board(&line.comment_text())) {
            notices
                .pass_over(Topic::InComment, self.line, || "its tiles stand in a comment".into());
        }
        // A comment of a few words, such as `# the goal state`, is a label.
        if !follows_tiles && comment.len() <= 4 {
            comment.iter().filter(|it| it.kind != Kind::Symbol).for_each(|it| self.labels.read(it));
        }
    }

    fn row(&self, tokens: Vec<Token>, fields: u32) -> Row {
        let end = if self.brackets.depth() == 0 { End::Line } else { End::Wrapped };
        let (line, line_length, sides) = (self.line, self.line_length, self.labels.sides);
        Row { line, tokens, end, fields, line_length, sides, ..Row::default() }
    }

    fn push(&mut self, mut row: Row) {
        let is_title = row.is_doubtful && matches!(row.tokens[..], [only] if only.len() < 3);
        row.role = self.labels.take_role(is_title);
        self.notes.unused_caption.take_if(|_| !is_title);
        self.queue.rows.push_back(row);
        self.queue.count += 1;
    }

    fn hold(&mut self, mut entry: Token) {
        let row = self.held.take().unwrap_or_else(|| self.row(Vec::new(), 0));
        let row = self.held.insert(row);
        entry.gap = Gap::Comma;
        row.tokens.push(entry);
        if row.tokens.len() > Shape::MAX_SIDE.pow(2) {
            self.release();
        }
    }

    fn release(&mut self) {
        self.held.take().into_iter().for_each(|row| self.push(row));
    }
}
