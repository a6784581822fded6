#!/usr/bin/env bash
# Usage: set-up.sh S3_LOCATION
# Installs this checkout on a node of gpu.yaml, and exports its variables to later shells. It is idempotent.
set -euo pipefail
if [[ $1 == *YOUR-BUCKET* ]]; then
  echo "Name your bucket in clusters/gpu.yaml, and run ray up again." >&2
  exit 2
fi
cd "$(dirname "$0")/.."

if ! python3 -c "import ensurepip" 2>/dev/null; then
  sudo apt-get update -qq
  sudo apt-get -o DPkg::Lock::Timeout=600 install -y -qq python3-venv
fi
# The system Python is too old, so uv fetches the one that .python-version names.
python3 -m venv ~/uv
~/uv/bin/pip install --quiet --constraint clusters/versions.txt uv
~/uv/bin/uv venv --quiet --allow-existing ~/venv
~/uv/bin/uv pip install --quiet --python ~/venv --compile-bytecode --constraint clusters/versions.txt --editable .

{
  grep -v WINDOWS_OR_OSX clusters/local.env # All its variables except the one that binds Ray to loopback.
  echo 'export PATH=~/venv/bin:$PATH RAY_ADDRESS=auto MLFLOW_TRACKING_URI=http://127.0.0.1:5000'
  printf 'export RAN_DIST_HOME=%q\n' "$1"
} >~/ran-dist.env
grep -qs ran-dist.env ~/.bashrc || echo '. ~/ran-dist.env' >>~/.bashrc
