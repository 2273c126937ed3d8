import config from "../playwright.config";
import { HARDEST, expect, test } from "./support";

// A page of WebAssembly's memory is 64 KB, so this browser grants 50 MB.
test.use({
  launchOptions: { ...config.use.launchOptions, args: ["--js-flags=--wasm-max-mem-pages=800"] },
});

test("running out of memory is a message, and the next search works", async ({ app, page }) => {
  await app.open({ board: HARDEST, mode: "compare" });
  await page.locator("#boards").selectOption("own");
  await app.press("Run them");
  await app.says("problem", "ran out of memory");
  await page.locator("#to-solve").click();
  await app.type("8 6 7/2 5 4/3 0 1");
  expect(await app.moves()).toHaveLength(31);
});
