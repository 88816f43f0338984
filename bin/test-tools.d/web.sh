# shellcheck shell=bash
# The browser in which the dashboard is tested.
from_apt chromium chromium-driver
