// The page's side of worker.js.

class Python {
  // `report` is told how many megabytes have arrived, or which package is being installed.
  constructor(folder, report) {
    const files = new Map();
    const total = (index) => [...files.values()].reduce((sum, file) => sum + file[index], 0) / 1e6;
    this.worker = new Worker(new URL("worker.js", folder));
    this.worker.onerror = (event) => this.waiting?.reject(new Error(event.message ?? "worker.js"));
    this.worker.onmessage = ({ data }) => {
      if (data.file) {
        // A compressed file turns out larger than its header says.
        files.set(data.file, [data.received, Math.max(data.received, data.size)]);
        const [received, size] = [total(0), total(1)];
        report({ received, size });
      } else if ("installing" in data) report(data);
      else if (data.kind) this.waiting.onOutput(data);
      else if (data.done) this.waiting.resolve(data.error);
      else this.waiting.reject(new Error(data.failed));
    };
  }

  // Resolves with the cell's traceback, or "". It rejects if Python itself is lost.
  ask(message, onOutput) {
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject, onOutput }));
  }

  // Interrupting Python needs headers that a static host does not send, so this ends it.
  stop() {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.waiting?.reject(new DOMException("Stopped", "AbortError"));
  }
}
