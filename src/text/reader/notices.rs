//! Remarks for the user on what a reading took for granted. Each kind is made once.

use std::io::Read;

use super::Reader;
use crate::text::finder::Found;
use crate::text::reading::Layout;
use crate::text::row::{Spelling, quote};
use crate::text::token::{Kind, Token};

#[derive(Clone, Copy)]
pub(super) enum Notice {
    Dropped,
    Blank,
    Goal,
}

impl<R: Read> Reader<R> {
    /// Tells the user what the board's reading took for granted.
    pub(super) fn remark_on(&mut self, found: &Found) {
        let rows = &mut self.finder.rows;
        let (line, tokens) = (rows[0].line, &rows[0].tokens);
        if !self.has_noticed[Notice::Dropped as usize] {
            let dropped: Vec<Token> = match (found.reading.layout, found.reading.spelling) {
                (Layout::Within { skip, count, .. }, _) => {
                    [&tokens[..skip], &tokens[skip + count..]].concat()
                }
                (Layout::Numbered, _) => tokens[..1].to_vec(),
                (_, Spelling::Decorated) => {
                    tokens.iter().copied().filter(|token| token.kind == Kind::Symbol).collect()
                }
                _ => Vec::new(),
            };
            if !dropped.is_empty() {
                rows.splitter.dropped.get_or_insert((line, quote(&dropped)));
            }
            self.remark_on_dropped();
        }
        if !found.has_blank {
            let area = found.board.shape().area();
            self.notice(Notice::Blank, || {
                format!("line {line}: there is no 0, so {area} is read as the blank")
            });
        } else if matches!(found.reading.layout, Layout::EmptyField | Layout::EmptyCell) {
            self.notice(Notice::Blank, || {
                format!("line {line}: the board's empty cell is read as the blank")
            });
        }
    }

    pub(super) fn remark_on_dropped(&mut self) {
        if let Some((line, text)) = self.finder.rows.splitter.dropped.clone() {
            self.notice(Notice::Dropped, || format!("line {line}: ignoring \"{text}\", which is no part of a board, and any more of its kind"));
        }
    }

    pub(super) fn notice(&mut self, notice: Notice, text: impl FnOnce() -> String) {
        if !std::mem::replace(&mut self.has_noticed[notice as usize], true) {
            (self.on_notice)(&text());
        }
    }
}
