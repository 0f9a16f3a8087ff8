// Prints how long the explorer takes to open, and to answer each kind of click: node test/bench.js [TABLES]
import { manyTables, start } from "./browser.js";

const session = await start();
const address = session.write("extract", session.folder({ "schema.dbml": manyTables(Number(process.argv[2] ?? 2000)) }));

/** Runs in the page: acts, and waits until the next frame has been drawn. */
async function timed([selector, text]) {
  const began = performance.now();
  const target = document.querySelector(selector);
  if (text) Object.assign(target, { value: text }).dispatchEvent(new Event("input"));
  else target.click();
  await new Promise((resolve) => setTimeout(resolve));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}

const steps = {
  "open a cluster": [".card-head"],
  "all columns": ['[aria-label="Columns: all"]'],
  "open search": [".top .search"],
  "type a letter": [".palette input", "a"],
  "type a name": [".palette input", "area3part1"],
  "go to a table": ["#hit-0"],
  "depth 2": ['[aria-label="More neighbours"]'],
  "select a table": [".panel strong a"],
  "back to the map": [".top h1 a"],
};
const times = {};
for (let round = 0; round < 5; round++) {
  const page = await session.open(address);
  await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint").length > 0);
  (times["first paint"] ??= []).push(await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0].startTime));
  for (const [name, step] of Object.entries(steps)) {
    await page.waitForTimeout(300);
    (times[name] ??= []).push(await page.evaluate(timed, step));
  }
  await page.close();
}
for (const [name, all] of Object.entries(times)) console.log(name.padEnd(18), `${all.sort((a, b) => a - b)[2].toFixed(0)} ms (median of 5)`);
await session.stop();
