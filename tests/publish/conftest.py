import pytest


@pytest.fixture(autouse=True)
def untuned(monkeypatch):
    """A command run in the tests' own process must not change how later tests collect garbage."""
    monkeypatch.setattr("bayesbook.publish.commands.tune", lambda: None)
