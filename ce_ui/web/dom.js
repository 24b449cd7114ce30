// Small helpers for building elements. Text always goes in as text, never as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(3).filter((child) => child !== false && child != null));
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const sheets = {};

// Load a style sheet from this folder, once. A widget waits for its own before it draws.
export const stylesheet = (name) =>
  (sheets[name] ??= new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href: new URL(name, import.meta.url), onload: done, onerror: done }));
  }));

export const colour = (name) => (typeof name === "number" ? `var(--class-${name % 8})` : `var(--${name})`);

export const sum = (numbers) => numbers.reduce((total, x) => total + x, 0);

// Follow a range input: `move` while it is held, `done` once it has come to rest.
export function follow(input, move, done) {
  let timer = null;
  let held = false;
  let moved = false;
  const finish = () => {
    clearTimeout(timer);
    held = false;
    if (!moved) return;
    moved = false;
    done();
  };
  input.onpointerdown = () => (held = true);
  input.oninput = () => {
    moved = true;
    move(Number(input.value));
  };
  // Keys fire a change at every step, so wait for a pause.
  input.onchange = () => {
    clearTimeout(timer);
    timer = setTimeout(finish, held ? 0 : 250);
  };
  input.onpointerup = input.ontouchend = input.onblur = finish;
  return () => moved;
}
