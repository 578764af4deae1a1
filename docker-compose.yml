# MySQL, a one-shot loader, then the API. The first start makes the database's passwords, and each
# service is given a volume that holds only its own.
name: anagrid

# These reach the containers from .env, or from the shell. A blank one keeps its default.
x-settings: &settings
  ANAGRID_DEFAULT_DICTIONARY: ${ANAGRID_DEFAULT_DICTIONARY:-}
  ANAGRID_LOOKUPS: ${ANAGRID_LOOKUPS:-}
  ANAGRID_POOL_SIZE: ${ANAGRID_POOL_SIZE:-}
  ANAGRID_QUERY_TIMEOUT_MS: ${ANAGRID_QUERY_TIMEOUT_MS:-}
  ANAGRID_LOOKUP_QUEUE: ${ANAGRID_LOOKUP_QUEUE:-}
  ANAGRID_SCAN_THREADS: ${ANAGRID_SCAN_THREADS:-}
  ANAGRID_SEARCH_WORKERS: ${ANAGRID_SEARCH_WORKERS:-}
  ANAGRID_SEARCH_QUEUE: ${ANAGRID_SEARCH_QUEUE:-}
  ANAGRID_MAX_TIMEOUT_MS: ${ANAGRID_MAX_TIMEOUT_MS:-}
  ANAGRID_MEMORY_CACHE_MB: ${ANAGRID_MEMORY_CACHE_MB:-}
  ANAGRID_EMBEDDINGS: ${ANAGRID_EMBEDDINGS:-}
  ANAGRID_PDF_FONT: ${ANAGRID_PDF_FONT:-}
  ANAGRID_CACHE_MAX_AGE_S: ${ANAGRID_CACHE_MAX_AGE_S:-}
  ANAGRID_CORS_ORIGINS: ${ANAGRID_CORS_ORIGINS:-}
  ANAGRID_ROOT_PATH: ${ANAGRID_ROOT_PATH:-}
  ANAGRID_REQUEST_TIMEOUT_S: ${ANAGRID_REQUEST_TIMEOUT_S:-}
  ANAGRID_KEEP_ALIVE_S: ${ANAGRID_KEEP_ALIVE_S:-}
  ANAGRID_LOG_LEVEL: ${ANAGRID_LOG_LEVEL:-}

services:
  mysql:
    image: mysql:8.4
    entrypoint: ["sh", "/start-mysql.sh", "docker-entrypoint.sh"]
    command:
      - mysqld
      - --innodb-buffer-pool-size=512M
      - --innodb-redo-log-capacity=512M
      - --binlog-expire-logs-seconds=259200
    environment:
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      ANAGRID_LOADER_PASSWORD: ${ANAGRID_LOADER_PASSWORD:-}
      ANAGRID_READER_PASSWORD: ${ANAGRID_READER_PASSWORD:-}
    volumes:
      - data:/var/lib/mysql
      - loader-account:/run/anagrid/loader
      - reader-account:/run/anagrid/reader
    configs:
      - source: start-mysql
        target: /start-mysql.sh
    healthcheck:
      # While it initialises, the image runs a server on a socket only, and `mysqladmin ping`
      # passes even when access is denied. So: a real query, over TCP, as the API's user.
      test:
        - CMD
        - mysql
        - --defaults-file=/run/anagrid/reader/client.cnf
        - --execute=SELECT 1
        - anagrid
      interval: 3s
      timeout: 5s
      retries: 10
      start_period: 2m
    restart: unless-stopped

  loader:
    build: .
    command: ["sh", "-c", "anagrid load --builtin --if-untouched && anagrid load-definitions"]
    environment:
      <<: *settings
      ANAGRID_DATABASE_URL: mysql://anagrid_loader@mysql:3306/anagrid
      ANAGRID_DATABASE_PASSWORD_FILE: /run/anagrid/loader/password
    volumes:
      - loader-account:/run/anagrid/loader:ro
      - model:/home/anagrid/.local/share/anagrid
    depends_on:
      mysql:
        condition: service_healthy
    restart: "no"

  api:
    build: .
    command: ["anagrid", "serve", "--host", "0.0.0.0", "--port", "8000"]
    user: "10001"
    init: true
    environment:
      <<: *settings
      ANAGRID_DATABASE_URL: mysql://anagrid_reader@mysql:3306/anagrid
      ANAGRID_DATABASE_PASSWORD_FILE: /run/anagrid/reader/password
    volumes:
      - reader-account:/run/anagrid/reader:ro
      - model:/home/anagrid/.local/share/anagrid:ro
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    depends_on:
      loader:
        condition: service_completed_successfully
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz", timeout=4)
      interval: 10s
      timeout: 5s
      start_period: 15s
    stop_grace_period: 20s
    restart: unless-stopped

configs:
  start-mysql:
    file: deploy/start-mysql.sh

volumes:
  data:
  loader-account:
  reader-account:
  model: # empty until `docker compose run --rm loader anagrid load-model`
