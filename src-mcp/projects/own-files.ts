import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** Writes a file of Qiongli's own data folder, whole or not at all. One that has this text already keeps its time. */
export function writeOwnFile(file: string, text: string): void {
  if (fs.existsSync(file) && fs.readFileSync(file, 'utf8') === text) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const hidden = path.join(path.dirname(file), `.${randomUUID()}`);
  fs.writeFileSync(hidden, text, { mode: 0o600 });
  fs.renameSync(hidden, file);
}
