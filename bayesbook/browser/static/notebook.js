// The bar below JupyterLite. It saves as the reader types, says where the work is, and moves
// notebooks to and from the disk. No file is ever written over.
(async () => {
  const SAY = {
    kept: "Your work is kept only in this browser. Download it to keep it safe, or to hand it in.",
    file: "Notebooks cannot open from a page that was opened as a file. Run “bayesbook serve” in the book’s folder, and open the address that it prints.",
    unsaved: "This browser is not saving your work: its storage is full or turned off. Press Download before you leave this page. To try again, choose Save from the File menu.",
    unreachable: "Python could not be downloaded. You can still type, and download your work. Check your connection, then reload this page.",
    newer: "The book has a newer version of this notebook. “Start afresh” opens it, and keeps yours under another name.",
  };
  const root = new URL(".", document.currentScript.src);
  const bar = Object.assign(document.createElement("aside"), { id: "book-bar", ariaLabel: "Your work" });
  const add = (tag, properties) => bar.appendChild(Object.assign(document.createElement(tag), properties));
  const problems = {};
  function warn(topic, text = SAY[topic]) {
    problems[topic] ??= bar.insertBefore(add("p", { className: "problem", role: "alert" }), bar.firstChild);
    if (problems[topic].textContent !== text) problems[topic].textContent = text;
  }
  document.body.append(bar);
  if (location.protocol === "file:") return warn("file");

  const channel = new BroadcastChannel(new URL("..", root).href); // loader.js and other tabs
  channel.addEventListener("message", ({ data }) => data.failed && warn("unreachable"));
  new ResizeObserver(() => {
    document.body.style.setProperty("--bar", `${bar.offsetHeight}px`);
    dispatchEvent(new Event("resize"));
  }).observe(bar);

  // Jupyter would take a slider's arrow keys for its own shortcuts.
  addEventListener("focusin", ({ target }) => {
    if (target.closest?.(".jupyter-widgets")) target.setAttribute("data-lm-suppress-shortcuts", "true");
  });

  const until = async (get) => {
    while (!get()) await new Promise((wake) => setTimeout(wake, 50));
    return get();
  };
  const app = await until(() => window.jupyterapp);
  await app.started;
  const { contents } = app.serviceManager;
  const words = add("p", { textContent: SAY.kept });
  const address = (path) => new URL(`notebooks/index.html?path=${encodeURIComponent(path)}`, root);
  // Where this fails, JupyterLite keeps files in memory and says nothing.
  const stored = await new Promise((resolve) => {
    const probe = indexedDB.open("bayesbook");
    probe.onsuccess = () => (probe.result.close(), resolve(true));
    probe.onerror = () => resolve(false);
  }).catch(() => false);
  const notSaved = (failed) => ((words.hidden = failed), warn("unsaved", failed ? SAY.unsaved : ""));
  notSaved(!stored);

  // Saves a notebook under its name, or under the first like it that is free.
  async function keep(name, content) {
    const taken = (path) => contents.get(path, { content: false }).then(() => true, () => false);
    const stem = name.replace(/\.[^./]*$/, "").replace(/[%:#?]/g, "-");
    let path = `${stem}.ipynb`;
    for (let copy = 2; await taken(path); copy++) path = `${stem} (${copy}).ipynb`;
    await contents.save(path, { type: "notebook", format: "json", name: path.split("/").at(-1), path, content });
    return path;
  }

  let context;
  let [changes, saved, failed, busy] = [0, 0, false, false];
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = async () => {
    const [file] = picker.files;
    const content = await file.text().then(JSON.parse).catch(() => null);
    picker.value = "";
    if (!Array.isArray(content?.cells)) return warn("picked", `${file.name} is not a notebook. Choose an .ipynb file.`);
    try {
      if (!stored) throw new Error("storage is refused");
      const path = await keep(file.name, content);
      await until(() => changes === saved || failed); // the last keys typed here may not be saved yet
      location.href = address(path);
    } catch {
      warn("picked", `${file.name} cannot be opened, because this browser’s storage is full or turned off. Make room, allow this site to store data, or use another browser.`);
    }
  };
  const open = add("button", { textContent: "Open from disk", onclick: () => picker.click() });
  if (location.pathname.startsWith(`${root.pathname}tree/`)) {
    open.className = "main";
    return add("a", { textContent: "The book", href: new URL("..", root) });
  }
  add("a", { textContent: "My notebooks", href: new URL("tree/index.html", root) });

  context = await until(() => app.shell.currentWidget?.context);
  await context.ready;
  const { model } = context;
  const action = (textContent, onclick, className = "") =>
    open.before(add("button", { textContent, onclick, className }));
  // From the screen, and not from storage, so that it is whole even if saving has failed.
  action("Download", () => {
    const href = URL.createObjectURL(new Blob([model.toString()], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: context.path.split("/").at(-1) }).click();
  }, "main");

  async function save() {
    if (busy || failed) return; // after a failure, each try would put a dialog in the way
    busy = true;
    await new Promise((wake) => setTimeout(wake, 300));
    const saving = changes;
    // Jupyter calls a notebook clean after a save, even if it changed meanwhile, so we count.
    await context.save().then(() => (saved = saving), () => {});
    busy = false;
    if (changes !== saved) save();
  }
  let following = false;
  model.contentChanged.connect(() => following || (changes++, save()));
  context.saveState.connect((_, state) => {
    if (state === "started") return;
    failed = state === "failed";
    notSaved(failed || !stored);
    if (!failed) channel.postMessage({ saved: context.path });
  });
  // A second tab on this notebook follows the first, and so has nothing older to write over it.
  channel.addEventListener("message", async ({ data }) => {
    if (data.saved !== context.path || changes !== saved) return;
    following = true;
    await context.revert().finally(() => (following = false));
  });
  addEventListener("beforeunload", (event) => (changes !== saved || (changes && !stored)) && event.preventDefault());
  // Ask the browser not to clear this storage when the disk is short of room.
  addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true, capture: true });

  const edition = model.getMetadata?.("bayesbook_edition");
  const original = edition && stored && (await fetch(new URL(`files/${context.path}`, root), { cache: "no-cache" }));
  if (original?.ok) {
    const content = await original.json();
    if (content.metadata.bayesbook_edition !== edition) warn("newer");
    action("Start afresh", async () => {
      try {
        const copy = await keep(context.path.replace(/\.ipynb$/, " (earlier).ipynb"), model.toJSON());
        model.fromJSON(content);
        warn("newer", `This is the book’s version. Yours is in My notebooks, as “${copy}”.`);
      } catch {
        notSaved(true);
      }
    });
  }
  bar.dataset.ready = "";
})();
