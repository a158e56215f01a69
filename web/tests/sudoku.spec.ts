import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { cell, click, drag, test } from "./page";

const HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const EMPTY = ".".repeat(16);

const status = (page: Page) => page.locator("#sudoku-status");
const digits = async (page: Page) =>
  (await page.locator("#board text[font-size='28']").allTextContents()).join("");

async function visit(page: Page, puzzle: string) {
  await page.goto(`/#sudoku?${new URLSearchParams({ puzzle })}`);
  await expect(status(page)).toContainText("olution");
}

async function paste(page: Page, text: string) {
  await page.getByLabel("Paste a grid").fill(text);
  await click(page, "Open");
}

test("every example has one solution, and one is ready at once", async ({ page }) => {
  await page.goto("/");
  await expect(status(page)).toContainText("One solution");
  const select = page.getByLabel("Example");
  for (const label of (await select.locator("option").allTextContents()).slice(1).reverse()) {
    const before = page.url();
    await select.selectOption({ label });
    await expect(page).not.toHaveURL(before);
    await expect(page.locator("#sudoku-status[aria-busy=false]")).toContainText("One solution");
  }
});

test("solves, rates and counts", async ({ page }) => {
  await visit(page, HARD);
  await click(page, "Solve");
  await expect.poll(() => digits(page)).toMatch(/^812753649943682175\d{63}$/);
  await visit(page, EASY);
  await click(page, "Rate");
  await expect(status(page)).toContainText("Easy");
  await visit(page, EMPTY);
  await click(page, "Count");
  await expect(status(page)).toContainText("288 solutions");
});

test("typing, undo, and an address that survives a reload", async ({ page }) => {
  await visit(page, EMPTY);
  await page.locator("#board").focus();
  for (const key of ["ArrowDown", "1", "ArrowRight", "2", "ArrowRight", "1"])
    await page.keyboard.press(key);
  await expect(status(page)).toContainText("r1c1 and r1c3 are both 1");
  await page.keyboard.press("Control+z");
  await expect(cell(page, "r1c3")).toHaveAccessibleName("r1c3, empty");
  await page.getByLabel("Entries", { exact: true }).check();
  await click(page, "4");
  await expect(page).toHaveURL(/entries=004/);
  await page.reload();
  await expect.poll(() => digits(page)).toBe("124");
  await expect(cell(page, "r1c3")).toHaveAccessibleName("r1c3, entry 4");
});

test("draws and removes rules, and shows the true candidates", async ({ page }) => {
  await visit(page, EMPTY);
  await page.getByLabel("Show the true candidates").check();
  await page.getByLabel("Rules", { exact: true }).check();
  await drag(page, "r1c1", "r1c2", "r1c3", "r1c4");
  await expect.poll(() => digits(page)).toBe("1234");
  await page.locator("#rule-kind").selectOption({ label: "Cage" });
  await drag(page, "r2c1", "r2c2");
  await page.keyboard.type("3\n");
  await expect(status(page)).toContainText("No solution");
  await expect(status(page)).toContainText("cage at r2c1");
  await click(page, "Remove cage at r2c1");
  await expect(status(page)).toContainText("Several solutions");
  await click(page, "Count");
  await expect(status(page)).toContainText("12 solutions");
});

test("draws jigsaw regions, and keeps those drawn before", async ({ page }) => {
  await visit(page, EMPTY);
  await page.getByLabel("Rules", { exact: true }).check();
  await page.locator("#rule-kind").selectOption({ label: "Jigsaw region" });
  await drag(page, "r1c1", "r1c2", "r1c3");
  await click(page, "Add rule");
  await expect(page.locator("#edit-error")).toContainText("4 cells, not 3");
  await drag(page, "r2c1");
  for (const next of [
    ["r1c4", "r2c4", "r2c3", "r2c2"],
    ["r3c1", "r3c2", "r3c3", "r3c4"],
    undefined,
  ]) {
    await click(page, "Add rule");
    await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(0);
    if (next) await drag(page, ...next);
  }
  await expect(page.locator("#puzzle-text")).toHaveValue(
    /regions=(.)\1{2}(.)\1\2{3}(.)\3{3}(.)\4{3}/,
  );
});

