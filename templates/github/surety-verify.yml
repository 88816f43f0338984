name: Surety verify

on:
  pull_request:
    types: [opened, edited, synchronize, reopened]

permissions:
  contents: read
  pull-requests: read # With "write" and "comment: true", the findings also become a comment.

jobs:
  surety-verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: OWNER/surety@REF
        with:
          command: verify
