"""The benchmark still runs, and each peer still gives our answer. Nothing here depends on speed."""

import pytest

from benchmarks import __main__ as command
from benchmarks.jobs import OTHERS, WITH_GOALS
from benchmarks.race import Job, Race

# Its matrix is 250 MB, and 1..100 runs the same code.
JOBS = [job for job in WITH_GOALS + OTHERS if job.name != "NumberGame, 1..400"]


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.name)
def test_the_peer_gives_our_answer(job, monkeypatch):
    monkeypatch.setattr("benchmarks.model_choice.SMOOTHING_VALUES", 3)
    race = job.race(seed=1, scale=0.02)
    race.check()
    if race.floor:
        race.floor[1]()


def test_the_seed_chooses_the_shape():
    job = WITH_GOALS[0]
    assert job.race(1).size == job.race(1).size != job.race(2).size


def test_chosen_jobs_are_printed_as_a_table(capsys):
    command.main(["--seed", "3", "EXPECTED_loss"])
    head, rule, only = (x for x in capsys.readouterr().out.splitlines() if x.startswith("|"))
    assert only.startswith("| expected_loss |")
    assert head.count("|") == rule.count("|") == only.count("|")


def test_growth_names_a_job_whose_memory_outgrows_its_input(capsys, monkeypatch):
    def square(draw):
        side = draw.many(100)
        return Race(str(side), lambda: bytes(side * side), lambda: bytes(side))

    monkeypatch.setattr(command, "WITH_GOALS", [Job("square", "a line", square, grows=True)])
    command.main(["--growth", "--goals"])
    *_, found, _, summary, _, lighter = capsys.readouterr().out.splitlines()
    _, _, side, _, _, memory, weighed, _ = found.split("|")
    assert 800 <= int(side) <= 1200
    assert float(memory) > 50
    assert "more" in weighed
    assert summary.startswith("0 of 1 jobs") and lighter.startswith("0 hold")


def test_a_different_answer_stops_the_run(monkeypatch):
    wrong = Job("sum", "a slip", lambda draw: Race("tiny", lambda: 4.0, lambda: 4.001))
    monkeypatch.setattr(command, "WITH_GOALS", [wrong])
    with pytest.raises(SystemExit, match="sum: the answers differ"):
        command.main(["--goals", "sum"])
