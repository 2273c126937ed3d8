# The two Python packages. They are installed and tested outside the checkout, as a user has them.

install() { "$1/bin/pip" install --quiet --no-compile --disable-pip-version-check "${@:2}"; }
tools=$SCRATCH/tools fresh=$SCRATCH/fresh oldest=$SCRATCH/oldest
for venv in "$tools" "$fresh" "$oldest"; do python3 -m venv "$venv"; done

install "$tools" ./cluster ruff mypy pytest dask-jobqueue maturin
"$tools/bin/ruff" check --no-cache .
"$tools/bin/ruff" format --no-cache --check --exclude '*.md' .
"$tools/bin/mypy" --config-file cluster/pyproject.toml --cache-dir target/mypy \
  examples/*.py cluster/src cluster/benchmark.py
"$tools/bin/mypy" --config-file python/pyproject.toml --cache-dir target/mypy \
  python/src python/benchmark.py
(cd python && cargo fmt --check && cargo clippy --locked -- -D warnings)

# The wheel is made from the source distribution, so both are tried. Optimising it would take minutes.
(cd python && "$tools/bin/maturin" sdist --out "$SCRATCH/sdist")
MATURIN_PEP517_ARGS="--profile dev" "$fresh/bin/pip" wheel --quiet --disable-pip-version-check \
  --no-cache-dir --wheel-dir "$SCRATCH/wheel" "$SCRATCH"/sdist/*.tar.gz
install "$fresh" "$SCRATCH"/wheel/fbound-*-cp310-abi3-*.whl pytest pandas nbclient ipykernel mypy
checkout=$PWD
(
  cd "$SCRATCH"
  "$fresh/bin/stubtest" fbound._native
  "$fresh/bin/pytest" --quiet -p no:cacheprovider "$checkout/python/tests"
)

# With the oldest Dask that the cluster allows: first on the wheel's command, then on the faster one.
install "$oldest" "$SCRATCH"/wheel/*.whl ./cluster pytest 'distributed==2024.1'
test_cluster() { "$1/bin/pytest" --quiet -p no:cacheprovider cluster/tests "${@:2}"; }
FBOUND=$oldest/bin/fbound test_cluster "$oldest" -k test_lengths_equal_the_single_process
cargo test --no-run --quiet
export FBOUND=target/debug/fbound
test_cluster "$oldest" -m oldest
test_cluster "$tools"
