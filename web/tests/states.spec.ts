// Visits every state of the page, on a phone and on a desktop, in light and in dark. Each must fit
// the width and pass axe's rules. With SCREENSHOTS set to a folder, each is saved there too.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { HARDEST, PHONE, expect, test } from "./support";

const AXE = readFileSync(fileURLToPath(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400" viewBox="0 0 6 4">
  <path d="M0 0h6v4H0" fill="skyblue"/><circle cx="3.8" cy="1.2" r=".8" fill="gold"/>
  <path d="M0 4 2.3 1.4 6 4" fill="seagreen"/></svg>`;
const DESKTOP = { viewport: { width: 1280, height: 800 } };

for (const [name, device, colorScheme] of [
  ["phone", PHONE, "light"],
  ["phone on its side", { ...PHONE, viewport: { width: 667, height: 375 } }, "light"],
  ["desktop", DESKTOP, "dark"],
]) {
  test.describe(`${name}, ${colorScheme}`, () => {
    test.use({ ...device, colorScheme, reducedMotion: "reduce" });

    test("every state fits the width, and passes the rules of accessibility", async ({
      app,
      page,
    }) => {
      const look = async (state) => {
        if (process.env.SCREENSHOTS) {
          const path = `${process.env.SCREENSHOTS}/${name.replaceAll(" ", "-")}-${colorScheme}-${state}.png`;
          await page.screenshot({ path, fullPage: !["text", "busy", "problem"].includes(state) });
        }
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        expect(width, state).toBe(device.viewport.width);
        await page.evaluate(`window.axe || ${AXE}`);
        const { violations } = await page.evaluate(() =>
          window.axe.run({ preload: false, exclude: "#tree svg" }),
        );
        expect
          .soft(
            violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
            state,
          )
          .toEqual([]);
      };

      await app.open();
      const paper = await page.evaluate(
        () => getComputedStyle(document.documentElement).backgroundColor,
      );
      expect(Number(paper.match(/\d+/)[0]) < 128).toBe(colorScheme === "dark");
      await app.tile(4).click();
      await look("start");
      await app.tile(1).click();
      await look("unsolvable");
      await app.type("1 2 3\n4 5 5\n7 8 0");
      await look("text");
      await app.open({ board: "8 6 7/2 5 4/3 0 1" });
      await app.moves();
      await app.press("Next");
      await look("solution");
      await app.open({ board: HARDEST });
      await app.press("Solve it");
      await app.says("busy", "at least");
      await look("busy");
      await app.open({ size: "7x7" });
      await app.press("Random");
      await app.says("spoken", "The board is");
      await app.moves();
      await look("approximate");
      await app.open({ board: "1 2 3/4 0" });
      await look("problem");

      await app.open({ board: "1 2 3/4 0 6/7 5 8", mode: "play" });
      await app.press("Hint");
      await app.says("play-status", "slide 5 up");
      await look("hint");
      await page
        .locator("#picture")
        .setInputFiles({ name: "a.svg", mimeType: "image/svg+xml", buffer: Buffer.from(PICTURE) });
      await app.says("spoken", "your picture");
      await app.tile(5).click();
      await app.tile(8).click();
      await look("won");

      await app.open({ board: "4 1 3/7 2 6/5 8 0", mode: "compare" });
      await app.press("Run them");
      await app.says("standings", "manhattan");
      await page.locator("#astar-heuristic").selectOption("misplaced");
      await app.press("On this board");
      await app.says("turn", "At first");
      await page.getByRole("slider").fill("7");
      await app.says("turn", "Turn 7");
      await look("compare");
    });
  });
}
