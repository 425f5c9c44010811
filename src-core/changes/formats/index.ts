import { csv } from './csv.ts';
import type { KeyedFormat } from './format.ts';

export const formats: Record<string, KeyedFormat> = { csv };
