//! What holds for boards in any mix of forms.

use fbound::puzzle::Board;
use fbound::text::Reader;

use crate::random_forms::{for_each_round, numbers};
use crate::with_notices;

#[test]
fn boards_in_any_mix_of_forms_are_read_back() {
    for_each_round(|_, form, boards, size| {
        let text = form.write(boards[0].shape(), &boards.iter().map(numbers).collect::<Vec<_>>());
        match Reader::new(text.as_bytes()).size(size).collect::<Result<Vec<_>, _>>() {
            Ok(read) if read == boards => Ok(()),
            Ok(read) => Err(format!(
                "{text:?} gave {:?}",
                read.iter().map(Board::to_string).collect::<Vec<_>>()
            )),
            Err(error) => Err(format!("{text:?} gave {error}")),
        }
    });
}

#[test]
fn a_repeated_tile_in_any_mix_of_forms_is_an_error() {
    for_each_round(|dice, form, boards, size| {
        let shape = boards[0].shape();
        let mut written: Vec<Vec<u16>> = boards.iter().map(numbers).collect();
        let (which, from) = (dice.below(boards.len()), dice.below(shape.area()));
        written[which][(from + 1 + dice.below(shape.area() - 1)) % shape.area()] =
            written[which][from];
        let text = form.write(shape, &written);
        match Reader::new(text.as_bytes()).size(size).collect::<Result<Vec<_>, _>>() {
            Ok(read) => Err(format!(
                "{text:?} gave {:?}",
                read.iter().map(Board::to_string).collect::<Vec<_>>()
            )),
            Err(_) => Ok(()),
        }
    });
}

#[test]
fn whatever_could_be_part_of_a_board_is_in_one_or_in_a_notice_or_an_error() {
    for_each_round(|dice, form, boards, size| {
        let shape = boards[0].shape();
        let mut texts =
            Vec::from_iter(boards.iter().map(|board| form.write(shape, &[numbers(board)])));
        let (which, mut expected) =
            (dice.below(texts.len()), Vec::from_iter(boards.iter().map(Board::to_string)));
        // Tiles that would have been a board, or a row of one, in a place where they may be missed.
        let extra = dice.board("3x3".parse().unwrap()).to_string();
        let stray = match dice.below(7) {
            0 => format!("// {extra}"),
            1 => format!("old: {} # spoilt", extra.replace('5', "S")),
            2 => extra.replace([' ', '/'], "").replace('0', "O"),
            3 => extra[..5].to_owned(),
            4 => format!("see https://example.org/{which} or {extra}"),
            5 => format!("{} and so on", &extra[..9]),
            _ => extra.replace([' ', '/'], "")[..7].to_owned(),
        };
        let (at, gap) = (which + dice.below(2), dice.pick(&["\n", "\n\n"]));
        texts.insert(at, stray.clone());
        let (text, above) = (texts.join(gap), texts[..at].iter().map(|it| format!("{it}{gap}")));
        let line = String::from_iter(above).replace("\r\n", "\n").split(['\r', '\n']).count();

        let (mut results, notices) = with_notices(Reader::new(text.as_bytes()).size(size));
        let is_error = results.last().is_some_and(|last| last.starts_with("line"));
        let names = [
            format!("line {line} "),
            format!("line {line},"),
            format!("line {line}:"),
            "any more of its kind".into(),
        ];
        let is_named = names.iter().any(|name| (notices.join(" ") + " ").contains(name));
        expected.push(extra);
        [&mut expected, &mut results].into_iter().for_each(|boards| boards.sort());
        match is_error || is_named || results == expected {
            true => Ok(()),
            false => Err(format!("{stray:?} was lost from {text:?}: {results:?}, {notices:?}")),
        }
    });
}
