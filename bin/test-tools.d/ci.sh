# shellcheck shell=bash
# What checks the CI integrations.
from_apt jq nginx-light pre-commit rsync
from_conda actionlint --no-deps actionlint=1.7.12
expose actionlint/bin/actionlint
from_npm gitlab-ci-local gitlab-ci-local@4.75.1
