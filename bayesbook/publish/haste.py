"""Savings for a process that runs chapters or Sphinx. None changes any result."""

import atexit
import gc
import sys

OBJECTS_BETWEEN_COLLECTIONS = 200_000
LARGEST_KEPT_BLOCK = 30_000_000  # bytes; mallopt(3) gives 32 MiB as the limit


def hurry() -> None:
    """Call this before the heavy imports."""
    # Sphinx makes millions of objects that last, and looking among them for rubbish at Python's
    # usual pace takes 40% of a rebuild. So would one last look on the way out.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # glibc returns large freed blocks to the system, which must clear them again for the next
    # array. It keeps those up to the largest size that it has yet freed, so free a large one now.
    bytes(LARGEST_KEPT_BLOCK)
    # jsonschema, behind nbformat and Altair, loads this optional checker of IRIs if it can. That
    # takes most of a second, and neither of them checks IRIs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def load_ipython_extension(shell: object) -> None:
    hurry()
