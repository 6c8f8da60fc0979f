import { readFile } from "node:fs/promises";
import { call, expect, expectAccessible, phone, signUp, test } from "./fixtures";

test.use(phone);

async function confirm(page, action: string) {
  await page.getByRole("button", { name: action, exact: true }).tap();
  await page.getByRole("dialog").getByRole("button", { name: action }).tap();
  await expect(page).toHaveURL("/");
  await expect(page.getByRole("banner").getByRole("link", { name: "Sign in" })).toBeVisible();
}

const signedIn = async (page) => (await page.request.get("/api/v1/me")).ok();

test("a guest renames, adds a password, signs in elsewhere, and signs out everywhere", async ({
  page,
  newPage,
}) => {
  const { player } = await signUp(page, "Guest");
  const username = `user.${player.id}`;
  await page.goto("/account");
  await page.getByLabel("Your name").fill("<b>Zoë</b>");
  await page.getByRole("button", { name: "Rename" }).tap();
  await expect(page.getByText("Your name is saved.")).toBeVisible();

  await page.getByLabel("Username", { exact: true }).fill(username);
  await page.getByLabel("New password").fill("short");
  await page.getByRole("button", { name: "Save" }).tap();
  await expect(page.getByRole("alert")).toContainText("8");
  await page.getByLabel("New password").fill("eight legs, no wings");
  await page.getByRole("button", { name: "Save" }).tap();
  await expect(page.getByLabel("Current password")).toBeVisible();

  const laptop = await newPage();
  await laptop.goto("/signin");
  await laptop.getByLabel("Username").fill(` ${username.toUpperCase()} `);
  await laptop.getByLabel("Password").fill("six legs, two wings");
  await laptop.keyboard.press("Enter");
  await expect(laptop.getByRole("alert")).toContainText(/password/i);
  await expectAccessible(laptop);
  await laptop.getByLabel("Password").fill("eight legs, no wings");
  await laptop.keyboard.press("Enter");
  await expect(laptop.getByText("You are signed in as <b>Zoë</b>.")).toBeVisible();
  await expect(laptop.getByRole("button", { name: "Host a race" })).toBeVisible();

  await confirm(page, "Sign out everywhere");
  expect(await signedIn(laptop)).toBe(false);
  await laptop.getByRole("button", { name: "Host a race" }).click();
  await expect(laptop.getByLabel("Your name")).toHaveValue("");
});

test("a one-time link moves a guest to another device, once", async ({ page, newPage }) => {
  const { player } = await signUp(page, "Mover");
  await page.goto("/account");
  await page.getByRole("button", { name: "Make a link" }).tap();
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
  await expectAccessible(page);
  const link = await page.getByRole("textbox", { name: "Sign-in link" }).inputValue();

  const tablet = await newPage(phone);
  await tablet.goto(link);
  await expect(tablet).toHaveURL("/signin");
  await tablet.getByRole("button", { name: "Sign in on this device" }).tap();
  await tablet.getByRole("link", { name: "Your profile" }).tap();
  await expect(tablet).toHaveURL(`/players/${player.id}`);

  await tablet.getByRole("link", { name: "Name and account" }).tap();
  await confirm(tablet, "Sign out");
  expect([await signedIn(page), await signedIn(tablet)]).toEqual([true, false]);

  await tablet.goto(link);
  await tablet.getByRole("button", { name: "Sign in on this device" }).tap();
  await expect(tablet.getByRole("alert")).toContainText(/link/i);
});

test("a player exports their data and deletes their account", async ({ page }) => {
  const { player } = await signUp(page, "Leaver");
  await page.goto("/account");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export my data" }).tap();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8")).me.player).toEqual(player);

  await page.getByRole("button", { name: "Delete my account" }).tap();
  await page.getByRole("button", { name: "Cancel" }).tap();
  expect((await call(page, "GET", "/me")).player).toEqual(player);

  await confirm(page, "Delete my account");
  expect((await page.request.get(`/api/v1/players/${player.id}`)).status()).toBe(404);
});
