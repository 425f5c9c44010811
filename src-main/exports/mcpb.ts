import fs from 'node:fs';
import path from 'node:path';
import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { version } from '../../src-core/assets.ts';
import { claudeDesktop } from '../hosts/claude-desktop.ts';
import { formatJson } from '../hosts/host-files.ts';
import { buildPluginManifest } from '../hosts/manifest.ts';
import { saveArchive } from '../support/bundle.ts';

const UNIX = 3;
const EXECUTABLE_FILE = 0o100755 << 16;

function buildManifest(entryPoint: string): object {
  return {
    manifest_version: '0.3',
    ...buildPluginManifest(version),
    display_name: 'Qiongli',
    license: 'MIT',
    server: {
      type: 'binary',
      entry_point: entryPoint,
      mcp_config: { command: `\${__dirname}/${entryPoint}`, args: ['mcp'], env: { QIONGLI_HOST: claudeDesktop.id } },
    },
    tools_generated: true,
    prompts_generated: true,
    compatibility: { platforms: [process.platform] },
  };
}

/** A Claude Desktop extension that holds the executable, and so suits only systems like this one. */
export async function exportMcpb(executable: string, out: string, options: { replace?: boolean } = {}): Promise<void> {
  const entryPoint = `server/${path.basename(executable)}`;
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  const description = new ZipPassThrough('manifest.json');
  zip.add(description);
  description.push(Buffer.from(formatJson(buildManifest(entryPoint))), true);
  const server = Object.assign(new ZipDeflate(entryPoint, { level: 1 }), { os: UNIX, attrs: EXECUTABLE_FILE });
  zip.add(server);
  // Piece by piece, so that the app's window stays alive meanwhile.
  for await (const piece of fs.createReadStream(executable, { highWaterMark: 1 << 20 })) server.push(piece);
  server.push(new Uint8Array(), true);
  zip.end();
  saveArchive(Buffer.concat(chunks), out, options);
}
