import { parse, stringify, TomlError } from 'smol-toml';
import { parseTOML, type AST } from 'toml-eslint-parser';
import type { Phrase } from '../../errors.ts';
import { fileFault } from '../../file-faults.ts';
import { isTable, defineKeyedFormat, findLastLineEnd, splice, readValueAt } from './document.ts';
import type { Key, KeyedFormat } from './format.ts';
import { findParseCause, parseCauses } from './parse-causes.ts';

/** A `[header]` or a `key = value`, with the full path of what it defines. */
interface Definition {
  path: (string | number)[];
  node: AST.TOMLTable | AST.TOMLKeyValue;
}

const CAUSES: [RegExp, Phrase][] = [
  [/redefine/, parseCauses.duplicate],
  [/escape/, parseCauses.backslash],
  [/unfinished string|not allowed in strings/, parseCauses.openQuote],
  [/unfinished (array|table)|end of table/, parseCauses.openBracket],
  [/expected comma/, parseCauses.openList],
  [/invalid value/, parseCauses.unquoted],
  [/numeric|date|zero|underscore/, parseCauses.badNumber],
];

function parseToml(text: string, file: string): unknown {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // Only the first line: the rest quotes the file.
    const cause = findParseCause(error.message.split('\n')[0]!, CAUSES);
    throw fileFault('file-unparsable', file, error.line, error.column, cause);
  }
}

function collectDefinitions(nodes: Definition['node'][], within: Definition['path']): Definition[] {
  return nodes.flatMap((node) => {
    if (node.type === 'TOMLTable')
      return [{ path: node.resolvedKey, node }, ...collectDefinitions(node.body, node.resolvedKey)];
    const path = [...within, ...node.key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value))];
    return [{ path, node }, ...collectDefinitions(node.value.type === 'TOMLInlineTable' ? node.value.body : [], path)];
  });
}

function parseDefinitions(text: string): Definition[] {
  return collectDefinitions(parseTOML(text, { tomlVersion: '1.1' }).body[0].body, []);
}

function startsWith(path: Definition['path'], prefix: Definition['path']): boolean {
  return prefix.every((name, depth) => path[depth] === name);
}

function formatKey(key: Key): string {
  return key.map((name) => (/^[\w-]+$/.test(name) ? name : formatValue(name))).join('.');
}

function pairText(key: Key, value: unknown): string {
  return `${formatKey(key)} = ${formatValue(value)}`;
}

function formatValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(', ')}]`;
  if (!isTable(value)) return stringify({ v: value }).slice('v = '.length).trimEnd();
  const pairs = Object.entries(value).map(([name, inner]) => pairText([name], inner));
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}

function endOfLine(text: string, from: number): number {
  return from + text.slice(from).search(/\r?\n|$/);
}

/** Takes the line breaks before the line, not after it, so that a file with no final newline comes back as it was. */
function cutLines(text: string, [start, end]: AST.Range, breaks: number): string {
  const upTo = `(\r?\n){1,${breaks}}`;
  const before = text.slice(0, start).replace(/(?<![ \t])[ \t]*$/, '');
  const after = text.slice(endOfLine(text, end));
  return before ? before.replace(new RegExp(`${upTo}$`), '') + after : after.replace(new RegExp(`^${upTo}`), '');
}

function cutInline(text: string, pair: AST.TOMLKeyValue, { body, range }: AST.TOMLInlineTable): string {
  const previous = body[body.indexOf(pair) - 1];
  const next = body[body.indexOf(pair) + 1];
  const [start, end] = pair.range;
  if (previous && text.slice(previous.range[1], start).trim() === ',') return splice(text, previous.range[1], end);
  // Comments between the pairs stay; only the comma goes.
  const gap = text.slice(end, next?.range[0] ?? range[1] - 1);
  return splice(text, start, end + gap.length, gap.replace(/^((?:\s|#.*\n)*), ?/, '$1'));
}

/** From the end of the file backwards, so that earlier ranges stay valid. Comments on lines of their own stay. */
function remove(text: string, key: Key): string {
  const ours = parseDefinitions(text).filter(({ path }) => startsWith(path, key));
  const outermost = ours.filter(
    ({ node }) => node.parent.type !== 'TOMLInlineTable' || !ours.some((outer) => outer.node === node.parent.parent),
  );
  const last = outermost.at(-1)?.node;
  if (!last) return text;
  if (last.type === 'TOMLTable') {
    // With the blank line that sets the table apart.
    const header: AST.Range = [last.range[0], last.key.range[1]];
    return remove(cutLines(text, header, 2), key);
  }
  const isInline = last.parent.type === 'TOMLInlineTable';
  return remove(
    isInline ? cutInline(text, last, last.parent as AST.TOMLInlineTable) : cutLines(text, last.range, 1),
    key,
  );
}

function appendTable(text: string, key: Key, table: object): string {
  const lineEnd = findLastLineEnd(text);
  const lines = [`[${formatKey(key)}]`, ...Object.entries(table).map(([name, value]) => pairText([name], value))];
  const block = lines.join(lineEnd);
  if (text === '') return block + lineEnd;
  return text.endsWith('\n') ? text + lineEnd + block + lineEnd : text + lineEnd + lineEnd + block;
}

function add(text: string, key: Key, value: unknown): string {
  const definitions = parseDefinitions(text);
  const holder = definitions
    .filter(({ path }) => startsWith(key, path))
    .sort((one, other) => other.path.length - one.path.length)[0];
  const rest = key.slice(holder?.path.length);
  if (holder?.node.type === 'TOMLKeyValue') {
    const { body, range } = holder.node.value as AST.TOMLInlineTable;
    const at = body.at(-1)?.range[1] ?? range[0] + 1;
    return splice(text, at, at, (body.length > 0 ? ', ' : '') + pairText(rest, value));
  }
  if (isTable(value)) return appendTable(text, key, value);
  const parent = key.slice(0, -1);
  const siblings = definitions.filter(
    ({ path, node }) =>
      node.type === 'TOMLKeyValue' &&
      startsWith(path, parent) &&
      (holder ? node.parent === holder.node : node.parent.type === 'TOMLTopLevelTable'),
  );
  const after = siblings.at(-1)?.node ?? (rest.length === 1 ? holder?.node.key : undefined);
  if (after) {
    const at = endOfLine(text, after.range[1]);
    return splice(text, at, at, findLastLineEnd(text) + pairText(rest, value));
  }
  if (parent.length === 0) return pairText(key, value) + findLastLineEnd(text) + text;
  return appendTable(text, parent, { [key.at(-1)!]: value });
}

function edit(text: string, key: Key, value: unknown): string {
  if (value === undefined) return remove(text, key);
  const found = readValueAt(parseToml(text, ''), key);
  if (found === undefined) return add(text, key, value);
  if (isTable(found) && isTable(value) && Object.keys(value).length > 0) {
    // Key by key, so that the table stays where it is, with its comments.
    const names = new Set([...Object.keys(value), ...Object.keys(found)]);
    return [...names].reduce((edited, name) => edit(edited, [...key, name], value[name]), text);
  }
  if (formatValue(found) === formatValue(value)) return text;
  const pair = parseDefinitions(text).find(({ path }) => path.length === key.length && startsWith(path, key))?.node;
  return pair?.type === 'TOMLKeyValue'
    ? splice(text, ...pair.value.range, formatValue(value))
    : add(remove(text, key), key, value);
}

export const toml: KeyedFormat = defineKeyedFormat({ parse: parseToml, edit, isEmpty: (text) => text.trim() === '' });
