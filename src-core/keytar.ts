import fs from 'node:fs';
import path from 'node:path';

type Keytar = Pick<typeof import('keytar'), 'deletePassword' | 'setPassword' | 'getPassword'>;

export async function loadKeytar(scratchParent: string): Promise<Keytar> {
  const sea = process.versions.electron ? undefined : process.getBuiltinModule('node:sea');
  if (!sea?.isSea()) return (await import('keytar')).default;
  // The single executable carries the addon inside it, and the system loads an addon only from a file.
  const folder = fs.mkdtempSync(path.join(scratchParent, 'keytar-'));
  const file = path.join(folder, 'keytar.node');
  const addon = { exports: {} as Keytar };
  try {
    fs.writeFileSync(file, new Uint8Array(sea.getRawAsset('keytar')));
    process.dlopen(addon, file);
    return addon.exports;
  } finally {
    // Windows does not let go of a loaded file.
    await fs.promises.rm(folder, { recursive: true }).catch(() => {});
  }
}
