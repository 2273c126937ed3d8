# The two slowest tests, of how the 5x5 pools are chosen and used. Run them after a change to those.

cargo test --locked --release --test solving pools:: -- --ignored
