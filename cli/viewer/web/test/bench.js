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
  const page = await session.open("about:blank");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => 1000 * (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  await page.goto(address);
  const painted = await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
  (times["first paint"] ??= []).push([await painted.jsonValue(), await busy()]);
  for (const [name, step] of Object.entries(steps)) {
    await page.waitForTimeout(500);
    const before = await busy();
    (times[name] ??= []).push([await page.evaluate(timed, step), (await busy()) - before]);
  }
  await page.close();
}
console.log("median of 5, in ms".padEnd(18), "elapsed", " main thread's CPU");
for (const [name, all] of Object.entries(times)) {
  const median = (at) => all.map((pair) => pair[at]).sort((a, b) => a - b)[2].toFixed(0).padStart(7);
  console.log(name.padEnd(18), median(0), median(1));
}
await session.stop();
