// Draws a chart's description (see charts.py) as SVG, at the width of its box.
import { colour, h, stylesheet, svg } from "./dom.js";
import { heat, heatKey } from "./heat.js";
import { number } from "./numbers.js";

await stylesheet("plot.css");

const DASHES = ["", "8 4", "2 4", "10 4 2 4", "4 3"];
let charts = 0;

function scale(axis, marks, name, from, to) {
  const finite = (kind) => marks.filter((m) => m.mark === kind).flatMap((m) => m[name]).filter(Number.isFinite);
  const points = axis.fixed ? [] : finite("point");
  const all = [...points, ...finite("line")];
  const room = axis.pad ? (Math.max(...all) - Math.min(...all)) * 0.06 : 0;
  const low = Math.min(axis.low ?? Math.min(...all) - Math.min(room, Math.abs(Math.min(...all))), ...points);
  let high = axis.high ?? Math.max(...all) + room;
  if (points.length && Math.max(...points) > high) high = Math.max(...points) + (Math.max(...points) - low) * 0.08;
  if (!(high > low)) high = low + 1;
  const at = (value) => from + Math.max(-50, Math.min(50, (value - low) / (high - low))) * (to - from);
  const rough = (high - low) / Math.max(2, Math.abs(to - from) / (name === "x" ? 80 : 45));
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((m) => m * unit >= rough * 0.8);
  const ticks = [];
  for (let n = Math.ceil(low / step - 1e-9); n * step <= high + step * 1e-9 && ticks.length < 40; n++) {
    ticks.push(Number((n * step).toPrecision(10)));
  }
  return Object.assign(at, { low, high, ticks, inverse: (px) => low + ((px - from) / (to - from)) * (high - low) });
}

const tick = (value) => (value && (Math.abs(value) >= 1e5 || Math.abs(value) < 1e-4) ? value.toExponential() : String(value)).replace("-", "−");

function line(mark, x, y) {
  const d = mark.x.map((value, i) => (mark.y[i] === null ? "" : `L${x(value).toFixed(1)} ${y(mark.y[i]).toFixed(1)}`)).join("");
  return svg("path", { class: "line", d: d.replace("L", "M"), stroke: colour(mark.colour), "stroke-dasharray": DASHES[mark.dash], style: mark.fill && `fill:${colour(mark.colour)}` });
}

// Each class has a shape as well as a colour.
const SHAPES = ["m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0 -6.4 0", "m0 -4l4 7h-8z", "m-3 -3h6v6h-6z"];

function scatter(mark, x, y) {
  const d = mark.x.map((value, i) => `M${x(value).toFixed(1)} ${y(mark.y[i]).toFixed(1)}${SHAPES[mark.colour % 3]}`).join("");
  return svg("path", { class: "scatter", d, fill: colour(mark.colour) });
}

// A timed mark as it stands at one step: a line up to there, or that step's areas.
function moment(mark, step, x, y) {
  if (mark.mark === "areas") {
    const corners = (polygon) => polygon.map(([px, py]) => `${x(px)},${y(py)}`).join(" ");
    return mark.frames[step].map((polygon, k) => svg("polygon", { class: "area", points: corners(polygon), fill: colour(k) }));
  }
  const head = svg("circle", { class: "point", cx: x(mark.x[step]), cy: y(mark.y[step]), r: 4.5, fill: colour(mark.colour) });
  return [line({ ...mark, x: mark.x.slice(0, step + 1) }, x, y), head];
}

function points(marks, x, y) {
  const inside = (value, axis) => axis(Math.max(axis.low, Math.min(axis.high, value)));
  const spots = [];
  const dots = marks.map((mark) => {
    const [cx, cy] = [inside(mark.x, x), inside(mark.y, y)];
    const text = mark.text && mark.text + (mark.y > y.high ? " ↑" : "");
    // Points of one colour that touch share a label. Those of another colour put theirs above it.
    const near = spots.filter((spot) => Math.abs(spot.cx - cx) < 22 && Math.abs(spot.cy - cy) < 12);
    const alike = near.find((spot) => spot.tint === mark.colour);
    if (text && alike) alike.texts.push(text);
    else if (text) spots.push({ cx, cy, texts: [text], size: mark.size, tint: mark.colour, lift: Math.min(near.length, 3) * 13 });
    return svg("circle", { class: "point", cx, cy, r: mark.size, fill: colour(mark.colour) });
  });
  const labels = spots.map(({ cx, cy, texts, size, tint, lift }) => {
    const text = texts.length > 4 ? `${texts.slice(0, 3).join(", ")}, …` : texts.join(", ");
    const left = cx + text.length * 9 + 10 > x(x.high);
    const place = { x: cx + (left ? -1 : 1) * (size + 2), y: Math.max(cy - size - 2 - lift, y(y.high) + 10 + lift), style: `fill:${colour(tint)}` };
    return svg("text", { class: "tag", ...place, "text-anchor": left ? "end" : "start" }, text);
  });
  return [dots, labels];
}

