"""Write the site's `jupyter/` folder: JupyterLite, with the chapters and handouts in it."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

from bayesbook.browser import packages

# Readers' work is stored under this folder's address, so another name would hide it from them.
FOLDER = "jupyter"
APPS = ("notebooks", "tree", "edit")
# Named one by one: jupyterlab-myst, for one, would number each equation a second time.
EXTENSIONS = ("anywidget", "jupyterlab_widgets", "jupyterlite-pyodide-kernel")
FILE_LIST = f"{FOLDER}/tree/index.html"


def address(notebook: str) -> str:
    """The address, from the site's root, that opens one of the notebooks."""
    return f"{FOLDER}/notebooks/index.html?path={quote(notebook)}"


def extension_folder(package: str) -> str:
    for file in distribution(package).files or []:
        if file.name == "package.json" and {"share", "labextensions"} <= set(file.parts):
            return str(Path(file.locate()).resolve().parent)
    raise ValueError(f"{package} is installed without its JupyterLab extension: install it again")


def _settings(self_contained: bool) -> dict:
    kernel = {
        "pyodideUrl": f"./../{packages.FOLDER}/loader.js",
        "disablePyPIFallback": self_contained,
        # All at once, where the kernel would ask for them in turn.
        "loadPyodideOptions": {"packages": ["comm", "ipython", "jedi", "micropip", "ssl"]},
    }
    return {
        "appUrl": "./tree",
        "faviconUrl": "./tree/favicon.ico",
        "exposeAppInBrowser": True,  # for notebook.js
        # Where storage is refused, a notebook still opens, and notebook.js gives a warning.
        "enableMemoryStorage": True,
        "contentsStorageDrivers": ["asyncStorage", "memoryStorageDriver"],
        "disabledExtensions": ["@jupyter-notebook/notebook-extension:tab-icon"],  # it has no icons
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": {
            "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
            "@jupyterlab/docmanager-extension:plugin": {
                "autosave": False,  # notebook.js saves sooner
                "lastModifiedCheckMargin": 1,  # ms: ask before writing over another tab's save
            },
            "@jupyterlab/notebook-extension:tracker": {
                "autoStartDefaultKernel": True,  # or a handout would open with a question
                "windowingMode": "defer",  # so that the browser's search finds every cell
            },
        },
    }


def _with_edition(content: bytes) -> str:
    """Mark a notebook with a hash of its text, by which a reader's copy is known to be older."""
    notebook = json.loads(content)
    text = json.dumps([cell["source"] for cell in notebook["cells"]])
    notebook["metadata"]["bayesbook_edition"] = hashlib.sha256(text.encode()).hexdigest()[:12]
    return json.dumps(notebook)


def _add_bar(page: Path) -> None:
    bar = '<link rel="stylesheet" href="../notebook.css">'
    bar += '<script defer src="../notebook.js"></script>'
    html = page.read_text("utf-8").replace("<html>", '<html lang="en">', 1)
    page.write_text(html.replace("</head>", f"{bar}</head>"), "utf-8")


def write(site: Path, notebooks: Mapping[str, bytes], *, self_contained: bool) -> None:
    """`notebooks` are by path. A `self_contained` site does not let `%pip` reach PyPI."""
    folder = site.resolve() / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as temporary:
        source = Path(temporary)
        for name, content in notebooks.items():
            (source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            (source / "files" / name).write_text(_with_edition(content), "utf-8")
        site_settings = {"jupyter-config-data": _settings(self_contained)}
        (source / "jupyter-lite.json").write_text(json.dumps(site_settings))
        options = {
            "apps": APPS,
            "federated_extensions": [extension_folder(package) for package in EXTENSIONS],
            "ignore_sys_prefix": True,
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "output_dir": str(folder),
        }
        (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        built = subprocess.run(command, cwd=source, capture_output=True, text=True)
    if built.returncode:
        raise ValueError(f"JupyterLite could not be built:\n{built.stderr[-2000:]}")
    for name in ("notebook.js", "notebook.css"):
        (folder / name).write_text(packages.static(name), "utf-8")
    for app in APPS:
        _add_bar(folder / app / "index.html")
