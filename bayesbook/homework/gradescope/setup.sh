#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Its own Python may be too old, so uv brings one.
set -euo pipefail
cd "$(dirname "$0")"
runtime="${BAYESBOOK_RUNTIME:-/opt/bayesbook}"

if ! command -v apt-get >/dev/null; then
  echo "This autograder needs Gradescope's Ubuntu image. Choose it under Base Image OS." >&2
  exit 1
fi
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip bubblewrap libseccomp2
command -v uv >/dev/null || PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install uv

export UV_PYTHON_INSTALL_DIR="$runtime/python"
uv venv --python "$(cat .python-version)" "$runtime/venv"
uv pip install --python "$runtime/venv" --compile-bytecode --requirement requirements.txt
cp -r code "$runtime/code"
chmod -R a+rX "$runtime"
