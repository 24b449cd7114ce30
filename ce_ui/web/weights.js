// A model's weights as sliders. The loss and the passengers' predictions follow the drag.
import { follow, h, stylesheet, sum } from "./dom.js";
import { logSoftmax, number, short } from "./numbers.js";
import { plotBox } from "./plot.js";

await stylesheet("bars.css");

const BINS = 20;
const HINTS = { bias: "+ favours everyone", sex: "+ favours women", class: "+ favours 3rd class", age: "+ favours the old", fare: "+ favours high fares", "family aboard": "+ favours large families" };

export default function weights(root, send) {
  let data, rows, shape, reach;
  const [grid, loss, verdict] = [h("div", { class: "grid" }), h("strong", { class: "loss" }), h("div", { class: "verdict" })];
  const [chart, drawChart] = plotBox();
  const headline = h("div", { class: "headline" }, "mean BCE =", loss);
  const box = h("div", { class: "lab-bars", "data-view": "weights" }, h("div", { class: "main" }, headline, grid, verdict), h("div", { class: "side" }, chart));
  root.append(box);

  const weight = (name) => data.stored[name] ?? 0;

  // `preview` takes the loss and the accuracy from here too, until Python has answered.
  function draw(preview) {
    const w = data.names.map(weight);
    const people = sum(data.counts.flat());
    const bins = [0, 1].map(() => Array(BINS).fill(0));
    let [total, right] = [0, 0];
    data.inputs.forEach((x, i) => {
      const z = sum(x.map((value, j) => value * w[j]));
      const logp = logSoftmax([0, z]);
      const bin = Math.min(BINS - 1, Math.floor(Math.exp(logp[1]) * BINS));
      data.counts[i].forEach((count, label) => {
        total -= count * logp[label];
        bins[label][bin] += count;
      });
      right += data.counts[i][Number(z > 0)];
    });
    const [mean, accuracy] = preview ? [total / people, right / people] : [data.loss, data.accuracy];
    box.dataset.source = preview ? "preview" : "python";
    loss.textContent = `${number(mean)} nats`;
    const beaten = mean < data.base;
    verdict.textContent = `${beaten ? "✓ You beat" : "To beat:"} the base rate's loss, ${number(data.base)}. A coin flip costs ${number(data.coin)}. Your accuracy: ${(100 * accuracy).toFixed(1)}%.`;
    rows.forEach((row, j) => {
      const tip = 50 + (50 * w[j]) / reach;
      Object.assign(row.input, { min: -reach, max: reach, value: w[j] });
      row.input.ariaValueText = `${short(w[j])}, loss ${loss.textContent}`;
      row.fill.style.cssText = `left:${Math.min(50, tip)}%;right:${100 - Math.max(50, tip)}%`;
      row.value.textContent = short(w[j]);
    });
    const outline = (counts) => ({ x: [0, ...counts.flatMap((_, b) => [b / BINS, (b + 1) / BINS]), 1], y: [0, ...counts.flatMap((c) => [c, c]), 0] });
    drawChart({
      alt: "How many survivors, and how many others, get each predicted probability. A good model moves them apart.",
      height: 200,
      x: { title: `predicted chance of survival ${data.letter}`, low: 0, high: 1 },
      y: { title: "passengers", low: 0, pad: true },
      marks: [
        { mark: "line", name: "survived", ...outline(bins[1]), colour: 0, dash: 0, fill: true },
        { mark: "line", name: "did not survive", ...outline(bins[0]), colour: 1, dash: 4, fill: true },
      ],
    });
  }

  function build() {
    rows = data.names.map((name) => {
      const input = h("input", { type: "range", step: 0.05, "aria-label": `Weight: ${name}` });
      const move = (value) => ((data.stored[name] = value), draw(true));
      const moving = follow(input, move, () => send("training.weights", "set", { ...data.stored }));
      const [fill, value] = [h("i"), h("span", { class: "value" })];
      const title = h("span", { class: "name" }, h("b", {}, name), h("small", {}, HINTS[name]));
      const element = h("div", { class: "row", style: "--colour:var(--accent)" }, title, h("div", { class: "meter logit" }, h("div", { class: "track" }, fill, input)), value);
      return { element, input, fill, value, moving };
    });
    grid.replaceChildren(...rows.map((row) => row.element));
  }

  return (latest) => {
    if (rows?.some((row) => row.moving())) return;
    data = latest;
    if (data.names.join() !== shape) build();
    shape = data.names.join();
    reach = Math.ceil(Math.max(3, ...data.names.map((name) => Math.abs(weight(name)))));
    draw(false);
  };
}
