"""What the marker's pages, the feedback and the report share."""

import base64

import jinja2

from bayesbook.homework.formats.contents import Contents
from bayesbook.homework.formats.notebooks import Notebook, Picture
from bayesbook.homework.grading import markup
from bayesbook.homework.grading.batch import Work
from bayesbook.homework.grading.sections import Section, Sections, as_meant, is_only
from lib import palette

PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader("bayesbook.homework.grading", "pages"),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
)
PAGES.filters["points"] = lambda value: f"{round(value, 2):g}"
PAGES.filters |= {"markdown": markup.markdown, "prose": markup.prose, "rubric": markup.rubric}
PAGES.globals |= {"palette": palette, "is_only": is_only, "as_meant": as_meant}


def inline(picture: Picture) -> str:
    """A picture as an address that holds it."""
    return f"data:image/{picture.kind};base64,{base64.b64encode(picture.content).decode()}"


def sections_of(work: Work, found: Contents, splitter: Sections) -> dict[str, Section]:
    """The sections of the notebook that was graded."""
    graded = (notebook for file, notebook in found.notebooks if file.name == work.file.name)
    return splitter.of(next(graded, Notebook([])))
