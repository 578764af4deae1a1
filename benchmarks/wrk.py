"""Load from Debian's `wrk`. A client in Python would be slower than the service under test."""

import re
import subprocess
import tempfile
from pathlib import Path

_SCRIPT = """
local requests, sent = {}, 0
function init(arguments)
  for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
"""


def requests_a_second(server, paths, clients, seconds):
    """Asks for the paths in turn, and fails unless every reply is a success."""
    with tempfile.TemporaryDirectory() as folder:
        script, listed = Path(folder, "cycle.lua"), Path(folder, "paths")
        script.write_text(_SCRIPT)
        listed.write_text("\n".join(paths))
        command = ["wrk", "-t1", f"-c{clients}", f"-d{seconds}s", "-s", script, server.address]
        report = subprocess.check_output([*command, "--", listed], text=True)
    assert not re.search("Non-2xx|Socket errors", report), report
    return float(re.search(r"Requests/sec:\s+(\S+)", report)[1])
