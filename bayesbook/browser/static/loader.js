// Starts Pyodide with the book's packages, in the page's worker and in JupyterLite's. It takes the
// place of Pyodide's own script, so `indexURL` is this folder. `report` hears of each download.

self.loadPyodide = async ({ indexURL: here, packages = [], report, ...options }) => {
  // JupyterLite would only log a failure, so notebook.js listens for it on this channel.
  report ??= (news) => news.failed && new BroadcastChannel(new URL("..", here).href).postMessage(news);
  const plainFetch = self.fetch;
  let pyodide, fail;
  const failure = new Promise((_, reject) => (fail = reject));
  const entryOf = (lock, name) => lock.packages[name.toLowerCase().replaceAll("_", "-")];

  // Pyodide reports no progress, and waits for ever if its own code fails to arrive. Its
  // `integrity` setting is left out, as it would hold back all news until the end. An archive's
  // own checksums catch damage, and the hash came from the same host anyway.
  async function watchedFetch(address, settings) {
    try {
      const response = await plainFetch(address, { cache: settings?.cache });
      if (!response.ok) throw new Error(`status ${response.status}`);
      const [counted, body] = response.body.tee();
      const [reader, size] = [counted.getReader(), Number(response.headers.get("Content-Length"))];
      for (let part, received = 0; (part = (await reader.read()).value); ) {
        report({ file: String(address), received: (received += part.length), size });
      }
      // Not every static host knows this type, and a browser insists on it.
      const type = String(address).endsWith(".wasm") ? "application/wasm" : "";
      return new Response(body, { headers: { "Content-Type": type } });
    } catch (error) {
      fail(new Error(`${address}: ${error.message}`));
      throw error;
    }
  }

  // Pyodide would ask for its packages only once it had started, and the total would jump then.
  const early = new Map();
  function fetchEarly(lock, name) {
    const { file_name: address, depends } = entryOf(lock, name);
    if (early.has(address)) return;
    early.set(address, watchedFetch(address).catch(() => Response.error()));
    depends.forEach((other) => fetchEarly(lock, other));
  }

  // An import cannot wait for a promise, but a worker may block.
  function downloadNow(address) {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${address}: status ${request.status}`);
    return new Uint8Array(request.response);
  }

  // A file that is empty until it is opened. With Emscripten's own, a failed download ends Python.
  function fillOnOpen(path, address) {
    const { FS, ERRNO_CODES } = pyodide;
    FS.mkdirTree(path.replace(/[^/]*$/, ""));
    const node = FS.create(path);
    const plain = node.stream_ops;
    const open = () => {
      try {
        const content = downloadNow(address);
        node.stream_ops = plain;
        FS.writeFile(path, content);
      } catch {
        throw new FS.ErrnoError(ERRNO_CODES.ENETUNREACH);
      }
    };
    node.stream_ops = { ...plain, open };
  }

  function installNow(lock, name) {
    const entry = entryOf(lock, name);
    if (entry.name in pyodide.loadedPackages) return;
    entry.depends.forEach((other) => installNow(lock, other));
    report({ installing: entry.name });
    pyodide.unpackArchive(downloadNow(entry.file_name), "zip", { extractDir: lock.sitePackages });
    pyodide.loadedPackages[entry.name] = "default channel";
  }

  async function start() {
    const read = async (address, cache) => (await fetch(address, { cache })).json();
    const manifest = await read(new URL("manifest.json", here), "no-cache");
    const indexURL = new URL(manifest.pyodide, here).href;
    const lock = await read(`${indexURL}pyodide-lock.json`);
    for (const [base, entries] of [[indexURL, lock.packages], [here, manifest.packages]]) {
      for (const [name, entry] of Object.entries(entries)) {
        lock.packages[name] = { ...entry, file_name: new URL(entry.file_name, base).href };
      }
    }
    importScripts(`${indexURL}pyodide.js`); // from here on, loadPyodide is Pyodide's own
    const lockFileURL = URL.createObjectURL(new Blob([JSON.stringify(lock)]));
    packages = ["bayesbook", ...packages];
    const starting = self.loadPyodide({ ...options, indexURL, lockFileURL, packages });
    packages.forEach((name) => fetchEarly(lock, name));
    pyodide = await starting;

    lock.sitePackages = pyodide.pyimport("site").getsitepackages()[0];
    for (const [place, file] of Object.entries(manifest.onOpen)) {
      fillOnOpen(`${lock.sitePackages}/${place}`, new URL(file, here));
    }
    const { prepare } = pyodide.pyimport("bayesbook.browser.inside.startup");
    prepare(Object.keys(manifest.onImport), (name) => {
      try {
        installNow(lock, manifest.onImport[name]);
        return true;
      } catch (error) {
        console.warn(error);
        return false;
      } finally {
        report({ installing: "" });
      }
    });
    return pyodide;
  }

  self.fetch = async (address, how) => early.get(String(address)) ?? watchedFetch(address, how);
  try {
    return await Promise.race([start(), failure]);
  } catch (error) {
    report({ failed: error.message });
    throw error;
  } finally {
    self.fetch = plainFetch;
  }
};
