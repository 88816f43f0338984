# Tries agents when a person starts it, and publishes the report to Pages.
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
      description: The options of `surety trial`, such as "--agent claude --early".
      default: ""
---
include:
  - local: /templates/shared/job.yml

surety-trial:
  extends: .surety
  image: $[[ inputs.image ]]
  stage: $[[ inputs.stage ]]
  environment: {name: surety/write, action: access}
  variables:
    SURETY_SOURCE: $[[ inputs.source ]]
    SURETY_REF: $[[ inputs.ref ]]
    SURETY_ARGUMENTS: $[[ inputs.arguments ]]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "trigger"
      when: manual
      allow_failure: true
  script: [surety-gitlab trial]
  pages:
    publish: surety-site
  artifacts:
    paths: [surety-site]
