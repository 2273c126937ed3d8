//! Tables and JSON: each record gives one board or one error, whatever its other fields hold.

use fbound::text::{InputFormat, Reader};
use serde_json::json;

use crate::{BOARD, expand, notices, outcome, read};

const NAMES: [&str; 12] = [
    "https://example.org/week3",
    "Level #1",
    "//late",
    "/* one",
    "50 % done",
    "a, b; c",
    "say \"hi\"",
    "two\nlines",
    "fun 🙂🙂",
    "goal 7",
    "[draft",
    "1 2 3",
];

/// The name of each record, whose board must be the usual one.
fn names(text: &str) -> Vec<String> {
    let mut reader = Reader::new(text.as_bytes());
    let next = || {
        assert_eq!(reader.next()?.expect(text).to_string(), BOARD, "{text}");
        reader.record().name.clone()
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_table_keeps_every_board_and_name() {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    for board in [
        "804562173",
        " 8.4562173 ",
        "804562173.0",
        "8.04562173E+08",
        "FLAT",
        "GRID",
        BOARD,
        "[[8, 0, 4], [5, 6, 2], [1, 7, 3]]",
    ] {
        for delimiter in [",", ";", "\t"] {
            let row =
                |name| [quoted(name), quoted(&expand(board)), "19\r\n".into()].join(delimiter);
            let header = ["\u{feff}Name", "Board", "Moves\r\n"].join(delimiter);
            assert_eq!(names(&(header + &NAMES.map(row).concat())), NAMES);
        }
    }
}

#[test]
fn json_keeps_every_board_and_name() {
    let grid = json!([[8, 0, 4], [5, 6, 2], [1, 7, 3]]);
    for board in
        [json!("804562173"), json!(804562173), json!([8.0, null, 4, 5, 6, 2, 1, 7, 3]), grid]
    {
        let records =
            NAMES.map(|name| json!({"name": name, "tiles": board, "moves": [1, 3, 0, 2]}));
        assert_eq!(names(&records.each_ref().map(|it| format!("{it}\n")).concat()), NAMES);
        for document in [json!(records), json!({"count": 12, "puzzles": records})] {
            assert_eq!(names(&format!("{document}")), NAMES);
            assert_eq!(names(&format!("{document:#}")), NAMES);
        }
    }
    assert_eq!(names(r#"{"easy": "804562173", "also easy": "804562173"}"#), ["easy", "also easy"]);
}

#[test]
fn a_record_without_a_board_is_an_error_wherever_it_stands() {
    for lost in ["", "unknown", "N/A", "80456217x3", "804562173 804562173"] {
        for at in 0..3 {
            let mut boards = ["804562173"; 3];
            boards[at] = lost;
            let table =
                boards.iter().fold("id,board".to_owned(), |text, it| format!("{text}\n7,{it}"));
            let lines = boards.map(|board| format!("\n{}", json!({"board": board}))).concat();
            for text in [table, lines] {
                let results = read(&text);
                assert_eq!(results.len(), at + 1, "{text}");
                assert!(
                    results[at].starts_with(&format!("line {}", at + 2)),
                    "{text}: {results:?}"
                );
            }
        }
    }
    assert!(notices(r#"{"a": "804562173", "b": "80 45 6"}"#)[0].contains("\"b\" holds no board"));
}

#[test]
fn records_come_in_other_layouts() {
    for text in [
        r#"[["a", [8,0,4,5,6,2,1,7,3]], ["b", [8,0,4,5,6,2,1,7,3]]]"#,
        r#"[["804562173", "UURDDR", 19], ["804562173", "RDR", 19]]"#,
        r#"{"804562173": 19, "804/562/173": 19}"#,
        r#"[{"row1": [8,0,4], "row2": [5,6,2], "row3": [1,7,3]}, {"board": 804562173}]"#,
        "id,easy,hard\n1,804562173,\n2,,804562173",
        "start,puzzle\n2024-01-01,804562173\n2024-01-02 10:00,804562173",
        "id\tboard\tnote\n1\t804562173\t\"hard\n2\t804562173\tthe \"easy\" one",
    ] {
        assert_eq!(read(text), [BOARD; 2], "{text}");
    }
    for text in [
        r#"{"board": [4,1,3,0,2,5], "dims": [2,3]}"#,
        r#"{"board": [4,1,3,0,2,5], "meta": {"shape": [2,3]}}"#,
        r#"{"board": [4,1,3,0,2,5], "grid": "2x3"}"#,
        r#"{"boards": [[4,1,3,0,2,5]], "meta": {"rows": 2, "cols": 3}}"#,
        "{\"rows\": 2, \"cols\": 3}\n{\"board\": [4,1,3,0,2,5]}",
    ] {
        assert_eq!(read(text), ["4 1 3/0 2 5"], "{text}");
    }
    for text in ["{\"scramble\": 804562173}\n\n{\"scramble\": null}", "id,board\n1,804562173\n2"] {
        assert!(read(text)[1].starts_with("line 3 has no board"), "{text}");
    }
}

#[test]
fn a_board_that_is_not_read_gets_a_notice() {
    for text in [
        r#"{"board": "FLAT", "tests": ["123046758", "103425786"]}"#,
        r#"{"board": "FLAT", "next": {"board": "123046758"}}"#,
        r#"{"board": {"0": "FLAT", "1": null}}"#,
        "name,easy,hard\na,FLAT,\nb,FLAT,103425786",
        "board\nFLAT\n\"\"",
    ] {
        assert!(read(text).iter().all(|board| board == BOARD), "{text}");
        assert_eq!(notices(text).len(), 1, "{text}");
    }
    assert!(
        read(r#"{"col1": [8,5,1], "col2": [0,6,7], "col3": [4,2,3]}"#)[0].contains("row by row")
    );
}

#[test]
fn two_fields_with_boards_need_a_column() {
    for text in ["old,new\n123456780,804562173", r#"[{"old": "123456780", "new": "804562173"}]"#] {
        assert!(read(text)[0].ends_with("choose one with --column"), "{text}");
        let column = |name: &str| outcome(Reader::new(text.as_bytes()).column(Some(name.into())));
        assert_eq!(column("NEW"), [BOARD]);
        assert!(column("newest")[0].starts_with("line 1"), "{text}");
    }
    // A date is a 2x2 board only by chance.
    assert_eq!(read("source,data\n12/03,804562173"), [BOARD]);
}

#[test]
fn a_stated_format_is_the_only_one_tried() {
    let read = |format, text: &str| outcome(Reader::new(expand(text).as_bytes()).format(format));
    assert!(read(InputFormat::Json, "[8,0,4,5,6,2,1,7,3,]")[0].contains("not valid JSON"));
    assert!(read(InputFormat::Csv, "FLAT")[0].contains("give --input-format text"));
    assert!(read(InputFormat::Tsv, "id\tname\n1\tann")[0].contains("no header has a column"));
    assert_eq!(read(InputFormat::Csv, "board\nFLAT\nFLAT"), [BOARD; 2]);
    assert_eq!(read(InputFormat::Json, "[8,0,4,5,6,2,1,7,3]\n\"FLAT\""), [BOARD; 2]);
    assert_eq!(read(InputFormat::Text, "old,new\n804562173,804562173"), [BOARD; 2]);
}

#[test]
fn a_json_document_may_be_longer_than_a_record() {
    let record = "  {\"board\": \"804562173\", \"note\": \"nothing to say about this one\"},\n";
    let text =
        format!("{{\"puzzles\": [\n{}  {{\"board\": 804562173}}\n]}}", record.repeat(30_000));
    assert_eq!(read(&text), vec![BOARD; 30_001]);
}

#[test]
fn free_text_names_a_board_by_its_label_its_number_or_its_title() {
    for (text, name, id) in [
        ("easy: FLAT", Some("easy"), None),
        ("Case #2: [FLAT]", Some("Case #2"), None),
        ("größe_1,804562173,22", Some("größe_1"), None),
        ("# the first one\nGRID", Some("the first one"), None),
        ("Puzzle 7:\nGRID", Some("Puzzle 7"), None),
        ("12 FLAT", None, Some("12")),
        ("12. 804562173", None, Some("12")),
        ("# id\ttiles\n12\tFLAT", None, Some("12")),
        ("A*: FLAT", Some("A*"), None),
        ("**Easy**\nGRID", Some("Easy"), None),
        ("FLAT\n# 22 moves\nFLAT", None, None),
        ("Start: FLAT", None, None),
        ("Board:\nGRID", None, None),
        ("b = [FLAT]", None, None),
        ("3\nGRID", None, None),
        ("3 3 804562173", None, None),
        ("Old title\n\nGRID", None, None),
        ("These are the boards for week two\nGRID", None, None),
        ("easy: FLAT\nFLAT", None, None),
    ] {
        let text = crate::expand(text);
        let (mut reader, mut last) = (Reader::new(text.as_bytes()), None);
        while let Some(board) = reader.next() {
            assert_eq!(board.expect(&text).to_string(), BOARD, "{text}");
            last = Some(reader.record().clone());
        }
        let last = last.unwrap();
        assert_eq!((last.name.as_deref(), last.id.as_deref()), (name, id), "{text}");
    }
}
