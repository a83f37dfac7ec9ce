import assert from "node:assert/strict";
import axe from "axe-core";

const WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
/** The only rules of those whose verdicts can differ between light and dark. */
const ABOUT_COLOR = ["color-contrast", "link-in-text-block"];

/** Fails if axe-core finds a fault of WCAG A or AA in the page as it stands, in light or in dark. */
export async function assertAccessible(page, screen) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [colorScheme, runOnly] of Object.entries({ dark: ABOUT_COLOR, light: WCAG_AA })) {
    await page.emulateMedia({ colorScheme });
    const options = { runOnly, resultTypes: ["violations"], preload: false };
    const violations = await page.evaluate(async (options) => (await window.axe.run(options)).violations, options);
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((it) => `${id}: ${it.target}: ${it.failureSummary}`),
    );
    assert.deepEqual(faults, [], `${screen}, ${colorScheme}:\n${faults.join("\n")}`);
  }
}
