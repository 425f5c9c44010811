import { parse, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { Phrase } from '../../errors.ts';
import { fileFault } from '../../file-faults.ts';
import { isTable, defineKeyedFormat, findLastLineEnd, splice } from './document.ts';
import type { Key, KeyedFormat } from './format.ts';
import { findParseCause, parseCauses } from './parse-causes.ts';

const CAUSES: [RegExp, Phrase][] = [
  [/Comment/, parseCauses.comment],
  [/CommaExpected/, parseCauses.missingComma],
  [/ColonExpected/, parseCauses.missingColon],
  [/EndOfString/, parseCauses.openQuote],
  [/CloseBrac/, parseCauses.openBracket],
  [/Escape|Unicode/, parseCauses.backslash],
  [/Number/, parseCauses.badNumber],
  [/Symbol|ValueExpected|PropertyName/, parseCauses.unquoted],
];

/** Strict, as the hosts are. They accept an empty file. */
function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text.trim() === '' ? '{}' : text);
  } catch {
    // JSON.parse quotes the file in its message, and the file may hold secrets.
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const above = text.slice(0, errors[0]?.offset);
    const lines = above.split('\n');
    const reported = errors[0] ? printParseErrorCode(errors[0].error) : '';
    const followsComma = above.trimEnd().endsWith(',') && /^[\]}]/.test(text.slice(above.length));
    const cause = followsComma ? parseCauses.trailingComma : findParseCause(reported, CAUSES);
    throw fileFault('file-unparsable', file, lines.length, lines.at(-1)!.length + 1, cause);
  }
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function readIndentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))![0];
}

function findIndentStep(text: string): string {
  return /^[ \t]+/m.exec(text)?.[0] ?? '  ';
}

function formatValue(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, findIndentStep(text)).replaceAll('\n', findLastLineEnd(text) + indent);
}

function add(text: string, object: Node, name: string, value: unknown): string {
  const last = object.children!.at(-1);
  const outer = readIndentAt(text, object.offset);
  const indent = last ? readIndentAt(text, last.offset) : outer + findIndentStep(text);
  const line = `${findLastLineEnd(text)}${indent}${JSON.stringify(name)}: ${formatValue(text, value, indent)}`;
  if (last) return splice(text, endOf(last), endOf(last), `,${line}`);
  return splice(text, endOf(object) - 1, endOf(object) - 1, line + findLastLineEnd(text) + outer);
}

/** The exact reverse of `add`. */
function remove(text: string, object: Node, property: Node): string {
  const properties = object.children!;
  const previous = properties[properties.indexOf(property) - 1];
  const next = properties[properties.indexOf(property) + 1];
  if (previous) return splice(text, endOf(previous), endOf(property));
  if (next) return splice(text, property.offset, next.offset);
  const opening = text.slice(object.offset, property.offset).replace(/\r?\n[ \t]*$/, '');
  return splice(text, object.offset, endOf(object) - 1, opening);
}

function editIn(text: string, object: Node, [name, ...rest]: Key, value: unknown): string {
  const property = object.children!.findLast((child) => child.children![0]!.value === name);
  if (!property) {
    const nested = rest.reduceRight((inner, outer) => ({ [outer]: inner }), value);
    return add(text, object, name!, nested);
  }
  const held = property.children![1]!;
  if (rest.length > 0) return editIn(text, held, rest, value);
  if (value === undefined) return remove(text, object, property);
  return splice(text, held.offset, endOf(held), formatValue(text, value, readIndentAt(text, property.offset)));
}

function edit(text: string, key: Key, value: unknown): string {
  const source = text.trim() === '' ? '{}\n' : text;
  return editIn(source, parseTree(source)!, key, value);
}

function holdsNothing(value: unknown): boolean {
  return isTable(value) && Object.values(value).every(holdsNothing);
}

export const json: KeyedFormat = defineKeyedFormat({
  parse: parseJson,
  edit,
  isEmpty: (text) => holdsNothing(parseJson(text, '')),
});
