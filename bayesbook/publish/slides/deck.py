"""A deck's Markdown as a page. docs/slides.md describes the format."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Template
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from bayesbook.publish.mathjax import MATHJAX
from bayesbook.publish.slides import parts
from bayesbook.publish.slides.chapter import Chapter

HEADLINE = re.compile(r"^## +(.+)$", re.MULTILINE)
NOTES = re.compile(r"^Notes?:", re.MULTILINE | re.IGNORECASE)
PAUSE = re.compile(r"^\. ?\. ?\. *$", re.MULTILINE)
BLOCK_ROLE = re.compile(r"^\{(?!value\})(\w+)\}`([^`\n]+)` *$", re.MULTILINE)
QUESTION = "Predict:"


@dataclass(frozen=True)
class Slide:
    """All is HTML. `steps` appear in turn, and `sources` maps anchors in the chapter to names."""

    headline: str
    steps: list[str]
    notes: str
    is_question: bool
    sources: dict[str, str]


def _role(_: Any, tokens: list, index: int, options: Any, env: dict) -> str:
    role, name = tokens[index].meta["name"], tokens[index].content
    if role == "value":
        return f'<span class="computed">{escape(env["chapter"].value(name))}</span>'
    raise _misplaced(role)


def _misplaced(role: str) -> ValueError:
    if role in parts.BLOCKS:
        return ValueError(f"{{{role}}} needs a line of its own, above the notes")
    known = ", ".join(f"{{{name}}}" for name in ["value", *parts.BLOCKS])
    return ValueError(f"a deck has no role {{{role}}}. It has {known}")


def _maths(_: Any, tokens: list, index: int, options: Any, env: dict) -> str:
    tex = tokens[index].content
    if "{value}" in tex:
        raise ValueError("{value} does not work inside maths: close the maths before it")
    if tokens[index].block:
        return parts.maths(tex)
    return f'<span class="math">\\({escape(tex)}\\)</span>'


MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .use(dollarmath_plugin, allow_labels=False)
    .use(myst_role_plugin)
)
MARKDOWN.add_render_rule("myst_role", _role)
MARKDOWN.add_render_rule("math_inline", _maths)
MARKDOWN.add_render_rule("math_block", _maths)


def _step(text: str, chapter: Chapter) -> str:
    first, *rest = BLOCK_ROLE.split(text)
    html = MARKDOWN.render(first, {"chapter": chapter})
    for role, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if role not in parts.BLOCKS:
            raise _misplaced(role)
        html += parts.BLOCKS[role](chapter, name) + MARKDOWN.render(after, {"chapter": chapter})
    return html


def _slide(headline: str, text: str, chapter: Chapter) -> Slide:
    body, *notes = NOTES.split(text)
    try:
        return Slide(
            MARKDOWN.renderInline(headline.removeprefix(QUESTION).strip(), {"chapter": chapter}),
            [_step(step, chapter) for step in PAUSE.split(body)],
            MARKDOWN.render("\n\n".join(notes).strip(), {"chapter": chapter}),
            headline.startswith(QUESTION),
            {
                name if role == "figure" else f"equation-{name}": chapter.numbers[name]
                for role, name in BLOCK_ROLE.findall(body)
                if name in chapter.numbers
            },
        )
    except ValueError as error:
        raise ValueError(f'on the slide "{headline}", {error}') from error


def read_slides(source: str, chapter: Chapter) -> list[Slide]:
    """The title slide, which holds all that comes before the first headline, and the others."""
    opening, *rest = HEADLINE.split(source)
    headlines, texts = [chapter.title, *rest[::2]], [opening, *rest[1::2]]
    return [_slide(*slide, chapter) for slide in zip(headlines, texts, strict=True)]


def deck_page(source: str, chapter: Chapter, book_title: str) -> str:
    slides = read_slides(source, chapter)
    template = Template(Path(__file__).with_name("deck.html").read_text("utf-8"), autoescape=True)
    return template.render(
        book_title=book_title,
        chapter=chapter,
        slides=slides,
        mathjax=MATHJAX,
        has_explorer=any(role == "explorer" for role, _ in BLOCK_ROLE.findall(source)),
    )
