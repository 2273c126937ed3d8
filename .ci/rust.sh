# The crate: its tests, format, lints and docs, and what its features and its package promise.

if [ "$(git hash-object tests/api.rs)" != 96153c1fff4bb162775442d0df87ee5bddce76cd ]; then
  echo "tests/api.rs is a client of the released API, and must not be edited" >&2
  exit 1
fi
cargo fmt --check

cargo test

cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --all-targets --no-default-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps

CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo build --locked --no-default-features --target-dir target/bare
dependencies=$(cargo tree --locked --no-default-features --edges normal --prefix none)
if grep -E '^(clap|indicatif|ctrlc|crossterm|plotters|anstream|csv) ' <<<"$dependencies"; then
  echo "the library alone must pull in no command-line crate" >&2
  exit 1
fi
nm --demangle target/bare/debug/libfbound.rlib >"$SCRATCH/symbols" 2>/dev/null
if grep -E -m 1 'search::(ida::IdaStar|astar::AStar|beam::Beam)|pattern::builder::build' "$SCRATCH/symbols"; then
  echo "the library alone must leave the puzzle's searches uncompiled; see Solver::new" >&2
  exit 1
fi
packaged=$(cargo package --locked --allow-dirty --list)
if grep -E '^(python|web|cluster)/' <<<"$packaged"; then
  echo "the crate's package must hold none of the other languages' packages" >&2
  exit 1
fi
