# Prints the names that this Python has, by their owner: a module, a class, or a function() for its keywords.
import importlib, inspect, json, os, pkgutil, sys

# These act when they are imported, or need a screen.
LEFT_OUT = "antigravity this idlelib tkinter turtle turtledemo test lib2to3 ensurepip pydoc_data encodings".split()
owners = {"import": set()}


def is_public(name):
    return not any(part.startswith("_") for part in name.split("."))


def add_keywords(name, function):
    known = owners.setdefault(name + "()", set())
    try:
        parameters = inspect.signature(function).parameters.values()
    except Exception:
        return
    known.update(each.name for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY))


def add_module(name):
    try:
        module = importlib.import_module(name)
    except Exception:
        return
    owners["import"].add(name)
    exported = getattr(module, "__all__", dir(module))
    members = {key: getattr(module, key, None) for key in exported if is_public(key) and not key.isupper()}
    owners[name] = {key for key, value in members.items() if not inspect.ismodule(value)}
    for key, value in members.items():
        if callable(value):
            add_keywords(key, value)
        if inspect.isclass(value):
            methods = list(filter(is_public, dir(value)))
            owners.setdefault("class:" + value.__name__, set()).update(methods)
            for method in methods:
                add_keywords(value.__name__ + "." + method, getattr(value, method, None))
    for part in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if is_public(part.name) and not part.name.startswith("test"):
            add_module(name + "." + part.name)


home = os.path.dirname(os.__file__)
found = [each.name for each in pkgutil.iter_modules([home, os.path.join(home, "lib-dynload")])]
for each in sorted({*found, *sys.builtin_module_names}):
    if is_public(each) and each not in LEFT_OUT and not each.startswith("xx"):
        add_module(each)
version = "%d.%d" % sys.version_info[:2]
print(json.dumps({"version": version, "owners": {key: sorted(owners[key]) for key in sorted(owners)}}))
