import type { Page } from "@playwright/test";
import type { Lobby, Session } from "../src/api";
import { call, expect } from "./fixtures";
import { Racer } from "./racer";

/** Waits for the page to go to a lobby, and returns that lobby. */
export async function lobbyOf(page: Page): Promise<Required<Lobby>> {
  await expect(page).toHaveURL(/\/l\/\w{6}$/);
  return call(page, "GET", `/lobbies/${page.url().slice(-6)}`);
}

/** Waits for the page to sit down to a solo game, and takes its seat over the socket. */
export async function takeOver(page: Page, who: Session) {
  await expect.poll(async () => (await lobbyOf(page)).players[0].connected).toBe(true);
  const { code } = await lobbyOf(page);
  await page.goto("about:blank");
  return Racer.join(code, who);
}
