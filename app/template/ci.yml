name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Without its default features the game needs no GPU, display or system package.
      - run: cargo fmt --check
      - run: cargo clippy --no-default-features --all-targets -- -D warnings
      - run: cargo test --no-default-features --no-fail-fast
      # The replays and frames of the tests that failed.
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: evidence
          path: target/verbatick
          if-no-files-found: ignore
