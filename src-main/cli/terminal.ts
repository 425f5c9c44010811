import { createInterface } from 'node:readline/promises';
import { diffLines, type FilePreview } from '../../src-core/changes/preview.ts';
import type { Receipt } from '../../src-core/changes/receipts.ts';
import { QiongliError } from '../../src-core/errors.ts';
import { escapeControlCharacters } from '../../src-mcp/text/plain.ts';

export interface OutputOptions {
  json?: boolean;
}

/** Text for a person. With --json it goes to stderr, so that stdout holds one document. */
export function say(options: OutputOptions, lines: string[]): void {
  if (lines.length > 0)
    (options.json ? process.stderr : process.stdout).write(`${escapeControlCharacters(lines.join('\n'))}\n`);
}

/** Scripts get the documented fields of a receipt, whichever version stored it. */
function omitStorageFields({ version: _version, kind: _kind, ...documented }: Receipt): object {
  return documented;
}

/** A command's result, as JSON or as text. */
export function report(options: OutputOptions, document: object, lines: string[]): void {
  if (!options.json) return say(options, lines);
  const { receipts, unfinished } = document as { receipts?: Receipt[]; unfinished?: Receipt[] };
  const printed = {
    ...document,
    receipts: receipts?.map(omitStorageFields),
    unfinished: unfinished?.map(omitStorageFields),
  };
  process.stdout.write(`${JSON.stringify(printed, null, 2)}\n`);
}

export function reportFailure(options: OutputOptions, error: QiongliError): void {
  if (options.json) report(options, { error }, []);
  else process.stderr.write(escapeControlCharacters(`${error.message} [${error.code}]\n${error.fix}\n`));
}

export function describeCautions({ caution }: Pick<FilePreview, 'caution'>): string[] {
  return caution ? [`  Note: ${caution.message} ${caution.fix}`] : [];
}

export function previewLines(files: FilePreview[]): string[] {
  return files.flatMap((file) => ['', `${file.effect} ${file.path}`, ...describeCautions(file), ...diffLines(file)]);
}

/** Returns only if a person at a terminal says yes. `withoutTerminal` is the fix to offer when nobody can be asked. */
export async function confirm(question: string, withoutTerminal: string): Promise<void> {
  if (!process.stdin.isTTY) {
    throw new QiongliError(
      'confirmation-required',
      'This change needs a yes, and there is no terminal to ask in.',
      withoutTerminal,
    );
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) {
    throw new QiongliError('declined', 'Nothing was changed.', 'Run the command again and answer "y" to go ahead.');
  }
}
