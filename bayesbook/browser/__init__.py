"""Python in the reader's browser: cells that run in the page, and JupyterLite.

The modules here write the site's `python/` and `jupyter/` folders. `inside/` is the Python, and
`static/` the JavaScript, that then runs in the browser.
"""
