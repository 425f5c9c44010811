import fs from 'node:fs';
import path from 'node:path';
import { app, protocol, session } from 'electron';

const ORIGIN = 'app://qiongli/';
export const PAGE = `${ORIGIN}index.html`;

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font'].map((kind) => `${kind}-src 'self'`),
  // The pages of sources arrive as pictures.
  "img-src 'self' data:",
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
].join('; ');

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Must run before the app is ready. */
export function declarePage(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

/** The window can load the files of one flat folder, and nothing else from the disk or the network. */
export function servePage(folder: string): void {
  // protocol.handle would load Node's whole fetch library, which takes a tenth of the app's start.
  protocol.registerBufferProtocol('app', ({ url }, respond) => {
    const file = path.join(folder, path.basename(new URL(url).pathname));
    const mimeType = TYPES[path.extname(file)];
    if (!mimeType || !fs.existsSync(file)) return respond({ statusCode: 404, data: Buffer.alloc(0) });
    respond({ mimeType, data: fs.readFileSync(file), headers: { 'content-security-policy': POLICY } });
  });
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !url.startsWith(ORIGIN) }));
  defaultSession.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}
