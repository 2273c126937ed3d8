# The page: it is built, linted, and tested in Chromium against the command.

if ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
command -v micromamba >/dev/null || rustup target add wasm32-unknown-unknown

web/build
(
  cd web
  npm run check
  cargo fmt --check --package fbound-web --package bindgen
  PATH=$PWD/target/conda/bin:$PATH
  cargo clippy --locked --release --target wasm32-unknown-unknown -- -D warnings
  cargo clippy --locked --package bindgen -- -D warnings
)

cargo test --no-run --quiet
cd web
FBOUND=$PWD/../target/debug/fbound npm test
