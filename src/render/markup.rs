//! Keeps users' text as text, in each language that we write; and wraps it.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// Without what would break a table's lines, drive a terminal, or make XML invalid.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// Replaces the characters for which `escape` has a spelling.
fn escaped(text: &str, escape: impl Fn(char) -> Option<String>) -> String {
    printable(text).chars().map(|it| escape(it).unwrap_or_else(|| it.into())).collect()
}

fn entity(character: char) -> Option<String> {
    match character {
        '<' => Some("&lt;".into()),
        '>' => Some("&gt;".into()),
        '&' => Some("&amp;".into()),
        _ => None,
    }
}

/// For the content of an element.
pub(super) fn xml(text: &str) -> String {
    escaped(text, entity)
}

/// For a quoted label, in which Graphviz reads entities too.
pub(super) fn dot(text: &str) -> String {
    escaped(text, |it| if "\\\"".contains(it) { Some(format!("\\{it}")) } else { entity(it) })
}

pub(super) fn markdown(text: &str) -> String {
    escaped(text, |it| if "\\`*_[]|~$".contains(it) { Some(format!("\\{it}")) } else { entity(it) })
}

/// From `α` to `ω`.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi \
                     rho varsigma sigma tau upsilon phi chi psi omega";

/// It needs no package. Other scripts than Latin and small Greek stay as they are.
pub(super) fn latex(text: &str) -> String {
    let after = |first: char, character: char| character as usize - first as usize;
    let spelling = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => Some(format!("\\{character}")),
        // With a neighbour, these would become another character.
        '`' | '\'' => Some(format!("{{{character}}}")),
        '\\' => Some(r"\textbackslash{}".into()),
        '^' => Some(r"\textasciicircum{}".into()),
        '~' => Some(r"\textasciitilde{}".into()),
        '<' => Some(r"\textless{}".into()),
        '>' => Some(r"\textgreater{}".into()),
        '|' => Some(r"\textbar{}".into()),
        '"' => Some(r#"\texttt{"}"#.into()),
        '≥' => Some(r"$\geq$".into()),
        'µ' => Some(r"$\mu$".into()),
        'ο' => Some("o".into()),
        'α'..='ω' => Some(format!("$\\{}$", GREEK.split(' ').nth(after('α', character))?)),
        '₀'..='₉' => Some(format!("$_{}$", after('₀', character))),
        _ => None,
    };
    let text = escaped(text, spelling).replace("--", "-{}-").replace("--", "-{}-");
    // At the start of a row, these would be read as part of the `\\` before it.
    if text.trim_start().starts_with(['[', '*']) { format!("{{}}{text}") } else { text }
}

/// Breaks each line that is too wide between its words. The rest of an indented line is indented
/// further.
pub fn wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| {
        let indent = if line.starts_with(' ') { "    " } else { "" };
        let options = Options::new(width).subsequent_indent(indent).break_words(false);
        textwrap::fill(line, options.word_splitter(WordSplitter::NoHyphenation))
    };
    Vec::from_iter(text.split('\n').map(wrap)).join("\n")
}

/// Lines that are never wider. A path may be broken after a slash, and a longer word anywhere.
pub(super) fn lines(text: &str, width: usize) -> Vec<String> {
    let words =
        WordSeparator::Custom(|line| Box::new(line.split_inclusive([' ', '/']).map(Word::from)));
    let options =
        Options::new(width).word_separator(words).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).into_iter().map(String::from).collect()
}
