import { startVitest } from 'vitest/node';
import { provideElectron, standInNotice } from './setup/electron.ts';

if (provideElectron().isStandIn) console.log(standInNotice);
await import('./build.ts');

const vitest = await startVitest('test', process.argv.slice(2), { run: true });
await vitest.close();

const files = vitest.state.getTestModules();
const states = files.flatMap((file) => [...file.children.allTests()].map((test) => test.result().state));
const passed = states.filter((state) => state === 'passed').length;
// A test that did not run, a file that did not load and a stray error all count as failures.
const otherErrors = [...files.flatMap((file) => file.errors()), ...vitest.state.getUnhandledErrors()];
const failed = states.length - passed + otherErrors.length;
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed > 0 || passed === 0 ? 1 : process.exitCode);
