# Surety's jobs in one file, for a GitLab that cannot reach its components. Copy it to
# .gitlab/surety.yml, and include it from .gitlab-ci.yml.
#
# Store GITLAB_TOKEN masked, once for each environment, so that no other job gets it:
#
#   Environment    Role        Scopes                        Protected   For
#   surety/read    Reporter    read_api                      no          verify (optional), gate
#   surety/write   Developer   api, write_repository         yes         regate, trial, retrial, probation
#
# A trial of a Duo flow needs a person's token there, who is Owner of the shadow project.

.surety:
  # With an image built from Surety's ci/Dockerfile, no job has to build it from SURETY_SOURCE.
  image: maven:3.10-eclipse-temurin-25
  inherit:
    default: [tags]
    variables: false
  dependencies: []
  variables:
    GIT_DEPTH: "0"
    SURETY_SOURCE: ""
    SURETY_REF: ""
  environment: {name: surety/write, action: access}
  before_script:
    - |
      if ! command -v surety-gitlab >/dev/null; then
        build=$(mktemp -d)
        git init --quiet "$build/source"
        git -C "$build/source" fetch --quiet --depth 1 -- "${SURETY_SOURCE:?Set it, or use an image that has Surety}" "$SURETY_REF"
        git -C "$build/source" checkout --quiet FETCH_HEAD
        "$build/source/ci/install.sh" "$build"
        PATH=$build/bin:$PATH
      fi

surety-verify:
  extends: .surety
  stage: test
  environment: {name: surety/read, action: access}
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script: [surety-gitlab verify]
  artifacts:
    when: always
    reports:
      codequality: surety-code-quality.json

surety-gate:
  extends: .surety
  stage: .post
  environment: {name: surety/read, action: access}
  variables:
    GIT_CHECKOUT: "false"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script: [surety-gitlab gate]

# Started by a webhook for merge request events that points at a pipeline trigger.
surety-regate:
  extends: .surety
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "trigger" && $TRIGGER_PAYLOAD
  script: [surety-gitlab regate]

# Trials need an image with your toolchain, the agent's CLI and bubblewrap. Start this job by hand,
# with SURETY_ARGUMENTS set to "--agent NAME".
surety-trial:
  extends: .surety
  stage: test
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "trigger"
      when: manual
      allow_failure: true
  script: [surety-gitlab trial]
  pages:
    publish: surety-site
  artifacts:
    paths: [surety-site]

surety-retrial:
  extends: .surety
  stage: test
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE == "push"
      changes: [surety.toml, "flows/**/*", "prompts/**/*", ".gitlab/duo/**/*"]
  script: [surety-gitlab retrial]
  artifacts:
    paths: [surety-site]

surety-probation:
  extends: .surety
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script: [surety-gitlab probation]
