import path from 'node:path';
import { build, type Configuration } from 'electron-builder';
import { repository } from './bundle.ts';
import { electronRuntime, standInNotice } from './setup/electron.ts';

/** Packages a finished build for this system, and returns the files made. `linux` narrows the Linux targets. */
export async function packageApp(output: string, linux?: string[]): Promise<string[]> {
  const { isStandIn, folder, version } = electronRuntime();
  const config: Configuration = { directories: { output } };
  if (isStandIn) {
    console.error(`${standInNotice}\nOnly a tar.gz is built: the tools for AppImage and deb are downloads too.`);
    config.electronDist = folder;
    config.electronVersion = version;
    config.artifactName = 'Qiongli-${version}-${os}-${arch}-not-for-release.${ext}';
    process.env.ELECTRON_BUILDER_7ZIP_PATH ??= '/usr/bin/7za';
  }
  return build({ projectDir: repository, config, linux: isStandIn ? ['tar.gz'] : linux, publish: 'never' });
}

if (import.meta.main) {
  await import('./build.ts');
  console.log((await packageApp(path.join(repository, 'release'))).join('\n'));
}
