//! Checks where a picture is to go, before the work that it shows; and writes it there.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::cli::exit::Failure;

/// Changes nothing: an earlier picture stays until there is a new one.
pub fn check(option: &str, path: &Path, endings: &[&str]) -> Result<(), Failure> {
    let is_stream = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
    // Opening a pipe to try it would end it for its reader.
    if is_stream {
        return Ok(());
    }
    // This also saves the boards in `--svg boards.txt`, where the picture's name was forgotten.
    if ending(path, endings).is_none() {
        let (path, endings) = (path.display(), endings.join(" or ."));
        return Err(Failure::bad_input(format_args!(
            "{option} writes a file of its own, so {path} should end in .{endings}"
        )));
    }
    let trial = match File::create_new(path) {
        Ok(file) => {
            drop(file);
            fs::remove_file(path)
        }
        // A link to a file that is yet to be made.
        Err(_) if path.is_symlink() && !path.exists() => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            File::options().append(true).open(path).map(drop)
        }
        Err(error) => Err(error),
    };
    trial.map_err(|error| cannot_write(path, &error))
}

/// Which of these the path has, in either case.
pub fn ending<'a>(path: &Path, endings: &[&'a str]) -> Option<&'a str> {
    let own = path.extension()?;
    endings.iter().copied().find(|ending| own.eq_ignore_ascii_case(ending))
}

pub fn write(path: &Path, picture: &str) -> Result<(), Failure> {
    fs::write(path, picture).map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::io(format_args!("write {}", path.display()), error)
}
