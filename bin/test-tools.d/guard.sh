# shellcheck shell=bash
# GitHub's own client, through which the agents' CLIs try to merge.
from_conda gh gh=2.102.0
expose gh/bin/gh
