import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { linkTarget } from '../../src-core/changes/disk.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import type { QiongliError } from '../../src-core/errors.ts';
import type { Store } from '../../src-core/store/store.ts';
import { stateFile } from '../hosts/claude-code.ts';
import { readHint } from '../hosts/host-files.ts';
import type { Place } from '../hosts/host.ts';
import { hostNamed } from '../hosts/registry.ts';
import { placeOf } from '../install/installer.ts';
import { legacyFault } from './faults.ts';
import {
  isLauncher,
  isOldServer,
  listingGeneration,
  LOCAL_MARKETPLACES,
  placesIn,
  pluginGeneration,
  pluginIdGeneration,
  skillGeneration,
  type Generation,
} from './signatures.ts';

export interface Leftover {
  kind: 'skill' | 'command' | 'plugin' | 'server' | 'marketplace' | 'listing' | 'launcher';
  generation: Generation;
  path: string;
  /** Set when the leftover is only this key of the file. */
  key?: Key;
  /** Set when it gets in the way of this version. */
  conflict?: { host: string; problem: QiongliError };
  /** The host's own command, when it is in a record that only the host may edit. Clean-up leaves it. */
  byHand?: string;
}

const Tables = z.record(z.string(), z.unknown()).catch({});
const LAUNCHERS = ['qiongli', 'qiongli-bootstrap', 'ql', 'research-skills', 'rsk', 'rsw'];

/** What a skills folder holds, and the links into it among the host's commands. */
function skillsIn(folder: string, host?: string): Leftover[] {
  const skills = placesIn(path.join(folder, 'skills')).flatMap((place): Leftover[] => {
    if (!/^(qiongli-|research-paper-workflow)/.test(path.basename(place))) return [];
    const generation = skillGeneration(place) ?? pluginGeneration(place);
    const conflict = host ? { host, problem: legacyFault('legacy-skill', place) } : undefined;
    return generation ? [{ kind: 'skill', generation, path: place, conflict }] : [];
  });
  const links = ['commands', 'workflows'].flatMap((name) => placesIn(path.join(folder, name)));
  const commands = links.flatMap((link): Leftover[] => {
    const target = path.resolve(path.dirname(link), linkTarget(link) ?? '');
    const skill = skills.find((old) =>
      [old.path, fs.realpathSync(old.path)].some((at) => target.startsWith(at + path.sep)),
    );
    return skill ? [{ kind: 'command', generation: skill.generation, path: link }] : [];
  });
  return [...skills, ...commands];
}

function serverIn(file: string, table: string, host: string): Leftover[] {
  if (!isOldServer(readHint(file, z.object({ [table]: Tables }))?.[table]?.qiongli)) return [];
  const conflict = { host, problem: legacyFault('legacy-server', file) };
  return [{ kind: 'server', generation: '1.x', path: file, key: [table, 'qiongli'], conflict }];
}

function personalListings(home: string): Leftover[] {
  const file = path.join(home, '.agents', 'plugins', 'marketplace.json');
  const listed = readHint(file, z.object({ plugins: z.array(z.unknown()) }))?.plugins ?? [];
  const generations = listed.flatMap((entry) => listingGeneration(entry) ?? []);
  return generations.map((generation) => ({ kind: 'listing', generation, path: file, key: ['plugins'] }));
}

function marketplaceGeneration(name: string): Generation {
  return name === 'qiongli-local' ? '1.x' : '2.x';
}

function inCodex({ machine, folder }: Place): Leftover[] {
  const file = path.join(folder, 'config.toml');
  const config = readHint(file, z.object({ plugins: Tables, marketplaces: Tables }));
  const personalIsOld = personalListings(machine.home).some(({ generation }) => generation === '1.x');
  const plugins = Object.entries(config?.plugins ?? {}).flatMap(([id, table]): Leftover[] => {
    const generation = pluginIdGeneration(id, personalIsOld);
    if (!generation) return [];
    const isOff = z.object({ enabled: z.literal(false) }).safeParse(table).success;
    const conflict = isOff ? undefined : { host: 'codex', problem: legacyFault('legacy-plugin', id) };
    const cache = path.join(folder, 'plugins', 'cache', ...id.split('@').reverse());
    const copy: Leftover[] = fs.existsSync(cache) ? [{ kind: 'plugin', generation, path: cache }] : [];
    return [{ kind: 'plugin', generation, path: file, key: ['plugins', id], conflict }, ...copy];
  });
  const marketplaces = LOCAL_MARKETPLACES.filter((name) => config?.marketplaces[name]).map((name): Leftover => ({
    kind: 'marketplace',
    generation: marketplaceGeneration(name),
    path: file,
    key: ['marketplaces', name],
  }));
  return [...serverIn(file, 'mcp_servers', 'codex'), ...plugins, ...marketplaces, ...skillsIn(folder, 'codex')];
}

function inClaudeCode(place: Place): Leftover[] {
  const host = 'claude-code';
  const installed = path.join(place.folder, 'plugins', 'installed_plugins.json');
  const plugins = Object.keys(readHint(installed, z.object({ plugins: Tables }))?.plugins ?? {}).flatMap(
    (id): Leftover[] => {
      const generation = pluginIdGeneration(id, false);
      if (!generation) return [];
      const conflict = { host, problem: legacyFault('legacy-plugin-recorded', id) };
      return [
        {
          kind: 'plugin',
          generation,
          path: installed,
          key: ['plugins', id],
          conflict,
          byHand: `claude plugin uninstall ${id}`,
        },
      ];
    },
  );
  const known = path.join(place.folder, 'plugins', 'known_marketplaces.json');
  const marketplaces = LOCAL_MARKETPLACES.filter((name) => readHint(known, Tables)?.[name]).map((name): Leftover => ({
    kind: 'marketplace',
    generation: marketplaceGeneration(name),
    path: known,
    key: [name],
    byHand: `claude plugin marketplace remove ${name}`,
  }));
  return [
    ...serverIn(stateFile(place), 'mcpServers', host),
    ...plugins,
    ...marketplaces,
    ...skillsIn(place.folder, host),
  ];
}

function inHome(home: string): Leftover[] {
  const local = path.join(home, '.qiongli', 'plugins', 'claude-code', 'qiongli-local');
  const folders = [
    path.join(home, '.agents', 'plugins'),
    path.join(home, '.qiongli', 'plugins', 'codex'),
    path.join(local, 'plugins'),
    home,
  ].flatMap(placesIn);
  const plugins = folders
    .filter((place) => /^(qiongli(-codex|-claude|-next.*)?|\.qiongli-skills)$/.test(path.basename(place)))
    .flatMap((place): Leftover[] => {
      const generation = pluginGeneration(place);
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
  const gemini = ['.gemini', '.gemini/antigravity'].flatMap((name) => skillsIn(path.join(home, name)));
  return [...personalListings(home), ...plugins, ...marketplace, ...launchers, ...gemini];
}

const IN_HOST: Record<string, (place: Place) => Leftover[]> = { codex: inCodex, 'claude-code': inClaudeCode };

function inHost(store: Store, hostId: string): Leftover[] {
  return IN_HOST[hostId]?.(placeOf(store, hostNamed(hostId))) ?? [];
}

/** What Qiongli 1.x and 2.x left on this machine. Writes nothing. */
export function findLeftovers(store: Store): Leftover[] {
  return [...Object.keys(IN_HOST).flatMap((id) => inHost(store, id)), ...inHome(store.machine.home)];
}

export function leftoverProblems(store: Store, hostId: string): QiongliError[] {
  return inHost(store, hostId).flatMap(({ conflict }) => conflict?.problem ?? []);
}
