# A review starts the request's own copy of a workflow, which must not hold the gate's token.
# This one does nothing, and its end makes the gate decide again.
name: Surety review

on:
  pull_request_review:

permissions: {}

jobs:
  surety-review:
    runs-on: ubuntu-latest
    steps:
      - run: "true"
