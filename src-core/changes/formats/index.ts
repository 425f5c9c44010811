import { csv } from './csv.ts';
import type { KeyedFormat } from './format.ts';
import { json } from './json.ts';
import { lines } from './lines.ts';
import { toml } from './toml.ts';

export const formats: Record<string, KeyedFormat> = { csv, json, lines, toml };
