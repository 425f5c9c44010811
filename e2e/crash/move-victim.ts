// Moves a data folder and is killed at the given write step.
import { moveDataFolder } from '../../src-core/store/move.ts';
import { watchWrites } from './write-steps.ts';

let stepsLeft = Number(process.argv[2]);
watchWrites((step, run) => {
  if (stepsLeft-- > 0) return run();
  step.begin();
  return process.kill(process.pid, 'SIGKILL');
});
moveDataFolder(JSON.parse(process.argv[3]!));
