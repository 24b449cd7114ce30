// A heat map in bands, so that equal losses show as contours.
import { h, svg } from "./dom.js";

const BANDS = 12;
const SIZE = 480;
// Light to dark along one path, so the order survives any colour blindness.
const STOPS = [[255, 247, 205], [160, 214, 180], [70, 165, 195], [45, 95, 170], [45, 35, 105]];

function shade(band) {
  const at = (band / (BANDS - 1)) * (STOPS.length - 1);
  const i = Math.min(Math.floor(at), STOPS.length - 2);
  return STOPS[i].map((c, n) => Math.round(c + (STOPS[i + 1][n] - c) * (at - i)));
}
const SHADES = Array.from({ length: BANDS }, (_, band) => shade(band));
const images = new WeakMap();

function image({ values, top, bottom = 0 }) {
  const canvas = h("canvas", { width: SIZE, height: SIZE });
  const pixels = new ImageData(SIZE, SIZE);
  const [rows, columns] = [values.length - 1, values[0].length - 1];
  for (let py = 0, at = 0; py < SIZE; py++) {
    const v = (1 - (py + 0.5) / SIZE) * rows;
    const [below, above, up] = [values[Math.floor(v)], values[Math.floor(v) + 1], v % 1];
    for (let px = 0; px < SIZE; px++, at += 4) {
      const u = ((px + 0.5) / SIZE) * columns;
      const [c, right] = [Math.floor(u), u % 1];
      const value = (below[c] * (1 - right) + below[c + 1] * right) * (1 - up) + (above[c] * (1 - right) + above[c + 1] * right) * up;
      const band = Math.max(0, Math.min(BANDS - 1, Math.floor(((value - bottom) / (top - bottom)) * BANDS)));
      pixels.data.set(SHADES[band], at);
      pixels.data[at + 3] = 255;
    }
  }
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas.toDataURL();
}

export function heat(mark, x, y, id) {
  if (!images.has(mark)) images.set(mark, image(mark));
  const place = { x: x(x.low), y: y(y.high), width: x(x.high) - x(x.low), height: y(y.low) - y(y.high) };
  const corners = mark.clip?.map(([cx, cy]) => `${x(cx)},${y(cy)}`).join(" ");
  return [
    corners && svg("clipPath", { id }, svg("polygon", { points: corners })),
    svg("image", { href: images.get(mark), ...place, preserveAspectRatio: "none", "clip-path": corners && `url(#${id})` }),
    corners && svg("polygon", { class: "zero", points: corners, fill: "none" }),
  ];
}

export function heatKey({ name, top, bottom = 0 }) {
  const bands = SHADES.map((rgb) => h("i", { class: "band", style: `background:rgb(${rgb})` }));
  const end = (value) => String(Number(value.toPrecision(3)));
  return h("span", {}, `${name}: ${end(bottom)}`, h("span", { class: "bands" }, bands), `${end(top)} or more`);
}
