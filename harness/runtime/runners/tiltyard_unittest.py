"""Runs unittest on the files that it is given, and tells what it is doing."""
import importlib
import importlib.util
import os
import sys
import unittest

from tiltyard_equality import EqualityWatch
from tiltyard_progress import MOST_TEXT, Progress, failure_of


class Tee:
    """A stream that remembers the end of what a test has printed."""

    printed = ""

    def __init__(self, stream):
        self._stream = stream

    def write(self, text):
        count = self._stream.write(text)
        Tee.printed = (Tee.printed + text)[-MOST_TEXT:]
        return count

    def __getattr__(self, name):
        return getattr(self._stream, name)


class Result(unittest.TestResult):
    """What has become of the latest test. A fixture's failure stands for each test that it keeps from starting."""

    status = failure = blocked = None

    def startTest(self, test):
        self.blocked = None

    def addSuccess(self, test):
        self.status = "passed"

    def addError(self, test, raised):
        failure = failure_of(raised[1])
        if isinstance(test, unittest.TestCase):
            self.failure = self.failure or failure
        elif test.id().startswith("setUp"):
            self.blocked = self.blocked or failure
        else:
            progress.send("stray", what="error")

    addFailure = addError

    def addSubTest(self, test, subtest, raised):
        if raised and not self.failure:
            self.addError(test, raised)
            self.failure["message"] += f"\nIn the subtest {subtest._subDescription()}"

    def addSkip(self, test, reason):
        # A subtest that skips itself keeps the test from being called a success, though nothing failed.
        if hasattr(test, "test_case"):
            self.status = "passed"


class Suite(unittest.TestSuite):
    def __init__(self, named, result):
        super().__init__(test for test, _ in named)
        self._named, self._result = named, result

    def __iter__(self):
        for test, self._name in self._named:
            yield test
            result = self._result
            failure = result.failure or result.blocked
            progress.end("failed" if failure else result.status or "skipped", failure, Tee.printed)
            result.status, result.failure, Tee.printed = None, None, ""

    def _handleModuleFixture(self, test, result):
        # The last class has been torn down, and what is set up from here on is for this test.
        if type(test) is not result._previousTestClass and not result._moduleSetUpFailed:
            result.blocked = None
        progress.start(self._name)
        super()._handleModuleFixture(test, result)


def load(path):
    """Under the name that discovery would give it, from the nearest folder that is no package."""
    top, name = os.path.split(path[: -len(".py")])
    while top != progress.root and os.path.isfile(os.path.join(top, "__init__.py")):
        top, package = os.path.split(top)
        name = f"{package}.{name}"
    if top not in sys.path:
        sys.path.insert(1, top)
    if getattr(sys.modules.get(name), "__file__", None) == path:
        return sys.modules[name]
    if "." in name:
        importlib.import_module(name.rpartition(".")[0])
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def tests_in(suite):
    return [test for each in suite for test in (tests_in(each) if isinstance(each, unittest.BaseTestSuite) else [each])]


def is_left_out(test, module):
    subjects = [test, getattr(test, test._testMethodName, None)]
    if any(getattr(each, "__unittest_expecting_failure__", False) for each in subjects):
        return True
    return any(getattr(each, "__unittest_skip__", False) for each in subjects) and progress.has_fixed_skips(module)


def main():
    files, sys.argv[1:] = sys.argv[1:], []
    EqualityWatch(progress)
    # A file that is meant to be run by itself may end in this call, with no guard.
    unittest.main = lambda *args, **named: None
    sys.stdout, sys.stderr = Tee(sys.stdout), Tee(sys.stderr)
    sys.path.insert(0, progress.root)
    named = []
    for file in files:
        progress.send("load", file=file)
        try:
            module = load(progress.path_of(file))
            tests = tests_in(unittest.defaultTestLoader.loadTestsFromModule(module))
        except BaseException as error:
            progress.send("broken", file=file, failure=failure_of(error))
            continue
        for test in tests:
            is_method = test.id().endswith(f".{test._testMethodName}")
            titles = [type(test).__name__, test._testMethodName] if is_method else [test.id()]
            named.append((test, progress.declare(file, titles, is_left_out(test, module))))
    result = Result()
    Suite([(test, name) for test, name in named if name], result).run(result)
    progress.done()


progress = Progress()
main()
