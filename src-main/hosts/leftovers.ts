// What Qiongli 1.x and 2.x left in the hosts that they supported.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { linkTarget } from '../../src-core/changes/disk.ts';
import { faults } from '../../src-core/errors.ts';
import { readHint } from './host-files.ts';
import type { Generation, Leftover, Place } from './host.ts';
import {
  isOldServer,
  listingGeneration,
  listPaths,
  LOCAL_MARKETPLACES,
  findPluginGeneration,
  findPluginIdGeneration,
  findSkillGeneration,
} from './legacy-signatures.ts';

const CLEAN_UP = [
  'Clean up under Support in the app, or run "qiongli legacy clean". You see a preview first, and it can be undone.',
  '请在应用的“支持”页面中清理，或运行 "qiongli legacy clean"。清理前会先显示预览，之后也可以撤销。',
] as const;

const leftoverFault = faults({
  'legacy-skill': (path: string) => ({
    location: { file: path },
    en: [`${path} is a skill of an earlier Qiongli, and the model may follow it instead of this one.`, CLEAN_UP[0]],
    zh: [`${path} 是旧版穷理的技能，模型可能会遵循它而不是当前版本。`, CLEAN_UP[1]],
  }),
  'legacy-server': (path: string) => ({
    location: { file: path },
    en: [`${path} still starts the server of Qiongli 1.x, whose tools compete with this version's.`, CLEAN_UP[0]],
    zh: [`${path} 仍在启动穷理 1.x 的服务器，其工具会与当前版本冲突。`, CLEAN_UP[1]],
  }),
  'legacy-plugin': (plugin: string) => ({
    en: [`The plugin ${plugin} of an earlier Qiongli is still loaded beside this one.`, CLEAN_UP[0]],
    zh: [`旧版穷理的插件 ${plugin} 仍与当前版本同时加载。`, CLEAN_UP[1]],
  }),
  'legacy-plugin-recorded': (id: string) => ({
    en: [
      `Claude Code still has the plugin ${id} of an earlier Qiongli installed.`,
      `Run "claude plugin uninstall ${id}". Qiongli does not edit Claude Code's own records.`,
    ],
    zh: [
      `Claude Code 中仍安装着旧版穷理的插件 ${id}。`,
      `请运行 "claude plugin uninstall ${id}"。穷理不会修改 Claude Code 自己的记录。`,
    ],
  }),
});

const Tables = z.record(z.string(), z.unknown()).catch({});

/** What a skills folder holds, and the links into it among the host's commands. */
export function findOldSkills(folder: string, host?: string): Leftover[] {
  const skills = listPaths(path.join(folder, 'skills')).flatMap((place): Leftover[] => {
    if (!/^(qiongli-|research-paper-workflow)/.test(path.basename(place))) return [];
    const generation = findSkillGeneration(place) ?? findPluginGeneration(place);
    const conflict = host ? { host, problem: leftoverFault('legacy-skill', place) } : undefined;
    return generation ? [{ kind: 'skill', generation, path: place, conflict }] : [];
  });
  const links = ['commands', 'workflows'].flatMap((name) => listPaths(path.join(folder, name)));
  const commands = links.flatMap((link): Leftover[] => {
    const target = path.resolve(path.dirname(link), linkTarget(link) ?? '');
    const skill = skills.find((old) =>
      [old.path, fs.realpathSync(old.path)].some((at) => target.startsWith(at + path.sep)),
    );
    return skill ? [{ kind: 'command', generation: skill.generation, path: link }] : [];
  });
  return [...skills, ...commands];
}

function findOldServer(file: string, table: string, host: string): Leftover[] {
  if (!isOldServer(readHint(file, z.object({ [table]: Tables }))?.[table]?.qiongli)) return [];
  const conflict = { host, problem: leftoverFault('legacy-server', file) };
  return [{ kind: 'server', generation: '1.x', path: file, key: [table, 'qiongli'], conflict }];
}

export function findOldListings(home: string): Leftover[] {
  const file = path.join(home, '.agents', 'plugins', 'marketplace.json');
  const listed = readHint(file, z.object({ plugins: z.array(z.unknown()) }))?.plugins ?? [];
  const generations = listed.flatMap((entry) => listingGeneration(entry) ?? []);
  return generations.map((generation) => ({ kind: 'listing', generation, path: file, key: ['plugins'] }));
}

function marketplaceGeneration(name: string): Generation {
  return name === 'qiongli-local' ? '1.x' : '2.x';
}

export function findCodexLeftovers({ machine, folder }: Place): Leftover[] {
  const file = path.join(folder, 'config.toml');
  const config = readHint(file, z.object({ plugins: Tables, marketplaces: Tables }));
  const personalIsOld = findOldListings(machine.home).some(({ generation }) => generation === '1.x');
  const plugins = Object.entries(config?.plugins ?? {}).flatMap(([id, table]): Leftover[] => {
    const generation = findPluginIdGeneration(id, personalIsOld);
    if (!generation) return [];
    const isOff = z.object({ enabled: z.literal(false) }).safeParse(table).success;
    const conflict = isOff ? undefined : { host: 'codex', problem: leftoverFault('legacy-plugin', id) };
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
  return [
    ...findOldServer(file, 'mcp_servers', 'codex'),
    ...plugins,
    ...marketplaces,
    ...findOldSkills(folder, 'codex'),
  ];
}

export function findClaudeLeftovers(place: Place, stateFile: string): Leftover[] {
  const host = 'claude-code';
  const installed = path.join(place.folder, 'plugins', 'installed_plugins.json');
  const plugins = Object.keys(readHint(installed, z.object({ plugins: Tables }))?.plugins ?? {}).flatMap(
    (id): Leftover[] => {
      const generation = findPluginIdGeneration(id, false);
      if (!generation) return [];
      const conflict = { host, problem: leftoverFault('legacy-plugin-recorded', id) };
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
    ...findOldServer(stateFile, 'mcpServers', host),
    ...plugins,
    ...marketplaces,
    ...findOldSkills(place.folder, host),
  ];
}
