// Packages a finished build for this system.
import { parseArgs } from 'node:util';
import { build } from 'electron-builder';
import { repository } from './bundle.ts';
import { provideElectron, standInNotice } from './setup/electron.ts';

const { out, linux } = parseArgs({
  options: { out: { type: 'string', default: 'release' }, linux: { type: 'string', multiple: true } },
}).values;
const { isStandIn, folder, version } = provideElectron();

if (isStandIn) {
  console.error(`${standInNotice}\nOnly a tar.gz is built: the tools for AppImage and deb are downloads too.`);
  process.env.ELECTRON_BUILDER_7ZIP_PATH ??= '/usr/bin/7za';
}
const standIn = {
  electronDist: folder,
  electronVersion: version,
  artifactName: 'Qiongli-${version}-${os}-${arch}-not-for-release.${ext}',
};
const made = await build({
  projectDir: repository,
  publish: 'never',
  linux: linux ?? (isStandIn ? ['tar.gz'] : undefined),
  config: { directories: { output: out }, ...(isStandIn && standIn) },
});
console.log(made.join('\n'));
