"""Says what this Python has installed. The question and the answer are JSON."""
import importlib.metadata
import importlib.util
import json
import platform
import re
import sys

NAME = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#\\])")


def first_of(*modules):
    for name in modules:
        try:
            return importlib.import_module(name)
        except ImportError:
            continue


def plain(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def applies(line):
    marker = line.split(" #")[0].partition(";")[2].split("--hash")[0].strip(" \\")
    return not marker or first_of("packaging.markers", "pip._vendor.packaging.markers").Marker(marker).evaluate()


def required_by(key, text):
    lines = text.splitlines()
    if key.endswith(".toml"):
        settings = first_of("tomllib", "tomli", "pip._vendor.tomli").loads(text)
        lines = settings.get("project", {}).get("dependencies", [])
    return [plain(NAME.match(line)[1]) for line in lines if NAME.match(line) and applies(line)]


def main():
    del sys.path[0]
    question = json.loads(sys.stdin.buffer.read())
    installed = {}
    for each in importlib.metadata.distributions():
        # The name of its folder has the version too, and reading each one's metadata would take a second.
        name, _, version = re.sub(r"\.(dist|egg)-info$", "", each._path.name).partition("-")
        installed.setdefault(plain(name), version)
    answer = {
        "version": platform.python_version(),
        "installed": installed,
        "required": {key: required_by(key, text) for key, text in question.get("requirements", {}).items()},
        "unfound": [name for name in question.get("modules", []) if name not in sys.modules and not importlib.util.find_spec(name)],
    }
    print(json.dumps(answer))


main()
