// Times the page from a click on "Solve it" to the frame that shows the moves. Each board gets a
// browser profile and a page of its own, so its time includes the worker's start and all tables.

import { expect, test } from "./tests/support";

const BOARDS = 31;

for (const size of ["3x3", "4x4"]) {
  test(`the first ${size} board`, async ({ browser, host, fbound }) => {
    const [loads, solves] = [[], []];
    for (const board of fbound("scramble", "--size", size, "--count", BOARDS, "--seed", 1).split(
      "\n",
    )) {
      const page = await browser.newPage();
      await page.goto(`${host}#board=${board}`);
      await page.locator("#solve").waitFor();
      const [load, solve] = await page.evaluate(async () => {
        const start = performance.now();
        document.querySelector("#solve").click();
        do await new Promise(requestAnimationFrame);
        while (document.querySelector("#solution").hidden);
        return [start, performance.now() - start];
      });
      await expect(page.locator("#verdict")).toContainText("optimal");
      await page.close();
      loads.push(load);
      solves.push(solve);
    }
    const [load, solve] = [loads, solves].map((times) =>
      times.toSorted((a, b) => a - b).map(Math.round),
    );
    console.log(
      `${size}: median ${solve[BOARDS >> 1]} ms, most ${solve.at(-1)} ms; the page loads in ${load[BOARDS >> 1]} ms`,
    );
  });
}
