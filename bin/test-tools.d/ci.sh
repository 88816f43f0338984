# shellcheck shell=bash
# What checks the CI integrations. gitlab-ci-local needs a newer Node.js than Debian's.
from_apt jq nginx-light rsync
from_conda actionlint --no-deps actionlint=1.7.12
from_conda node nodejs=24
expose actionlint/bin/actionlint
from_npm gitlab-ci-local gitlab-ci-local@4.75.1
