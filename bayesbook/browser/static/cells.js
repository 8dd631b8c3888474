// Edit and run a chapter's cells where they stand.

const SAY = {
  file: "Python cannot start in a page that was opened as a file. Run “bayesbook serve” in the book’s folder, and open the address that it prints. Your edits stay in this page: copy them across.",
  unreachable: "Python could not be downloaded. Check your connection, then press Run again. Your edits are still here.",
  crashed: "Python stopped unexpectedly, perhaps for lack of memory. Press Run to start it again. Your edits are still here.",
  unsaved: "This browser is not saving your edits: its storage is full or turned off. Download them before you leave this page.",
  earlier: "The book has changed since you wrote this code, and the cells that it was in are gone. Copy what you still want.",
  yours: "Your result. The text, and the cells that you have not run, still show the book’s values.",
  same: "Run in your browser.",
  explorer: " The explorer below keeps its own settings.",
  stale: "This is from before your last change. Press Run to bring it up to date.",
  notRun: "Your edit has not been run yet, so this is still the book’s result.",
  stopped: "Stopped. The next run starts Python afresh.",
};
// Nothing below uses such a cell, and the page has the explorer already.
const SHOWS_EXPLORER = /^explorers\.\w+\.show\(\)$/;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
const button = (textContent, onclick) => element("button", { type: "button", textContent, onclick });

class Cell {
  // `before` is the cell whose variables this one starts from. `unseen` is code that the page omits.
  constructor(root, index, before, unseen) {
    Object.assign(this, { root, index, before });
    this.book = (root.querySelector(".cell_input pre")?.textContent ?? unseen ?? "").trimEnd();
    this.editor = root.querySelector("textarea") ?? element("textarea", { value: this.book });
    this.editor.spellcheck = false;
    const label = this.book ? `Code of cell ${index + 1}` : "Your code for this exercise";
    const plain = { autocapitalize: "off", autocorrect: "off", autocomplete: "off", wrap: "off" };
    for (const pair of Object.entries({ ...plain, "aria-label": label })) {
      this.editor.setAttribute(...pair);
    }
    [this.reset, this.stop] = ["Reset", "Stop"].map((name) => {
      const made = button(name);
      made.dataset.action = name;
      return made;
    });
    const buttons = root.querySelector(".cell-buttons");
    if (!this.editor.isConnected) buttons?.before(this.editor);
    buttons?.prepend(this.reset, this.stop);
    this.output = element("div", { className: "cell_output yours" });
    this.note = element("p", { className: "cell-note", role: "status" });
    const theirs = root.querySelector(".cell_output");
    if (theirs) theirs.before(this.output, this.note);
    else root.append(this.output, this.note);
  }

  get edited() {
    return this.editor.value !== this.book;
  }

  get chain() {
    return [...(this.before?.chain ?? []), this];
  }

  // All the code that this cell's result depends on.
  get program() {
    return JSON.stringify(this.chain.map((cell) => cell.editor.value));
  }

  open() {
    this.root.classList.add("editing");
    this.root.querySelector("details")?.setAttribute("open", "");
  }

  show({ kind, content }) {
    if (kind === "figure") {
      const picture = element("img", { alt: "The figure that this cell drew" });
      picture.onload = () => (picture.width = picture.naturalWidth / 2);
      picture.src = `data:image/png;base64,${content}`;
      this.output.append(picture);
    } else if (this.output.lastChild?.className === kind) this.output.lastChild.append(content);
    else this.output.append(element("pre", { className: kind, tabIndex: 0 }, content));
  }

  // `shown` is the program whose output is on the screen, if that is not the book's.
  refresh() {
    this.editor.rows = Math.max(this.editor.value.split("\n").length, this.book ? 1 : 3);
    this.root.classList.toggle("ran", Boolean(this.shown));
    this.reset.hidden = !(this.edited || this.shown || this.undo);
    this.stop.hidden = this.root.ariaBusy !== "true";
    const back = this.book ? "Back to the book’s version" : "Clear";
    this.reset.textContent = this.undo ? "Undo" : back;
    let note = this.edited && this.root.querySelector(".cell_output:not(.yours)") ? SAY.notRun : "";
    if (this.shown) note = this.chain.some((cell) => cell.edited) ? SAY.yours : SAY.same;
    if (this.shown && this.root.querySelector(".explorer")) note += SAY.explorer;
    if (this.shown && this.shown !== this.program) note = SAY.stale;
    note = this.message || note;
    if (this.note.textContent !== note) this.note.textContent = note;
  }
}

