import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { catalogue, findTask, paperTypes } from './catalogue.ts';

const ids = catalogue.map(({ id }) => id);
const needsOf = (id: string) => Object.values(findTask(id).needs).flat();

test('holds 77 tasks, each in a file named after it', () => {
  const files = fs.readdirSync(path.join(import.meta.dirname, '../../assets/tasks'));
  expect(files.toSorted()).toEqual(ids.map((id) => `${id}.yaml`).sort());
  expect(ids).toHaveLength(77);
});

test('no prerequisite dangles, and no choice of any-of leads round in a circle', () => {
  for (const id of ids) {
    const reached = new Set(needsOf(id));
    for (const needed of reached) for (const further of needsOf(needed)) reached.add(further);
    expect([...reached], id).not.toContain(id);
  }
});

test('whatever the researcher is shown is in both languages', () => {
  const shown = [
    ...catalogue.flatMap(({ title, purpose }) => [title, purpose]),
    ...catalogue.flatMap(({ steps }) => steps.flatMap(({ title, waitsFor }) => (waitsFor ? [title, waitsFor] : title))),
    ...paperTypes.map(({ title }) => title),
  ];
  expect(shown.filter(({ en, zh }) => /\p{Script=Han}/u.test(en) || !/\p{Script=Han}/u.test(zh))).toEqual([]);
});

test("a task's steps write exactly its outputs, and can write what they must account for", () => {
  for (const { id, creates, revises, workers, steps } of catalogue) {
    const outputs = [...creates, ...revises];
    expect(outputs.length, id).toBeGreaterThan(0);
    expect(outputs, id).toEqual([...new Set(outputs)]);
    if (steps.length === 0) continue;
    expect(workers, id).toEqual([]);
    expect(new Set(steps.map((step) => step.id)).size, id).toBe(steps.length);
    expect(new Set(steps.flatMap((step) => step.outputs)), id).toEqual(new Set(outputs));
    const uncountable = steps.filter(
      (step) => step.accountsFor && !step.outputs.some((output) => step.accountsFor!.in.startsWith(output)),
    );
    expect(uncountable, id).toEqual([]);
  }
});

test.each(paperTypes)('the $id path reaches each task after what it needs', ({ path: order }) => {
  for (const [at, id] of order.entries()) {
    const { all, any } = findTask(id).needs;
    const isEarlier = (needed: string) => order.slice(0, at).includes(needed);
    expect(all.every(isEarlier) && (any.length === 0 || any.some(isEarlier)), id).toBe(true);
  }
});

test('one output shows that a task is done, unless its work is several documents', () => {
  const several = catalogue.filter(({ creates }) => creates.length > 1).map(({ id }) => id);
  expect(several).toEqual(['B1', 'B5', 'H1', 'I3', 'I7']);
});

test.each(['E3', 'E3_5', 'F5', 'I1', 'I2', 'I3', 'I7'])('%s has its script tried outside the project first', (id) => {
  const { instructions, steps } = findTask(id);
  expect((steps[0]?.instructions ?? instructions).replace(/\s+/g, ' ')).toContain('own shell in a temporary folder');
});
