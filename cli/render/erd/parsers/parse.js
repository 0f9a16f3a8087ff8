// Gives each file to the parser of its format's makers, and fails if one is refused: node parse.js FILE...
import { readFileSync } from "node:fs";
import { Parser } from "@dbml/core";
import mermaid from "mermaid";

for (const file of process.argv.slice(2)) {
  const text = readFileSync(file, "utf8");
  try {
    if (file.endsWith(".dbml")) Parser.parse(text, "dbmlv2");
    else await mermaid.parse(text);
  } catch (error) {
    console.error(`${file}: ${error.diags?.[0]?.message ?? error.message}\n${text.slice(0, 2000)}`);
    process.exitCode = 1;
  }
}
