"""Judge one notebook. The references stay here, outside the process that runs it."""

import functools
import hashlib
import json
from dataclasses import dataclass, field

import numpy as np

from bayesbook.homework import handout
from bayesbook.homework.authoring import Assignment, Automatic, Written
from bayesbook.homework.formats.notebooks import Notebook, defines
from bayesbook.homework.grading.flags import NUMBERS, Flags
from bayesbook.homework.judging import Verdict, judge
from bayesbook.homework.keys import hashes_of, is_personal, rule_of
from bayesbook.homework.sandbox import running
from bayesbook.homework.sandbox.pool import Died, Sandboxes
from bayesbook.homework.student import FORMAT, normalise, pack, variant_of
from bayesbook.homework.values import encode

NO_ANSWER = "No answer."
HIDDEN_CASES = 12
WRITTEN_CHARACTERS = 20_000  # a spreadsheet cell holds 32,767
RESULT_FORMAT = 4  # raise it when judging changes, and saved results are computed again


@dataclass
class Result:
    """What a notebook earned. `verdicts` is empty if it could not be judged at all."""

    login: str = ""
    problems: list[str] = field(default_factory=list)  # for the lecturer to settle
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)  # of cells, for the student
    numbers: str = ""  # `my`, for the marker
    pictures: dict[str, str] = field(default_factory=dict)  # a hash, for each written answer


class Examiner:
    """An assignment with its hidden inputs, which the course secret seeds."""

    def __init__(self, assignment: Assignment, secret: str) -> None:
        self.assignment = assignment
        self.automatic = [q for q in assignment.questions if isinstance(q, Automatic)]
        self.variant = functools.cache(assignment.variant)
        self.hashes = functools.cache(self._hashes)
        self.rules = {}
        for question in assignment.questions:
            seed = hashlib.sha256(f"{secret}/{assignment.name}/{question.name}".encode()).digest()
            rng = np.random.default_rng(list(seed))
            self.rules[question.name] = rule_of(question, self.variant(0), rng, HIDDEN_CASES)
        self.given = handout.given(assignment)
        self.flags = Flags(assignment, self.variant)
        self.starters = {question.starter() for question in assignment.questions}
        hashes = [self.hashes(index, 0) for index in range(len(self.automatic))]
        self.fingerprint = json.dumps([RESULT_FORMAT, assignment.source, self.rules, hashes])

    def cells(self, notebook: Notebook) -> list[str]:
        """The code worth running: a stray copy of an empty starter must not wipe an answer."""
        return [cell for cell in notebook.code if cell not in self.starters]

    def answered(self, notebook: Notebook) -> int:
        """How many questions a notebook seems to answer."""
        return sum(any(defines(c, name) for c in self.cells(notebook)) for name in self.rules)

    def examine(self, notebook: Notebook, sandboxes: Sandboxes) -> Result:
        """Run and judge a notebook."""
        if (other := notebook.assignment) not in ("", self.assignment.name):
            return Result(problems=[_text(f"It is the handout of another assignment, {other}.")])
        cells = self.cells(notebook)
        if not any("Handout(" in cell for cell in cells):
            cells.insert(0, self._spare_first_cell)
        cells.append(f"{NUMBERS} = vars(my)")
        identity = [{"name": name, "kind": "number"} for name in ("login", NUMBERS)]
        try:
            run = running.run(sandboxes, cells, [*identity, *self.rules.values()])
        except Died:
            return Result(problems=["Its process died while it ran."])
        except running.TooSlow:
            return Result(problems=["The notebook as a whole ran out of time."])
        run.errors.pop(len(cells) - 1, None)
        try:
            return self._judge(run, cells, notebook)
        except (TypeError, ValueError, KeyError, IndexError, RecursionError) as error:
            return Result(problems=[f"Its answers could not be judged: {type(error).__name__}."])

    def _judge(self, run: running.Run, cells: list[str], notebook: Notebook) -> Result:
        login = run.value("login")
        if not isinstance(login, str) or not normalise(login):
            return Result(problems=["It sets no login, so its numbers are unknown."])
        result = Result(login=_text(normalise(login), 100))
        variant = variant_of(login, self.assignment.name, self.assignment.variants)
        result.numbers = _text(repr(self.variant(variant)), 3000)
        errors = dict(sorted(run.errors.items()))
        for index, error in errors.items():
            first_line = cells[index].partition("\n")[0][:60]
            result.errors.append(_text(f"The cell “{first_line}” failed: {running.cause(error)}."))
        for index, question in enumerate(self.automatic):
            reply = run.replies[question.name]
            if "error" in reply:
                verdict = Verdict(False, f"Your answer failed: {running.cause(reply)}.")
            elif reply["answers"] is None:
                failed = [e for i, e in errors.items() if defines(cells[i], question.name)]
                message = f"Its cell failed: {running.cause(failed[-1])}." if failed else NO_ANSWER
                written = any(cell.startswith(f"def {question.name}(") for cell in cells)
                if written and not failed:
                    message = "It returns nothing. A function must return its result, not print it."
                verdict = Verdict(False, message)
            else:
                hashes = self.hashes(index, variant if is_personal(question) else 0)
                verdict = judge(self.rules[question.name], hashes, reply["answers"])
            verdict.message = _text(verdict.message, 1000)
            result.verdicts[question.name] = verdict
        for number, asked in enumerate(self.assignment.questions, 1):
            if isinstance(asked, Written):
                result.written[asked.name] = self._prose(asked.name, number, run, notebook)
                result.pictures[asked.name] = self._pictures(number, notebook)
        result.problems = list(map(_text, self.flags.raised(run, result.verdicts, variant)))
        return result

    def _prose(self, name: str, number: int, run: running.Run, notebook: Notebook) -> str:
        """A written answer. One that missed its variable still reaches the marker."""
        if (answer := run.value(name)) is not None:
            return _text(str(answer).strip(), WRITTEN_CHARACTERS)
        found = [c for c in self.cells(notebook) if defines(c, name)]
        found = [cell for cell in found if cell.partition("=")[2].strip("r\"' \n\t")]
        found = found or [cell for cell in notebook.markdown if cell not in self.given]
        if self._pictures(number, notebook):
            found.append(f"[A picture, in answers/{name}.html]")
        heading = f"[Nothing in {name}. The notebook also has this:]"
        return _text("\n\n".join([heading, *found]), WRITTEN_CHARACTERS) if found else ""

    def _pictures(self, number: int, notebook: Notebook) -> str:
        own = (picture for picture in notebook.pictures if picture.cell not in self.given)
        return "".join(picture.digest for picture in own if picture.question == number)

    def _hashes(self, index: int, variant: int) -> list:
        question = self.automatic[index]
        return hashes_of(question, self.rules[question.name], self.variant(variant))

    @functools.cached_property
    def _spare_first_cell(self) -> str:
        """For a student who tidied the long first cell away: the numbers, without the hashes."""
        pool = map(self.variant, range(self.assignment.variants))
        variants = [{"numbers": encode(vars(my)), "seals": {}} for my in pool]
        key = {"format": FORMAT, "name": self.assignment.name, "rules": {}, "seals": {}}
        return handout.KEY_CELL.format(packed=pack(key | {"variants": variants}))


def _text(text: str, limit: int = 400) -> str:
    """A student's text, cut to length and fit to be saved: Python allows half a character."""
    text = text.replace("\0", "").encode(errors="replace").decode()
    return text if len(text) <= limit else f"{text[:limit]} [cut short]"
