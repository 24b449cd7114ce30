// What holds for the whole page: the colours of the classes, and an address bar that Back can leave.
import { h, stylesheet } from "./dom.js";
import "./presenter.js";

// Streamlit adds a history entry for every change of the link. Keep one for each page.
const push = history.pushState.bind(history);
history.pushState = (state, title, url) =>
  new URL(url, location).pathname === location.pathname ? history.replaceState(state, title, url) : push(state, title, url);

// A link may open at a section. Hold it in view while the widgets above it arrive, until the visitor takes over.
const section = location.hash.slice(1);
const holding = new ResizeObserver(() => section && document.getElementById(section)?.scrollIntoView());
holding.observe(document.querySelector("[data-testid=stMainBlockContainer]"));
for (const gesture of ["pointerdown", "wheel", "keydown"]) addEventListener(gesture, () => holding.disconnect(), { capture: true, once: true });

const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).join(", ");

export default function page(root) {
  const style = root.appendChild(h("style"));
  return ({ colours, presenter, lesson }) => {
    document.documentElement.classList.toggle("presenting", presenter);
    document.documentElement.classList.toggle("lesson", lesson);
    if (presenter) stylesheet("presenter.css");
    // A formula names its light colour; the second rule swaps in the one for the current theme.
    style.textContent = colours
      .map(
        ([light, dark], k) => `:root { --class-${k}: light-dark(${light}, ${dark}); }
          .katex [style*="color: rgb(${rgb(light)})"] { color: var(--class-${k}) !important; }`,
      )
      .join("\n");
  };
}
