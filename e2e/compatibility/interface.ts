// The names that scripts and models rely on, read from a running executable.
import { execFileSync } from 'node:child_process';

export interface JsonSchema {
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  enum?: unknown[];
  const?: unknown;
}

export interface Tool {
  name: string;
  inputSchema: JsonSchema;
}

/** A schema and every schema inside it, each under a name such as `submit.files[].path`. */
function flattenSchema(name: string, schema: JsonSchema): [name: string, schema: JsonSchema][] {
  return [
    [name, schema],
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => flattenSchema(`${name}.${key}`, inner)),
    ...(schema.items ? flattenSchema(`${name}[]`, schema.items) : []),
    ...(schema.anyOf ?? schema.oneOf ?? []).flatMap((choice) => flattenSchema(name, choice)),
  ];
}

function flattenTools(tools: Tool[]): [name: string, schema: JsonSchema][] {
  return tools.flatMap(({ name, inputSchema }) => flattenSchema(name, inputSchema));
}

/** Every tool, argument and enum value. */
function listToolNames(tools: Tool[]): string[] {
  return flattenTools(tools).flatMap(([name, schema]) => {
    const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
    return [name, ...values.map((value) => `${name} = ${JSON.stringify(value)}`)];
  });
}

function listRequired(tools: Tool[]): { parent: string; name: string }[] {
  return flattenTools(tools).flatMap(([parent, { required = [] }]) =>
    required.map((key) => ({ parent, name: `${parent}.${key}` })),
  );
}

/** What would make a call that was right for the `released` tools wrong for the `current` ones. */
export function findToolBreaks(released: Tool[], current: Tool[]): string[] {
  const releasedNames = new Set(listToolNames(released));
  const wasRequired = new Set(listRequired(released).map(({ name }) => name));
  return [
    ...[...releasedNames.difference(new Set(listToolNames(current)))].map((name) => `gone: ${name}`),
    ...listRequired(current)
      .filter(({ parent, name }) => releasedNames.has(parent) && !wasRequired.has(name))
      .map(({ name }) => `now required: ${name}`),
  ];
}

/** The entries under one heading of a help page, each on one line. */
function listHelpEntries(help: string, heading: string): string[] {
  const section = help.split('\n\n').find((text) => text.startsWith(`${heading}:\n`)) ?? '';
  return section.replace(/\n {3,}/g, ' ').match(/(?<=^ {2})\S.*/gm) ?? [];
}

/** Every command below `words`, with its flags and the choices of its arguments, such as `qiongli undo --yes`. */
export function listCommandNames(program: string, words: string[] = []): string[] {
  const help = execFileSync(program, [...words, '--help'], { encoding: 'utf8', env: {} });
  const command = ['qiongli', ...words].join(' ');
  const flags = listHelpEntries(help, 'Options').flatMap((entry) => entry.split('  ')[0]!.match(/(?<!\S)-[\w-]+/g)!);
  const choices = listHelpEntries(help, 'Arguments').flatMap(
    (entry) => /\(choices: (.*)\)/.exec(entry)?.[1]!.match(/"[^"]+"/g) ?? [],
  );
  const subcommands = listHelpEntries(help, 'Commands')
    .map((entry) => /^[\w-]+/.exec(entry)![0])
    .filter((name) => name !== 'help');
  return [
    command,
    ...[...flags, ...choices].map((name) => `${command} ${name}`),
    ...subcommands.flatMap((name) => listCommandNames(program, [...words, name])),
  ];
}

/** The codes in the generated list of docs/troubleshooting.md, which holds every error that a person can meet. */
export function listDocumentedCodes(page: string): string[] {
  return page.match(/(?<=^- `)[a-z0-9-]+(?=`: )/gm) ?? [];
}
