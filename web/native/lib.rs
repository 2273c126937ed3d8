//! The engine's side of the page. `src/protocol.ts` describes the JSON that passes between them.

mod jobs;
mod position;
mod progress;

use fbound::front::Failure;
use fbound::front::record::json_line;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// Without this, a panic would look to the page like a lack of memory: both are traps.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("fbound {panic}"))));
}

/// Takes a `Puzzle`, and gives its `Position`. It does not search, so it is over in a moment.
#[wasm_bindgen]
pub fn read(puzzle: &str) -> String {
    reply(puzzle, |puzzle: position::Puzzle| Ok(json_line(puzzle.read()?.described()?)))
}

/// Does a `Job`, and calls the worker's `report` meanwhile.
#[wasm_bindgen]
pub fn work(job: &str) -> String {
    reply(job, jobs::run)
}

fn reply<T: DeserializeOwned>(json: &str, answer: fn(T) -> Result<String, Failure>) -> String {
    match serde_json::from_str(json).map_err(Failure::bad_input).and_then(answer) {
        Ok(result) => format!(r#"{{"result":{result}}}"#),
        Err(failure) => {
            json_line(serde_json::json!({ "error": in_the_pages_words(&failure.message) }))
        }
    }
}

/// The engine's messages name the command's options. The page has a few of them as its controls,
/// and drops advice on the others.
fn in_the_pages_words(message: &str) -> String {
    let message = (message.replace(": give --size", ": begin with a line such as 2x3"))
        .replace(", or give --size", "")
        .replace("give --size", "begin with the size")
        .replace("--goal takes", "a goal is")
        .replace(", one board or a file,", " or one board,");
    let clauses =
        message.split("; ").enumerate().filter(|(at, it)| *at == 0 || !it.contains(" --"));
    Vec::from_iter(clauses.map(|(_, clause)| clause)).join("; ")
}
