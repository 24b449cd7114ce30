// The entry of every widget, and the queue that takes their edits to Python (see bridge.py).
import { stylesheet } from "./dom.js";

await stylesheet("lab.css");

let waiting = [];
let count = 0;
let lab = null;
let post = () => {};

function send(target, action, ...args) {
  waiting.push({ number: ++count, target, action, args });
  post();
}

// After a lost connection Streamlit waits for the next click. Speak first, so that a new server can catch up.
const app = document.querySelector("[data-test-connection-state]");
new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && post()).observe(app, {
  attributeFilter: ["data-test-connection-state"],
});

function connect(component, data) {
  post = () => component.setStateValue("edits", { lab, edits: waiting });
  const restarted = lab !== data.lab;
  lab = data.lab;
  if (restarted && waiting.length) post();
}

// See `compact` in charts.py.
function unpack(_, value) {
  if (typeof value?.float32 !== "string") return value;
  const bytes = Uint8Array.from(atob(value.float32), (letter) => letter.charCodeAt(0));
  const flat = Array.from(new Float32Array(bytes.buffer), (x) => (Number.isNaN(x) ? null : Number(x.toPrecision(7))));
  const { width } = value;
  return width ? Array.from({ length: flat.length / width }, (_, row) => flat.slice(row * width, (row + 1) * width)) : flat;
}

// Python writes Infinity and NaN, which JSON lacks. Strings are matched first, to leave them alone.
const parse = (text) =>
  JSON.parse(text.replace(/"(?:[^"\\]+|\\.)*"|Infinity|NaN/g, (word) => (word === "NaN" ? "null" : word === "Infinity" ? "1e999" : word)), unpack);

const mounted = new WeakMap();

export default async function mount(component) {
  const root = component.parentElement;
  const text = new TextDecoder().decode(component.data);
  const { widget, data, applied } = parse(text);
  const { default: create } = await import(`./${widget}.js`);
  if (widget === "page") connect(component, data);
  if (!mounted.has(root)) mounted.set(root, { update: create(root, send) });
  const view = mounted.get(root);

  if (applied !== undefined) waiting = waiting.filter((edit) => edit.number > applied);
  // A reply to an older edit would take back what the person has done since. The next one is on its way.
  const outdated = applied !== undefined && waiting.length > 0 && view.text;
  if (outdated || view.text === text) return;
  view.text = text;
  view.update(data);
}
