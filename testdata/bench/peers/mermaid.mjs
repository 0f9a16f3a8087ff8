import { readFileSync } from 'node:fs';
import mermaid from 'mermaid';

mermaid.initialize({ maxTextSize: Infinity, maxEdges: Infinity });
await mermaid.parse(readFileSync(process.argv[2], 'utf8'));
