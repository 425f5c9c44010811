import { expect, test } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { hostPath, runHost } from '../rig/hosts.ts';
import { writeFiles } from '../rig/scratch.ts';
import { windowsProfile } from '../rig/windows-profile.ts';
import { fixtureFiles, fixtureWorkflow } from '../rig/workflow.ts';

test('Codex for Windows completes a duo run', async () => {
  const place = windowsProfile();
  writeFiles(place.project, fixtureFiles);
  const installed = await qiongli(place, ['install', 'codex', '--yes', '--activate'], { PATH: hostPath(place) });
  expect(installed).toMatchObject({ code: 0 });
  const { result } = await runHost(place, 'codex', 'Frame my question.', fixtureWorkflow);
  expect(result.applied).toMatchObject({ state: 'awaiting-approval' });
});
