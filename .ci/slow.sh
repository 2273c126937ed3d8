# The ignored tests, on public data and big tables.

if [ ! -d ../shared ]; then
  echo "../shared is missing, so the tests on public data and big tables are skipped"
  exit
fi
programs=$(grep -rl '#\[ignore' tests --include='*.rs' | cut -d/ -f2 | sed 's/\.rs$//' | sort -u)
chosen=()
for program in $programs; do chosen+=(--test "$program"); done
# They take what the other parts leave of the cores.
nice -n 3 cargo test --locked --release "${chosen[@]}" -- --ignored
