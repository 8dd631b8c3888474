"""A claim is an assertion in a hidden cell. Its message quotes the sentence that it backs."""

import ast
import re

from nbformat import NotebookNode

from bayesbook.publish.notebooks import is_removed

FAILED = "application/vnd.bayesbook.failed-claim+json"
SENTENCE_BREAK = re.compile(r"(?<=[.?!]) +(?=[A-Z{$*\[(])|\n")


class _CatchEach(ast.NodeTransformer):
    def visit_Assert(self, claim: ast.Assert) -> list[ast.stmt]:
        check, quote = ast.unparse(claim.test), ast.unparse(claim.msg or ast.Constant(""))
        report = f"dict(check={check!r}, quote=str({quote}), error=type(_error).__name__)"
        handler = f"except Exception as _error: display({{{FAILED!r}: {report}}}, raw=True)"
        return ast.parse(f"try: assert ({check})\n{handler}").body


def catching_failures(cell: NotebookNode) -> str:
    """The cell's code, changed so that a failed claim gives an output and the run goes on."""
    try:
        tree = ast.parse(cell.source)
    except SyntaxError:  # IPython's own syntax, or a mistake that the kernel will report
        return cell.source
    return ast.unparse(_CatchEach().visit(tree)) if is_removed(cell) else cell.source


def sentences_with(quote: str, notebook: NotebookNode) -> list[str]:
    """Each sentence of the prose, captions and alt text that holds these words, and its cell."""
    found = []
    for number, cell in enumerate(notebook.cells, 1):
        options = cell.metadata.get("mystnb", {})
        texts = [options.get("figure", {}).get("caption"), options.get("image", {}).get("alt")]
        text = cell.source if cell.cell_type == "markdown" else "\n".join(filter(None, texts))
        sentences = SENTENCE_BREAK.split(text)
        found += [f"cell {number}: {sentence}" for sentence in sentences if quote in sentence]
    return found


def take_failures(cell: NotebookNode, notebook: NotebookNode) -> list[str]:
    """Remove the failed claims from a cell's outputs, and say what to rewrite for each."""
    failed = [output for output in cell.outputs if FAILED in output.get("data", {})]
    cell.outputs = [output for output in cell.outputs if output not in failed]
    reports = []
    for claim in (output.data[FAILED] for output in failed):
        raised = "" if claim.error == "AssertionError" else f" ({claim.error})"
        quoted = (sentences_with(claim.quote, notebook) or [claim.quote]) if claim.quote else []
        lines = [f"this claim no longer holds{raised}: {claim.check}"]
        reports.append("\n    Rewrite ".join(lines + quoted))
    return list(dict.fromkeys(reports))
