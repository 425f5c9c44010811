import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { realHosts, runHost } from '../rig/hosts.ts';
import { accepted, installedIn } from '../rig/journey.ts';
import { EFFECT, forms, paperFiles, readLedger } from '../rig/paper.ts';
import { writeFiles } from '../rig/scratch.ts';
import { inTerminal } from '../rig/terminal.ts';

test.each(realHosts)(
  'in the real %s, a careless draft is refused, mended from the refusal alone, and applied',
  async (host) => {
    const place = await installedIn(host);
    writeFiles(place.project, { ...(await paperFiles()), 'paper/main.tex': forms.latex.wrap('END') });
    const { result: runId } = await runHost(place, host, 'Use Qiongli to add what Lin found.', async (model) => {
      const { runId, handoffs } = await accepted(model, 'start', { tasks: ['F7'], mode: 'duo', strict: true });
      const { handoffSha256, outputs } = handoffs[0];
      const { evidenceId } = await accepted(model, 'read', { handoffSha256, path: 'sources/lin.pdf', page: 3 });
      const claims = [{ text: 'The error is small.', at: 'Its standard error', evidenceId, quote: EFFECT }];
      const work = { handoffSha256, role: 'primary', summary: 'Adds the error.', claims };
      const careless = 'Its standard error is 0.0606 \\citep[p.~88]{lin2020}.\n\nWe saw 73 schools.';
      const { error } = await model.call('submit', {
        ...work,
        files: [{ path: outputs[0], edits: [{ old: 'END', new: careless }] }],
      });
      expect(error.code).toBe('sentences-untraced');

      const [, wrongNumber, number] = /number-unmatched: ([\d.]+) is not in “.*?(\d\.\d+)/.exec(error.message)!;
      const [, wrongPage, page] = /wrong-page: .*?p\. (\d+).*quote is on p\. (\d+)/.exec(error.message)!;
      const [, unsupported] = /“(.*)”\n {2}no-evidence/.exec(error.message)!;
      const edits = [
        { old: wrongNumber, new: number },
        { old: wrongPage, new: page },
      ];
      const mended = await accepted(model, 'submit', {
        ...work,
        keptFiles: /keptFiles: "(\w+)"/.exec(error.fix)![1],
        files: [{ path: /path (\S+)<its path>/.exec(error.fix)![1] + outputs[0], edits }],
        untraced: [{ at: unsupported, reason: 'Our own count.' }],
      });
      const review = { handoffSha256: mended.handoffs[0].handoffSha256 };
      await accepted(model, 'read', { ...review, path: 'qiongli:draft' });
      await accepted(model, 'submit', { ...review, role: 'reviewer', summary: 'Sound.', verdict: 'pass' });
      return runId;
    });

    const { code, shown } = await inTerminal(place, ['approve', runId, 'F7'], () => 'y');
    expect([code, shown]).toEqual([0, expect.stringMatching(/no-evidence.*73 schools.*Our own count/)]);
    expect(fs.readFileSync(path.join(place.project, 'paper/main.tex'), 'utf8')).toContain('0.050596 \\citep[p.~103]');
    expect(readLedger(place)).toMatchObject([{ status: 'supported' }]);
  },
);
