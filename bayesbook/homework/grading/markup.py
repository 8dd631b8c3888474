"""Markdown and LaTeX as HTML and MathML, which a browser sets with no script or network.

It follows Jupyter, except where Jupyter would lose or change what was typed.
"""

import functools
import html
import re
import textwrap
from collections import Counter
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from bayesbook.homework.authoring import tidy
from bayesbook.homework.grading import formulas

RENDERED_CHARACTERS = 30_000
# A drawn line, or words held apart by spaces: a fraction, a table or a derivation laid out by hand.
LAID_OUT = re.compile(r"[-_=─—]{3,}|[^\s.?!:] {2,}\S|\S\t+\S|^ {2,}[^\w\s*]", re.MULTILINE)
WORD = re.compile(r"[^\W_]+")
LANGUAGES = {"python", "py", "text"}
PRODUCT = re.compile(r"(?<=[\w)\]])\*+(?=[\w(\[])")
RUBRIC_POINT = re.compile(r"(?:^|(?<=[.!?)\n]))\s*(\d+(?:\.\d+)?):\s")


def _laid_out(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keep the spacing of a paragraph that depends on it."""
    stop = next((line for line in range(start, end) if state.isEmpty(line)), end)
    text = state.getLines(start, stop, state.blkIndent, False)
    if stop - start < 2 or not LAID_OUT.search(text):
        return False
    state.push("code_block", "code", 0).content = text
    state.line = stop
    return True


def _product(state: StateInline, silent: bool) -> bool:
    """The stars of a*b*c are not emphasis."""
    if stars := PRODUCT.match(state.src, state.pos):
        state.pending += "" if silent else stars[0]
        state.pos = stars.end()
    return bool(stars)


def _list_item(renderer: Any, tokens: list, index: int, *rest: Any) -> str:
    """An item keeps the number or the sign that it was given, which may be part of a sum."""
    marker = tokens[index].info + tokens[index].markup.replace("*", "•").replace("-", "–")
    return f"<li style=\"list-style-type: '{marker} '\">"


def _fence(renderer: Any, tokens: list, index: int, *rest: Any) -> str:
    """What follows the backticks is kept, unless it names the language."""
    first = "" if tokens[index].info.strip() in LANGUAGES else tokens[index].info
    code = "\n".join(filter(None, [first, tokens[index].content]))
    return f"<pre>{html.escape(code)}</pre>"


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# Nothing that a student types may fetch, link or vanish, and a line may start with "> 0".
_PROSE = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(
    ["strikethrough", "table"]
)
_PROSE.disable(["autolink", "blockquote", "code", "image", "link", "lheading", "reference"])
_PROSE.block.ruler.before("hr", "laid_out", _laid_out)
_PROSE.inline.ruler.before("emphasis", "product", _product)
_PROSE.add_render_rule("fence", _fence)
_PROSE.add_render_rule("list_item_open", _list_item)


@functools.cache  # every student's feedback repeats the questions
def markdown(text: str) -> Markup:
    """An assignment's own Markdown."""
    return Markup(formulas.set_in(tidy(text), _MARKDOWN.render))


def prose(text: str) -> Markup:
    """A student's or a marker's words."""
    if len(text) > RENDERED_CHARACTERS:
        return Markup(f"<pre>{html.escape(text)}</pre>")
    return Markup(formulas.set_in(textwrap.dedent(text), _whole))


def _whole(text: str) -> str:
    """Markdown drops a table's surplus cells, for one. Then the text is better left as typed."""
    page = _PROSE.render(re.sub(r"(?m)^#(?= [a-z].*#| of )", r"\\#", text))  # "number of"
    lost = Counter(WORD.findall(html.unescape(text))) - Counter(WORD.findall(page))
    return f"<pre>{html.escape(text)}</pre>" if set(lost) - LANGUAGES else page


def rubric(text: str) -> list[tuple[str, str]]:
    """Each part of a rubric with its points, which are "" for a part that names none."""
    start, *parts = RUBRIC_POINT.split(tidy(text))
    pairs = [("", start), *zip(parts[::2], parts[1::2], strict=True)]
    return [(points, " ".join(words.split())) for points, words in pairs if words.strip()]
