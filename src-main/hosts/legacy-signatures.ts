// How the files of earlier versions are told from the user's own. A name alone proves nothing.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { listEntries, readHint, readText } from './host-files.ts';
import type { Generation } from './host.ts';

const MAX_SCRIPT_BYTES = 1024 * 1024;
export const LOCAL_MARKETPLACES = ['qiongli-local', 'qiongli-cli-local'];

/** Empty for a file that is large or unreadable, so that it matches no signature. */
function readSmallText(file: string): string {
  try {
    return fs.statSync(file).size > MAX_SCRIPT_BYTES ? '' : readText(file);
  } catch {
    return '';
  }
}

export function listPaths(folder: string): string[] {
  try {
    return listEntries(folder)
      .map(({ name }) => path.join(folder, name))
      .sort();
  } catch {
    return [];
  }
}

export function findSkillGeneration(folder: string): Generation | undefined {
  const text = readSmallText(path.join(folder, 'SKILL.md'));
  const name = /^name:\s*["']?([\w-]+)/m.exec(text)?.[1];
  if (name === 'research-paper-workflow') return '1.x';
  const major = /Qiongli version: v([12])\./.exec(text)?.[1];
  return major && (name === 'qiongli' || name === 'qiongli-workflow') ? (`${major}.x` as Generation) : undefined;
}

export function isLauncher(file: string): boolean {
  return readSmallText(file).includes('CLI_FLAVOR="shell-bootstrap"');
}

export function isOldServer(entry: unknown): boolean {
  return z
    .object({
      command: z.string().regex(/(^|[\\/])qiongli(\.\w+)?$/),
      args: z.tuple([z.literal('mcp'), z.literal('serve')], z.string()),
    })
    .safeParse(entry).success;
}

function hasManifestNamed(folder: string, manifests: string[], names: string[]): boolean {
  return manifests.some((manifest) => readHint(path.join(folder, manifest), z.object({ name: z.enum(names) })));
}

/** A Git checkout has the same manifests as an installed copy, but is someone's work. */
export function findPluginGeneration(folder: string): Generation | undefined {
  if (fs.existsSync(path.join(folder, '.git'))) return undefined;
  const Managed = z.object({ managed_by: z.literal('qiongli-cli'), plugin: z.literal('qiongli') });
  if (readHint(path.join(folder, '.qiongli-managed.json'), Managed)) return '1.x';
  const receipts = ['codex-plugin-bundle', 'claude-plugin-bundle', 'materialization'];
  const isSecond =
    receipts.some((name) => /^\s*\{\s*"/.test(readSmallText(path.join(folder, `.qiongli-${name}.json`)))) ||
    hasManifestNamed(folder, ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json'], ['qiongli-next']) ||
    hasManifestNamed(
      folder,
      ['.agents/plugins/marketplace.json', '.claude-plugin/marketplace.json'],
      ['qiongli-cli-local'],
    );
  return isSecond ? '2.x' : undefined;
}

const Listing = z.object({
  name: z.string(),
  source: z.union([z.string(), z.object({ path: z.string() }).transform((source) => source.path)]),
  metadata: z.object({ managedBy: z.unknown().optional() }).optional(),
});

/** An entry of the personal marketplace, which also lists the user's own plugins. */
export function listingGeneration(entry: unknown): Generation | undefined {
  const listing = Listing.safeParse(entry).data;
  if (listing?.name === 'qiongli' && listing.metadata?.managedBy === 'qiongli-cli') return '1.x';
  return listing?.name === 'qiongli-next' && listing.source.endsWith('/qiongli-next') ? '2.x' : undefined;
}

/** `qiongli@personal` could be the user's own, so it counts only while the old installer's listing is there. */
export function findPluginIdGeneration(id: string, personalIsOld: boolean): Generation | undefined {
  if (/^qiongli(-next)?(@qiongli-cli-local|-(macos-arm64|windows-x64|linux-x64)@[\w-]+)$/.test(id)) return '2.x';
  if (/^qiongli-next@(personal|qiongli-local|skillsplace)$/.test(id)) return '2.x';
  if (/^qiongli(@qiongli-local|(-[\w-]+)?@skillsplace)$/.test(id)) return '1.x';
  return id === 'qiongli@personal' && personalIsOld ? '1.x' : undefined;
}
