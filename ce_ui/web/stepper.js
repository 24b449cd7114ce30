// Shows a derivation one step at a time. The steps are all on the page; this only hides the later ones.
import { h } from "./dom.js";

const steppers = new Map(); // by the element that holds the derivation
const presenting = () => document.documentElement.classList.contains("presenting");

// In presenter mode the arrow keys, and a clicker's Page Up and Page Down, walk through the whole page.
addEventListener("keydown", (event) => {
  const way = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 }[event.key];
  const inControl = event.key.startsWith("Arrow") && event.target.closest("input, select, textarea, [role=slider], [role=radio]");
  if (!way || !presenting() || inControl || event.altKey || event.metaKey || document.querySelector("[role=dialog]")) return;
  event.preventDefault();
  event.stopPropagation();
  const inView = [...document.querySelectorAll("[class*='st-key-steps-']")].filter((holder) => {
    const { top, bottom } = holder.getBoundingClientRect();
    return bottom > 80 && (way > 0 ? top < innerHeight - 40 : bottom < innerHeight * 1.5);
  });
  const moved = (way > 0 ? inView : inView.reverse()).some((holder) => steppers.get(holder)?.(way));
  if (!moved) document.querySelector("[data-testid=stMain]").scrollBy(0, way * innerHeight * 0.6);
}, { capture: true });

// A bar that was dragged with the mouse hands the arrow keys back.
addEventListener("pointerup", () => presenting() && setTimeout(() => document.activeElement.matches("[type=range], [type=radio]") && document.activeElement.blur()));

export default function stepper(root) {
  let data = { first: 1, count: 0, presenter: false };
  let shown = null; // null: all of them
  const holder = root.closest("[class*='st-key-steps-']");
  const name = [...holder.classList].find((c) => c.startsWith("st-key-steps-"));
  const style = h("style");
  const toggle = h("button", { onclick: () => show(shown === null ? 1 : null) });
  const back = h("button", { onclick: () => move(-1) }, "← Back");
  const next = h("button", { onclick: () => move(1) }, "Next →");
  const place = h("span", { role: "status" });
  const bar = h("div", { class: "lab-stepper" }, toggle, back, next, place, style);
  root.append(bar);
  for (const old of steppers.keys()) if (!old.isConnected) steppers.delete(old);
  steppers.set(holder, move);

  const fewest = () => (data.presenter ? 0 : 1);

  function move(way) {
    if (shown === null || shown + way < fewest() || shown + way > data.count) return false;
    show(shown + way);
    holder.querySelector(`ol > li:nth-child(${shown})`)?.scrollIntoView({ block: "nearest" });
    return true;
  }

  function show(count) {
    shown = count;
    const stepping = shown !== null;
    bar.classList.toggle("stepping", stepping);
    toggle.textContent = stepping ? "Show all" : "One step at a time";
    back.hidden = next.hidden = !stepping;
    back.ariaDisabled = shown === fewest();
    next.ariaDisabled = shown >= data.count;
    place.textContent = !stepping ? "" : shown ? `Step ${data.first + shown - 1} of ${data.first + data.count - 1}` : `${data.count} steps: press →`;
    style.textContent = stepping ? `.${name} ol > li:nth-child(n + ${shown + 1}) { display: none; }` : "";
  }

  return (latest) => {
    if (latest.presenter !== data.presenter) shown = latest.presenter ? 0 : null;
    data = latest;
    show(shown && Math.min(shown, data.count));
  };
}