test("names a wrong entry, and hints up to a placement", async ({ page }) => {
  await visit(page, EASY);
  await page.getByLabel("Entries", { exact: true }).check();
  await cell(page, "r1c3").click();
  await page.keyboard.press("1");
  await click(page, "Check");
  await expect(cell(page, "r1c3")).toHaveAccessibleName("r1c3, entry 1, wrong");
  await click(page, "Undo");
  await click(page, "Hint");
  await click(page, "Enter it");
  await expect(page.getByRole("gridcell", { name: /entry/ })).toHaveCount(1);
  await click(page, "Check");
  await expect(status(page)).toContainText("Correct so far");
});

test("generates", async ({ page }) => {
  await visit(page, EMPTY);
  await page.getByText("Make a new one").click();
  await page.getByLabel("Level").selectOption("easy");
  await click(page, "Generate");
  await expect(page.getByRole("gridcell")).toHaveCount(81);
  await expect(status(page)).toContainText("One solution");
});

test("bad input gets its message and loses nothing", async ({ page }) => {
  await visit(page, EASY);
  const before = await digits(page);
  await paste(page, HARD.slice(1));
  await expect(page.locator("#open-error")).toContainText("80");
  await expect(page.getByLabel("Paste a grid")).toHaveValue(HARD.slice(1));
  expect(await digits(page)).toBe(before);

  await page.goto("/#sudoku?puzzle=12345");
  await expect(page.locator("#open-error")).toContainText("address");
  await expect(page.getByLabel("Paste a grid")).toHaveValue("12345");
});

test("opens any puzzle of a file, in UTF-16 too", async ({ page }) => {
  await visit(page, EMPTY);
  const buffer = Buffer.from(`\ufeff${EASY}\r\n${HARD}\r\n`, "utf16le");
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "two.txt", mimeType: "text/plain", buffer });
  await expect(page.locator("#open-total")).toHaveText("of 2");
  await page.locator("#open-index").fill("2");
  await page.locator("#open-index").blur();
  await expect.poll(() => digits(page)).toBe(HARD.replaceAll(".", ""));
});

test("a title stays text, on the page and in a saved picture", async ({ page }) => {
  const title = "</text><image id='planted'/>";
  await page.goto(`/#sudoku?${new URLSearchParams({ puzzle: HARD, title })}`);
  await expect(page.locator("#board")).toContainText(title);
  await expect(page.locator("#planted")).toHaveCount(0);
  await page.getByText("Save and share").click();
  for (const [button, holds] of [
    ["Save as SVG", "&lt;/text"],
    ["Save as PNG", "PNG"],
  ]) {
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
    expect(await readFile(await download.path(), "latin1")).toContain(holds);
  }
});

test("long work shows progress, and ends on a cancel or an edit", async ({ page }) => {
  await visit(page, ".".repeat(256));
  await click(page, "Count");
  await expect(status(page)).toContainText("so far");
  await click(page, "Cancel");
  await expect(status(page)).toContainText("Cancelled");
  await click(page, "Count");
  await expect(status(page).getByRole("progressbar")).toBeVisible();
  await paste(page, HARD);
  await expect(status(page)).toContainText("One solution");
  await page.waitForTimeout(500);
  await expect(status(page)).toContainText("One solution");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test("takes taps, and no view is wider than the screen", async ({ page }) => {
    await visit(page, EMPTY);
    await cell(page, "r2c2").tap();
    await page.getByRole("button", { name: "3", exact: true }).tap();
    await expect(cell(page, "r2c2")).toHaveAccessibleName("r2c2, given 3");
    for (const name of ["How it works", "Exact cover", "Sudoku"]) {
      await page.getByRole("link", { name }).tap();
      await expect(page.getByRole("region", { name }).locator("svg").first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});
