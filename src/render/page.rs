//! Lays out paragraphs, lists and tables as plain text or as Markdown.

use unicode_width::UnicodeWidthStr;

pub struct Page {
    is_markdown: bool,
    blocks: Vec<String>,
}

impl Page {
    pub fn new(is_markdown: bool) -> Page {
        Page { is_markdown, blocks: Vec::new() }
    }

    pub fn paragraph(&mut self, text: &str) {
        self.blocks.push(self.escaped(text) + "\n");
    }

    pub fn list(&mut self, heading: &str, items: &[String]) {
        let (gap, bullet) = if self.is_markdown { ("\n", "- ") } else { ("", "  ") };
        let line = |item: &String| {
            let mut item = self.escaped(item.trim_start());
            // At an item's start, these would open a heading or another list.
            let rest = item.trim_start_matches(|c: char| c.is_ascii_digit());
            if self.is_markdown && rest.starts_with(['#', '-', '+', '.', ')']) {
                item.insert(item.len() - rest.len(), '\\');
            }
            format!("{bullet}{item}\n")
        };
        let items: String = items.iter().map(line).collect();
        self.blocks.push(format!("{}\n{gap}{items}", self.escaped(heading)));
    }

    /// The first row is the header. The first column is aligned left, and the others right.
    pub fn table(&mut self, rows: &[Vec<String>]) {
        let mut rows: Vec<Vec<String>> =
            rows.iter().map(|row| row.iter().map(|cell| self.escaped(cell)).collect()).collect();
        let widest = |column: usize| rows.iter().map(|row| row[column].width()).fold(3, usize::max);
        let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
        if self.is_markdown {
            let mut rule: Vec<String> =
                widths.iter().map(|width| "-".repeat(width - 1) + ":").collect();
            rule[0] = "-".repeat(widths[0]);
            rows.insert(1, rule);
        }
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                if column == 0 { format!("{cell}{padding}") } else { padding + cell }
            });
            let cells: Vec<String> = cells.collect();
            match self.is_markdown {
                true => format!("| {} |\n", cells.join(" | ")),
                false => format!("{}\n", cells.join("  ").trim_end()),
            }
        };
        self.blocks.push(rows.iter().map(line).collect());
    }

    pub fn into_text(self) -> String {
        self.blocks.join("\n")
    }

    fn escaped(&self, text: &str) -> String {
        let mut escaped = String::new();
        for character in text.chars() {
            match character {
                _ if !self.is_markdown => escaped.push(character),
                '<' => escaped += "&lt;",
                '>' => escaped += "&gt;",
                '&' => escaped += "&amp;",
                '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => {
                    escaped.extend(['\\', character])
                }
                _ => escaped.push(character),
            }
        }
        escaped
    }
}
