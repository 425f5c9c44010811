import fs from 'node:fs';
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

/** zod's `z` is an object that holds all of it, 50 languages included. As a namespace, only what is used is bundled. */
const trimZod: Plugin = {
  name: 'trim-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /src-(core|mcp|main)[\\/].*\.ts$/ }, (file) => ({
      contents: fs.readFileSync(file.path, 'utf8').replace("import { z } from 'zod'", "import * as z from 'zod'"),
      loader: 'ts',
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
    plugins: [inlineAssets, trimZod],
    ...options,
    metafile: true,
  });
  for (const { inputs } of Object.values(metafile.outputs))
    Object.keys(inputs).forEach((file) => bundledFiles.add(file));
}
