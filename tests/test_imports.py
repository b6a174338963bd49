"""Imports point one way, and the command line starts without the heavy libraries."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import paralign

PACKAGE = Path(paralign.__file__).parent

# A package may import those on later lines, and none on its own line.
LAYERS = [
    "__main__",
    "_cli",
    "_indexing",
    "_batch _cite _metrics",
    "_align _archive _paraphrase",
    "_claims _pairs _segment",
    "_render",
    "_results _scoring",
    "_features _encoders _readers _search",
    "_text",
    "__init__ _parallel _files _limits _compiled _progress _stopping",
    "_checks",
    "_arrays _errors _notices _version",
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split()}

# The convenience methods of results, which save, show and apply themselves, import inside the call.
CONVENIENT = {"_results/base.py", "_results/model.py", "_results/templates.py"}

ALGORITHMS = {
    "_align",
    "_archive",
    "_claims",
    "_segment",
    "_pairs",
    "_paraphrase",
    "_features",
    "_encoders",
    "_scoring",
    "_search",
}
NEED_ONLY_RESULTS = {"_render", "_metrics"}


def imported_names(node, path):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
        module = resolve_name("." * node.level + (node.module or ""), package)
        return [f"{module}.{alias.name}" for alias in node.names]
    return []


def imports_between_packages():
    """The place, the importer, the imported, and whether the import waits for a call."""
    for path in sorted(PACKAGE.rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        importer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if importer == "__init__":  # It names the public interface, and loads it only on use.
            continue
        for node in ast.walk(tree):
            for name in imported_names(node, path):
                if name.startswith("paralign.") and (imported := name.split(".")[1]) != importer:
                    yield (
                        f"{path.relative_to(PACKAGE).as_posix()}:{node.lineno}",
                        importer,
                        imported,
                        node not in tree.body,
                    )


def is_allowed(place, importer, imported, late):
    if late and place.partition(":")[0] in CONVENIENT:
        return True
    if importer in NEED_ONLY_RESULTS and imported in ALGORITHMS:
        return False
    return DEPTH.get(imported, -1) > DEPTH[importer]


def test_every_package_has_a_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} == set(
        DEPTH
    )


def test_imports_point_one_way():
    imports = list(imports_between_packages())
    assert imports
    assert [f"{place} imports {edge[1]}" for place, *edge in imports if not is_allowed(place, *edge)] == []


@pytest.mark.parametrize("arguments", [["--help"], ["align", "--help"], ["--version"]], ids=" ".join)
def test_help_loads_nothing_heavy(arguments):
    words = [sys.executable, "-X", "importtime", "-m", "paralign", *arguments]
    report = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "scipy", "numba", "jinja2", "onnxruntime", "distributed", "loky"}
