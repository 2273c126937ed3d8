import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "./support";

test("the table has the command's node counts, and there is a chart", async ({
  app,
  page,
  fbound,
}) => {
  await app.open({ size: "3x3", mode: "compare" });
  for (const name of ["IDA*", "Walking distance", "Pattern databases"])
    await page.getByLabel(name).check();
  await app.press("Run them");
  await app.says("standings", "idastar");
  const heuristics = ["misplaced", "manhattan", "linear-conflict", "walking-distance", "pdb"];
  const theirs = fbound(
    ...`compare --depth 4..20:4 --count 10 --algorithm astar --algorithm idastar --format markdown`.split(
      " ",
    ),
    ...heuristics.flatMap((name) => ["--heuristic", name]),
  );
  const rows = theirs.split("\n").filter((line) => /^\| (ida|a)star /.test(line));
  const cells = rows.map((line) =>
    line
      .split("|")
      .slice(1, 9)
      .map((cell) => cell.trim()),
  );
  const ours = await page
    .locator("#standings tbody tr")
    .evaluateAll((all) =>
      all.map((row) => [...row.cells].slice(0, 8).map((cell) => cell.textContent)),
    );
  expect(ours).toHaveLength(10);
  expect(ours).toEqual(cells);
  await expect
    .poll(() => page.locator("#chart").evaluate((chart) => chart.naturalWidth))
    .toBeGreaterThan(400);
});

test("a choice that cannot run is explained", async ({ app, page }) => {
  await app.open({ size: "5x5", mode: "compare" });
  await page.getByLabel("Walking distance").check();
  await app.press("Run them");
  await app.says("problem", "Cannot use walking-distance");
  await page.getByLabel("A*", { exact: true }).uncheck();
  await app.press("Run them");
  await app.says("problem", "Choose an algorithm");
});

test("A* steps as the command's tree has it, and takes the head of its open list", async ({
  app,
  page,
  fbound,
}) => {
  const [board, folder] = ["0 1 5/8 3 2/4 7 6", mkdtempSync(join(tmpdir(), "fbound-"))];
  const file = join(folder, "tree.json");
  fbound("solve", board, "--algorithm", "astar", "--heuristic", "misplaced", "--tree", file);
  const { nodes } = JSON.parse(readFileSync(file));
  rmSync(folder, { recursive: true });
  const turns = nodes.filter((node) => node.turn).toSorted((a, b) => a.turn - b.turn);
  expect(turns.length).toBeGreaterThan(15);

  await app.open({ board, mode: "compare" });
  await page.locator("#astar-heuristic").selectOption("misplaced");
  await app.press("On this board");
  await app.says("turn", "At first");
  let generated = 1;
  for (const { turn, g, h, f, children, board: tiles } of turns) {
    const head = await page.locator("#open-list tr").first().locator("th, td").allTextContents();
    expect(head.join(" ").split(/[ /]/).map(Number)).toEqual([...tiles, g, h, f]);
    await app.press("Next");
    await app.says("turn", new RegExp(`Turn ${turn}: .* g = ${g}, h = ${h} and f = ${f},`));
    await expect(page.locator("#tree .node")).toHaveCount((generated += children.length));
  }
  await app.press("Next");
  await app.says("turn", "is the goal");
  await expect(page.locator("#tree .goal.current")).toHaveCount(1);
});

test("a search that is too big to draw says so, and an easy board is at hand", async ({
  app,
  page,
}) => {
  await app.open({ board: "8 6 7/2 5 4/3 0 1", mode: "compare" });
  await app.press("On this board");
  await page.getByRole("slider").press("End");
  await app.says("turn", "too big to draw");
  await app.press("On an easy board");
  await app.says("turn", "At first");
  await page.getByRole("slider").press("End");
  await app.says("turn", "is the goal, with g = 6, h = 0");
});

test("a comparison pauses the steps of A*, which would cancel it", async ({ app, page }) => {
  await app.open({ board: "8 6 7/2 5 4/3 0 1", mode: "compare" });
  await app.press("On this board");
  await app.says("turn", "At first");
  await app.press("Play");
  await app.says("search-steps", "Pause");
  await app.press("Run them");
  await app.says("standings", "manhattan");
  await expect(page.locator("#search-steps")).toContainText("Play");
});
