# MySQL, a one-shot loader, then the API. Set the passwords in .env before the first start:
# MySQL reads them only when it creates its volume. They go into URLs, so use letters and digits.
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
  ANAGRID_CACHE_MAX_AGE_S: ${ANAGRID_CACHE_MAX_AGE_S:-}
  ANAGRID_CORS_ORIGINS: ${ANAGRID_CORS_ORIGINS:-}
  ANAGRID_ROOT_PATH: ${ANAGRID_ROOT_PATH:-}
  ANAGRID_KEEP_ALIVE_S: ${ANAGRID_KEEP_ALIVE_S:-}
  ANAGRID_LOG_LEVEL: ${ANAGRID_LOG_LEVEL:-}

services:
  mysql:
    image: mysql:8.4
    command:
      - --innodb-buffer-pool-size=512M
      - --innodb-redo-log-capacity=512M
      - --binlog-expire-logs-seconds=259200
    environment:
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    configs:
      - source: accounts
        target: /docker-entrypoint-initdb.d/accounts.sql
        mode: 0444 # the image reads it as the user mysql
    volumes:
      - data:/var/lib/mysql
    healthcheck:
      # While it initialises, the image runs a server on a socket only, and `mysqladmin ping`
      # passes even when access is denied. So: a real query, over TCP, as the API's user.
      test:
        - CMD
        - mysql
        - --host=127.0.0.1
        - --user=anagrid_reader
        - --password=${ANAGRID_READER_PASSWORD:-reader}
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
      ANAGRID_DATABASE_URL: mysql://anagrid_loader:${ANAGRID_LOADER_PASSWORD:-loader}@mysql:3306/anagrid
    volumes:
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
      ANAGRID_DATABASE_URL: mysql://anagrid_reader:${ANAGRID_READER_PASSWORD:-reader}@mysql:3306/anagrid
    volumes:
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
  accounts:
    content: |
      CREATE DATABASE anagrid;
      CREATE USER anagrid_loader IDENTIFIED BY '${ANAGRID_LOADER_PASSWORD:-loader}';
      GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, INDEX, DROP ON anagrid.* TO anagrid_loader;
      CREATE USER anagrid_reader IDENTIFIED BY '${ANAGRID_READER_PASSWORD:-reader}';
      GRANT SELECT ON anagrid.* TO anagrid_reader;

volumes:
  data:
  model: # empty until `docker compose run --rm loader anagrid load-model`
