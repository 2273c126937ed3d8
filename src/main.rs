//! The `fbound` command. Its code is in the library, so that the Python package can carry it too.

fn main() {
    fbound::cli::main(std::env::args_os())
}
