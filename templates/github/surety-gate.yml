# Posts the status surety/gate. Each of these events runs the default branch's copy of this file, or
# the base's, and no step checks out or runs the request's code. Keep it so: the token can post.
name: Surety gate

on:
  pull_request_target:
    types: [opened, edited, synchronize, reopened, ready_for_review, converted_to_draft]
  workflow_run:
    # Name every workflow that checks requests.
    workflows: ["CI", "Surety review", "Surety verify"]
    types: [in_progress, completed]
  check_run:
    types: [rerequested, completed]
  status:
  workflow_dispatch:
    inputs:
      request:
        description: The request's number
        required: true

permissions:
  actions: read
  checks: read
  contents: read # With "write", decisions also reach the shared ledger.
  pull-requests: read
  statuses: write

jobs:
  surety-gate:
    if: github.event.context != 'surety/gate'
    runs-on: ubuntu-latest
    # One decision at a time for a commit, so that an older one cannot overwrite a newer.
    concurrency: >-
      surety-gate-${{ github.event.pull_request.head.sha || github.event.workflow_run.head_sha
      || github.event.check_run.head_sha || github.event.sha || inputs.request }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
      - uses: OWNER/surety@REF
        with:
          command: gate
