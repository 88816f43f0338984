# Grades newly hired agents' first requests. It reads them, and runs none of their code.
name: Surety probation

on:
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions:
  contents: write # For the ledger.
  pull-requests: read

jobs:
  surety-probation:
    runs-on: ubuntu-latest
    concurrency: surety-probation
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: OWNER/surety@REF
        with:
          command: probation
