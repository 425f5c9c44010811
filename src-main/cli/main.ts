import './jitless.ts';
import { startupSnapshot } from 'node:v8';
import { thisMachine } from '../../src-core/machine.ts';
import { runCli } from './program.ts';

// Module bodies run once, at build time, into the start-up snapshot. Nothing in them may read the machine.
startupSnapshot.setDeserializeMainFunction(() => void runCli(thisMachine(), process.argv.slice(2)));
