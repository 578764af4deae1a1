"""Rewrites docs/openapi.json: `python -m scripts.write_openapi`."""

import json
from pathlib import Path

from service.api.app import create_app
from service.settings import Settings

if __name__ == "__main__":
    schema = json.dumps(create_app(Settings()).openapi(), indent=1)
    (Path(__file__).parent.parent / "docs/openapi.json").write_text(schema + "\n", "utf-8")
