"""Find the LaTeX in a text and set it as MathML, or show it as typed if anything would be lost."""

import html
import re
from collections.abc import Callable

from math_core import LatexError, LatexToMathML

FORMULA_CHARACTERS = 3_000
HELD = "\ue000"  # a private character, on each side of the number of a formula that was taken out
FORMULA = re.compile(
    r"""
    (?P<literal> ```.*?``` | `[^`\n]*` | \\[\\$](?![(\[]) )
    | \$\$ (?P<display> [^$]+ ) \$\$
    | \\\\?\[ (?P<bracketed> (?:(?!(?<!\\)\\\[).)+? ) \\\\?\]
    | (?P<environment> \\begin\{(?P<name>[a-z]+\*?)\} .{0,3000}? \\end\{(?P=name)\} )
    | \\\\?\( (?P<parenthesised> (?:(?!\\\().)+? ) \\\\?\)
    # Not prices: $5 and $20, 5$ and 20$, or $5 and $x$.
    | \$ (?P<inline> (?!(?<=\d\$)[\s.,;)]) (?!\d[^$]*\s\$[\w\\])
       (?:\\.|[^$\\\n]|\n(?!\s*\n))+ ) \$(?!\d)
    """,
    re.VERBOSE | re.DOTALL,
)
LINE_BREAK = re.compile(r"(\\\\|\\newline\b|\\cr\b)(?!\s*(\\end\b|\\hline\s*\\end\b|$))")
SET = re.compile(r'<math alttext="([^"]*)"( display="block")?.*?</math>', re.DOTALL)
CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def set_in(text: str, render: Callable[[str], str]) -> str:
    """Render Markdown with its formulas out of the way, as Jupyter does, then put them back."""
    formulas: list[str] = []

    def take_out(found: re.Match) -> str:
        if found["literal"]:
            return found[0]
        inline = found["inline"] or found["parenthesised"]
        latex = inline or found["display"] or found["bracketed"] or found["environment"]
        formulas.append(_mathml(latex, not inline) or f"<code>{html.escape(found[0])}</code>")
        return f"{HELD}{len(formulas) - 1}{HELD}"

    def put_back(held: re.Match) -> str:
        return formulas[int(held[1])] if int(held[1]) < len(formulas) else ""

    page = render(FORMULA.sub(take_out, text.replace(HELD, "")))
    return re.sub(rf"{HELD}(\d{{1,6}}){HELD}", put_back, page)


def for_jupyter(page: str) -> str:
    """Our HTML as the source of a Markdown cell, where Jupyter's own MathJax sets the formulas.

    It is one line, with entities for dollars and backslashes, so that Markdown leaves it alone.
    """

    def as_latex(formula: re.Match) -> str:
        fence = "&#36;" * (2 if formula[2] else 1)
        return fence + formula[1].replace("$", "&#36;") + fence

    page = SET.sub(as_latex, page).replace("$", "<span>&#36;</span>")
    return "<div>" + page.replace("\\", "&#92;").replace("\n", "&#10;") + "</div>"


def _mathml(latex: str, is_block: bool) -> str:
    """A formula's MathML, or "" if it is faulty or some of it would not show."""
    if len(latex) > FORMULA_CHARACTERS:
        return ""
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)  # students mean per cent, not a comment
    latex = re.sub(r"(?<=\\\\)\[[\d.]+[a-z]{2}\]", "", latex)  # the space after a line
    latex = re.sub(r"\{(split|align\*?)\}", "{aligned}", latex)
    # Outside a table, a line break is ignored, and two equations would read as one.
    table = "aligned" if "&" in latex else "gathered"
    for source in (latex, rf"\begin{{{table}}}{latex}\end{{{table}}}"):
        try:
            mathml = CONVERTER.convert_with_local_state(source, displaystyle=is_block)
        except LatexError:
            continue
        if mathml.count("<mtr") - mathml.count("<mtable") >= len(LINE_BREAK.findall(latex)):
            return mathml.replace("<math", f'<math alttext="{html.escape(source)}"', 1)
    return ""
