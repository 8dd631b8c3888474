"""Follow imports through our own modules, without running them."""

import ast
from collections.abc import Iterator
from pathlib import Path

from bayesbook.publish.book import PACKAGE


def source_file(module: str) -> Path | None:
    """The file of one of our modules."""
    if module.partition(".")[0] not in ("lib", "bayesbook"):
        return None
    stem = PACKAGE.parent.joinpath(*module.split("."))
    return next((f for f in (stem.with_suffix(".py"), stem / "__init__.py") if f.is_file()), None)


def _named(statements: Iterator[ast.AST]) -> Iterator[str]:
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_by(code: str, *, in_functions: bool) -> set[str]:
    """The dotted names that some code imports, directly or by way of our modules."""
    found: set[str] = set()
    waiting = [code]
    while waiting:
        tree = ast.parse(waiting.pop())
        for name in _named(ast.walk(tree) if in_functions else iter(tree.body)):
            while name and name not in found:
                found.add(name)
                if file := source_file(name):
                    waiting.append(file.read_text("utf-8"))
                name = name.rpartition(".")[0]
    return found
