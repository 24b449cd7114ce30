// Plays a finished training run. The browser holds every step, so playing asks nothing of the server.
import { h, stylesheet } from "./dom.js";
import { plotBox } from "./plot.js";

await stylesheet("player.css");

const STEPS_PER_SECOND = 18;

export default function player(root) {
  let steps = 0;
  let step = 0;
  let timer = null;
  let seekers = [];
  const play = h("button", { class: "play", onclick: () => (timer ? pause() : start()) });
  const move = (by) => () => (pause(), seek(step + by));
  const scrub = h("input", { type: "range", min: 0, step: 1, oninput: () => (pause(), seek(Number(scrub.value))) });
  const [place, charts] = [h("span", { class: "place" }), h("div", { class: "charts" })];
  const buttons = [play, h("button", { onclick: move(-1) }, "− 1 step"), h("button", { onclick: move(1) }, "+ 1 step")];
  root.append(h("div", { class: "lab-player" }, h("div", { class: "controls" }, buttons, scrub, place), charts));

  function seek(to) {
    step = Math.max(0, Math.min(steps, to));
    scrub.value = step;
    place.textContent = `step ${step} of ${steps}`;
    for (const seeker of seekers) seeker(step);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "▶ Play";
  }

  function start() {
    if (step === steps) seek(0);
    play.textContent = "❚❚ Pause";
    // For those who want less motion: a still picture each second.
    const stride = matchMedia("(prefers-reduced-motion: reduce)").matches ? STEPS_PER_SECOND : 1;
    timer = setInterval(() => (step < steps && root.isConnected ? seek(step + stride) : pause()), (1000 * stride) / STEPS_PER_SECOND);
  }

  return (data) => {
    pause();
    steps = scrub.max = data.steps;
    scrub.ariaLabel = `${data.name} training step`;
    const boxes = data.charts.map(plotBox);
    charts.replaceChildren(...boxes.map(([box]) => box));
    boxes.forEach(([, draw], i) => draw(data.charts[i]));
    seekers = boxes.map(([, , seeker]) => seeker);
    seek(steps);
  };
}
