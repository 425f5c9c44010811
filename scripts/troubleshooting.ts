// Writes the list of problem codes in docs/troubleshooting.md from the program's own wording. With --check, only compares.
import fs from 'node:fs';
import { registerHooks } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { format, resolveConfig } from 'prettier';
import type { QiongliError } from '../src-core/errors.ts';

const repository = path.join(import.meta.dirname, '..');
const page = path.join(repository, 'docs/troubleshooting.md');
const MARKER = '<!-- Everything below is written by "npm run docs". -->';
const TABLE = /^(?:export )?const (\w+) = faults\(/gm;

/** A table goes under the first heading whose pattern matches its file. */
const AREAS: [heading: string, files: RegExp][] = [
  ['Installing and repairing', /^src-main\/install/],
  ['Hosts', /^src-main\/hosts\/(?!leftovers)/],
  ['Earlier versions', /^src-main\/(legacy|hosts\/leftovers)/],
  ['Changes, undo and the database', /^src-core/],
  ['Projects and sources', /^src-mcp\/(text|projects|library|audit)|ledger/],
  ['Runs and approval', /^src-mcp/],
  ['The app and the command line', /^/],
];

type Maker = ((code: string, ...facts: unknown[]) => QiongliError) & { codes: string[] };

// Some tables are private to their module.
registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!url.endsWith('.ts')) return loaded;
    return {
      ...loaded,
      source: Buffer.from(loaded.source as string)
        .toString()
        .replace(TABLE, 'export const $1 = faults('),
    };
  },
});
const errors = await import('../src-core/errors.ts');

/** Each of a wording's parameters, as its own name in brackets. */
function makePlaceholders(source: string, code: string): unknown[] {
  const parameters = new RegExp(`^  '?${code}'?: \\(([^)]*)\\)`, 'm').exec(source)?.[1] ?? '';
  return [...parameters.matchAll(/(\w+)\??: ([^,]+)/g)].map(([, name, type]) => {
    const placeholder = `‹${name!.replace(/[A-Z]/g, ' $&').toLowerCase()}›`;
    if (type!.trim() === 'QiongliError') return new errors.QiongliError('', placeholder, `‹the fix for that ${name}›`);
    if (type!.trim() === 'Phrase') return { en: placeholder, zh: placeholder };
    return type!.trim().endsWith('[]') ? [placeholder] : placeholder;
  });
}

async function listFaultEntries(file: string): Promise<string[]> {
  const source = fs.readFileSync(path.join(repository, file), 'utf8');
  const names = [...source.matchAll(TABLE)].map((match) => match[1]!);
  if (names.length !== source.split(/\bfaults\(\{/).length - 1) {
    throw new Error(`${file}: declare each table as a top-level "const name = faults({".`);
  }
  if (names.length === 0) return [];
  const tables: Record<string, Maker> = await import(pathToFileURL(path.join(repository, file)).href);
  return names.flatMap((name) =>
    tables[name]!.codes.map((code) => {
      const { message, fix } = tables[name]!(code, ...makePlaceholders(source, code));
      if (/\b(undefined|NaN)\b/.test(message + fix)) throw new Error(`${file}: ${code} needs plainer parameters.`);
      const literal = (text: string): string => text.replace(/[\\*_<[`]/g, '\\$&');
      return `- \`${code}\`: ${literal(message)} **Fix:** ${literal(fix)}`;
    }),
  );
}

const sections = new Map(AREAS.map(([heading]): [string, string[]] => [heading, []]));
for (const found of fs.globSync('src-{core,mcp,main}/**/*.ts', { cwd: repository, exclude: ['**/*.test.ts'] })) {
  const file = found.replaceAll(path.sep, '/');
  sections.get(AREAS.find(([, files]) => files.test(file))![0])!.push(...(await listFaultEntries(file)));
}
const current = fs.readFileSync(page, 'utf8');
const lists = [...sections].map(([heading, entries]) => `### ${heading}\n\n${entries.sort().join('\n')}`);
const text = [current.split(MARKER)[0] + MARKER, ...lists].join('\n\n');
const wanted = await format(text, { ...(await resolveConfig(page)), filepath: page });

if (!process.argv.includes('--check')) fs.writeFileSync(page, wanted);
else if (wanted !== current) {
  console.error('docs/troubleshooting.md does not match the problem codes in the source. Run "npm run docs".');
  process.exitCode = 1;
}
