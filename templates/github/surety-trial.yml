# Tries an agent and publishes the report. It quotes your code: check who can see your Pages site.
name: Surety trial

on:
  workflow_dispatch:
    inputs:
      agent:
        description: The agent to try
        required: true

permissions: {}

jobs:
  surety-trial:
    runs-on: ubuntu-latest
    permissions:
      contents: write # For the ledger.
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      # Install the agent's CLI and your toolchain here, and give the next step the agent's key in env.
      - id: trial
        uses: OWNER/surety@REF
        with:
          command: trial
          arguments: --agent ${{ inputs.agent }} --early
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ steps.trial.outputs.site }}

  pages:
    needs: surety-trial
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v5
