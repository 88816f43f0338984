# shellcheck shell=bash
# GitHub's published schema, which the GitHub stand-in runs every query against, and a real Gitea.
from_npm github-schema @octokit/graphql-schema@16.0.0 graphql@17.2.0
from_conda gitea --no-deps gitea=1.25.5
expose gitea/bin/gitea
