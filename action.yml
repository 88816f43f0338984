name: Surety
description: Gets evidence for what coding agents claim. Verifies a change, gates a merge, or tries an agent.

inputs:
  command:
    description: verify, gate, trial, retrial or probation.
    default: verify
  arguments:
    description: More options for the command, parted by spaces, such as "--run" or "--agent claude --early".
    default: ""
  token:
    description: For the API. verify also works with an empty one, but then reads no review suggestions.
    default: ${{ github.token }}
  comment:
    description: Whether verify keeps a comment on the request. The job's summary has the findings either way.
    default: "false"

outputs:
  site:
    description: After a trial, the folder that holds its report as index.html.
    value: ${{ steps.run.outputs.site }}

runs:
  using: composite
  steps:
    - id: survey
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
      run: '"$GITHUB_ACTION_PATH/ci/github.sh" survey'

    - id: java
      if: steps.survey.outputs.jdk == ''
      uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: "25"

    - id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/surety
        key: surety-${{ runner.os }}-${{ steps.survey.outputs.key }}

    - shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/github.sh" install'

    # Saved at once, before any test or agent has run, and even if the command then fails.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/surety
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - if: >-
        runner.os == 'Linux' &&
        (endsWith(inputs.command, 'trial') || contains(inputs.arguments, '--run') || contains(inputs.arguments, '--agent'))
      shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/github.sh" sandbox'

    - id: run
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_COMMENT: ${{ inputs.comment }}
      run: '"$GITHUB_ACTION_PATH/ci/github.sh" run'
