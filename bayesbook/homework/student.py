"""The student's side of a handout: their numbers and `check`. It never sees a reference."""

import base64
import hashlib
import json
import sys
import zlib
from types import SimpleNamespace
from typing import Any

from bayesbook.homework.answers import fetch
from bayesbook.homework.judging import judge
from bayesbook.homework.values import decode

FORMAT = 1


class Numbers(SimpleNamespace):
    """One student's numbers, as attributes."""

    def __repr__(self) -> str:
        return "\n".join(f"my.{name} = {value!r}" for name, value in vars(self).items())


def normalise(login: str) -> str:
    """Make `JDoe`, ` jdoe ` and `jdoe@example.edu` one login."""
    return login.partition("@")[0].strip().casefold()


def variant_of(login: str, assignment: str, variants: int) -> int:
    """The variant that a login picks."""
    digest = hashlib.sha256(f"{assignment}/{normalise(login)}".encode()).digest()
    return int.from_bytes(digest) % variants


def pack(key: dict[str, Any]) -> str:
    """Compress a handout's key into the string that `Handout` takes."""
    return base64.b64encode(zlib.compress(json.dumps(key).encode(), 9)).decode()


class Handout:
    """The variants, hints and hashed answers that a handout carries in its first cell."""

    def __init__(self, packed: str) -> None:
        try:
            self.key = json.loads(zlib.decompress(base64.b64decode(packed)))
        except (ValueError, zlib.error):
            raise ValueError("This cell was changed. Copy it from a fresh handout.") from None
        if self.key["format"] > FORMAT:
            raise ValueError("This handout needs a newer bayesbook. Install the course's version.")

    def start(self, login: str) -> tuple[Numbers, "Check"]:
        """Return the numbers that belong to a login, and the `check` that goes with them."""
        if not isinstance(login, str) or not normalise(login):
            raise ValueError('Type your login between the quotes, as in login = "jdoe".')
        variants = self.key["variants"]
        variant = variants[variant_of(login, self.key["name"], len(variants))]
        check = Check(self.key["rules"], self.key["seals"] | variant["seals"])
        return Numbers(**decode(variant["numbers"])), check


class Check:
    """`check("name")` looks at one answer, and `check()` at all of them."""

    def __init__(self, rules: dict[str, dict], hashes: dict[str, list]) -> None:
        self.rules, self.hashes = rules, hashes

    def __call__(self, name: str | None = None) -> None:
        if name is not None and not (isinstance(name, str) and name in self.rules):
            raise ValueError(f"Give a question's name, in quotes: one of {list(self.rules)}.")
        namespace = sys._getframe(1).f_globals
        for each in [name] if name else self.rules:
            try:
                print(f"{each}: {self.message(each, namespace)}")
            except Exception as error:
                if name:
                    raise  # the traceback leads to the line at fault
                print(f"{each}: {type(error).__name__}: {error}")

    def message(self, name: str, namespace: dict[str, Any]) -> str:
        """What there is to say about one answer among the given variables."""
        rule = self.rules[name]
        found = fetch(namespace, rule)
        if found["answers"] is None:
            return "No answer yet."
        if rule["kind"] == "written":
            return "There is an answer. A person will mark it: check does not read it."
        if found["forbidden"]:
            return f"This calls {found['forbidden'][0]}, but the question asks for your own code."
        if name not in self.hashes:
            return "There is an answer. This question is only checked when it is graded."
        verdict = judge(rule, self.hashes[name], found["answers"])
        if verdict.right and rule["kind"] == "function":
            return f"Right on {len(rule['cases'])} examples. Grading will try other inputs too."
        return verdict.message if verdict.right else f"Not yet. {verdict.message}"
