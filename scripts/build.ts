import { buildExecutable } from './build-executable.ts';

await buildExecutable();
