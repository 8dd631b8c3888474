// A reader's edits, in localStorage. This is a stored format, which later releases must open.
//
//   key    bayesbook:PAGE:1:CELL    PAGE is the page's path, and 1 the format
//   value  the code, as it was typed
//
// CELL is an exercise's label, or a hash of the book's code, so an edit never lands in a cell for
// which it was not made. With a key for each cell, a tab overwrites only what is typed in it.

class Edits {
  constructor(page) {
    this.prefix = `${page}1:`;
    this.unsaved = new Map(); // what the browser refused to keep
  }

  // FNV-1a.
  static hash(text) {
    let hash = 0x811c9dc5;
    for (const letter of text) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
    return (hash >>> 0).toString(16);
  }

  all() {
    let stored = [];
    try {
      stored = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
    } catch {} // storage is refused, so there is only what is in memory
    const named = stored.map(([key, code]) => [key.slice(this.prefix.length), code]);
    return new Map([...named, ...this.unsaved]);
  }

  // With no code, the edit is forgotten.
  set(cell, code) {
    this.unsaved.delete(cell);
    try {
      if (code === undefined) localStorage.removeItem(this.prefix + cell);
      else localStorage.setItem(this.prefix + cell, code);
    } catch {
      if (code !== undefined) this.unsaved.set(cell, code);
    }
  }
}
