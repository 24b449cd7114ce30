// The keys of presenter mode.

export const steppers = new Map(); // each derivation's function for moving a step, by the element that holds it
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
