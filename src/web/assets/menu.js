// Closes the menu as a menu is expected to close, which a `details` element does not.

import { hit } from "./dom.js";

const close = () => document.querySelector(".menu")?.removeAttribute("open");

document.addEventListener("pointerdown", (event) => hit(event, ".menu") || close());
document.addEventListener("focusin", (event) => hit(event, ".menu") || close());
document.addEventListener("keydown", (event) => event.key === "Escape" && close());
