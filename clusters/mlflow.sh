#!/usr/bin/env bash
# Starts MLflow's server on the head of gpu.yaml, unless it is running, and waits until it is healthy.
# It has no authentication, so it listens on loopback only. Only drivers and the RegistryWatcher, both on the head, connect to it.
set -euo pipefail
mkdir -p ~/mlflow
cd ~/mlflow

is_healthy() { curl --silent --fail --noproxy '*' --output /dev/null "$MLFLOW_TRACKING_URI/health"; }

if ! is_healthy; then
  MLFLOW_SERVER_ENABLE_JOB_EXECUTION=false setsid mlflow server --host 127.0.0.1 --port "${MLFLOW_TRACKING_URI##*:}" \
    --workers 1 --backend-store-uri "sqlite:///$PWD/mlflow.db" \
    --no-serve-artifacts --default-artifact-root "$RAN_DIST_HOME/artifacts" </dev/null >>server.log 2>&1 &
fi
for _ in $(seq 120); do
  is_healthy && exit
  sleep 1
done
tail server.log >&2
exit 1
