import fs from 'node:fs';
import path from 'node:path';
import { buildApp } from './build-app.ts';
import { buildExecutable } from './build-executable.ts';
import { bundledFiles, repository } from './bundle.ts';
import { renderNotices } from './notices.ts';

await buildApp();
await buildExecutable();

// Last, to cover all that was bundled.
fs.writeFileSync(path.join(repository, 'dist/THIRD-PARTY-NOTICES.txt'), renderNotices(bundledFiles));
