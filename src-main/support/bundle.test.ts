import path from 'node:path';
import { expect, test } from 'vitest';
import { installing } from '../../e2e/rig/installer.ts';
import { scratch, writeFiles } from '../../e2e/rig/scratch.ts';
import { gatherBundle } from './bundle.ts';

test('takes the file and position of a problem from its fields, whatever its path looks like', async () => {
  const place = scratch();
  const folder = path.join(place.root, 'plugin.json line 7, column 7');
  Object.assign(place.env, { CLAUDE_CONFIG_DIR: folder });
  const { installer, change } = installing(place);
  change('install', 'claude-code');
  writeFiles(folder, { 'settings.json': '{\n  "model": }' });
  const { text } = (await gatherBundle(installer)).find(({ name }) => name === 'hosts.json')!;
  expect(JSON.parse(text).hosts[1].problems).toContainEqual({
    code: 'file-unparsable',
    kind: 'obstacle',
    file: 'settings.json',
    at: 'line 2, column 12',
  });
});
