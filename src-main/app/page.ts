import fs from 'node:fs';
import path from 'node:path';
import { app, protocol, session } from 'electron';

const ORIGIN = 'app://qiongli/';
export const PAGE = `${ORIGIN}index.html`;

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'img'].map((kind) => `${kind}-src 'self'`),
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
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges: { standard: true, secure: true } }]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

/** The window can load the files of one flat folder, and nothing else from the disk or the network. */
export function servePage(folder: string): void {
  protocol.handle('app', ({ url }) => {
    const file = path.join(folder, path.basename(new URL(url).pathname));
    const type = TYPES[path.extname(file)];
    if (!type || !fs.existsSync(file)) return new Response(null, { status: 404 });
    return new Response(fs.readFileSync(file), {
      headers: { 'content-type': type, 'content-security-policy': POLICY },
    });
  });
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !url.startsWith(ORIGIN) }));
  defaultSession.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}
