// The page's Python, off the main thread. The first message starts it, and each later one is a cell.

importScripts("loader.js");
let pyodide, cells;

async function answer({ packages, cell, after, source, shown }) {
  if (packages) {
    const indexURL = new URL(".", location.href).href;
    pyodide = await loadPyodide({ indexURL, packages, report: postMessage.bind(self) });
    cells = pyodide.pyimport("bayesbook.browser.inside.cells");
    return "";
  }
  // A reader may import any of Pyodide's packages. Python itself reports one that is missing.
  await pyodide.loadPackagesFromImports(source, { messageCallback() {} });
  const send = (kind, content) => postMessage({ kind, content });
  return cells.run(cell, after, source, shown ? send : undefined);
}

onmessage = ({ data }) =>
  answer(data).then(
    (error) => postMessage({ done: true, error }),
    (error) => postMessage({ failed: error.message }),
  );
