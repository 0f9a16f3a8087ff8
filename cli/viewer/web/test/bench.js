// Prints how long the explorer takes to open, and to answer each kind of click: node test/bench.js [TABLES]
import { manyTables, start } from "./browser.js";

const session = await start();
const pageOf = (tables) => session.write("extract", session.folder({ "schema.dbml": manyTables(tables) }));
const [address, largestDrawn] = [pageOf(Number(process.argv[2] ?? 2000)), pageOf(250)];

/** Runs in the page: acts, and waits until the result has been drawn. */
async function timed([selector, text]) {
  const began = performance.now();
  const target = document.querySelector(selector);
  if (text) Object.assign(target, { value: text }).dispatchEvent(new Event("input"));
  else target.click();
  await new Promise((resolve) => setTimeout(resolve));
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (document.querySelector("p[role=status]:not([hidden])")) await frame();
  await frame();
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
  "list the tables": ['[aria-label="List the tables"]'],
  "sort the list": ["th:nth-child(3) button"],
  "back to the map": [".top h1 a"],
};
const times = {};
for (let round = 0; round < 5; round++) {
  const page = await session.open("about:blank");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => 1000 * (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  await page.goto(address);
  const painted = await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
  (times["first paint"] ??= []).push([await painted.jsonValue(), await busy()]);
  async function measure(name, step) {
    await page.waitForTimeout(500);
    const before = await busy();
    (times[name] ??= []).push([await page.evaluate(timed, step), (await busy()) - before]);
  }
  for (const [name, step] of Object.entries(steps)) await measure(name, step);
  await page.goto(largestDrawn);
  await measure("draw all 250", [".introduction .actions a"]);
  await page.close();
}
console.log("median of 5, in ms".padEnd(18), "elapsed", " main thread's CPU");
for (const [name, all] of Object.entries(times)) {
  const median = (at) => all.map((pair) => pair[at]).sort((a, b) => a - b)[2].toFixed(0).padStart(7);
  console.log(name.padEnd(18), median(0), median(1));
}
await session.stop();
