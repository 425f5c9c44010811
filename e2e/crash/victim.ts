// Performs one operation and is killed at the given write step. A start-up snapshot, because it is run so often.
import { startupSnapshot } from 'node:v8';
import { thisMachine } from '../../src-core/machine.ts';
import { perform } from './operations.ts';
import { watchWrites } from './write-steps.ts';

startupSnapshot.setDeserializeMainFunction(() => {
  let stepsLeft = Number(process.env.STEP);
  watchWrites((step, run) => {
    if (stepsLeft-- > 0) return run();
    step.begin();
    return process.kill(process.pid, 'SIGKILL');
  });
  perform(thisMachine(), JSON.parse(process.env.OPERATION!));
});
