import fs from 'node:fs';
import path from 'node:path';
import { buildExecutable } from './build-executable.ts';
import { bundledFiles, repository } from './bundle.ts';
import { notices } from './notices.ts';

await buildExecutable();

// Last, to cover all that was bundled. keytar is the one package that ships outside a bundle, where it compiled.
const keytar = fs.globSync('node_modules/keytar/package.json', { cwd: repository });
const shipped = [...bundledFiles, ...keytar.map((file) => file.replaceAll(path.sep, '/'))];
fs.writeFileSync(path.join(repository, 'dist/THIRD-PARTY-NOTICES.txt'), notices(shipped));
