"""docker-compose.yml's own script, commands and settings, run on a real MySQL without Docker."""

import json
import os
import subprocess
from pathlib import Path

from tests.support.mysql import QUICK, MySQLServer, find_mysqld
from tests.support.processes import ANAGRID, environment

ROOT = Path(__file__).parents[2]
ACCOUNTS = "/run/anagrid"


def compose_file(env_file=os.devnull):
    command = ["docker-compose", "--env-file", env_file, "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def start_script(compose, folder):
    """The words that go before mysqld. `folder` stands for the volumes of the accounts."""
    service = compose["services"]["mysql"]
    [config], (shell, script, _) = service["configs"], service["entrypoint"]
    assert script == config["target"]
    variables = [f"{name}={value}" for name, value in service["environment"].items()]
    source = compose["configs"][config["source"]]["file"]
    return ["env", f"ACCOUNTS_FOLDER={folder}", *variables, shell, source]


class Stack:
    """The database, started as Compose starts it, and the other services' commands."""

    def __init__(self, compose, folder, wordnet):
        self.services, self._folder = compose["services"], folder
        _, *options = self.services["mysql"]["command"]
        self.mysql = MySQLServer(*QUICK, *options, wrapper=start_script(compose, folder))
        folders = [Path(ANAGRID).parent, find_mysqld().parent, os.environ["PATH"]]
        self._variables = {"PATH": os.pathsep.join(map(str, folders)), "WNSEARCHDIR": str(wordnet)}

    def settings_of(self, service):
        """As `environment` and `Server` take them."""
        given = self.services[service]["environment"]
        url = given["ANAGRID_DATABASE_URL"].replace("@mysql:3306", f"@127.0.0.1:{self.mysql.port}")
        file = given["ANAGRID_DATABASE_PASSWORD_FILE"]
        assert any(
            file.startswith(f"{each['target']}/") for each in self.services[service]["volumes"]
        )
        return {"url": url, "database_password_file": self._here(file)}

    def run(self, service, command):
        variables = self.services[service]["environment"] | environment(**self.settings_of(service))
        return subprocess.run(command, env=variables | self._variables, check=False).returncode

    def is_healthy(self):
        command = map(self._here, self.services["mysql"]["healthcheck"]["test"][1:])
        return self.run("api", [*command, f"--port={self.mysql.port}"]) == 0

    def _here(self, text):
        return text.replace(ACCOUNTS, str(self._folder))
