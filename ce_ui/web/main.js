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

// Python writes Infinity and NaN, which JSON lacks. Strings are matched first, to leave them alone.
const parse = (text) =>
  JSON.parse(text.replace(/"(?:[^"\\]|\\.)*"|Infinity|NaN/g, (word) => ({ Infinity: "1e999", NaN: "null" })[word] ?? word));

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