function axes(spec, x, y, font) {
  const [left, right, bottom, top] = [x(x.low), x(x.high), y(y.low), y(y.high)];
  return [
    x.ticks.map((t) => [
      svg("line", { class: t === 0 ? "zero" : "grid", x1: x(t), x2: x(t), y1: top, y2: bottom }),
      svg("text", { x: x(t), y: bottom + font * 1.25, "text-anchor": "middle" }, tick(t)),
    ]),
    y.ticks.map((t) => [
      svg("line", { class: t === 0 ? "zero" : "grid", x1: left, x2: right, y1: y(t), y2: y(t) }),
      svg("text", { x: left - 6, y: y(t) + font * 0.3, "text-anchor": "end" }, tick(t)),
    ]),
    svg("text", { class: "title", x: (left + right) / 2, y: bottom + font * 2.6, "text-anchor": "middle" }, spec.x.title),
    svg("text", { class: "title", transform: `translate(${font} ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, spec.y.title),
  ];
}

function legend(marks, step) {
  const named = marks.filter((mark) => mark.name);
  const swatch = (mark) =>
    mark.mark === "line"
      ? svg("svg", { width: 28, height: 10, "aria-hidden": "true" }, line({ ...mark, x: [0, 28], y: [5, 5] }, (v) => v, (v) => v))
      : svg("svg", { width: 10, height: 10, "aria-hidden": "true" }, scatter({ ...mark, x: [5], y: [5] }, (v) => v, (v) => v));
  const now = (mark) => mark.timed && h("b", {}, mark.percent ? `${mark.y[step].toFixed(1)}%` : number(mark.y[step]));
  return h("div", { class: "legend" }, named.map((mark) => (mark.mark === "heat" ? heatKey(mark) : h("span", {}, swatch(mark), mark.name, now(mark)))));
}

// Under the pointer, the value of each named curve.
function readout(picture, marks, x, output) {
  const lines = marks.filter((mark) => mark.mark === "line" && mark.name && !mark.timed && !mark.fill && mark.x.length > 2);
  if (!lines.length) return;
  picture.onpointermove = (event) => {
    const wanted = x.inverse(event.clientX - picture.getBoundingClientRect().left);
    const nearest = (mark) => mark.x.reduce((best, v, i) => (Math.abs(v - wanted) < Math.abs(mark.x[best] - wanted) ? i : best), 0);
    const values = lines.map((mark) => `${mark.name}: ${number(Number(mark.y[nearest(mark)]?.toPrecision(4))).replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "")}`);
    output.textContent = [`at ${tick(lines[0].x[nearest(lines[0])])}`, ...values].join("\n");
  };
  picture.onpointerleave = () => (output.textContent = "");
}

// Returns a function that shows the timed marks at a given step.
function plot(box, spec, width) {
  const font = 0.8125 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  const edge = spec.bare ? { left: 8, bottom: 24, top: 24 } : { left: font * 4, bottom: font * 3, top: 10 };
  const height = spec.aspect ? (width - edge.left - 12) * spec.aspect + edge.top + edge.bottom : ((spec.height ?? 280) * font) / 13;
  const x = scale(spec.x, spec.marks, "x", edge.left, width - 12);
  const y = scale(spec.y, spec.marks, "y", height - edge.bottom, edge.top);
  const of = (kind) => spec.marks.filter((mark) => mark.mark === kind);
  const id = `lab-clip-${++charts}`;
  const frame = { x: edge.left - 1, y: edge.top - 1, width: Math.max(0, width - edge.left - 10), height: height - edge.top - edge.bottom + 3 };
  const timed = svg("g");
  const picture = svg(
    "svg",
    { width, height, role: "img", "aria-label": spec.alt, "font-size": font },
    svg("clipPath", { id }, svg("rect", frame)),
    of("heat").map((mark) => heat(mark, x, y, `${id}-heat`)),
    !spec.bare && axes(spec, x, y, font),
    svg("g", { "clip-path": `url(#${id})` }, of("line").map((mark) => !mark.timed && line(mark, x, y))),
    timed,
    of("scatter").map((mark) => scatter(mark, x, y)),
    points(of("point"), x, y),
    of("label").map((m) =>
      svg("text", { class: "tag", x: x(m.x), y: y(m.y), "text-anchor": m.anchor, style: `fill:${colour(m.colour)}` }, m.text),
    ),
  );
  const output = h("div", { class: "readout", "aria-hidden": "true" });
  readout(picture, spec.marks, x, output);
  box.replaceChildren(picture, h("div"), output);
  return (step) => {
    timed.replaceChildren(...spec.marks.flatMap((mark) => (mark.timed ? moment(mark, step, x, y) : [])));
    box.children[1].replaceWith(legend(spec.marks, step));
  };
}

// A box that draws the latest description, again whenever its width changes.
export function plotBox() {
  const box = h("div", { class: "lab-plot" });
  let spec = null;
  let width = 0;
  let step = 0;
  let seek = () => {};
  const draw = () => spec && width && (seek = plot(box, spec, width))(step);
  new ResizeObserver(([entry]) => {
    if (entry.contentRect.width === width) return;
    width = entry.contentRect.width;
    draw();
  }).observe(box);
  return [box, (next) => ((spec = next), draw()), (next) => seek((step = next))];
}
