import { plotBox } from "./plot.js";

export default function chart(root) {
  const [box, draw] = plotBox();
  root.append(box);
  return draw;
}
