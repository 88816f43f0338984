# Judges a merge request against its description. It needs no token.
spec:
  inputs:
    source:
      description: The git URL of Surety's source. Not needed if the image has Surety.
      default: ""
    ref:
      description: The tag or commit to build from it.
      default: HEAD
    image:
      description: An image that has Surety, or else git, Maven 3.10 and a JDK 25.
      default: maven:3.10-eclipse-temurin-25
    stage:
      default: test
    arguments:
      description: More options for `surety verify`, parted by spaces.
      default: ""
---
include:
  - local: /templates/shared/job.yml

surety-verify:
  extends: .surety
  image: $[[ inputs.image ]]
  stage: $[[ inputs.stage ]]
  environment: {name: surety/read, action: access}
  variables:
    SURETY_SOURCE: $[[ inputs.source ]]
    SURETY_REF: $[[ inputs.ref ]]
    SURETY_ARGUMENTS: $[[ inputs.arguments ]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script: [surety-gitlab verify]
  artifacts:
    when: always
    reports:
      codequality: surety-code-quality.json
