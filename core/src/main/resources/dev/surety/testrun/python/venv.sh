# shellcheck shell=bash
# venv PYTHON FOLDER SITE...: makes a virtual environment that also sees the packages in each SITE.
set -e
python=$1 folder=$2
shift 2
"$python" -m venv --without-pip "$folder"
packages=$("$folder/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
for site in "$@"; do
  "$folder/bin/python" -c 'import sys; print("import site; site.addsitedir(%r)" % sys.argv[1])' "$site"
done >"$packages/zz-installed.pth"

# The installed scripts would run in the user's own environment, so these stand in front of them.
for name in pip pip3 pytest; do
  printf '#!/bin/sh\nexec %q -m %s "$@"\n' "$folder/bin/python" "${name%3}" >"$folder/bin/$name"
  chmod +x "$folder/bin/$name"
done
"$folder/bin/python" -c 'import pip' 2>/dev/null || "$folder/bin/python" -m ensurepip --default-pip
