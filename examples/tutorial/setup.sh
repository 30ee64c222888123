# Source this file. It points the shell away from your own clusters and AWS accounts, and starts an AWS
# emulator on loopback. `kill $EMULATOR` stops it.
TUTORIAL=$(mktemp -d)
export KUBECONFIG="$TUTORIAL/kubeconfig"

port=$(python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
unset AWS_PROFILE AWS_DEFAULT_PROFILE AWS_SESSION_TOKEN AWS_ENDPOINT_URL_SQS AWS_ENDPOINT_URL_STS
export AWS_ENDPOINT_URL="http://127.0.0.1:$port" AWS_DEFAULT_REGION=eu-west-1
export AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test AWS_EC2_METADATA_DISABLED=true
export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null

# DOCKER_HOST leads nowhere because ministack, given an engine, removes the containers that carry its label.
BIND_HOST=127.0.0.1 MINISTACK_HOST=127.0.0.1 GATEWAY_PORT=$port SFTP_ENABLED=0 IOT_MTLS_ENABLED=0 \
  MINISTACK_ACCOUNT_ID=111122223333 MINISTACK_REGION=eu-west-1 \
  DOCKER_HOST="unix://$TUTORIAL/no-docker" TMPDIR="$TUTORIAL" \
  ministack >"$TUTORIAL/emulator.log" 2>&1 &
EMULATOR=$!

until python -c "import socket; socket.create_connection(('127.0.0.1', $port))" 2>/dev/null; do
  kill -0 "$EMULATOR" 2>/dev/null || { cat "$TUTORIAL/emulator.log" >&2; return 1; }
  sleep 1
done
