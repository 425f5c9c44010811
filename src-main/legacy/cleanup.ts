import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { followLinks, decodeUtf8 } from '../../src-core/changes/disk.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import { toml } from '../../src-core/changes/formats/toml.ts';
import { Planner, type Plan } from '../../src-core/changes/plan.ts';
import type { Store } from '../../src-core/store/store.ts';
import { readKey } from '../hosts/host-files.ts';
import type { Leftover } from '../hosts/host.ts';
import { listingGeneration } from '../hosts/legacy-signatures.ts';
import { refuseWrongUser } from '../install/installer.ts';
import { findLeftovers } from './leftovers.ts';

const MARKER_LINE = /^# (BEGIN|END) QIONGLI MANAGED MCP[ \t]*(\r?\n|$)/gm;

/** Other programs have put their own tables between the markers, so only the two comment lines go with the keys. */
function removeFromToml(planner: Planner, file: string, keys: Key[]): void {
  const place = followLinks(file);
  const found = decodeUtf8(planner.observe(place).bytes!, file);
  const text = toml.write(
    found,
    keys.map((key) => [key, undefined]),
    file,
  );
  const unmarked = keys.some(([table]) => table === 'mcp_servers') ? text.replace(MARKER_LINE, '') : text;
  const meansTheSame = isDeepStrictEqual(toml.read(unmarked, [], file), toml.read(text, [], file));
  planner.file(place, meansTheSame ? unmarked : text);
  planner.markOwned(place, { format: 'toml', keys });
}

function removeKeys(planner: Planner, file: string, leftovers: Leftover[]): void {
  const keys = leftovers.map(({ key }) => key!);
  if (file.endsWith('.toml')) return removeFromToml(planner, file, keys);
  if (leftovers[0]!.kind !== 'listing')
    return planner.keys(
      file,
      'json',
      keys.map((key) => [key, undefined]),
    );
  const listed = readKey({ file, format: 'json', key: ['plugins'] }) as unknown[];
  planner.keys(file, 'json', [[['plugins'], listed.filter((entry) => !listingGeneration(entry))]]);
}

/** Removes every leftover that is Qiongli's to remove. Its backups are never pruned. */
export function planCleanup(store: Store): Plan {
  refuseWrongUser(store.machine);
  const planner = new Planner();
  const leftovers = findLeftovers(store).filter(({ byHand }) => !byHand);
  // Keys first: Codex cannot list any plugin while a registered marketplace's folder is missing.
  const inFiles = Map.groupBy(
    leftovers.filter(({ key }) => key),
    (leftover) => leftover.path,
  );
  for (const [file, inFile] of inFiles) removeKeys(planner, file, inFile);
  const oldHome = path.join(store.machine.home, '.qiongli');
  for (const { path: place } of leftovers.filter(({ key }) => !key)) {
    planner.remove(place);
    for (let above = path.dirname(place); above.startsWith(oldHome); above = path.dirname(above)) {
      planner.removeIfEmpty(above);
    }
  }
  // An old server entry may hold literature keys.
  return planner.plan({
    kind: 'clean-up',
    action: 'clean-up',
    subject: { kind: 'chore', id: 'legacy' },
    facts: { contents: 'hidden' },
  });
}
