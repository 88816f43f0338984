# Tries again each agent whose verdict a merged edit has made stale.
name: Surety retrial

on:
  push:
    paths: [surety.toml, "flows/**", "prompts/**", ".gitlab/duo/**"]

permissions:
  contents: write # For the ledger.

jobs:
  surety-retrial:
    if: github.ref_type == 'branch' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: surety-retrial
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      # Install the agents' CLIs and your toolchain here, and give the next step their keys in env.
      - id: trial
        uses: OWNER/surety@REF
        with:
          command: retrial
      - if: steps.trial.outputs.site != ''
        uses: actions/upload-artifact@v7
        with:
          name: surety-report
          path: ${{ steps.trial.outputs.site }}
