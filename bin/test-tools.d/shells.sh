# shellcheck shell=bash
# The shells in which completion is tested.
from_apt fish zsh
