"""Examine a class's notebooks on all cores, saving each result as it arrives."""

import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tqdm import tqdm

from bayesbook.homework.formats import contents, storage
from bayesbook.homework.formats.notebooks import Notebook, cut
from bayesbook.homework.formats.submissions import File, Submission
from bayesbook.homework.grading.examiner import NO_ANSWER, Examiner, Result
from bayesbook.homework.judging import Verdict
from bayesbook.homework.sandbox.pool import Sandboxes

NOTEBOOKS = 20  # of one student


@dataclass
class Work:
    """A submission, the file of it that counts, and that file's result."""

    submission: Submission
    file: File
    result: Result
    version: str  # of all its files
    documents: dict[str, str] = field(default_factory=dict)  # the hash of each, by name
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    new_results: dict[str, Result] = field(default_factory=dict)  # by the notebook's digest

    def written(self, name: str) -> str:
        """The text of a written answer's row, or "" if there is nothing that could be one."""
        if name not in self.result.written:
            return ""
        files = [cut(f"[Also handed in: {', '.join(self.documents)}]")] * bool(self.documents)
        return "\n\n".join(filter(None, [self.result.written[name], *files]))


class SavedResults:
    """Results by notebook, good while the assignment, the grader and the packages stay the same."""

    def __init__(self, folder: Path, examiner: Examiner, sandboxes: Sandboxes) -> None:
        self.folder = folder
        self.setting = hashlib.sha256((examiner.fingerprint + sandboxes.fingerprint).encode())

    def save(self, digest: str, result: Result) -> None:
        storage.save(self._path(digest), json.dumps(asdict(result)))

    def recall(self, digest: str) -> Result | None:
        try:
            result = Result(**(data := json.loads(self._path(digest).read_bytes())))
        except (FileNotFoundError, ValueError):  # not yet examined, or lost in a power cut
            return None
        result.verdicts = {name: Verdict(**verdict) for name, verdict in data["verdicts"].items()}
        return result

    def _path(self, digest: str) -> Path:
        return self.folder / f"{self.setting.hexdigest()[:32]}{digest[:32]}.json"


def examine_all(
    examiner: Examiner,
    submissions: list[Submission],
    sandboxes: Sandboxes,
    folder: Path,
    jobs: int | None,
) -> list[Work]:
    """Examine every submission whose result is not already saved in `folder`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    saved = SavedResults(folder, examiner, sandboxes)
    # Sandboxes close first: that frees the threads at once if the lecturer interrupts.
    with ThreadPoolExecutor(jobs or cores) as threads, sandboxes:
        futures = [threads.submit(examine, examiner, s, sandboxes, saved) for s in submissions]
        try:
            for future in tqdm(
                as_completed(futures), total=len(futures), unit=" notebooks", disable=None
            ):
                # Only this thread saves, so a run cut short by an interruption is never recorded.
                for digest, result in future.result().new_results.items():
                    saved.save(digest, result)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    return [future.result() for future in futures]


def examine(
    examiner: Examiner,
    submission: Submission,
    sandboxes: Sandboxes,
    saved: SavedResults | None = None,
) -> Work:
    """Run each of a student's notebooks. The latest counts, or the best if none is later."""
    found = contents.of(submission)
    work = Work(submission, submission.files[0], Result(), found.version)
    work.notes += submission.notes
    work.documents = {f.name: hashlib.sha256(content).hexdigest() for f, content in found.documents}
    not_notebooks = [f"{name}: The file is not a Jupyter notebook." for name in work.documents]
    if not 0 < len(found.notebooks) <= NOTEBOOKS:
        too_many = [f"It has over {NOTEBOOKS} notebooks."] * bool(found.notebooks)
        work.result.problems = too_many or _first_few(found.unread + not_notebooks)
        return work

    def result_of(notebook: Notebook) -> Result:
        digest = notebook.digest
        if not (result := work.new_results.get(digest) or (saved and saved.recall(digest))):
            result = work.new_results[digest] = examiner.examine(notebook, sandboxes)
        return result

    worked_in = [pair for pair in found.notebooks if not examiner.sections.is_untouched(pair[1])]
    results = [(file, result_of(notebook)) for file, notebook in worked_in or found.notebooks[-1:]]
    work.file, work.result = max(results, key=lambda pair: _rank(*pair))
    work.problems += _first_few(found.unread)
    work.problems += _rivalries(work, [pair for pair in results if pair[0] is not work.file])
    if not work.result.written:
        work.problems += _first_few(not_notebooks)  # no marker will see them
    elif work.documents:
        work.notes.append(cut(f"also handed in {', '.join(work.documents)}"))
    if len(found.notebooks) > 1:
        work.notes.append(f"{work.file.name} was graded, of {len(found.notebooks)} notebooks")
    return work


def _rank(file: File, result: Result) -> tuple:
    return bool(result.login), file.attachment, len(_right(result)), len(_answered(result))


def _right(result: Result) -> set[str]:
    return {name for name, verdict in result.verdicts.items() if verdict.right}


def _answered(result: Result) -> set[str]:
    tried = {name for name, verdict in result.verdicts.items() if verdict.message != NO_ANSWER}
    return tried | {name for name, text in result.written.items() if text}


def _rivalries(work: Work, others: list[tuple[File, Result]]) -> list[str]:
    """Another notebook may be set aside only if it is an earlier one with nothing more in it."""
    ours = work.result
    if len({ours.login, *(result.login for _, result in others)} - {""}) > 1:
        return [f"Its notebooks have different logins, and {work.file.name} was graded."]
    for file, theirs in others:
        is_superseded = file.attachment < work.file.attachment and not theirs.problems
        has_more = _right(theirs) - _right(ours) or _answered(theirs) - _answered(ours)
        if theirs != ours and (has_more or not is_superseded):
            return [f"It has several notebooks, and {work.file.name} was graded."]
    return []


def _first_few(problems: list[str], count: int = 5) -> list[str]:
    more = [f"So it is with {len(problems) - count} more files."] * (len(problems) > count)
    return [*map(cut, problems[:count]), *more]
