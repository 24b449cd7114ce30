// A link to copy, and its QR code.
import { h } from "./dom.js";

export default function share(root) {
  return ({ address, page, code }) => {
    const field = h("input", { readonly: true, value: address, "aria-label": "Link to this example", onfocus: () => field.select() });
    const said = h("span", { role: "status" });
    // navigator.clipboard is missing on a classroom's plain http.
    const copy = () => {
      field.focus();
      said.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    };
    const picture = code && h("img", { src: code, alt: "QR code of the link", onclick: () => document.fullscreenElement && document.exitFullscreen() });
    const enlarge = code && h("button", { onclick: () => picture.requestFullscreen() }, "Fill the screen");
    const controls = h("div", {}, field, h("button", { onclick: copy }, "Copy the link"), enlarge, said);
    root.querySelector(".lab-share")?.remove();
    root.append(h("div", { class: "lab-share" }, controls, picture, h("p", {}, "The app is at ", h("b", {}, new URL(page).host))));
  };
}
