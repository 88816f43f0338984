# Decides, as a merge request's last job, whether it may merge. The request's files are not checked out.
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
      default: .post
    arguments:
      description: More options for `surety gate check`, parted by spaces.
      default: ""
---
include:
  - local: /templates/shared/job.yml

surety-gate:
  extends: .surety
  image: $[[ inputs.image ]]
  stage: $[[ inputs.stage ]]
  environment: {name: surety/read, action: access}
  variables:
    SURETY_SOURCE: $[[ inputs.source ]]
    SURETY_REF: $[[ inputs.ref ]]
    SURETY_ARGUMENTS: $[[ inputs.arguments ]]
    GIT_CHECKOUT: "false"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script: [surety-gitlab gate]

# Started by a webhook for merge request events that points at a pipeline trigger.
surety-regate:
  extends: .surety
  image: $[[ inputs.image ]]
  environment: {name: surety/write, action: access}
  variables:
    SURETY_SOURCE: $[[ inputs.source ]]
    SURETY_REF: $[[ inputs.ref ]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "trigger" && $TRIGGER_PAYLOAD
  script: [surety-gitlab regate]
