// Bundles the page into ../assets, which erkb embeds. The licences of what is bundled go with it into every page.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const licences = ["@dagrejs/dagre", "@dagrejs/graphlib"].map(
  (name) => `/*! ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8").trim()}\n*/`,
);
const common = { bundle: true, minify: true, legalComments: "none", target: "es2022" };

await build({ ...common, entryPoints: ["src/main.ts"], outfile: "../assets/explorer.js", banner: { js: licences.join("\n") } });
await build({ ...common, entryPoints: ["styles/main.css"], outfile: "../assets/explorer.css" });
