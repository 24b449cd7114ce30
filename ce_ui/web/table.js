// The editable batch. It only reports what was typed: Python reads it, and says what is wrong.
import { colour, h, stylesheet } from "./dom.js";

await stylesheet("table.css");

export default function table(root, send) {
  let data, shape;
  const scroll = h("div", { class: "lab-scroll" });
  const [actions, messages] = [h("div", { class: "actions" }), h("div", { class: "messages", role: "alert" })];
  const note = h("div", { class: "note", role: "status" });
  const box = h("div", { class: "lab-sheet" }, scroll, note, actions, messages);
  root.append(box);

  const edit = (action, ...args) => send(data.sheet, action, ...args);
  const find = (id) => box.querySelector(`[data-id="${id}"]`);
  const button = (id, text, label, ...action) =>
    h("button", { "data-id": id, "aria-label": label, title: label, class: label && "remove", onclick: () => edit(...action) }, text);

  function cell(part, row, column) {
    const input = h("input", { "data-id": `${part},${row},${column}`, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    // Retyping the same number counts as typing it: a row's other cells then give way, not this one.
    const commit = () => {
      if (input.dirty) edit("type_cell", part, row, column, input.value);
      input.dirty = false;
    };
    input.oninput = () => (input.dirty = true);
    input.onfocus = () => input.select();
    input.onblur = commit;
    input.onkeydown = (event) => {
      const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Escape") Object.assign(input, { dirty: false, value: input.saved });
      if (!down || event.isComposing) return;
      event.preventDefault();
      commit();
      find(`${part},${row + down},${column}`)?.focus();
    };
    input.onpaste = (event) => {
      const text = event.clipboardData.getData("text");
      const several = part === "classes" ? /\S\s*[\t\n]\s*\S/.test(text) : /\S[\s;]+\S|,.*[,.]|\..*,|\[/.test(text);
      if (!several) return;
      event.preventDefault();
      input.dirty = false;
      edit("paste", part, row, column, text.slice(0, 200_000));
    };
    return input;
  }

  function build() {
    const free = data.sheet === "example";
    const { classes, noun, heads, soft } = data;
    const tint = (k) => ({ scope: "col", style: `--colour:${colour(k)}`, class: "class" });
    const name = (k) => h("span", { "data-name": k });
    const classHead = (_, k) =>
      h("th", tint(k), free ? h("div", {}, cell("classes", 0, k), classes.length > 2 && button(`drop-class,${k}`, "×", `Remove class ${k + 1}`, "remove_class", k)) : name(k));
    const groups = h("tr", { class: "groups" },
      h("th", { rowspan: 2, scope: "col" }, free ? "sample" : "no."),
      h("th", { colspan: classes.length, scope: "colgroup" }, heads.values),
      h("th", soft ? { colspan: classes.length, scope: "colgroup" } : { rowspan: 2, scope: "col" }, heads.labels),
      h("th", { rowspan: 2, scope: "col", class: "result" }, heads.loss),
      free && h("th", { rowspan: 2, scope: "col", class: "wide" }, "top pick"),
      !data.fixedRows && h("td", { rowspan: 2 }),
    );
    const rows = data.values.map((_, i) => {
      const pick = h("input", { type: "radio", name: "worked", "data-id": `row,${i}`, "aria-label": `Work through sample ${i + 1}`, onclick: () => edit("pick_row", i) });
      const label = h("select", { "data-id": `label,${i}`, "aria-label": `Label of ${noun} ${i + 1}` }, classes.map((_, k) => h("option", { "data-name": k })));
      label.onchange = () => edit("pick_label", i, label.selectedIndex);
      const inputs = (part) => classes.map((_, k) => h("td", {}, cell(part, i, k)));
      return h("tr", {},
        h("th", { scope: "row" }, h("label", {}, free && pick, String(i + 1))),
        inputs("values"),
        soft ? inputs("labels") : h("td", {}, label),
        h("td", { class: "result", "data-id": `loss,${i}` }),
        free && h("td", { class: "wide", "data-id": `correct,${i}` }),
        !data.fixedRows && h("td", {}, button(`drop,${i}`, "×", `Remove ${noun} ${i + 1}`, "remove_sample", i)),
      );
    });
    const names = h("tr", {}, classes.map(classHead), soft && classes.map((_, k) => h("th", tint(k), name(k))));

    // Rebuilding must not take away the cell that is being typed in.
    const active = box.contains(document.activeElement) ? document.activeElement : null;
    const typing = active?.dirty;
    if (active) active.dirty = false;
    scroll.replaceChildren(h("table", { class: "lab-table" }, h("thead", {}, groups, names), h("tbody", {}, rows)));
    actions.replaceChildren(...[!data.fixedRows && button("add", `+ Add ${noun}`, null, "add_sample"), free && button("add-class", "+ Add class", null, "add_class")].filter(Boolean));
    const again = active && (find(active.dataset.id) ?? find("add"));
    again?.focus({ preventScroll: true });
    if (again && typing) Object.assign(again, { value: active.value, dirty: true });
  }

  function fill(part, row, texts, describe) {
    texts.forEach((text, k) => {
      const input = find(`${part},${row},${k}`);
      if (!input) return;
      input.saved = text;
      input.ariaLabel = describe(k);
      input.ariaInvalid = data.problems.some((problem) => problem.cells.some((at) => at.join() === input.dataset.id));
      input.style.minWidth = `${Math.min(text.length, 24) + 1}ch`;
      if (input.dirty || input.value === text) return;
      input.value = text;
      if (input === document.activeElement) input.select();
    });
  }

  function explain() {
    note.textContent = data.note ?? "";
    const lines = [data.refusal, ...data.problems.map((problem) => problem.message)].filter(Boolean);
    const extra = lines.length > 6 ? [`${lines.length - 6} more are marked in the table.`] : [];
    const asShares = data.sheet === "example" && data.kind === "probabilities" && data.problems.some((p) => p.cells[0][0] === "values");
    const advice = `${asShares ? "If these are logits, switch the input to Logits. " : ""}Until then, the results use the last valid values.`;
    messages.replaceChildren(
      ...[...lines.slice(0, 6), ...extra].map((text) => h("p", {}, text)),
      ...(data.problems.length ? [h("p", { class: "advice" }, `Correct the marked cells. ${advice}`)] : []),
      ...(data.problems.some((problem) => problem.can_normalise) ? [button("normalise", "Normalise: divide by the sum", null, "normalise")] : []),
    );
  }

  return (latest) => {
    data = latest;
    const next = JSON.stringify([data.classes.length, data.values.length, data.soft, data.heads]);
    if (next !== shape) build();
    shape = next;
    for (const element of box.querySelectorAll("[data-name]")) element.textContent = data.classes[element.dataset.name];
    fill("classes", 0, data.classes, (k) => `Name of class ${k + 1}`);
    data.values.forEach((texts, i) => {
      const where = `${data.noun} ${i + 1}`;
      fill("values", i, texts, (k) => `${data.kind === "logits" ? "Logit" : "Probability"} of ${data.classes[k]}, ${where}`);
      if (data.soft) fill("labels", i, data.labels[i], (k) => `Label for ${data.classes[k]}, ${where}`);
      else Object.assign(find(`label,${i}`), { selectedIndex: data.labels[i], style: `color:${colour(data.labels[i])}` });
      find(`loss,${i}`).textContent = data.losses[i];
      if (data.sheet !== "example") return;
      find(`correct,${i}`).textContent = data.correct[i] ? "✓ right" : "✗ wrong";
      find(`row,${i}`).checked = i === data.row;
    });
    explain();
  };
}
