import AxeBuilder from "@axe-core/playwright";
import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";

export { expect };

export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Every test fails on an uncaught error or a breach of the content security policy, in any of its pages. */
export const test = base.extend<{
  /** Opens a page in a browser of its own, as another person would. */
  newPage: (options?: BrowserContextOptions) => Promise<Page>;
}>({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    collectFaults(page, faults);
    await use(page);
    expect(faults).toEqual([]);
  },
  newPage: async ({ browser }, use) => {
    const faults: string[] = [];
    const pages: Page[] = [];
    await use(async (options) => {
      const page = await (await browser.newContext(options)).newPage();
      collectFaults(page, faults);
      pages.push(page);
      return page;
    });
    await Promise.all(pages.map((page) => page.context().close()));
    expect(faults).toEqual([]);
  },
});

function collectFaults(page: Page, faults: string[]) {
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
}

/** Calls the API with the page's cookie, and returns the answer's JSON. */
export async function call(page: Page, method: string, path: string, data?: object) {
  const response = await page.request.fetch(`/api/v1${path}`, { method, data });
  expect(response.ok(), await response.text()).toBe(true);
  return response.status() === 204 ? undefined : response.json();
}

/** Signs the page's browser in as a new guest, and returns `{player, token}`. */
export const signUp = (page: Page, name: string) => call(page, "POST", "/players", { name });

/** Checks the page as it stands against WCAG 2.2 AA, in both themes, and that it fits its screen's width. */
export async function expectAccessible(page: Page) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // The themes differ in colour alone.
    if (colorScheme === "light") axe.withTags(tags);
    else axe.withRules(["color-contrast", "link-in-text-block"]);
    const { violations } = await axe.analyze();
    const found = violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`));
    expect(found, `in the ${colorScheme} theme`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width, "the page scrolls sideways").toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}
