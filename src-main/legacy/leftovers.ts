import path from 'node:path';
import { z } from 'zod';
import type { Store } from '../../src-core/store/store.ts';
import { readHint } from '../hosts/host-files.ts';
import type { Leftover } from '../hosts/host.ts';
import { findOldListings, findOldSkills } from '../hosts/leftovers.ts';
import { isLauncher, listPaths, findPluginGeneration } from '../hosts/legacy-signatures.ts';
import { hosts } from '../hosts/registry.ts';
import { placeOf } from '../install/installer.ts';

const LAUNCHERS = ['qiongli', 'qiongli-bootstrap', 'ql', 'research-skills', 'rsk', 'rsw'];

function findHomeLeftovers(home: string): Leftover[] {
  const local = path.join(home, '.qiongli', 'plugins', 'claude-code', 'qiongli-local');
  const folders = [
    path.join(home, '.agents', 'plugins'),
    path.join(home, '.qiongli', 'plugins', 'codex'),
    path.join(local, 'plugins'),
    home,
  ].flatMap(listPaths);
  const plugins = folders
    .filter((place) => /^(qiongli(-codex|-claude|-next.*)?|\.qiongli-skills)$/.test(path.basename(place)))
    .flatMap((place): Leftover[] => {
      const generation = findPluginGeneration(place);
      return generation ? [{ kind: 'plugin', generation, path: place }] : [];
    });
  const manifest = path.join(local, '.claude-plugin', 'marketplace.json');
  const OnlyOurs = z.object({ plugins: z.array(z.object({ name: z.enum(['qiongli', 'qiongli-next']) })).min(1) });
  const listed = readHint(manifest, OnlyOurs)?.plugins[0]!.name;
  const marketplace: Leftover[] = listed
    ? [{ kind: 'marketplace', generation: listed === 'qiongli' ? '1.x' : '2.x', path: manifest }]
    : [];
  const launchers = LAUNCHERS.map((name) => path.join(home, '.local', 'bin', name))
    .filter(isLauncher)
    .map((file): Leftover => ({ kind: 'launcher', generation: '1.x', path: file }));
  const gemini = ['.gemini', '.gemini/antigravity'].flatMap((name) => findOldSkills(path.join(home, name)));
  return [...findOldListings(home), ...plugins, ...marketplace, ...launchers, ...gemini];
}

/** What Qiongli 1.x and 2.x left on this machine. Writes nothing. */
export function findLeftovers(store: Store): Leftover[] {
  const inHosts = hosts.flatMap((host) => host.findLeftovers?.(placeOf(store, host)) ?? []);
  return [...inHosts, ...findHomeLeftovers(store.machine.home)];
}
