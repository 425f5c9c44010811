import path from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../rig/app.ts';
import { qiongli } from '../rig/executable.ts';
import { onlineProject, works } from '../rig/services.ts';
import { openZotero } from '../rig/zotero.ts';

test('the app turns look-ups on, checks the references and links Zotero', async () => {
  const files = {
    'paper.md': 'Sleep is a cure [@gone].\n',
    'refs.bib': `@article{gone, title = {${works[2]!.title}}, author = {Gone, A. and others}, doi = {10.5555/gone}}`,
  };
  const { place, services } = await onlineProject(files, works, false);
  openZotero(path.join(place.home, 'Zotero')).addItem({ title: 'Naps', citationKey: 'naps' }, 2);
  await qiongli(place, ['project', 'add']);
  const { page, press, button, sees, goTo, follow } = await openApp(place);
  await goTo('Settings');
  await press(page.getByRole('checkbox', { name: /Look papers up online/ }), 'Space');
  await goTo('Projects');
  await follow(/my paper/);
  await button('Link Zotero…');
  await button('Link', page.getByRole('listitem').filter({ hasText: 'Thesis / Sleep' }));
  await sees('Linked 1 item and 0 PDFs');
  await button('Check the manuscript');
  await sees(/Checked 1 document/);
  expect(services.requests).toEqual([]);
  await button('Look up the references');
  await sees('References looked up · 1 retracted');
  await sees(/"gone" has been retracted/);
});
