import type { KeyedFormat } from './format.ts';

export const formats: Record<string, KeyedFormat> = {};
