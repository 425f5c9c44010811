// Codex runs its own copy of the plugin, never our source. Qiongli reads that copy and never writes it.
import path from 'node:path';
import { z } from 'zod';
import { observe, sameContent } from '../../src-core/changes/disk.ts';
import { hostFault } from './faults.ts';
import { compareVersions, entriesOf, filesUnder, readHint } from './host-files.ts';
import type { Finding } from './host.ts';

/** The version folders, with the one that Codex runs last. */
export function cachedVersions(cache: string): string[] {
  const plugin = path.join(cache, 'qiongli');
  return entriesOf(plugin)
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort((one, other) => Number(one === 'local') - Number(other === 'local') || compareVersions(one, other))
    .map((name) => path.join(plugin, name));
}

export function cacheFindings(cache: string, source: string): Finding[] {
  const manifest = readHint(path.join(source, '.codex-plugin', 'plugin.json'), z.object({ version: z.string() }));
  if (!manifest) return [];
  const versions = cachedVersions(cache);
  const running = versions.at(-1);
  if (!running) return [{ kind: 'step', cause: hostFault('codex-cache-missing'), denies: ['active'] }];
  if (!versions.some((folder) => path.basename(folder) === manifest.version)) {
    return [{ kind: 'step', cause: hostFault('codex-cache-stale'), denies: ['active'] }];
  }
  // Under the same version Codex never refreshes by itself, so from here on it takes a repair's new version.
  const damage = { kind: 'damage', denies: ['active'] } satisfies Partial<Finding>;
  if (path.basename(running) !== manifest.version)
    return [{ ...damage, cause: hostFault('codex-cache-stray', running) }];
  if (filesUnder(running).length === 0) return [{ ...damage, cause: hostFault('codex-cache-empty', running) }];
  const differing = filesUnder(source).find((name) => {
    const { entry } = observe(path.join(source, name));
    // Codex copies no links.
    return entry?.kind === 'file' && !sameContent(entry, observe(path.join(running, name)).entry);
  });
  return differing ? [{ ...damage, cause: hostFault('codex-cache-differs', path.join(running, differing)) }] : [];
}
