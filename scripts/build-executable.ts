import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { bundle, bundledFiles, repository } from './bundle.ts';
import { renderNotices } from './notices.ts';

const KEYTAR = 'node_modules/keytar/build/Release/keytar.node';
const SNAPSHOT_HEADER_BYTES = 16;
const SEA_FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd: repository, stdio: 'pipe' });
}

/**
 * Node's own snapshot for a single executable holds compiled code for every built-in module: half its size, and nearly
 * all unused. Only the plain snapshot builder can leave that out, so its work replaces that length-prefixed section.
 */
function slimSnapshot(main: string, blob: string): void {
  const config = 'dist/sea/snapshot.json';
  const slim = 'dist/sea/snapshot.blob';
  fs.writeFileSync(path.join(repository, config), JSON.stringify({ builder: main, withoutCodeCache: true }));
  run(process.execPath, '--snapshot-blob', slim, '--build-snapshot-config', config);
  const whole = fs.readFileSync(path.join(repository, blob));
  const snapshot = fs.readFileSync(path.join(repository, slim));
  const start = whole.indexOf(snapshot.subarray(0, SNAPSHOT_HEADER_BYTES));
  if (start === -1) throw new Error(`${blob} holds no snapshot like ${slim}: this Node lays it out differently.`);
  const end = start + Number(whole.readBigUInt64LE(start - 8));
  whole.writeBigUInt64LE(BigInt(snapshot.length), start - 8);
  fs.writeFileSync(
    path.join(repository, blob),
    Buffer.concat([whole.subarray(0, start), snapshot, whole.subarray(end)]),
  );
}

/**
 * Injecting drops Node's signature but keeps the header's entry for it, which then points at other bytes. The signature
 * is the end of the file, and its entry is the fifth data directory of the PE32+ header.
 */
function removeWindowsSignature(executable: string): void {
  const image = fs.readFileSync(executable);
  const entry = image.readUInt32LE(0x3c) + 168;
  const signatureStart = image.readUInt32LE(entry) || image.length;
  image.fill(0, entry, entry + 8);
  fs.writeFileSync(executable, image.subarray(0, signatureStart));
}

/** The package's "bin" has one name for every system. On Windows that file is a script, which npm starts with Node. */
const NPM_LAUNCHER = `#!/usr/bin/env node
import { spawnSync } from 'node:child_process';

const { status, error } = spawnSync(process.argv[1] + '.exe', process.argv.slice(2), { stdio: 'inherit' });
if (error) throw error;
process.exitCode = status ?? 1;
`;

/** Makes dist/bin/qiongli: this Node with the CLI inside it as a start-up snapshot. */
export async function buildExecutable(): Promise<void> {
  const main = 'dist/sea/main.cjs';
  const blob = 'dist/sea/main.blob';
  const config = 'dist/sea/config.json';
  await bundle('src-main/cli/main.ts', main, {
    external: ['keytar', '*/libraries.ts'],
    minify: true,
    supported: { 'template-literal': false },
  });
  // The snapshot keeps the source, and one wide character doubles its size. With templates lowered to strings, esbuild
  // leaves such characters only in regular expressions, where an escape means the same.
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const source = path.join(repository, main);
  fs.writeFileSync(source, fs.readFileSync(source, 'utf8').replace(/[\u0080-\uffff]/g, escape));
  // Optional: without it, removing the old credential says that no keychain can be reached.
  const hasKeytar = fs.existsSync(path.join(repository, KEYTAR));
  if (hasKeytar) bundledFiles.add(KEYTAR);
  // The executable cannot run import(), and the parser's libraries only need import.meta.url to be some file.
  await bundle('src-mcp/library/parser/main.ts', 'dist/sea/parser.cjs', {
    minify: true,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '"file:///C:/parser.cjs"' },
  });
  await bundle('src-mcp/literature/libraries.ts', 'dist/sea/look-ups.cjs', { minify: true });
  fs.writeFileSync(path.join(repository, 'dist/sea/notices.txt'), renderNotices(bundledFiles));
  const settings = {
    main,
    output: blob,
    assets: {
      notices: 'dist/sea/notices.txt',
      'parser.cjs': 'dist/sea/parser.cjs',
      'look-ups.cjs': 'dist/sea/look-ups.cjs',
      'pdfium.wasm': 'node_modules/@embedpdf/pdfium/dist/pdfium.wasm',
      ...(hasKeytar && { keytar: KEYTAR }),
    },
    useSnapshot: true,
    disableExperimentalSEAWarning: true,
    execArgvExtension: 'none',
  };
  fs.writeFileSync(path.join(repository, config), JSON.stringify(settings));
  run(process.execPath, '--experimental-sea-config', config);
  slimSnapshot(main, blob);

  const executable = path.join(repository, 'dist/bin', process.platform === 'win32' ? 'qiongli.exe' : 'qiongli');
  const isMac = process.platform === 'darwin';
  fs.mkdirSync(path.dirname(executable), { recursive: true });
  fs.rmSync(executable, { force: true });
  fs.copyFileSync(process.execPath, executable);
  if (isMac) run('codesign', '--remove-signature', executable);
  if (process.platform === 'win32') {
    removeWindowsSignature(executable);
    fs.writeFileSync(path.join(repository, 'dist/bin/qiongli'), NPM_LAUNCHER);
  }
  const segment = isMac ? ['--macho-segment-name', 'NODE_SEA'] : [];
  run(
    process.execPath,
    'node_modules/postject/dist/cli.js',
    executable,
    'NODE_SEA_BLOB',
    blob,
    '--sentinel-fuse',
    SEA_FUSE,
    ...segment,
  );
  if (isMac) run('codesign', '--sign', '-', executable);
}