// A solution, or the reader's attempt, follows on from the chapter and never from another one.
function findCells(unseen) {
  const [cells, last, seen] = [[], new Map(), new Map()];
  for (const root of document.querySelectorAll("article div.cell")) {
    const branch = root.closest(".solution, .exercise");
    const code = root.querySelector(".cell_input") ? undefined : unseen.shift();
    const cell = new Cell(root, cells.length, last.get(branch) ?? last.get(null), code);
    const name = root.matches(".work") ? branch.id : Edits.hash(cell.book);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    cell.name = `${name}:${seen.get(name)}`;
    last.set(branch, cell);
    cells.push(cell);
  }
  return cells;
}

function statusBar({ onStop, onDownload }) {
  const [words, size] = [element("p", { role: "status" }), element("span")];
  const progress = element("progress", { ariaLabel: "Progress" });
  const stop = button("Stop", onStop);
  const working = element("div", { hidden: true }, words, size, progress, stop);
  const warning = element("p", { role: "alert" }, SAY.unsaved);
  const unsaved = element("div", { hidden: true }, warning, button("Download my edits", onDownload));
  const bar = element("div", { className: "cell-box status", hidden: true }, working, unsaved);
  document.querySelector("article").append(bar);
  const reveal = (part, shown) => ((part.hidden = !shown), (bar.hidden = working.hidden && unsaved.hidden));
  return {
    warn: (shown) => reveal(unsaved, shown),
    say(text, fraction, detail = "") {
      if (words.textContent !== text) words.textContent = text;
      size.textContent = detail;
      if (fraction) progress.value = fraction;
      else progress.removeAttribute("value");
      reveal(working, Boolean(text));
    },
  };
}

