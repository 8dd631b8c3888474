"""A claim is an assertion in a hidden cell. Its message quotes the sentence that it backs."""

import ast
import re

from nbformat import NotebookNode

from bayesbook.publish.notebooks import is_removed

FAILED = "application/vnd.bayesbook.failed-claim+json"
SENTENCE_BREAK = re.compile(r"(?<=[.?!]) +(?=[A-Z{$*\[(])|\n")


def quotes(claim: ast.Assert) -> list[ast.expr]:
    """The message is one quotation, or a tuple of them."""
    return claim.msg.elts if isinstance(claim.msg, ast.Tuple) else list(filter(None, [claim.msg]))


class _CatchEach(ast.NodeTransformer):
    def visit_Assert(self, claim: ast.Assert) -> list[ast.stmt]:
        check, quoted = ast.unparse(claim.test), ast.unparse(ast.List(quotes(claim), ast.Load()))
        report = f"dict(check={check!r}, quotes=[*map(str, {quoted})], error=type(_error).__name__)"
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
        lines = [f"this claim no longer holds{raised}: {claim.check}"]
        for quote in claim.quotes:
            lines += sentences_with(quote, notebook) or [f'the sentence that had "{quote}"']
        reports.append("\n    Rewrite ".join(dict.fromkeys(lines)))
    return list(dict.fromkeys(reports))
