"""Reads the source for what no linter checks. Each function yields "file:line what is wrong"."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

ROOT = Path(__file__).parents[2]
PACKAGES = (
    "resort",
    "inquiries",
    "forecasting",
    "resort_channels",
    "compliance",
    "online",
    "billing",
    "reservations",
    "resort_core",
)


@cache
def modules():
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return {
        str(path.relative_to(ROOT)): ast.parse(path.read_text())
        for path in paths
        if "migrations" not in path.parts
    }


def nodes(kind):
    for path, tree in modules().items():
        for node in ast.walk(tree):
            if isinstance(node, kind):
                yield f"{path}:{node.lineno}", node


def crowded_assignments():
    for place, node in nodes(ast.Assign):
        if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple | ast.GeneratorExp):
            yield f"{place} assigns several things at once"


def undescribed_packages():
    for path, tree in modules().items():
        if path.endswith("__init__.py") and not ast.get_docstring(tree):
            yield f"{path}:1 does not say what lives there"


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _refusal_classes():
    known = {"Refusal"}
    classes = [node for _, node in nodes(ast.ClassDef)]
    while found := {node.name for node in classes if known & set(map(_name, node.bases))} - known:
        known |= found
    return [node for node in classes if node.name in known]


def _refusals():
    """The calls that give a refusal its code and wording."""
    plain = {"Refusal", "ChoiceNeeded"}
    for node in _refusal_classes():
        own = [part for part in node.body if getattr(part, "name", "") == "__init__"]
        if not own:
            plain.add(node.name)
    inherited = {
        call
        for node in _refusal_classes()
        if node.name not in plain and "Question" not in map(_name, node.bases)
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and _name(call.func) == "__init__"
    }
    return [
        (place, call) for place, call in nodes(ast.Call) if _name(call.func) in plain or call in inherited
    ]


def _texts(wording):
    """The literal's one or two texts, or None."""
    if isinstance(wording, ast.Constant) and isinstance(wording.value, str):
        return (wording.value,)
    if isinstance(wording, ast.Call) and _name(wording.func) == "Plural":
        texts = [_texts(argument) for argument in wording.args]
        return None if None in texts else sum(texts, ())
    return None


def _gap_faults(place, call, wording):
    texts = _texts(wording)
    if texts is None:
        yield f"{place} has a wording that is no literal"
        return
    given = {keyword.arg for keyword in call.keywords}
    if None in given:
        return
    gaps = {gap for text in texts for _, gap, _, _ in Formatter().parse(text) if gap is not None}
    if len(texts) > 1:
        gaps.add("count")
    if missing := gaps - (given - {"field", "option", "choices"}):
        yield f"{place} gives no value for {sorted(missing)}"


def refusal_faults():
    wordings = defaultdict(set)
    for place, call in _refusals():
        if len(call.args) != 2 or not isinstance(call.args[0], ast.Constant):
            yield f"{place} needs a literal code and a wording"
            continue
        code, wording = call.args
        yield from _gap_faults(place, call, wording)
        wordings[code.value].add(_texts(wording))
        if len(wordings[code.value]) > 1:
            yield f"{place} gives the code {code.value} a second wording"


def phrase_faults():
    for place, call in nodes(ast.Call):
        if _name(call.func) == "Phrase" and not place.startswith("resort_core/phrases.py"):
            yield from _gap_faults(place, call, call.args[0])


def dead_paths():
    """Those in the docs that begin with one of the repository's folders."""
    folders = "|".join([*PACKAGES, "tests", "templates", "static", "locale", "benchmarks"])
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for path in re.findall(rf"`((?:{folders})/[\w./]*)`", page.read_text()):
            if not (ROOT / path).exists():
                yield f"{page.name} names {path}"
