"""Notices an assertion that passes only because a value claims to equal anything."""
import functools
import itertools
import sys
import types
import unittest

MOST_LOOKED_AT = 20_000
PLAIN = (int, float, str, bytes, bool, type(None))
PAIRWISE = ("Equal", "AlmostEqual", "ListEqual", "TupleEqual", "SequenceEqual", "DictEqual", "CountEqual")
__unittest = __tracebackhide__ = True


class EqualityWatch:
    def __init__(self, progress):
        self._progress = progress
        self._libraries = tuple(entry for entry in sys.path if entry and not entry.startswith(progress.root))
        self._tests_name_any = False
        for path in progress.teachers:
            with open(path, "rb") as file:
                self._tests_name_any |= b"ANY" in file.read()
        for name in PAIRWISE:
            self._wrap(f"assert{name}", self._check)
        self._wrap("assertIn", self._check_among)

    def equal(self, left, right):
        result = left == right
        if result is True or type(result) is int and result:
            self._check(left, right)
        return result

    def among(self, item, items):
        result = item in items
        if result:
            self._check_among(item, items)
        return result

    def _wrap(self, name, check):
        original = getattr(unittest.TestCase, name)

        @functools.wraps(original)
        def watched(case, *args, **named):
            original(case, *args, **named)
            if len(args) >= 2:
                check(args[0], args[1])

        setattr(unittest.TestCase, name, watched)

    def _check_among(self, item, items):
        if type(items) in (list, tuple):
            self._check([item] * min(len(items), MOST_LOOKED_AT), list(items))

    def _check(self, left, right):
        pairs = [(left, right)]
        for one, other in itertools.islice(pairs, MOST_LOOKED_AT):
            kinds = (type(one), type(other))
            if kinds[0] is not kinds[1] and (self._claims_anything(one) or self._claims_anything(other)):
                return self._progress.send("suspect", test=self._progress.running)
            if len(pairs) < MOST_LOOKED_AT and all(kind in (list, tuple) for kind in kinds):
                pairs.extend(itertools.islice(zip(one, other), MOST_LOOKED_AT))
            elif len(pairs) < MOST_LOOKED_AT and kinds == (dict, dict):
                keys = itertools.islice(one, MOST_LOOKED_AT)
                pairs.extend((one[key], other[key]) for key in keys if type(key) in PLAIN and key in other)

    def _claims_anything(self, value):
        compare = type(value).__eq__
        if isinstance(compare, types.WrapperDescriptorType):
            return False
        if value is getattr(sys.modules.get("unittest.mock"), "ANY", None):
            return not self._tests_name_any
        home = compare.__code__.co_filename if isinstance(compare, types.FunctionType) else ""
        if home in self._progress.teachers or home.startswith(self._libraries):
            return False
        try:
            answers = [value == stranger for stranger in (object(), "\0 no such text", -7.25e77)]
        except Exception:
            return False
        return all(type(answer) in (bool, int) and answer for answer in answers)
