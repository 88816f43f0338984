# Tries again each agent whose verdict a merged edit has made stale.
spec:
  inputs:
    source:
      description: The git URL of Surety's source. Not needed if the image has Surety.
      default: ""
    ref:
      description: The tag or commit to build from it.
      default: HEAD
    image:
      description: An image that has Surety or can build it, with your toolchain, the agent's CLI and bubblewrap.
      default: maven:3.10-eclipse-temurin-25
    stage:
      default: test
    arguments:
      description: More options for `surety trial --stale`, parted by spaces.
      default: ""
    paths:
      description: The files that hold your agents' prompts and flows.
      type: array
      default: [surety.toml, "flows/**/*", "prompts/**/*", ".gitlab/duo/**/*"]
---
include:
  - local: /templates/shared/job.yml

surety-retrial:
  extends: .surety
  image: $[[ inputs.image ]]
  stage: $[[ inputs.stage ]]
  environment: {name: surety/write, action: access}
  variables:
    SURETY_SOURCE: $[[ inputs.source ]]
    SURETY_REF: $[[ inputs.ref ]]
    SURETY_ARGUMENTS: $[[ inputs.arguments ]]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE == "push"
      changes: $[[ inputs.paths ]]
  script: [surety-gitlab retrial]
  artifacts:
    paths: [surety-site]
