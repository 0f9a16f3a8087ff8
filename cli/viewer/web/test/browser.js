// Builds erkb, writes pages with it, and opens them from disk in the Chromium that is on PATH.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const offline = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("there is no chromium on PATH");
  return found;
}

export async function start() {
  const scratch = mkdtempSync(join(tmpdir(), "erkb-explorer-"));
  const erkb = join(scratch, "erkb.exe");
  execFileSync("go", ["build", "-o", erkb, "./cli/erkb"], { cwd: fileURLToPath(new URL("../../../..", import.meta.url)) });
  const browser = await chromium.launch({ executablePath: findChromium(), args: offline });
  let made = 0;

  return {
    /** Writes files to a new folder. */
    folder(files) {
      const folder = join(scratch, `repository${made++}`);
      mkdirSync(folder);
      for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
      return folder;
    },
    /** Returns the address of the page that a command writes. */
    write(...command) {
      const file = join(scratch, `page${made++}.html`);
      execFileSync(erkb, [...command, "--format", "html", "-o", file], { stdio: "pipe" });
      return pathToFileURL(file).href;
    },
    /** The page's faults are its errors, breaches of its policy, and requests for anything but itself. */
    async open(address, options = {}) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, ...options });
      page.setDefaultTimeout(10_000);
      page.faults = [];
      page.on("pageerror", (error) => page.faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
      page.on("request", (request) => address.startsWith(request.url()) || page.faults.push(request.url()));
      await page.goto(address);
      return page;
    },
    async stop() {
      await browser.close();
      rmSync(scratch, { recursive: true });
    },
  };
}

/** DBML for tables in families of 50, each tied to an earlier one. */
export function manyTables(count) {
  const name = (number) => `Area${Math.floor(number / 50)}Part${number % 50}`;
  const columns = Array.from({ length: 10 }, (_, at) => `  Field${at} nvarchar(100)\n`).join("");
  return Array.from({ length: count }, (_, number) => {
    const place = number % 50;
    const parents = place === 0 ? [Math.floor(number / 100) * 50] : [number - place + Math.floor(place / 5), ...(place % 3 === 0 ? [number - 1] : [])];
    const keys = parents.map((parent, at) => `  Parent${at}Id int [ref: > ${name(parent)}.Id]\n`).join("");
    return `Table ${name(number)} {\n  Id int [pk]\n${keys}${columns}}\n`;
  }).join("");
}
