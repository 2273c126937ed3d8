//! What a line's words say beyond its rows: the order of the tiles, a goal, a missing board.

use std::mem::take;

use super::Splitter;
use crate::text::ReadError;
use crate::text::label::{Key, Role, misordered_names};
use crate::text::lexer::Lexer;
use crate::text::phrase::tidy;
use crate::text::prose;
use crate::text::token::{Kind, Token};
use crate::text::transposed::{self, Matrix, Sign};

impl Splitter {
    /// Splits a line that is more than a row of numbers.
    pub(super) fn split_line(
        &mut self,
        tokens: &mut Vec<Token>,
        text: &[u8],
    ) -> Result<(), ReadError> {
        let depth = self.brackets.len();
        if self.lexer.is_mixed || text.contains(&b'\'') {
            self.check_order(tokens, text)?;
            self.read_goals(tokens);
            prose::simplify(tokens);
        }
        tidy(tokens, depth);
        let has_fields = self.lexer.fields > 0 && depth == 0 && tokens[0].kind != Kind::Open;
        if self.lexer.is_mixed || has_fields || tokens.len() == 2 {
            self.records.note(self.line, tokens, self.lexer.fields, depth);
        }
        self.split_tokens(tokens)?;
        if self.lexer.is_mixed {
            self.captions.read(self.line, tokens);
        }
        match self.matrix.take_if(|matrix| matrix.depth >= self.brackets.len()) {
            Some(matrix) if !matrix.is_by_row => {
                let count = (self.row_count - matrix.rows_before) as usize;
                self.rows.truncate(self.rows.len().saturating_sub(count));
                let cause = "R fills this matrix column by column, but it may be meant row by row; \
                    add byrow=TRUE, with the tiles row by row";
                Err(ReadError::at(matrix.line, cause))
            }
            _ => Ok(()),
        }
    }

    /// Refuses tiles that may not run from left to right.
    fn check_order(&mut self, tokens: &mut Vec<Token>, text: &[u8]) -> Result<(), ReadError> {
        if let Some((early, late)) = misordered_names(tokens) {
            let advice = "tiles are read from left to right, so put the columns in order";
            return Err(ReadError::at(
                self.line,
                format!("{early} stands before {late}; {advice}"),
            ));
        }
        match transposed::sign(tokens, text) {
            Some(Sign::Firm(sign)) => return Err(transposed::refusal(self.line, &sign)),
            Some(Sign::Apart) => self.transpose = self.transpose.or(Some(self.line)),
            None => {}
        }
        if transposed::opens_matrix(tokens) {
            let (line, depth, rows_before) = (self.line, self.brackets.len(), self.row_count);
            self.matrix = Some(Matrix { line, depth, rows_before, is_by_row: false });
        }
        if let Some(matrix) = &mut self.matrix {
            matrix.is_by_row |= transposed::says_by_row(tokens);
            transposed::name_rows(tokens);
        }
        Ok(())
    }

    fn read_goals(&mut self, tokens: &[Token]) {
        let column = self.headings.iter().find(|(_, key)| *key == Key::Role(Role::Goal));
        self.goals.read_names(self.line, tokens, column.map(|&(field, _)| field));
        if tokens[0].text() == b"#" {
            // It is a comment if it turns out to be no row.
            self.goals.read_comment(self.line, tokens);
        }
    }

    /// A short comment can be a label, and one of only numbers could have been tiles.
    pub(super) fn read_comment(&mut self) {
        if !self.lexer.block_comment.is_empty() {
            let mut inner = Lexer::default();
            inner.scan(
                self.lexer
                    .block_comment
                    .trim_ascii_start()
                    .strip_prefix(b"*")
                    .unwrap_or(&self.lexer.block_comment),
            );
            self.goals.read_comment(self.line, &inner.tokens);
        }
        if self.lexer.comment.is_empty() {
            return;
        }
        let comment = take(&mut self.lexer.comment);
        let is_trailing = self.rows.back().is_some_and(|row| row.line == self.line);
        self.goals.read_comment(self.line, &comment);
        self.captions.read(self.line, &comment);
        if is_trailing && comment.len() > 2 && comment.iter().all(|token| token.kind != Kind::Word)
        {
            self.note_dropped(self.line, &comment);
        } else if !is_trailing && comment.len() <= 4 {
            comment
                .iter()
                .filter(|token| token.kind != Kind::Symbol)
                .for_each(|token| self.labels.read(token));
        }
    }
}
