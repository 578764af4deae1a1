"""docker-compose.yml's own SQL, commands and settings, run against a real MySQL without Docker."""

import json
import os
import subprocess
from pathlib import Path

from tests.support.mysql import QUICK, MySQLServer, execute, find_mysqld
from tests.support.processes import ANAGRID, environment

ROOT = Path(__file__).parents[2]


def compose_file(env_file=os.devnull):
    command = ["docker-compose", "--env-file", env_file, "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


class Stack:
    """The database and the loader, brought up in Compose's order."""

    def __init__(self, compose, wordnet):
        self.services, self._configs = compose["services"], compose["configs"]
        # The fault tests load with a binary log. Here it would only slow the longest load.
        self._mysql = MySQLServer(*QUICK, "--skip-log-bin", *self.services["mysql"]["command"])
        folders = [Path(ANAGRID).parent, find_mysqld().parent, os.environ["PATH"]]
        self._variables = {"PATH": os.pathsep.join(map(str, folders)), "WNSEARCHDIR": str(wordnet)}

    def __enter__(self):
        self._mysql.__enter__()
        return self

    def __exit__(self, *_):
        self._mysql.__exit__()

    def url_of(self, service):
        url = self.services[service]["environment"]["ANAGRID_DATABASE_URL"]
        return url.replace("@mysql:3306", f"@127.0.0.1:{self._mysql.port}")

    def up(self):
        assert not self._healthy()
        [config] = self.services["mysql"]["configs"]
        assert config["target"].startswith("/docker-entrypoint-initdb.d/")
        execute(self._mysql.url, *self._configs[config["source"]]["content"].splitlines())
        assert self._healthy()
        for _ in range(2):  # each `docker compose up` runs it again
            self.run("loader", self.services["loader"]["command"], check=True)

    def run(self, service, command, check):
        variables = self.services[service]["environment"] | environment(self.url_of(service))
        variables |= self._variables
        return subprocess.run(command, env=variables, check=check)

    def _healthy(self):
        program, *options = self.services["mysql"]["healthcheck"]["test"][1:]
        command = [program, "--no-defaults", f"--port={self._mysql.port}", *options]
        return self.run("api", command, check=False).returncode == 0
