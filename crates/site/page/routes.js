// The page's routes start with "/", as a server has them. Here they follow "#", where no host sees them.

/** The route of this address. A query before "#" is none of ours: chat apps add them to links. */
export function currentRoute() {
  const word = location.hash.slice(1);
  if (word.startsWith("/")) return word;
  if (/^polydle-game-/i.test(word)) return `/replay/${encodeURIComponent(word)}`;
  return word ? `/?challenge=${encodeURIComponent(word)}` : "/";
}

/** @param {string} route It may be only a query, for the current page. */
export const addressOf = (route) =>
  `${location.pathname}#${route.startsWith("?") ? currentRoute().split("?")[0] : ""}${route}`;

/** After Back a browser restores a page's fields, but not if a script wrote the page. */
export function keepFields() {
  const selector = "input:not([type=file], [type=range], [hidden]), select, textarea";
  const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);
  for (const [index, field] of fields.entries()) Object.assign(field, history.state?.fields?.[index]);
  addEventListener("change", () => {
    history.replaceState({ ...history.state, fields: fields.map(({ value, checked }) => ({ value, checked })) }, "");
  });
}

/** Makes the page's links and forms lead to their routes here. Each route is a load of its own. */
export function followRoutes() {
  const rewrite = () => {
    for (const link of document.querySelectorAll('a:is([href^="/"], [href^="?"]):not([download], [data-routed])')) {
      link.setAttribute("href", addressOf(link.getAttribute("href") ?? ""));
      link.setAttribute("data-routed", "");
    }
  };
  new MutationObserver(rewrite).observe(document, { childList: true, subtree: true, attributeFilter: ["href"] });
  rewrite();
  addEventListener("hashchange", () => location.reload());

  addEventListener("click", async (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const target = link?.getAttribute("href") ?? "";
    if (target.startsWith("#")) {
      event.preventDefault();
      document.querySelector(target)?.scrollIntoView();
    } else if (link?.download && target.startsWith("/")) {
      event.preventDefault();
      const response = await fetch(target);
      if (!response.ok) return alert((await response.json()).error.message);
      const href = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement("a"), { href, download: link.download }).click();
    }
  });

  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const route = form.getAttribute("action");
    if (!route) return;
    event.preventDefault();
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    location.assign(addressOf(`${route}?${new URLSearchParams(fields)}`));
  });
}
