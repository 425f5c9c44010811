import path from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import * as assets from '../src-core/assets.ts';

export const repository = path.join(import.meta.dirname, '..');

const inlineAssets: Plugin = {
  name: 'inline-assets',
  setup(bundler) {
    bundler.onLoad({ filter: /src-core[\\/]assets\.ts$/ }, () => ({
      contents: Object.entries(assets)
        .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
        .join('\n'),
    }));
  },
};

/** Every file that this build has bundled so far, for the third-party notices. */
export const bundledFiles = new Set<string>();

/** One CommonJS file for Node 24, unless `options` say otherwise. Paths are relative to the repository. */
export async function bundle(entry: string, outfile: string, options: BuildOptions = {}): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: repository,
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node24',
    format: 'cjs',
    mainFields: ['module', 'main'],
    logLevel: 'warning',
    plugins: [inlineAssets],
    ...options,
    metafile: true,
  });
  for (const { inputs } of Object.values(metafile.outputs))
    Object.keys(inputs).forEach((file) => bundledFiles.add(file));
}
