"""How the hooks of the Python runners report: see messages.ts. These modules are named so as to hide none of a student's."""
import ast
import builtins
import hmac
import json
import os
import shlex
import sys
import traceback
import types
import unittest
from json import dumps
from os import write
from time import perf_counter, process_time

MOST_TEXT = 4000
MOST_FRAMES = 30
CONDITIONAL = ("skipif", "skipIf", "skipUnless")


def key_of(test):
    return (test["file"], tuple(test["titles"]), test["nth"])


def failure_of(error, is_assertion=False):
    is_assertion = is_assertion or isinstance(error, AssertionError)
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename, error.lineno))
    try:
        said = str(error)
    except Exception:
        said = ""
    name = type(error).__name__
    return {
        "kind": "assertion" if is_assertion else "error",
        "message": (said if said and is_assertion else f"{name}: {said}" if said else name)[:MOST_TEXT],
        "frames": [{"path": path, "line": line} for path, line in frames[::-1] if path and line][:MOST_FRAMES],
    }


def run_skipped():
    """`unittest.skip` throws a test's body away, so it has to be undone before a file loads."""
    unittest.skip = lambda reason: reason if callable(reason) else lambda test: test


class Progress:
    """Make it before the course's folder is on the path."""

    def __init__(self):
        with open(os.environ["TILTYARD_PLAN"], encoding="utf-8") as file:
            plan = json.load(file)
        os.remove(os.environ.pop("TILTYARD_PLAN"))
        self.root = plan["root"]
        self.runs_skipped = plan["runsSkipped"]
        self.running = None
        self._signer = hmac.new(plan["key"].encode(), digestmod="sha256")
        self._log = os.open(plan["log"], os.O_WRONLY | os.O_APPEND)
        self._omitted = {key_of(test) for test in plan["omitted"]}
        self._omitted_files = set(plan["omittedFiles"])
        self._counts = {}
        self._fixed_skips = {}
        course = json.loads(sys.argv.pop(1))
        present = {os.path.join(folder, name) for folder, _, names in os.walk(self.root) for name in names}
        self.teachers = {path for path in present if path.endswith(".py")} - set(map(self.path_of, course["submitted"]))
        self.tests = [self.path_of(key) for key in course["tests"]]
        self._leave_home(course["home"])
        self._put_python_on_path(course["temporary"])
        if self.runs_skipped:
            run_skipped()

    def _leave_home(self, home):
        """After `pip install -e .`, the path leads to the teacher's own code."""

        def moved(entry):
            is_courses = (entry + os.sep).startswith(home + os.sep) and not entry.startswith(sys.prefix + os.sep)
            return self.root + entry[len(home) :] if is_courses else entry

        sys.path[:] = [moved(entry) for entry in sys.path[1:]]

    @staticmethod
    def _put_python_on_path(folder):
        for name in ("python", "python3"):
            with open(os.open(os.path.join(folder, name), os.O_WRONLY | os.O_CREAT, 0o755), "w") as script:
                script.write(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
        os.environ["PATH"] = folder + os.pathsep + os.environ["PATH"]

    def path_of(self, key):
        return os.path.normpath(os.path.join(self.root, key))

    def file_of(self, path):
        return os.path.relpath(path, self.root).replace(os.sep, "/")

    def send(self, kind, **fields):
        text = dumps({"type": kind, **{name: value for name, value in fields.items() if value is not None}}).encode()
        signer = self._signer.copy()
        signer.update(text)
        write(self._log, signer.hexdigest().encode() + b" " + text + b"\n")

    def declare(self, file, titles, is_skipped):
        """Gives the test's name, or nothing if it is not to run."""
        nth = self._counts[file, tuple(titles)] = self._counts.get((file, tuple(titles)), -1) + 1
        test = {"file": file, "titles": titles, "nth": nth}
        self.send("declare", test=test, isSkipped=is_skipped)
        return None if is_skipped or file in self._omitted_files or key_of(test) in self._omitted else test

    def has_fixed_skips(self, module):
        """Whether its conditions for a skip ask only about the machine, as `sys.platform` does, and not about a submission."""

        def is_machines(name):
            value = vars(module).get(name)
            is_library = isinstance(value, types.ModuleType) and not getattr(value, "__file__", "").startswith(self.root)
            return is_library or (value is None and hasattr(builtins, name))

        if module not in self._fixed_skips:
            with open(module.__file__, "rb") as file:
                calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
            skips = [call for call in calls if getattr(call.func, "attr", getattr(call.func, "id", "")) in CONDITIONAL]
            parts = [part for call in skips for each in call.args + call.keywords for part in ast.walk(each)]
            asked = [part.id for part in parts if isinstance(part, ast.Name)]
            looks = any(getattr(part, "attr", "") in ("path", "util", "modules") for part in parts)
            self._fixed_skips[module] = not looks and all(map(is_machines, asked))
        return self._fixed_skips[module]

    def start(self, test):
        self.running = test
        self.send("start", test=test)
        self._since = (process_time(), perf_counter())

    def end(self, status, failure=None, printed=""):
        cpu, wall = (process_time() - self._since[0]) * 1000, (perf_counter() - self._since[1]) * 1000
        printed = printed[-MOST_TEXT:] if failure else None
        self.send("result", test=self.running, status=status, failure=failure, printed=printed, cpuMs=cpu, wallMs=wall)
        self.running = None

    def done(self):
        """A thread that a test left behind must not keep the process up."""
        self.send("done")
        os._exit(0)
