import path from 'node:path';
import { build } from 'electron-builder';
import { repository } from './bundle.ts';
import { electronRuntime, standInNotice } from './setup/electron.ts';

/** Packages a finished build for this system, and returns the files made. `linux` narrows the Linux targets. */
export async function packageApp(output: string, linux?: string[]): Promise<string[]> {
  const { isStandIn, folder, version } = electronRuntime();
  const options = { projectDir: repository, publish: 'never' } as const;
  if (!isStandIn) return build({ ...options, linux, config: { directories: { output } } });

  console.error(`${standInNotice}\nOnly a tar.gz is built: the tools for AppImage and deb are downloads too.`);
  process.env.ELECTRON_BUILDER_7ZIP_PATH ??= '/usr/bin/7za';
  const artifactName = 'Qiongli-${version}-${os}-${arch}-not-for-release.${ext}';
  const config = { directories: { output }, electronDist: folder, electronVersion: version, artifactName };
  return build({ ...options, linux: ['tar.gz'], config });
}

if (import.meta.main) {
  await import('./build.ts');
  console.log((await packageApp(path.join(repository, 'release'))).join('\n'));
}
