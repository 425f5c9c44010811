// Install, upgrade and repair share one planner, which lists how the disk differs from the wanted files.
import fs from 'node:fs';
import path from 'node:path';
import { followLinks } from '../../src-core/changes/disk.ts';
import type { Key } from '../../src-core/changes/formats/format.ts';
import { formats } from '../../src-core/changes/formats/index.ts';
import { Planner } from '../../src-core/changes/plan.ts';
import { canonical, sha256 } from '../../src-core/digest.ts';
import { listFilesUnder, formatJson, readKey, readText } from '../hosts/host-files.ts';
import type { SharedKey } from '../hosts/host.ts';
import { findFileDamage, findKeyDamage } from './damage.ts';
import {
  splitIntoFields,
  MARKER,
  Marker,
  outlineOf,
  buildProjection,
  type Footprint,
  type Install,
} from './footprint.ts';

function groupByFile(keys: SharedKey[]): [file: string, format: string, keys: SharedKey[]][] {
  return [...Map.groupBy(keys, ({ file }) => file)].map(([file, inFile]) => [file, inFile[0]!.format, inFile]);
}

/** The files in our folder that Qiongli wrote. Any other is the user's, and stays. */
function listWrittenFiles(footprint: Footprint, root: string): string[] {
  const { marker, receiptsSinceRemoval } = footprint;
  const receipted = new Set(
    receiptsSinceRemoval.flatMap(({ changes }) => changes.filter(({ after }) => after).map(({ path }) => path)),
  );
  const names = marker?.files ?? outlineOf(footprint).files;
  return listFilesUnder(root).filter(
    (name) => name !== MARKER && (name in names || (!marker && receipted.has(path.join(root, name)))),
  );
}

/** Deepest first. */
function removeEmptyFolders(planner: Planner, folders: string[]): void {
  for (const folder of [...new Set(folders)].sort((one, other) => other.length - one.length)) {
    planner.removeIfEmpty(folder);
  }
}

function foldersOf(root: string, names: string[]): string[] {
  return names.flatMap((name) => name.split('/').map((_, depth, parts) => path.join(root, ...parts.slice(0, depth))));
}

export function planProjection(footprint: Footprint, install: Install): Planner {
  const planner = new Planner();
  const { root } = footprint;
  const { files, keys } = buildProjection(footprint, install);
  if (root) {
    const digests = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, sha256(text)]));
    // First, so that even half an install is recognisably ours.
    planner.file(
      path.join(root, MARKER),
      formatJson(Marker.parse({ ...install, managedBy: 'qiongli-desktop', files: digests })),
    );
    for (const [name, text] of Object.entries(files)) planner.file(path.join(root, name), text);
    const obsolete = listWrittenFiles(footprint, root).filter((name) => !(name in files));
    for (const name of obsolete) planner.remove(path.join(root, name));
    const needed = foldersOf(root, Object.keys(files));
    removeEmptyFolders(
      planner,
      foldersOf(root, obsolete).filter((folder) => !needed.includes(folder)),
    );
  }
  for (const [file, format, inFile] of groupByFile(keys)) {
    const values = inFile.flatMap((shared) => {
      const found = readKey(shared);
      return shared.initial && found !== undefined ? [] : splitIntoFields(shared.key, shared.value, found);
    });
    planner.keys(file, format, values);
  }
  return planner;
}

function withdrawKeys(
  planner: Planner,
  { receiptsSinceRemoval }: Footprint,
  file: string,
  format: string,
  ours: SharedKey[],
): void {
  if (!fs.existsSync(file)) return;
  const place = followLinks(file);
  const earlier = receiptsSinceRemoval.flatMap(({ changes }) => changes).filter((change) => change.path === place);
  const first = earlier.at(-1)?.before;
  const isAsFound = (text: string): boolean => first?.kind === 'file' && first.digest === sha256(text);
  const syntax = formats[format]!;
  const deleting = (keys: Key[]): [Key, unknown][] => keys.map((key) => [key, undefined]);
  const without = (keys: Key[]): string => syntax.write(readText(file), deleting(keys), file);
  const keys = ours.map(({ key }) => key);
  const withoutOurKeys = without(keys);
  // The parent table is deleted too if it is left empty and deleting it restores the file's bytes from before the install.
  const wider = keys.map((key) =>
    canonical(syntax.read(withoutOurKeys, key.slice(0, -1), file)) === '{}' ? key.slice(0, -1) : key,
  );
  if (isAsFound('') && syntax.isEmpty(withoutOurKeys)) {
    planner.file(place, '');
    planner.markOwned(place, { format, keys });
  } else {
    const dropIfEmpty = earlier.some(({ before }) => !before);
    planner.keys(file, format, deleting(isAsFound(without(wider)) ? wider : keys), { dropIfEmpty });
  }
}

/** Removes the host's settings first and the marker last, so that the settings never point at deleted files. */
export function planWithdrawal(footprint: Footprint): Planner {
  const planner = new Planner();
  const { host, place, root, receiptsSinceRemoval } = footprint;
  const outline = outlineOf(footprint);
  for (const [file, format, keys] of groupByFile(outline.keys)) withdrawKeys(planner, footprint, file, format, keys);
  if (host.copies) planner.remove(host.copies(place).folder);
  const created = receiptsSinceRemoval
    .flatMap(({ changes }) => changes)
    .filter(({ before, after }) => !before && after?.kind === 'folder')
    .map((change) => change.path);
  if (root) {
    const written = listWrittenFiles(footprint, root);
    for (const name of [...written, MARKER]) planner.remove(path.join(root, name));
    // A root that the user made, as a folder or a link to one, is not ours to delete.
    const inside = footprint.install ? foldersOf(root, [...written, ...Object.keys(outline.files)]) : [];
    created.push(...inside.filter((folder) => folder !== root || receiptsSinceRemoval.length === 0));
  }
  removeEmptyFolders(planner, created);
  return planner;
}

/** The files in which something of ours was edited by someone else. */
export function listEditedFiles(footprint: Footprint): string[] {
  const { host, root, marker, install } = footprint;
  const files = Object.entries(marker?.files ?? {})
    .map(([name, digest]) => ({ file: path.join(root!, name), digest }))
    .filter(({ file, digest }) => ![undefined, 'file-missing'].includes(findFileDamage(file, digest, host.id)?.code));
  const keys = install ? buildProjection(footprint, install).keys : [];
  const edited = [...files, ...keys.filter((shared) => findKeyDamage(shared, host.id)?.code === 'config-entry-edited')];
  return [...new Set(edited.map(({ file }) => file))];
}
