#!/bin/sh
# Starts Compose's MySQL with its two accounts. It runs the command that it is given.
#
# Each password is the one in .env, or else the one made before, or else a new random one. MySQL
# sets both at every start, so a volume keeps working whatever passwords it had.
set -eu
folder=${ACCOUNTS_FOLDER:-/run/anagrid}
sql=$folder/accounts.sql

account() {
  role=$1 password=$2 rights=$3
  mkdir -p "$folder/$role"
  [ -n "$password" ] || password=$(cat "$folder/$role/password" 2>/dev/null || true)
  [ -n "$password" ] || password=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')
  case $password in
    *[\'\"\\]*) echo "The $role's password cannot have a quote or a backslash." >&2; exit 1 ;;
  esac
  printf %s "$password" >"$folder/$role/password"
  printf '[client]\nhost=127.0.0.1\nuser=anagrid_%s\npassword="%s"\n' "$role" "$password" \
    >"$folder/$role/client.cnf"
  {
    echo "CREATE USER IF NOT EXISTS anagrid_$role;"
    printf "ALTER USER anagrid_%s IDENTIFIED BY '%s';\n" "$role" "$password"
    echo "GRANT $rights ON anagrid.* TO anagrid_$role;"
  } >>"$sql"
}

mkdir -p "$folder"
echo "CREATE DATABASE IF NOT EXISTS anagrid;" >"$sql"
account loader "${ANAGRID_LOADER_PASSWORD:-}" "SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, INDEX, DROP"
account reader "${ANAGRID_READER_PASSWORD:-}" SELECT
exec "$@" --init-file="$sql"
