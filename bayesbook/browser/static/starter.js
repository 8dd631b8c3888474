// Gives each cell its buttons. All else is in cells.js, which a page that is only read never loads.
(settings) => addEventListener("DOMContentLoaded", () => {
  const page = `bayesbook:${location.pathname.replace(/\.html$/, "")}:`;
  const button = (name) => `<button type="button" data-action="${name}">${name}</button>`;
  for (const solution of document.querySelectorAll("article .exercise + .solution:has(.cell)")) {
    const work = '<div class="cell work"><div class="cell_input"></div></div>';
    solution.previousElementSibling.insertAdjacentHTML("beforeend", work);
  }
  for (const input of document.querySelectorAll("article .cell_input")) {
    const work = input.closest(".work");
    const editor = '<textarea rows="3" aria-label="Your code" placeholder="Your code"></textarea>';
    const buttons = `<div class="cell-buttons">${work ? "" : button("Edit")}${button("Run")}</div>`;
    input.insertAdjacentHTML("beforeend", (work ? editor : "") + buttons);
  }

  let cells;
  const load = () =>
    (cells ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: settings.script });
      script.onload = () => resolve(script.start({ ...settings, page }));
      script.onerror = () => reject((cells = script.remove()));
      document.head.append(script);
    }));
  const article = document.querySelector("article");
  for (const type of ["click", "input"]) {
    article.addEventListener(type, ({ target }) => {
      if (!target.matches(type === "click" ? "[data-action]" : ".cell_input textarea")) return;
      const row = target.closest(".cell_input").querySelector(".cell-buttons");
      const failed = "This needs a connection, and nothing is saved yet. Connect, then try again.";
      load().then(
        (handle) => (delete row.dataset.failed, handle(target)),
        () => (row.dataset.failed = failed),
      );
    });
  }
  try {
    if (Object.keys(localStorage).some((key) => key.startsWith(page))) load();
  } catch {} // storage is refused, and cells.js will say so if that comes to matter
  addEventListener("storage", ({ key }) => key?.startsWith(page) && load());
})
