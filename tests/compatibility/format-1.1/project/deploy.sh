set -e
stop-workers
migrate
start-workers
echo done
