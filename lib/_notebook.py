"""Whether the code is running in a notebook."""

import sys


def in_notebook() -> bool:
    """True under IPython or Jupyter. It never imports IPython, which a browser would download."""
    return "IPython" in sys.modules and sys.modules["IPython"].get_ipython() is not None
