"""The Python that runs in the browser, on Pyodide. Nothing else imports it."""