function indentNewLine(editor) {
  const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1);
  const indent = line.match(/^ */)[0] + (/[:([{]\s*$/.test(line) ? "    " : "");
  return document.execCommand("insertText", false, `\n${indent}`); // it keeps the undo history
}

const folder = new URL(".", document.currentScript.src);
document.currentScript.start = ({ page, packages, unseen }) => {
  document.head.append(element("style", {}, STYLE));
  const [cells, edits] = [findCells(unseen), new Edits(page)];
  const earlier = element("div", { className: "cell-box earlier" });
  document.querySelector("article .run-links").after(earlier);
  const status = statusBar({ onStop: stop, onDownload: download });
  let python, running;
  const queue = [];

  function refresh() {
    cells.forEach((cell) => cell.refresh());
    status.warn(edits.unsaved.size > 0);
  }

  function save(cell) {
    cell.message = "";
    edits.set(cell.name, cell.edited ? cell.editor.value : undefined);
    refresh();
  }

  // At the start, and whenever another tab has typed.
  function restore() {
    const kept = edits.all();
    for (const cell of cells) {
      const code = kept.get(cell.name) ?? cell.book;
      if (cell.editor.value !== code) cell.editor.value = code;
      if (cell.edited) cell.open();
      kept.delete(cell.name);
    }
    earlier.hidden = !kept.size;
    earlier.replaceChildren(element("p", {}, SAY.earlier));
    for (const [name, code] of kept) {
      const discard = () => confirm("Delete this code for good?") && (edits.set(name), restore());
      earlier.append(element("pre", {}, code), button("Delete", discard));
    }
    refresh();
  }

  function download() {
    const edited = cells.filter((cell) => cell.edited);
    const parts = edited.map((cell) => `# %% Cell ${cell.index + 1}\n${cell.editor.value}\n\n`);
    const href = URL.createObjectURL(new Blob(parts, { type: "text/x-python" }));
    element("a", { href, download: "my-edits.py" }).click();
  }

  function stop() {
    if (!running) return;
    running.root.querySelector("[data-action=Run]").focus({ preventScroll: true });
    python.stop();
  }

  async function startPython() {
    status.say("Downloading Python");
    python = new Python(folder, ({ received, size, installing }) => {
      if (size === undefined) return status.say(installing ? `Downloading ${installing}` : "Running");
      const detail = `${received.toFixed(0)} of ${size.toFixed(0)} MB`;
      if (received < size) status.say("Downloading Python", received / size, detail);
      else status.say("Starting Python", 0, detail);
    });
    await python.ask({ packages });
    python.ready = true;
  }

  // Runs the cell, after those above it whose variables are missing or out of date.
  async function execute(target) {
    const needed = (cell) => cell === target || !SHOWS_EXPLORER.test(cell.editor.value);
    // Taken now, as the reader may go on typing.
    const steps = target.chain.filter(needed).map((cell) => {
      const shown = cell === target || cell.shown || cell.chain.some((each) => each.edited);
      return { cell, source: cell.editor.value, program: cell.program, shown: Boolean(shown) };
    });
    if (!python) await startPython();
    for (const [step, { cell, source, program, shown }] of steps.entries()) {
      if (cell !== target && cell.ranOn === python && cell.ran === program) continue;
      status.say(cell === target ? "Running" : "Running the cells above", step / steps.length);
      Object.assign(cell, { ran: null, ranOn: python });
      let started = false;
      // The last output stays until the new one comes, so that the page does not jump twice.
      const begin = () => {
        if (!started) cell.output.replaceChildren();
        if (!started) (started = true), (cell.shown = program), cell.refresh();
      };
      const show = (output) => (begin(), cell.show(output));
      const after = steps[step - 1]?.cell.index ?? -1;
      const error = await python.ask({ cell: cell.index, after, source, shown }, show);
      if (shown) begin();
      if (!error) {
        cell.ran = program;
        continue;
      }
      show({ kind: "error", content: error });
      if (cell === target) return "";
      cell.open();
      const reason = error.trimEnd().split("\n").at(-1);
      return `Not run, because a cell above failed. It begins “${source.split("\n")[0]}”. ${reason}`;
    }
    return "";
  }

  async function run(cell) {
    if (location.protocol === "file:") {
      cell.message = SAY.file;
      return refresh();
    }
    if (!queue.includes(cell)) queue.push(cell);
    cell.message = "Running…";
    cell.root.ariaBusy = "true";
    refresh();
    if (running) return;
    while ((running = queue.shift())) {
      try {
        running.message = await execute(running);
      } catch (error) {
        const lost = python?.ready ? SAY.crashed : `${SAY.unreachable} (${error.message})`;
        for (const each of [running, ...queue.splice(0)]) {
          each.message = error.name === "AbortError" ? SAY.stopped : lost;
        }
        python = python?.stop();
      }
      for (const each of cells) each.root.ariaBusy &&= String(queue.includes(each));
      refresh();
    }
    status.say("");
  }

  function reset(cell) {
    const { undo } = cell;
    cell.undo = !undo && cell.edited && cell.editor.value;
    cell.editor.value = undo || cell.book;
    cell.root.classList.toggle("editing", Boolean(undo));
    cell.shown = null;
    cell.output.replaceChildren();
    save(cell);
    if (cell.reset.hidden) cell.root.querySelector("[data-action=Run]").focus();
  }

  for (const cell of cells) {
    if (cell.edited && !edits.all().has(cell.name)) save(cell); // typed while this script loaded
    cell.editor.addEventListener("keydown", (event) => {
      event.stopPropagation(); // the theme has shortcuts of its own
      if (event.key !== "Enter" || event.isComposing) return;
      const runs = event.shiftKey || event.ctrlKey || event.metaKey;
      if (runs) run(cell);
      if (runs || indentNewLine(cell.editor)) event.preventDefault();
    });
  }
  restore();
  addEventListener("storage", restore);
  addEventListener("pageshow", restore); // a page that comes back from history missed the above
  addEventListener("beforeunload", (event) => edits.unsaved.size && event.preventDefault());

  // starter.js passes on each click on a button, and each keystroke.
  return (target) => {
    const cell = cells.find(({ root }) => root.contains(target));
    const { action } = target.dataset;
    if (action === "Run") run(cell);
    else if (action === "Stop") stop();
    else if (action === "Reset") reset(cell);
    else if (action === "Edit") cell.open(), cell.editor.focus();
    else (cell.undo = null), save(cell);
  };
};
