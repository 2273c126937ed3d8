import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? "chromium";
const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', chromium]).toString().trim();

export default defineConfig({
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  use: { launchOptions: { executablePath } },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "benchmark", testDir: ".", testMatch: "benchmark.ts" },
  ],
});
