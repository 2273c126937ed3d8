//! Lays out paragraphs, lists and tables as plain text, Markdown, HTML or LaTeX.

use unicode_width::UnicodeWidthStr;

use super::markup;

/// About as many characters fit a line of LaTeX's `article`.
const LATEX_WIDTH: usize = 66;
/// A wider header takes several lines, unless its column is as wide; and in LaTeX, so does a name.
const HEADER_WIDTH: usize = 24;
const GAP: &str = "  ";

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    Text {
        width: usize,
    },
    Markdown,
    Html,
    /// Tables to `\input`, with all else in comments.
    Latex,
}

pub struct Page {
    markup: Markup,
    blocks: Vec<String>,
}

pub struct Column {
    header: String,
    cells: Vec<String>,
    /// It makes sense only beside the column before it.
    is_tied: bool,
}

impl Column {
    pub fn new(header: &str, cells: impl IntoIterator<Item = String>) -> Column {
        let cells = cells.into_iter().map(|cell| markup::printable(&cell)).collect();
        Column { header: markup::printable(header), cells, is_tied: false }
    }

    pub fn tied(self) -> Column {
        Column { is_tied: true, ..self }
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.header].into_iter().chain(&self.cells)
    }

    /// In plain text.
    fn width(&self) -> usize {
        let header = self.header.width().min(HEADER_WIDTH);
        self.cells.iter().map(|cell| cell.width()).fold(header, usize::max)
    }
}

impl Page {
    pub fn new(markup: Markup) -> Page {
        Page { markup, blocks: Vec::new() }
    }

    pub fn paragraph(&mut self, text: &str) {
        self.blocks.push(text.lines().map(|line| self.line("", line)).collect());
    }

    pub fn list(&mut self, heading: &str, items: &[String]) {
        let is_markdown = self.markup == Markup::Markdown;
        let (gap, bullet) = if is_markdown { ("\n", "- ") } else { ("", "  ") };
        let items = String::from_iter(items.iter().map(|item| self.line(bullet, item)));
        let items =
            if self.markup == Markup::Html { format!("<ul>\n{items}</ul>\n") } else { items };
        self.blocks.push(format!("{}{gap}{items}", self.line("", heading)));
    }

    fn line(&self, bullet: &str, text: &str) -> String {
        match self.markup {
            Markup::Text { width } => {
                markup::wrapped(&format!("{bullet}{}\n", markup::printable(text)), width)
            }
            Markup::Html if text.is_empty() => String::new(),
            Markup::Html => element(if bullet.is_empty() { "p" } else { "li" }, text) + "\n",
            Markup::Latex => format!("% {bullet}{}\n", markup::latex(text)),
            Markup::Markdown => {
                let mut text = markup::markdown(text.trim_start());
                // At an item's start, these would open a heading or another list.
                let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
                if rest.starts_with(['#', '-', '+', '.', ')']) {
                    text.insert(text.len() - rest.len(), '\\');
                }
                format!("{bullet}{text}\n")
            }
        }
    }

    /// The first column names the rows, and is aligned left. A table that is too wide comes in
    /// parts, each with that column.
    pub fn table(&mut self, columns: &[Column]) {
        let [names, figures @ ..] = columns else { return };
        match self.markup {
            Markup::Markdown => self.blocks.push(markdown(columns)),
            Markup::Html => self.blocks.push(html(columns)),
            Markup::Latex => {
                let room = LATEX_WIDTH.saturating_sub(names.width().min(HEADER_WIDTH));
                self.blocks.extend(parts(figures, room).map(|part| latex(names, part)));
            }
            Markup::Text { width } => {
                // A long name gets a line of its own, rather than leave no room for the figures.
                let most = if names.width() + span(figures) <= width { width } else { width / 3 };
                let fitting = names.texts().map(|name| name.width()).filter(|&it| it <= most);
                let indent = fitting.max().unwrap_or(0);
                let parts = parts(figures, width.saturating_sub(indent));
                self.blocks.extend(parts.map(|part| text(names, indent, part, width)));
            }
        }
    }

    pub fn into_text(self) -> String {
        self.blocks.join("\n")
    }
}

fn span(columns: &[Column]) -> usize {
    columns.iter().map(|column| GAP.len() + column.width()).sum()
}

