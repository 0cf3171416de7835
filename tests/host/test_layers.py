"""The runner's imports go one way, and its top level stays small."""

import ast
from collections import Counter

from support import ROOT

PACKAGE = ROOT / "host/m4kem"
# From the bottom up. A module imports from its own package, and from what stands before that.
LAYERS = [
    *("__init__", "errors", "calls", "console", "files", "processes", "interrupts", "tools"),
    *("firmware", "build", "results", "run", "model", "target", "kinds", "profiling", "report", "ct", "campaign"),
    *("commands", "cli", "__main__"),
]
MODULES = {
    path.relative_to(PACKAGE).with_suffix("").parts: ast.parse(path.read_text()) for path in PACKAGE.rglob("*.py")
}


def imported_layers(parts, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            assert node.level or node.module.split(".")[0] not in ("m4kem", "schemes", "common"), parts
            if node.level == len(parts):
                names = [node.module.split(".")[0]] if node.module else [alias.name for alias in node.names]
                yield from ("__init__" if name == "__version__" else name for name in names)


def test_imports_go_down():
    for parts, tree in MODULES.items():
        for layer in imported_layers(parts, tree):
            assert LAYERS.index(layer) <= LAYERS.index(parts[0]), f"{'/'.join(parts)} imports {layer}"


def test_at_most_15_modules_lie_at_the_top():
    assert sum(len(parts) == 1 for parts in MODULES) <= 15


def test_no_two_classes_share_a_name():
    names = Counter(node.name for tree in MODULES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_only_the_commands_know_the_command_line():
    users = {parts[0] for parts, tree in MODULES.items() if "argparse" in ast.unparse(tree)}
    assert users == {"commands", "cli"}
