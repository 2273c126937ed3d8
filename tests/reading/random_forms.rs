//! Random boards, and a random mix of forms to write them in.

use fbound::puzzle::{Board, Goal, Scrambler, Shape};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

const ROUNDS: u64 = 20_000;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn board(&mut self, shape: Shape) -> Board {
        let goal = self.pick(&[&Goal::Last, &Goal::First]).board(shape).unwrap();
        let mut scrambler = Scrambler::new(self.0.next_u64());
        // The first rows of a nearly solved board are a smaller board.
        if self.below(2) == 0 {
            scrambler.walk(&goal, self.below(8))
        } else {
            scrambler.uniform(&goal)
        }
    }
}

/// One way to write boards.
#[derive(Debug)]
pub struct Form {
    blank: String,
    padding: usize,
    is_hex: bool,
    between_cells: &'static str,
    /// What opens the board, parts its rows, and closes it.
    frame: [&'static str; 3],
    title: &'static str,
    between_boards: &'static str,
    line_end: &'static str,
    zero: char,
}

impl Form {
    fn new(dice: &mut Dice, shape: Shape) -> Form {
        let is_square = shape.rows() == shape.cols();
        let is_compact = shape.area() <= 16 && shape.cols() > 2 && dice.below(5) == 0;
        let spaced = [" ", "  ", ",", ", ", "\t", ";", " | ", "\u{a0}", "\u{3000}", "、", " & "];
        let between_cells = if is_compact { "" } else { dice.pick(&spaced) };
        let mut frames = vec![
            ["", "\n", ""],
            ["  ", "  \n  ", "  "],
            ["", "/", ""],
            ["\"", " / ", "\""],
            ["board: ", "/", ""],
            ["7) ", "/", ""],
            ["[[", "], [", "]]"],
            ["((", "),\n (", "))"],
            ["[", "]\n[", "]"],
            ["int a[][] = {\n {", "}, // row\n {", "}\n};"],
            ["{\"id\": 12, \"tiles\": [[", "],[", "]], \"depth\": 3}"],
            ["+-----+\n| ", " |\n+-----+\n| ", " |\n+-----+"],
            ["┌──┐\n│", "│\n│", "│\n└──┘"],
            ["", " # a row\n", ""],
        ];
        if is_square && shape.area() > 4 {
            let flat = [["", ""], ["[", "]"], ["state = (", ")"], ["57\t", "\t31"], ["5. ", ""]];
            frames.extend(flat.map(|[open, close]| [open, between_cells, close]));
        }
        let area = shape.area().to_string();
        let blanks = ["0", "0", "0", "x", "_", "*", "X", "None", "-1", "□", "-", ".", "?", &area];
        let frame = dice.pick(&frames);
        // Beside other numbers, the highest one cannot stand for the blank.
        let choices = if is_compact { 7 } else { blanks.len() - usize::from(frame[0] == "57\t") };
        Form {
            blank: dice.pick(&blanks[..choices]).into(),
            padding: if is_compact { 1 } else { dice.pick(&[1, 1, 2]) },
            is_hex: is_compact,
            between_cells,
            frame,
            title: dice.pick(&[
                "",
                "",
                "",
                "Puzzle 3\n",
                "# 2 of 5, seed 41\n",
                "Case #1:\n",
                "// board\n",
                "拼图\n\n",
            ]),
            between_boards: dice.pick(&["\n", "\n\n", "\n\n\n", "\n=====\n"]),
            line_end: dice.pick(&["\n", "\r\n", "\r"]),
            zero: dice.pick(&['0', '0', '0', '０', '٠', '०']),
        }
    }

    pub fn write(&self, shape: Shape, boards: &[Vec<u16>]) -> String {
        let cell = |&tile: &u16| match tile {
            0 => self.blank.clone(),
            _ if self.is_hex => format!("{tile:x}"),
            _ => format!("{tile:0width$}", width = self.padding),
        };
        let row =
            |tiles: &[u16]| tiles.iter().map(cell).collect::<Vec<_>>().join(self.between_cells);
        let [open, between_rows, close] = self.frame;
        let board = |tiles: &Vec<u16>| {
            let rows: Vec<String> = tiles.chunks(shape.cols()).map(row).collect();
            format!("{}{open}{}{close}", self.title, rows.join(between_rows))
        };
        let text = boards.iter().map(board).collect::<Vec<_>>().join(self.between_boards);
        let script = |c: char| {
            c.to_digit(10).and_then(|digit| char::from_u32(self.zero as u32 + digit)).unwrap_or(c)
        };
        text.replace('\n', self.line_end).chars().map(script).collect()
    }
}

pub fn numbers(board: &Board) -> Vec<u16> {
    board.tiles().iter().map(|tile| tile.0).collect()
}

/// Runs `check` on each round's dice, form, boards and `--size`, and shows the first failures.
pub fn for_each_round(
    check: impl Fn(&mut Dice, &Form, &[Board], Option<Shape>) -> Result<(), String>,
) {
    let round = |seed| {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
        let sides = [
            (3, 3),
            (3, 3),
            (4, 4),
            (4, 4),
            (5, 5),
            (2, 2),
            (2, 3),
            (3, 2),
            (3, 4),
            (4, 2),
            (2, 8),
            (11, 11),
        ];
        let (rows, cols) = dice.pick(&sides);
        let shape = Shape::new(rows, cols).unwrap();
        let form = Form::new(&mut dice, shape);
        let boards: Vec<Board> = (0..=dice.below(3)).map(|_| dice.board(shape)).collect();
        let size = dice.pick(&[None, None, Some(shape)]);
        check(&mut dice, &form, &boards, size)
            .err()
            .map(|failure| format!("seed {seed}, size {size:?}: {failure}"))
    };
    let failures: Vec<String> = (0..ROUNDS).filter_map(round).collect();
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(12)].join("\n")
    );
}