/// Runs of columns, each as many as fit the room.
fn parts(mut columns: &[Column], room: usize) -> impl Iterator<Item = &[Column]> {
    std::iter::from_fn(move || {
        let may_end = |&end: &usize| columns.get(end).is_none_or(|next| !next.is_tied);
        let mut ends = (1..=columns.len()).filter(may_end);
        let first = ends.next()?;
        let end = ends.take_while(|&end| span(&columns[..end]) <= room).last().unwrap_or(first);
        columns.split_off(..end)
    })
}

fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

fn text(names: &Column, indent: usize, part: &[Column], width: usize) -> String {
    let widths = Vec::from_iter(part.iter().map(Column::width));
    let line = |name: &str, cells: Vec<&str>| {
        let start = match name.width() > indent {
            true => format!("{}\n{}", markup::lines(name, width).join("\n"), padding("", indent)),
            false => format!("{name}{}", padding(name, indent)),
        };
        let cell = |(cell, &width): (&&str, &usize)| format!("{GAP}{}{cell}", padding(cell, width));
        let cells = String::from_iter(cells.iter().zip(&widths).map(cell));
        format!("{}\n", (start + &cells).trim_end())
    };
    let headers = Vec::from_iter(part.iter().map(|it| markup::lines(&it.header, it.width())));
    let header = (0..headers.iter().map(Vec::len).max().unwrap_or(0)).map(|at| {
        let cells = headers.iter().map(|lines| lines.get(at).map_or("", String::as_str));
        line(if at == 0 { &names.header } else { "" }, cells.collect())
    });
    let rows = names.cells.iter().enumerate();
    let rows = rows.map(|(at, name)| line(name, part.iter().map(|it| &it.cells[at][..]).collect()));
    header.chain(rows).collect()
}

/// The header and the rows, escaped and then padded.
fn grid<'a>(
    columns: impl Iterator<Item = &'a Column>,
    escape: fn(&str) -> String,
) -> Vec<Vec<String>> {
    let mut rows = Vec::<Vec<String>>::new();
    for (number, column) in columns.enumerate() {
        let cells = Vec::from_iter(column.texts().map(|cell| escape(cell)));
        let width = cells.iter().map(|cell| cell.width()).fold(3, usize::max);
        rows.resize(cells.len(), Vec::new());
        for (row, cell) in rows.iter_mut().zip(cells) {
            let padding = padding(&cell, width);
            row.push(if number == 0 { cell + &padding } else { padding + &cell });
        }
    }
    rows
}

fn markdown(columns: &[Column]) -> String {
    let mut rows = grid(columns.iter(), markup::markdown);
    let mut rule = Vec::from_iter(rows[0].iter().map(|cell| "-".repeat(cell.width() - 1) + ":"));
    rule[0] = rule[0].replace(':', "-");
    rows.insert(1, rule);
    rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", markup::xml(text))
}

fn html(columns: &[Column]) -> String {
    let row = |cells: String| format!("<tr>{cells}</tr>\n");
    let header = row(columns.iter().map(|column| element("th", &column.header)).collect());
    let body = String::from_iter((0..columns[0].cells.len()).map(|at| {
        let tags = ["th"].into_iter().chain(std::iter::repeat("td"));
        row(tags.zip(columns).map(|(tag, column)| element(tag, &column.cells[at])).collect())
    }));
    format!("<table>\n<thead>\n{header}</thead>\n<tbody>\n{body}</tbody>\n</table>\n")
}

fn latex(names: &Column, part: &[Column]) -> String {
    let rows = grid([names].into_iter().chain(part), |cell| {
        match &Vec::from_iter(markup::lines(cell, HEADER_WIDTH).iter().map(|it| markup::latex(it)))
            [..]
        {
            [only] => only.clone(),
            several => format!(r"\shortstack[l]{{{}}}", several.join(r"\\")),
        }
    });
    let mut lines = rows.iter().map(|row| format!("{} \\\\\n", row.join(" & ")));
    let (header, right) = (lines.next().unwrap_or_default(), "r".repeat(part.len()));
    let body = String::from_iter(lines);
    format!(
        "\\noindent\\begin{{tabular}}{{l{right}}}\n\\hline\n{header}\\hline\n{body}\\hline\n\\end{{tabular}}\\medskip\n"
    )
}
