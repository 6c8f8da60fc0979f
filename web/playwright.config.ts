import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/server.ts",
  forbidOnly: true,
  workers: 1,
  // Tests wait on signals, so only a failure or a very busy machine comes near these.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    // The global setup sets this before the workers load this file.
    baseURL: process.env.E2E_URL,
    launchOptions,
    locale: "en-GB",
    screenshot: "only-on-failure",
  },
});
