# shellcheck shell=bash
# A real Temporal server for the cluster's tests.
from_conda temporal --no-deps temporalio-cli=1.7.0
expose temporal/bin/temporal
