// What TOML and JSON share: a tree of tables, edited by splicing text and checked by parsing it again.
import { isDeepStrictEqual } from 'node:util';
import { fileFault } from '../../file-faults.ts';
import type { Key, KeyedFormat } from './format.ts';

export type Table = Record<string, unknown>;

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function readValueAt(document: unknown, key: Key): unknown {
  return key.reduce(
    (found, name) => (isTable(found) && Object.hasOwn(found, name) ? found[name] : undefined),
    document,
  );
}

export function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** The last one, which in a file of mixed line ends is the one that removal gives back. */
export function findLastLineEnd(text: string): string {
  return text[text.lastIndexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** Every value but the one at `key`, by its path. The tables that lead to the key may come and go with it. */
function listOtherValues(value: unknown, key: Key, at: Key = []): [string, unknown][] {
  const leadsToKey = at.every((name, depth) => name === key[depth]);
  if (leadsToKey && at.length === key.length) return [];
  if (!leadsToKey || !isTable(value)) return [[JSON.stringify(at), value]];
  return Object.entries(value).flatMap(([name, inner]) => listOtherValues(inner, key, [...at, name]));
}

/** Both sides of a comparison get the same prototypes. */
function isSameValue(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(structuredClone(one), structuredClone(other));
}

interface Syntax {
  /** Throws `file-unparsable`. */
  parse(text: string, file: string): unknown;
  /** Sets the key, or deletes it when the value is undefined. Need not be right: the result is checked. */
  edit(text: string, key: Key, value: unknown): string;
  isEmpty(text: string): boolean;
}

const BOM = /^\uFEFF/;

export function defineKeyedFormat(syntax: Syntax): KeyedFormat {
  function checkedEdit(text: string, key: Key, value: unknown, file: string): string {
    const before = syntax.parse(text, file);
    if (isSameValue(readValueAt(before, key), value)) return text;
    const refusal = fileFault('key-not-editable', file, key.join('.'));
    let edited: string;
    let after: unknown;
    try {
      edited = syntax.edit(text, key, value);
      after = syntax.parse(edited, file);
    } catch {
      throw refusal;
    }
    const restIsSame = isSameValue(new Map(listOtherValues(before, key)), new Map(listOtherValues(after, key)));
    if (!restIsSame || !isSameValue(readValueAt(after, key), value)) throw refusal;
    return edited;
  }
  return {
    read: (text, key, file) => readValueAt(syntax.parse(text.replace(BOM, ''), file), key),
    write: (text, values, file) =>
      (BOM.exec(text)?.[0] ?? '') +
      values.reduce((edited, [key, value]) => checkedEdit(edited, key, value, file), text.replace(BOM, '')),
    isEmpty: (text) => syntax.isEmpty(text.replace(BOM, '')),
  };
}
