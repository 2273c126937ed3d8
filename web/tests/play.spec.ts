import { expect, test } from "./support";

test("a scramble has its depth, and following the hints solves it in that", async ({
  app,
  page,
  fbound,
}) => {
  await app.open({ size: "4x4", goal: "first", mode: "play" });
  await page.getByLabel("Depth in moves").fill("9");
  await app.press("Scramble");
  await app.says("play-status", "The fewest from the start is 9");
  expect(fbound("solve", await app.board(), "--goal", "first", "--format", "count")).toBe("9");
  for (let left = 9; left > 0; left--) {
    await app.press("Moves left");
    await app.says("play-status", new RegExp(`^${left} moves? left`));
    await app.press("Hint");
    const way = (await page.locator("#play-status").textContent()).match(/slide \d+ (\w)(\w+)/);
    await page.keyboard.press(`Arrow${way[1].toUpperCase()}${way[2]}`);
  }
  await app.says("play-status", "Solved in 9 moves, the fewest there are!");
});

test("a tile pushes its line, each move can be undone, and a detour counts", async ({
  app,
  page,
}) => {
  await app.open({ board: "1 2 3/4 5 6/7 0 8", mode: "play" });
  await app.press("Hint");
  await app.says("play-status", "slide 8 left");
  await app.tile(1).click();
  await app.tile(2).click();
  await app.shows("1 0 3/4 2 6/7 5 8");
  await page.keyboard.press("ArrowDown");
  await app.says("play-status", "2 moves made");
  await app.press("Moves left");
  await app.says("play-status", "3 moves left");
  await app.press("Undo");
  await app.shows("1 2 3/4 0 6/7 5 8");
  for (const _ of [1, 2]) await page.keyboard.press("Control+z");
  await app.shows("1 2 3/4 5 6/7 0 8");
});

test("a depth that no board has is explained", async ({ app, page }) => {
  await app.open({ size: "3x3", mode: "play" });
  await page.getByLabel("Depth in moves").fill("32");
  await app.press("Scramble");
  await app.says("problem", "the farthest are 31");
});

test("a picture becomes the tiles, and a file that is none is refused", async ({ app, page }) => {
  const choose = (name, buffer) =>
    page.locator("#picture").setInputFiles({ name, mimeType: "image/png", buffer });
  const looks = () =>
    app
      .tile(5)
      .locator("div")
      .evaluate((face) => {
        const { backgroundImage, top, left } = getComputedStyle(face, "::before");
        return [
          backgroundImage.slice(0, 10),
          Math.sign(parseFloat(top)),
          Math.sign(parseFloat(left)),
        ];
      });
  await app.open({ board: "5 2 3/4 1 6/8 7 0", mode: "play" });
  await choose("<b>notes</b>.png", Buffer.from("no picture"));
  await app.says("problem", "“<b>notes</b>.png”");
  await choose("photo.png", await page.screenshot());
  await expect.poll(looks).toEqual(['url("blob:', -1, -1]);
  await app.press("Remove it");
  expect((await looks())[0]).toBe("none");
});
