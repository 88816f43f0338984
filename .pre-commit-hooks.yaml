- id: surety-verify
  name: surety verify
  description: Blocks staged changes that weaken tests or CI, undo recent work, or add a secret. Needs a JDK 25 and Maven.
  entry: bin/surety verify --staged
  language: script
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
