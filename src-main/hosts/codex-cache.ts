// Codex runs its own copy of the plugin, never our source. Qiongli reads that copy and never fills it.
import path from 'node:path';
import { z } from 'zod';
import { observe, hasSameContent } from '../../src-core/changes/disk.ts';
import { hostFault } from './faults.ts';
import { compareVersions, listEntries, listFilesUnder, readHint } from './host-files.ts';
import type { Condition } from './host.ts';

/** The version folders, with the one that Codex runs last. */
export function listCachedVersions(cache: string): string[] {
  const plugin = path.join(cache, 'qiongli');
  return listEntries(plugin)
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort((one, other) => Number(one === 'local') - Number(other === 'local') || compareVersions(one, other))
    .map((name) => path.join(plugin, name));
}

export function checkCache(cache: string, source: string): Condition[] {
  const manifest = readHint(path.join(source, '.codex-plugin', 'plugin.json'), z.object({ version: z.string() }));
  if (!manifest) return [];
  const versions = listCachedVersions(cache);
  const running = versions.at(-1);
  if (!running) return [{ kind: 'step', cause: hostFault('codex-cache-missing'), setsNo: ['active'] }];
  if (!versions.some((folder) => path.basename(folder) === manifest.version)) {
    return [{ kind: 'step', cause: hostFault('codex-cache-stale'), setsNo: ['active'] }];
  }
  // Codex refreshes its copy only when the version changes, so the cases below need a repair.
  const damage = { kind: 'damage', setsNo: ['active'] } satisfies Partial<Condition>;
  if (path.basename(running) !== manifest.version)
    return [{ ...damage, cause: hostFault('codex-cache-stray', running) }];
  if (listFilesUnder(running).length === 0) return [{ ...damage, cause: hostFault('codex-cache-empty', running) }];
  const differing = listFilesUnder(source).find((name) => {
    const { entry } = observe(path.join(source, name));
    // Codex copies no links.
    return entry?.kind === 'file' && !hasSameContent(entry, observe(path.join(running, name)).entry);
  });
  return differing ? [{ ...damage, cause: hostFault('codex-cache-differs', path.join(running, differing)) }] : [];
}
