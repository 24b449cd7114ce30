// One sample as bars to drag. Everything moves with the pointer; Python hears of it on release.
import { colour, follow, h, stylesheet, sum } from "./dom.js";
import { crossEntropy, exponential, logSoftmax, number, perNat, probabilities, short, withProbability } from "./numbers.js";
import { plotBox } from "./plot.js";

await stylesheet("bars.css");

const REACH = 6;
const CURVE = Array.from({ length: 120 }, (_, i) => Math.exp(-16 * (1 - i / 119) ** 2));
const share = (x) => `${(100 * Math.max(0, Math.min(1, x))).toFixed(2)}%`;

function meter(name) {
  const [fill, text] = [h("i"), h("span", { class: "value" })];
  const track = h("div", { class: "track" }, fill);
  const cell = h("div", { class: `meter ${name}` }, track, text);
  const set = (from, to, label) => {
    fill.style.left = share(Math.min(from, to));
    fill.style.right = share(1 - Math.max(from, to));
    text.textContent = label;
    cell.style.setProperty("--tip", share(to));
  };
  return { cell, track, fill, set };
}

export default function bars(root, send) {
  let data, rows, shape, reach;
  const grid = h("div", { class: "grid" });
  const picker = h("select", { "aria-label": "Sample to work through", onchange: () => send("example", "pick_row", picker.selectedIndex) });
  const [lossName, loss, note] = [h("span"), h("strong", { class: "loss" }), h("div", { class: "note" })];
  const [curve, drawCurve] = plotBox();
  const side = h("div", { class: "side" }, h("div", { class: "headline" }, lossName, loss), curve);
  const box = h("div", { class: "lab-bars" }, h("div", { class: "main" }, grid, h("div", { class: "foot" }, picker, note)), side);
  root.append(box);

  const byLogit = () => data.kind === "logits";

  function move(k, value) {
    data.values = byLogit() ? data.values.with(k, value) : withProbability(data.values, k, value);
    const logp = byLogit() ? logSoftmax(data.values) : data.values.map(Math.log);
    data.result = crossEntropy(logp, data.weights, data.unit);
    box.dataset.source = "preview";
    draw();
  }

  function buildRow(name, k) {
    const input = h("input", { type: "range", "aria-label": `${byLogit() ? "Logit" : "Probability"} of ${name}` });
    const radio = h("input", { type: "radio", name: "true-class", "aria-label": `True class: ${name}` });
    radio.onclick = () => send("example", "pick_label", data.row, k);
    const moving = follow(input, (value) => move(k, value), () => send("example", "drag", data.row, data.values.map(String)));
    const [logit, p, extra, label] = [meter("logit"), meter("p"), meter(data.view === "loss" ? "push" : "exp"), h("small")];
    (byLogit() ? logit : p).track.append(input);
    const cells = data.view === "loss" ? [logit.cell, p.cell, extra.cell] : [logit.cell, extra.cell, p.cell];
    const title = h("label", { class: "name" }, data.view === "loss" && radio, h("b", {}, name), label);
    return { element: h("div", { class: "row", style: `--colour:${colour(k)}` }, title, cells), input, radio, label, logit, p, extra, moving };
  }

  function build() {
    const { z, p } = data.letters;
    const [logit, probability] = byLogit() ? [`logit ${z} (drag)`, `probability ${p}`] : [`logit ${z} = ln ${p}`, `probability ${p} (drag)`];
    const heads = data.view === "loss" ? ["true class", logit, probability, "push (−gradient)"] : ["class", logit, `exp(${z})`, probability];
    rows = data.classes.map(buildRow);
    grid.replaceChildren(h("div", { class: "row head" }, heads.map((text) => h("span", {}, text))), ...rows.map((row) => row.element));
    box.dataset.view = data.view;
    box.dataset.kind = data.kind;
  }

  function drawLoss(unsure) {
    const { logp } = data.result;
    const counted = data.classes.map((_, k) => k).filter((k) => data.weights[k] > 0);
    const weight = data.weights[counted[0]] === 1 ? "" : `${short(data.weights[counted[0]])} × `;
    const log = data.unit === "bits" ? "log₂" : "log";
    const dot = (l, text, tint, size) => ({ mark: "point", x: Math.exp(l), y: -l * perNat(data.unit), text, colour: tint, size });
    lossName.textContent = counted.length === 1 ? `loss = −${weight}${log} ${data.letters.p}(${data.classes[counted[0]]}) =` : "loss = weighted sum of the coloured dots' heights =";
    loss.textContent = `${number(data.result.loss, unsure)} ${data.unit}`;
    note.textContent = `${data.unit === "bits" ? "A loss in bits uses log₂." : "Here log means ln, and its unit is the nat."} Training moves each logit the way its arrow pushes. Grey dots are your other samples.`;
    const xs = [0, ...CURVE];
    drawCurve({
      alt: `The curve of minus log ${data.letters.p}. This sample's loss is ${loss.textContent}.`,
      height: 205,
      x: { title: `probability ${data.letters.p} of ${counted.length > 1 ? "each class in the label" : "the true class"}`, low: 0, high: 1 },
      y: { title: `−${log} ${data.letters.p}`, low: 0, high: 5 },
      marks: [
        { mark: "line", x: xs, y: xs.map((x) => -Math.log(x) * perNat(data.unit)), colour: "ink", dash: 0 },
        ...data.samples.flatMap((l, i) => (i === data.row ? [] : [dot(l, String(i + 1), "muted", 4)])),
        ...counted.map((k) => dot(logp[k], data.classes[k], k, 7)),
      ],
    });
  }

  function draw() {
    const { logp, gradient } = data.result;
    const logits = byLogit() ? data.values : logp;
    const texts = probabilities(logp);
    const top = Math.max(...logits);
    const unsure = byLogit() && logp.filter(Number.isFinite).length > 1;
    const strongest = Math.max(...data.weights, sum(data.weights)) * perNat(data.unit);
    rows.forEach((row, k) => {
      row.logit.set(0.5, 0.5 + logits[k] / (2 * reach), byLogit() ? short(logits[k]) : number(logits[k]));
      row.p.set(0, Math.exp(logp[k]), texts[k]);
      if (data.view === "loss") {
        const push = -gradient[k];
        const underflow = unsure && Number.isFinite(logp[k]) && [0, sum(data.weights)].includes(data.weights[k]);
        row.extra.set(0.5, 0.5 + (0.42 * push) / strongest, push ? (push > 0 ? "+" : "") + number(push) : underflow ? "almost 0" : "0");
        row.extra.fill.className = push > 0 ? "up" : push < 0 ? "down" : "";
      } else {
        row.extra.set(0, Math.exp(logits[k] - Math.max(top, byLogit() ? 2.5 : 0)), exponential(logits[k]));
      }
      const outcome = data.view === "loss" ? `, loss ${number(data.result.loss, unsure)} ${data.unit}` : "";
      row.input.ariaValueText = `logit ${short(logits[k])}, probability ${texts[k]}${outcome}`;
      row.input.value = Math.max(data.values[k], -reach);
    });
    if (data.view === "loss") drawLoss(unsure);
    else note.textContent = `The exponentials add up to ${exponential(top - Math.max(...logp))}. Divide each by that sum to get its probability.`;
  }

  return (latest) => {
    if (rows?.some((row) => row.moving())) return;
    data = latest;
    box.dataset.source = "python";
    const next = JSON.stringify([data.classes, data.kind, data.view, data.letters]);
    if (next !== shape) build();
    shape = next;
    reach = Math.ceil(Math.max(REACH, ...(byLogit() ? data.values : []).filter(Number.isFinite).map(Math.abs)));
    picker.replaceChildren(...data.samples.map((_, i) => h("option", { selected: i === data.row }, `Sample ${i + 1} of ${data.samples.length}`)));
    rows.forEach((row, k) => {
      Object.assign(row.input, byLogit() ? { min: -reach, max: reach, step: 0.1 } : { min: 0, max: 1, step: 0.01 });
      row.radio.checked = data.target[k] === 1;
      row.label.textContent = data.view === "loss" && data.target[k] % 1 ? `${data.letters.t} = ${short(data.target[k])}` : "";
    });
    draw();
  };
}
