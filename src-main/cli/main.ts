import './jitless.ts';
import { startupSnapshot } from 'node:v8';
import { thisMachine } from '../../src-core/machine.ts';
import { runEmbeddedParser } from '../../src-mcp/library/parser/embedded.ts';
import { runCli } from './program.ts';

// Module bodies run once, at build time, into the start-up snapshot. Nothing in them may read the machine.
startupSnapshot.setDeserializeMainFunction(() => {
  const args = process.argv.slice(2);
  // The parser is started with no environment, so it must not look for a home or data folder.
  if (args[0] === 'parse') runEmbeddedParser();
  else void runCli(thisMachine(), args);
});
