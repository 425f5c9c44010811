// A word processor keeps an open document in memory, and its next save would overwrite whatever was written meanwhile.
import fs from 'node:fs';
import path from 'node:path';

/** The file that Word, WPS or LibreOffice keeps beside a document while it is open. */
export function findLockFile(place: string): string | undefined {
  const { dir, name, base, ext } = path.parse(place);
  if (ext.toLowerCase() !== '.docx') return undefined;
  // Word drops one or two characters from a name of seven or more.
  const dropped = Math.min(2, Math.max(0, name.length - 6));
  return [`~$${base.slice(dropped)}`, `~$${base}`, `~$${base.slice(2)}`, `.~lock.${base}#`].find((lock) =>
    fs.existsSync(path.join(dir, lock)),
  );
}
