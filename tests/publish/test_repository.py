"""The one setting for the repository's address, and what its links open."""

import os
import subprocess
import sys

import pytest
import yaml
from bs4 import BeautifulSoup
from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_code_cell

from bayesbook.publish.notebooks import read_page
from bayesbook.publish.plain.notebook import COLAB_INSTALL, FROM_REPOSITORY
from bayesbook.publish.site.repository import BINDER_FOLDER, COLAB_BRANCH, launch_links
from tests.support.sample import ROOT, run, write_book, write_notebook

ADDRESS = "https://github.com/owner/name"


def set_address(book, address):
    settings = book.settings
    settings["repository"] = {"url": address, "branch": "main"}
    (book.source / "_config.yml").write_text(yaml.safe_dump(settings))


def outside_links(book, name):
    page = BeautifulSoup((book.html / f"chapters/{name}.html").read_text("utf-8"), "html.parser")
    return {link["href"] for link in page.select(".article-header-buttons a[href^=http]")}


def test_the_links_are_absent_until_the_address_is_set(tmp_path):
    book = write_book(tmp_path)
    write_notebook(book.page("1"), "# One", new_code_cell("1"))
    write_notebook(book.page("2"), "# Two")

    def build(address):
        set_address(book, address)
        result = run(book.home, "bayesbook", "build")
        assert result.returncode == 0, result.stderr

    build("")
    assert outside_links(book, "01-start") == set()
    build(f"{ADDRESS}.git")
    assert outside_links(book, "01-start") == {
        ADDRESS,
        f"{ADDRESS}/blob/main/chapters/01-start.ipynb",
        "https://mybinder.org/v2/gh/owner/name/main?urlpath=lab/tree/my-notebooks/01-start.ipynb",
        "https://colab.research.google.com/github/owner/name/blob/published-notebooks/01-start.ipynb",
    }
    assert outside_links(book, "preface") == {ADDRESS, f"{ADDRESS}/blob/main/chapters/preface.md"}
    install = read_page(book.html / "_sources/chapters/01-start.ipynb").cells[1]
    assert install.cell_type == "code" and install.source.endswith(f"git+{ADDRESS}")
    build("https://git.example.org/owner/name")
    assert len(outside_links(book, "01-start")) == 2


def test_another_host_gets_binder_but_not_colab():
    assert launch_links("https://example.org/a/b", "main", "1.ipynb") == {
        "Binder": "https://mybinder.org/v2/git/https%3A%2F%2Fexample.org%2Fa%2Fb/main"
        "?urlpath=lab/tree/my-notebooks/1.ipynb"
    }


@pytest.mark.parametrize("address", ["owner/name", "git@github.com:o/n.git", f"{ADDRESS}; ls"])
def test_what_is_not_a_web_address_is_refused(tmp_path, address):
    book = write_book(tmp_path)
    set_address(book, address)
    with pytest.raises(ValueError, match="web address"):
        _ = book.repository


def test_the_install_cell_installs_on_colab_only(monkeypatch):
    commands = []

    class Shell:
        def run_line_magic(self, name, line):
            commands.append(f"{name} {line}")

    cell = COLAB_INSTALL.format(what=FROM_REPOSITORY.format(repository=ADDRESS))
    code = TransformerManager().transform_cell(cell)
    exec(code, {"get_ipython": Shell})
    assert commands == []
    monkeypatch.setitem(sys.modules, "google.colab", sys)
    exec(code, {"get_ipython": Shell})
    assert commands[-1] == f"pip install --quiet --no-deps git+{ADDRESS}"


def test_binders_set_up_writes_the_notebook_that_its_link_opens(tmp_path):
    book = write_book(tmp_path)
    write_notebook(book.page("2"), "# Two")
    last = (ROOT / ".binder/postBuild").read_text().splitlines()[-1]
    assert run(book.home, *last.split()).returncode == 0
    assert (book.home / BINDER_FOLDER / "01-start.ipynb").is_file()


@pytest.mark.skipif(os.name == "nt", reason="the workflow's step is a Bash script")
def test_the_workflow_keeps_colabs_branch_up_to_date(tmp_path):
    jobs = yaml.safe_load((ROOT / ".github/workflows/book.yml").read_text())["jobs"]
    assert jobs["deploy"]["needs"] == jobs["notebooks"]["needs"] == "test"
    environment = {
        **os.environ,
        "GIT_CONFIG_GLOBAL": os.devnull,
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_SHA": "abc",
    }

    def bash(script):
        command = ["bash", "-ec", script]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    bash(
        "git init -q origin && cd origin && touch source.ipynb && git add . && "
        "git -c user.name=Test -c user.email=test@example.org commit -qm Start"
    )
    for name in ("first", "second", "second"):
        bash(f"rm -rf notebooks clone; mkdir notebooks; touch notebooks/{name}.ipynb")
        bash(f"git clone -q origin clone; cd clone\n{jobs['notebooks']['steps'][-1]['run']}")
        assert bash(f"git -C origin ls-tree --name-only {COLAB_BRANCH}") == f"{name}.ipynb\n"
    assert bash(f"git -C origin rev-list --count {COLAB_BRANCH}") == "2\n"
