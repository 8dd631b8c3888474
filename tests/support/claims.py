"""The claims that a notebook makes."""

import ast

from bayesbook.publish.claims import quotes
from bayesbook.publish.notebooks import is_removed


def claims_of(notebook):
    """Each assertion of the hidden cells, as its condition and the words that it quotes."""
    hidden = ast.parse("\n".join(cell.source for cell in notebook.cells if is_removed(cell)))
    return [
        (ast.unparse(node.test), [ast.literal_eval(quote) for quote in quotes(node)])
        for node in ast.walk(hidden)
        if isinstance(node, ast.Assert)
    ]
