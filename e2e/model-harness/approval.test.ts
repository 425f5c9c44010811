import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeFiles } from '../rig/scratch.ts';
import { answerForm } from './approval.ts';

function answer(write: (place: ReturnType<typeof scratch>) => object | undefined) {
  const place = scratch();
  writeFiles(place.project, { 'paper/main.tex': '' });
  fs.symlinkSync(place.home, path.join(place.project, 'linked'));
  fs.symlinkSync(path.join(place.home, 'new.md'), path.join(place.project, 'dangling.md'));
  const form: any = { message: 'Write?', _meta: { 'qiongli/approval': write(place) } };
  return answerForm({ projectId: 'scratch', folder: place.project }, form);
}

const writing = (...files: string[]) => ({ projectId: 'scratch', files: ['paper/main.tex', ...files] });

test('approves old and new files in the scratch project', () => {
  expect(answer(() => writing('new/deep/notes.md'))).toEqual({ action: 'accept', content: { approve: true } });
});

test.each<[string, Parameters<typeof answer>[0]]>([
  ['another project', () => ({ ...writing(), projectId: 'other' })],
  ['a parent folder', () => writing('paper/../../notes.md')],
  ['an absolute path', ({ home }) => writing(path.join(home, 'notes.md'))],
  ['a folder whose name only starts the same', ({ project }) => writing(`${project}-2/notes.md`)],
  ['a linked folder', () => writing('linked/new/notes.md')],
  ['a dangling link', () => writing('dangling.md')],
  ['a form that lists no files', () => ({ projectId: 'scratch', files: [] })],
  ['any other form', () => undefined],
])('declines %s', (_, write) => {
  expect(answer(write)).toEqual({ action: 'decline' });
});
