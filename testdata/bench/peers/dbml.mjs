import { readFileSync } from 'node:fs';
import { Parser } from '@dbml/core';

Parser.parse(readFileSync(process.argv[2], 'utf8'), 'dbmlv2');
