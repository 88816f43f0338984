- id: surety-verify
  name: surety verify
  description: Blocks staged changes that weaken tests or CI, undo recent work, or add a secret. Needs a JDK 25 and Maven 3.10.
  entry: bin/surety verify --staged
  language: script
  pass_filenames: false
  always_run: true
