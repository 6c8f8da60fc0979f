// Takes the README's pictures from one race on the real server.
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { call, expect, phone, signUp, test } from "../e2e/fixtures";
import { guest, Racer } from "../e2e/racer";
import { button, figure, knownDeal, typeLine } from "../e2e/table";

const deal = knownDeal(4);

function shoot(page: Page, name: string) {
  const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
  return page.screenshot({ path, animations: "disabled" });
}

test("screenshots", async ({ newPage }) => {
  const desktop = await newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
  await signUp(desktop, "Ada");
  const { code, watch_id } = await call(desktop, "POST", "/lobbies", { ...deal.settings, hints: true });
  await desktop.goto(`/l/${code}`);
  await expect(button(desktop, "Start the race")).toBeVisible();

  const small = await newPage({ ...phone, deviceScaleFactor: 1.5, reducedMotion: "reduce" });
  await signUp(small, "Bruno");
  await small.goto(`/l/${code}`);
  await expect(button(small, "I’m ready")).toBeVisible();
  const others = [await Racer.join(code, await guest("Chiara")), await Racer.join(code, await guest("Dev"))];
  const watcher = await newPage({
    viewport: { width: 1280, height: 800 },
    colorScheme: "dark",
    reducedMotion: "reduce",
  });
  await watcher.goto(`/watch/${watch_id}`);

  await button(desktop, "Start the race").click();
  await expect(figure(desktop, "moves")).toBeVisible();
  await expect(figure(small, "moves")).toBeVisible();
  await others[0].phase("racing");
  await others[1].phase("racing");
  await others[1].play(deal.line.slice(0, 35));
  await typeLine(small, deal.deck, deal.line, 0, 88);
  await others[0].play(deal.line.slice(0, 104));
  await typeLine(desktop, deal.deck, deal.line, 0, 126);
  others[0].send({ type: "chat", text: "So close!" });
  await expect(desktop.getByText("So close!")).toBeVisible();
  await expect(watcher.getByRole("region", { name: "Table in focus" })).toContainText("126 moves");

  // A press on the bar hides the keyboard's cursor.
  for (const page of [desktop, small]) await figure(page, "score").click();
  await shoot(desktop, "desktop");
  await shoot(small, "phone");
  await shoot(watcher, "watch");
  for (const racer of others) racer.close();
});
