// Shows a derivation one step at a time. The steps are all on the page; this only hides the later ones.
import { h } from "./dom.js";

export default function stepper(root) {
  let data = { first: 1, count: 0 };
  let shown = null; // null: all of them
  const holder = root.closest("[class*='st-key-steps-']");
  const name = [...holder.classList].find((c) => c.startsWith("st-key-steps-"));
  const style = h("style");
  const toggle = h("button", { onclick: () => show(shown === null ? 1 : null) });
  const back = h("button", { onclick: () => show(Math.max(1, shown - 1)) }, "← Back");
  const next = h("button", { onclick: () => show(Math.min(data.count, shown + 1)) }, "Next →");
  const place = h("span", { role: "status" });
  const bar = h("div", { class: "lab-stepper" }, toggle, back, next, place, style);
  root.append(bar);

  function show(count) {
    const forward = shown !== null && count > shown;
    shown = count;
    const stepping = shown !== null;
    bar.classList.toggle("stepping", stepping);
    toggle.textContent = stepping ? "Show all" : "One step at a time";
    back.hidden = next.hidden = !stepping;
    back.ariaDisabled = shown === 1;
    next.ariaDisabled = shown >= data.count;
    place.textContent = stepping ? `Step ${data.first + shown - 1} of ${data.first + data.count - 1}` : "";
    style.textContent = stepping ? `.${name} ol > li:nth-child(n + ${shown + 1}) { display: none; }` : "";
    if (forward) holder.querySelector(`ol > li:nth-child(${shown})`)?.scrollIntoView({ block: "nearest" });
  }

  return (latest) => {
    data = latest;
    show(shown && Math.min(shown, data.count));
  };
}
