import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { explain } from './errors.ts';
import { dataFolder, type Machine } from './machine.ts';

export const MAX_LOG_BYTES = 256 * 1024;
export const OLD_LOGS_KEPT = 3;
const CURRENT_LOG = 'qiongli.log';

/** A value of another shape is left out, so that a path or a sentence cannot arrive under an id's name. */
const optionalMatching = (shape: RegExp): z.ZodCatch<z.ZodOptional<z.ZodString>> =>
  z.string().max(48).regex(shape).optional().catch(undefined);
const word = optionalMatching(/^[a-z]+\d{0,3}([-_][a-z]+\d{0,3})*$/);
const id = optionalMatching(/^[a-z]{1,4}-[0-9a-f]{12}$/);
const number = z.number().optional().catch(undefined);

const Facts = z.object({
  action: word,
  host: word,
  tool: word,
  task: optionalMatching(/^[A-Z]{1,2}\d[\dA-Za-z_.]{0,4}$/),
  receipt: id,
  project: id,
  run: id,
  count: number,
  ms: number,
  exit: number,
});
const Line = z.object({ at: z.iso.datetime(), pid: z.int(), event: word, code: word, ...Facts.shape });
export type LogLine = z.infer<typeof Line>;

/** Of `error`, only the code is kept. */
type LogFacts = Partial<z.infer<typeof Facts>> & { error?: unknown };

function logFolder(machine: Machine): string {
  return path.join(dataFolder(machine), 'logs');
}

/** Oldest first: the names of full logs begin with a time, and so sort before the current one. */
function listLogFiles(folder: string): string[] {
  const names = fs.readdirSync(folder).filter((name) => name.endsWith('.log'));
  return names.sort().map((name) => path.join(folder, name));
}

/** Each full log gets its own name, so that two processes that do this at once overwrite nothing. */
function startNewLog(folder: string, at: string): void {
  const full = `${at.replaceAll(':', '')}-${process.hrtime.bigint()}.log`;
  fs.renameSync(path.join(folder, CURRENT_LOG), path.join(folder, full));
  const old = listLogFiles(folder).filter((file) => path.basename(file) !== CURRENT_LOG);
  for (const file of old.slice(0, -OLD_LOGS_KEPT)) fs.rmSync(file, { force: true });
}

/** `event` must be written out in the source. Never throws, and never creates the data folder. */
export function log<Event extends string>(
  machine: Machine,
  event: string extends Event ? never : Event,
  { error, ...facts }: LogFacts = {},
): void {
  try {
    const folder = logFolder(machine);
    const file = path.join(folder, CURRENT_LOG);
    const code = error === undefined ? undefined : explain(error).code;
    const line = Line.parse({ ...facts, at: machine.now().toISOString(), pid: process.pid, event, code });
    if (!fs.existsSync(folder)) fs.mkdirSync(folder, 0o700);
    fs.appendFileSync(file, `${JSON.stringify(line)}\n`, { mode: 0o600 });
    if (fs.statSync(file).size > MAX_LOG_BYTES) startNewLog(folder, line.at);
  } catch {
    // A failure to log must not fail the operation being logged.
  }
}

function parseLine(text: string): LogLine[] {
  try {
    return [Line.parse(JSON.parse(text))];
  } catch {
    return [];
  }
}

/** Oldest first. Whatever `log` could not have written is left out. */
export function readLog(machine: Machine): LogLine[] {
  const folder = logFolder(machine);
  if (!fs.existsSync(folder)) return [];
  return listLogFiles(folder).flatMap((file) => fs.readFileSync(file, 'utf8').split('\n').flatMap(parseLine));
}
