import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Uses $CHROMIUM, or a Chromium on PATH, or else the one that Playwright installs. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || onPath(["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-gpu", "--disable-quic"],
};
