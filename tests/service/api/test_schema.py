"""The OpenAPI schema: replies conform to it, and it never breaks what a release promised."""

import copy
import json
import subprocess
import sys
from pathlib import Path

import pytest

from service.api.app import create_app
from service.settings import Settings
from tests.support.released import RELEASES, released_schema

ROOT = Path(__file__).parents[3]
PROSE = {"description", "summary", "title", "example", "examples", "tags"}
UPPER_BOUNDS = {"maximum", "maxLength", "maxItems"}
LOWER_BOUNDS = {"minimum", "minLength", "minItems"}


@pytest.fixture(scope="module")
def schema():
    return json.loads(json.dumps(create_app(Settings(database_url="sqlite:///unused")).openapi()))


def breaks(old, new):
    """What a client of `old` could trip over in `new`."""

    def resolved(schema, shape):
        return (
            schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
            if "$ref" in shape
            else shape
        )

    def compare(place, before, after, is_input):
        before, after = resolved(old, before), resolved(new, after)
        for key in (before.keys() | after.keys()) - PROSE:
            was, now = before.get(key), after.get(key)
            if key == "properties":
                for name, shape in (was or {}).items():
                    if name in (now or {}):
                        yield from compare(f"{place}.{name}", shape, now[name], is_input)
                    else:
                        yield f"{place}.{name} is gone"
            elif key in ("required", "enum"):
                gained, lost = set(now or ()) - set(was or ()), set(was or ()) - set(now or ())
                if gained if (key == "required") == is_input else lost:
                    yield f"{place} changed its {key}"
            elif key == "anyOf" and len(was or ()) == len(now or ()):
                for pair in zip(was, now, strict=True):
                    yield from compare(place, *pair, is_input)
            elif isinstance(was, dict) and isinstance(now, dict) and key != "default":
                yield from compare(place, was, now, is_input)
            elif key == "default" and now is None and is_input:
                continue  # a client then sends nothing, and one that sent the old default still can
            elif was != now:
                bound = is_input and key in UPPER_BOUNDS | LOWER_BOUNDS
                if not (
                    bound
                    and (now is None or (was is not None and (now > was) == (key in UPPER_BOUNDS)))
                ):
                    yield f"{place} changed its {key}"

    def inputs(operation):
        parameters = operation.get("parameters", [])
        shapes = {each["name"]: each["schema"] for each in parameters}
        body = operation.get("requestBody", {}).get("content", {})
        return {
            "properties": shapes | {kind: each["schema"] for kind, each in body.items()},
            "required": [each["name"] for each in parameters if each["required"]],
        }

    def outputs(operation):
        replies = operation["responses"].items()
        return {
            "properties": {
                f"{status} {kind}": each["schema"]
                for status, reply in replies
                for kind, each in reply.get("content", {}).items()
            }
        }

    for path, operations in old["paths"].items():
        for method, before in operations.items():
            if after := new["paths"].get(path, {}).get(method):
                yield from compare(path, inputs(before), inputs(after), is_input=True)
                yield from compare(path, outputs(before), outputs(after), is_input=False)
            else:
                yield f"{path} is gone"


def test_nothing_breaks_the_committed_schema(schema):
    committed = json.loads((ROOT / "docs/openapi.json").read_text())
    assert list(breaks(committed, schema)) == []
    assert schema == committed, "A compatible change. CONTRIBUTING.md says how to commit it."


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_breaks_the_schema_of_a_release(schema, release):
    assert list(breaks(released_schema(release), schema)) == []


@pytest.mark.parametrize(
    ("model", "change", "breaking"),
    [
        ("Page", lambda shape: shape["properties"].pop("next"), True),
        ("Page", lambda shape: shape["required"].remove("next"), True),
        ("Result", lambda shape: shape["properties"]["score"].update(type="string"), True),
        ("GridRequest", lambda shape: shape["required"].append("fills"), True),
        ("GridRequest", lambda shape: shape["properties"]["fills"].update(maximum=2), True),
        ("GridRequest", lambda shape: shape["properties"]["fills"].update(default=1), True),
        ("GridRequest", lambda shape: shape["properties"]["fills"].update(maximum=99), False),
        ("GridRequest", lambda shape: shape["properties"]["fills"].pop("default"), False),
        ("Page", lambda shape: shape["properties"].update(new={"type": "string"}), False),
    ],
)
def test_the_check_tells_a_break_from_an_addition(schema, model, change, breaking):
    changed = copy.deepcopy(schema)
    change(changed["components"]["schemas"][model])
    assert bool(list(breaks(schema, changed))) == breaking


def test_schemathesis_finds_no_5xx_and_no_reply_off_the_schema(server_with_bank, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server_with_bank.address}/openapi.json",
    ]
    command += [
        "--checks",
        checks,
        "--seed",
        "1",
        "--max-examples",
        "40",
        "--phases",
        "examples,coverage,fuzzing",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    assert "Tested: 27" in done.stdout
