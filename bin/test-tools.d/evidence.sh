# shellcheck shell=bash
# Signatures on ledger records.
from_apt openssh-client
