"""Runs pytest as `python -m pytest` does, with a plugin that tells what it is doing."""
import ast
import importlib.metadata
import sys

import pytest
from _pytest import skipping
from _pytest.assertion import rewrite
from tiltyard_equality import EqualityWatch
from tiltyard_progress import Progress, failure_of

OVERRULED = {"maxfail": 0, "numprocesses": 0, "dist": "no", "usepdb": False, "stepwise": False, "tbstyle": "no"}
WATCHED = {ast.Eq: "equal", ast.In: "among"}


def watch_asserts(watch):
    """pytest turns each comparison of an assert into a statement of its own, whose operands we then get to see."""
    original = rewrite.rewrite_asserts
    rewrite.tiltyard = watch

    def rewrite_asserts(module, *args, **named):
        original(module, *args, **named)
        for node in ast.walk(module):
            is_pytests = isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "").startswith("@py_assert")
            if is_pytests and isinstance(node.value, ast.Compare) and type(node.value.ops[0]) in WATCHED:
                owner = ast.Attribute(ast.Name("@pytest_ar", ast.Load()), "tiltyard", ast.Load())
                method = ast.Attribute(owner, WATCHED[type(node.value.ops[0])], ast.Load())
                node.value = ast.Call(method, [node.value.left, *node.value.comparators], [])
                ast.fix_missing_locations(node)

    rewrite.rewrite_asserts = rewrite_asserts


def ignore_plugins_under(root):
    """pytest would load whatever a folder named *.dist-info on the path asks it to."""
    everywhere = importlib.metadata.distributions
    importlib.metadata.distributions = lambda **query: (
        each for each in everywhere(**query) if not str(each.locate_file("")).startswith(root)
    )


def failure_in(error):
    is_failed = isinstance(error, pytest.fail.Exception)
    failure = failure_of(error, is_failed)
    # From pytest-timeout.
    return {**failure, "kind": "timeout"} if is_failed and failure["message"].startswith("Timeout") else failure


class Plugin:
    def __init__(self, progress):
        self.progress = progress
        self.names = {}
        self.deselected = []
        self.reports = []
        self.failure = self.thrown = None
        self.has_ended = False

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self):
        # The installed plugins have loaded, so no file of the course's can take the place of one.
        sys.path.insert(0, self.progress.root)
        raised = (yield).excinfo
        if raised:
            self.progress.send("broken", failure=failure_in(raised[1].__cause__ or raised[1]))
            self.progress.done()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config):
        vars(config.option).update(OVERRULED)
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        path = str(getattr(collector, "path", None) or collector.fspath)
        if path in self.progress.teachers:
            self.progress.send("load", file=self.progress.file_of(path))
        outcome = yield
        report = outcome.get_result()
        if report.passed:
            return
        error = report.call.excinfo.value
        failure = failure_in(error.__cause__ or error)
        # A folder's conftest.py takes all of its files with it.
        for each in self.progress.teachers:
            if each == path or (each in self.progress.tests and (each.startswith(path + "/") or not collector.parent)):
                self.progress.send("broken", file=self.progress.file_of(each), failure=failure)

    def pytest_deselected(self, items):
        self.deselected += items

    def is_left_out(self, item):
        if self.progress.runs_skipped:
            for node in item.listchain():
                node.own_markers[:] = [mark for mark in node.own_markers if mark.name != "skip"]
        subjects = [getattr(item, "cls", None), getattr(item, "obj", None)]
        if item.get_closest_marker("skip") or any(getattr(each, "__unittest_expecting_failure__", 0) for each in subjects):
            return True
        try:
            is_skipped = skipping.evaluate_skip_marks(item) or any(getattr(each, "__unittest_skip__", 0) for each in subjects)
            return bool(skipping.evaluate_xfail_marks(item) or (is_skipped and self.progress.has_fixed_skips(item.module)))
        except (Exception, pytest.fail.Exception):
            # The test will fail for the same cause.
            return False

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session):
        for items, is_deselected in ((session.items, False), (self.deselected, True)):
            for item in items:
                file = item.getparent(pytest.File)
                titles = [node.name for node in item.listchain()[len(file.listchain()) :] if node.name != "()"]
                key = self.progress.file_of(str(getattr(file, "path", None) or file.fspath))
                self.names[item] = self.progress.declare(key, titles, is_deselected or self.is_left_out(item))
        session.items[:] = [item for item in session.items if self.names[item]]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtestloop(self):
        self.has_ended = (yield).excinfo is None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        self.reports, self.failure = [], None
        self.progress.start(self.names[item])
        if (yield).excinfo:
            return
        # A subtest's report has a context.
        own = [report for report in self.reports if not hasattr(report, "context")]
        has_passed = any(report.when == "call" and report.passed for report in own)
        printed = "".join(text for title, text in own[-1].sections if "Captured std" in title) if own else ""
        self.progress.end("failed" if self.failure else "passed" if has_passed else "skipped", self.failure, printed)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call):
        yield
        self.thrown = call.excinfo and call.excinfo.value

    def pytest_runtest_logreport(self, report):
        self.reports.append(report)
        if report.failed and not self.failure:
            is_explained = self.thrown is None or isinstance(self.thrown, pytest.FixtureLookupError)
            said = getattr(report.longrepr, "errorstring", report.longreprtext)
            self.failure = {"kind": "error", "message": said} if is_explained else failure_in(self.thrown)


def main():
    progress = Progress()
    watch_asserts(EqualityWatch(progress))
    ignore_plugins_under(progress.root)
    # For a plugin of the teacher's that the settings name.
    sys.path.append(progress.root)
    plugin = Plugin(progress)
    code = pytest.main(["--continue-on-collection-errors", "-p", "no:randomly", *sys.argv[1:]], [plugin])
    if plugin.has_ended:
        progress.done()
    sys.exit(code)


main()
