# Deploys the report of surety-trial to Cloud Run when a person starts the job. No key is stored:
# Google Cloud trades the job's ID token for a short-lived one. Copy this folder into your project.
spec:
  inputs:
    provider:
      description: The identity pool's provider, as projects/NUMBER/locations/global/workloadIdentityPools/POOL/providers/NAME.
    service_account:
      description: The address of the service account that deploys.
    project:
      description: The Google Cloud project's id.
    region:
      description: The Cloud Run region.
    service:
      default: surety-report
    folder:
      description: Where the copy of this folder is.
      default: deploy
---
surety-cloud-run:
  stage: .post
  image: google/cloud-sdk:slim
  inherit:
    default: [tags]
  needs: [surety-trial]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "trigger"
      when: manual
      allow_failure: true
  id_tokens:
    GOOGLE_ID_TOKEN:
      aud: https://iam.googleapis.com/$[[ inputs.provider ]]
  variables:
    PROVIDER: $[[ inputs.provider ]]
    SERVICE_ACCOUNT: $[[ inputs.service_account ]]
    CLOUDSDK_CORE_PROJECT: $[[ inputs.project ]]
    CLOUDSDK_RUN_REGION: $[[ inputs.region ]]
    SERVICE: $[[ inputs.service ]]
    FOLDER: $[[ inputs.folder ]]
  script:
    - work=$(mktemp -d)
    - printf '%s' "$GOOGLE_ID_TOKEN" >"$work/token"
    - >-
      gcloud iam workload-identity-pools create-cred-config "$PROVIDER" --service-account "$SERVICE_ACCOUNT"
      --credential-source-file "$work/token" --output-file "$work/credentials.json"
    - gcloud auth login --quiet --cred-file "$work/credentials.json"
    - mkdir "$work/image"
    - cp "$FOLDER/Dockerfile" "$FOLDER/nginx.conf" "$work/image/"
    - cp -R surety-site "$work/image/site"
    # The report quotes your code, so the service admits only callers whom you name in IAM.
    - gcloud run deploy "$SERVICE" --quiet --source "$work/image" --port 8080 --no-allow-unauthenticated
