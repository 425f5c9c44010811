// Unpacks what the first release stored (see scripts/release-fixture.ts) into a scratch folder.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { releasedExecutable } from './release.ts';
import { type Scratch, scratch } from './scratch.ts';
import stored from '../compatibility/first-release/stored.json' with { type: 'json' };

const sha256 = (content: string | Buffer) => hash('sha256', content);
const marketplaceName = (root: string) => `codex-${sha256(path.join(root, 'home/.codex')).slice(0, 8)}`;

/**
 * Makes the fixture what the release would have stored under `place.root`. A text that names the old folder gets a new
 * digest, and so does each text that holds that digest. Runs, handoffs, evidence and drafts are not touched.
 */
function relocate(place: Scratch) {
  const marketplaces = path.join(place.data, 'marketplaces');
  const oldMarketplace = marketplaceName(stored.root);
  const newMarketplace = marketplaceName(place.root);
  fs.renameSync(path.join(marketplaces, oldMarketplace), path.join(marketplaces, newMarketplace));

  const files = [place.home, marketplaces, path.join(place.data, 'backups')]
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => ({ file, text: fs.readFileSync(file, 'utf8') }));
  const textsByDigest = new Map(files.map(({ text }) => [sha256(text), text]));
  const relocateText = (text: string): string =>
    text
      .replaceAll(stored.root, place.root)
      .replaceAll(oldMarketplace, newMarketplace)
      .replace(/[0-9a-f]{64}/g, (digest) =>
        textsByDigest.has(digest) ? sha256(relocateText(textsByDigest.get(digest)!)) : digest,
      );

  for (const { file, text } of files) {
    fs.writeFileSync(file, relocateText(text));
    // A backup is named by its digest.
    fs.renameSync(file, path.join(path.dirname(file), relocateText(path.basename(file))));
  }
  using db = new DatabaseSync(path.join(place.data, 'qiongli.db'));
  db.function('relocate', (text) => relocateText(text as string));
  db.exec('UPDATE projects SET root = relocate(root); UPDATE receipts SET document = relocate(document)');
}

/** The archive leaves out the executable that the hosts start, so this machine's build of the release stands there. */
function restoreRuntime(place: Scratch) {
  const [folder] = fs.globSync(path.join(place.data, 'runtime/*'));
  const bytes = fs.readFileSync(releasedExecutable());
  fs.writeFileSync(path.join(folder!, 'qiongli'), bytes, { mode: 0o755 });
  fs.writeFileSync(path.join(folder!, 'runtime.json'), JSON.stringify({ sha256: sha256(bytes), size: bytes.length }));
}

export function unpackFixture() {
  const place = scratch();
  const archive = path.join(import.meta.dirname, '../compatibility/first-release/stored.tar.gz');
  execFileSync('tar', ['-xpzf', archive, '--no-same-owner'], { cwd: place.root });
  relocate(place);
  restoreRuntime(place);
  return { place, runs: stored.runs, unsentSubmission: stored.unsentSubmission };
}
