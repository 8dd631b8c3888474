"""The benchmark still runs, and each peer still gives our answer. Nothing here depends on speed."""

import numpy as np
import pytest

from benchmarks import __main__ as command
from benchmarks.jobs import CLASSIFIERS, JOBS
from benchmarks.race import Job, Race


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.name)
def test_the_peer_gives_our_answer(job, monkeypatch):
    monkeypatch.setattr("benchmarks.jobs.SMOOTHING_VALUES", 3)
    job.build(np.random.default_rng(1), 0.02).check()


def test_chosen_jobs_are_printed_as_a_table(capsys):
    command.main(["--seed", "3", "UPDATE"])
    head, rule, only = (x for x in capsys.readouterr().out.splitlines() if x.startswith("|"))
    assert only.startswith("| `Beta` update")
    assert head.count("|") == rule.count("|") == only.count("|")


def test_a_missed_goal_is_marked(monkeypatch):
    monkeypatch.setattr(command, "best_times", lambda *_: (0.1, 0.3))
    _, *rows, mean = command.table(CLASSIFIERS, seed=0, scale=0.001)
    assert not any("missed" in row for row in rows)
    assert mean.endswith("| 3 | 4 **missed** |")


def test_a_different_answer_stops_the_run(monkeypatch):
    wrong = Job("sum", "a slip", lambda *_: Race(lambda: 4.0, lambda: 4.001))
    monkeypatch.setattr(command, "JOBS", [wrong])
    with pytest.raises(SystemExit, match="sum: the answers differ"):
        command.main(["sum"])
