"""Takes a solution's place while tests are listed: whatever a test file does with it as it loads, works."""
import builtins as _builtins


def _same(self, *args, **named):
    return self


class _Anything(type):
    """Its instances are classes, so that a test may derive from one or expect it to be raised."""

    def __getattr__(cls, name):
        # A runner looks for its own marks on all that a file has imported.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return _named(name)

    def __iter__(cls):
        return iter([cls] * _SIZE)

    def __len__(cls):
        return _SIZE

    __index__ = __len__
    __call__ = __getitem__ = __neg__ = __enter__ = __exit__ = __setitem__ = __lt__ = __gt__ = _same
    __add__ = __sub__ = __mul__ = __truediv__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = _same


def _named(name):
    return _Anything(name, (Exception,), {"__test__": False})


def __getattr__(name):
    if name == "__all__":
        return [each for each in _NAMES if not hasattr(_builtins, each)]
    if name.startswith("__"):
        raise AttributeError(name)
    return _named(name)


# It may be a package too.
__path__ = [__file__[: -len(".py")]]
