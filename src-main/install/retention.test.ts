import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { installedPaths, installing, refusalOf } from '../../e2e/rig/installer.ts';
import { scratch, snapshot, writeFiles } from '../../e2e/rig/scratch.ts';
import { applyPlan } from '../../src-core/changes/apply.ts';
import { planUndo } from '../../src-core/changes/undo.ts';
import { applyHostChange, planHostChange } from './change.ts';
import { clearRemains, findRemains } from './retention.ts';
import { findCurrentRuntime } from './runtime.ts';

function builds(count: number) {
  const place = scratch();
  const all = Array.from({ length: count }, (_, at) => installing(place, '#'.repeat(at + 1)));
  const kept = () => all.map(({ installer }) => fs.existsSync(findCurrentRuntime(installer)));
  function undo(receipt: { id: string } | undefined) {
    const store = place.open();
    return applyPlan(store, planUndo(store, receipt!.id));
  }
  return { place, all, kept, undo };
}

test('another build offers an update, and only the current and the previous runtime stay', () => {
  const { all, kept } = builds(3);
  all[0].change('install', 'claude-code');
  expect(all.map(({ status }) => status('claude-code').updateAvailable)).toEqual([false, true, true]);
  expect(all[1].codes('claude-code')).toEqual([]);
  expect(all[1].plan('install', 'claude-code').preview.action).toBe('upgrade');
  for (const build of all) build.change('install', 'claude-code');
  all[2].change('repair', 'claude-code');
  expect(kept()).toEqual([false, true, true]);
});

test("a runtime stays while another host, or Codex's cached copy, names it", () => {
  const { place, all, kept } = builds(5);
  all[0].change('install', 'claude-code');
  all[1].change('install', 'codex');
  const { plugin, cache } = installedPaths(place, 'codex');
  fs.cpSync(plugin, cache, { recursive: true });
  for (const build of all.slice(2)) build.change('install', 'codex');
  expect(kept()).toEqual([true, true, false, true, true]);
  fs.rmSync(cache, { recursive: true });
  all[4].change('repair', 'codex');
  expect(kept()).toEqual([true, false, false, true, true]);
});

test.each(['codex', 'claude-code'])('statuses stay true through undo in %s', (host) => {
  const { place, all, undo } = builds(2);
  const before = snapshot(place.home);
  const seen = () => {
    const { states, updateAvailable, problems } = all[1].status(host);
    return [states.installed.value, updateAvailable, ...problems.filter(({ kind }) => kind !== 'step')];
  };
  const install = all[0].change('install', host);
  undo(all[1].change('install', host));
  expect(seen()).toEqual(['yes', true]);
  undo(all[1].change('remove', host));
  expect(seen()).toEqual(['yes', true]);
  const undone = undo(install);
  expect(seen()).toEqual(['no', false]);
  undo(undone);
  expect(seen()).toEqual(['yes', true]);
  all[1].change('remove', host);
  expect(snapshot(place.home)).toEqual(before);
});

test('an undo back to a runtime that is gone says so', () => {
  const { all, undo } = builds(3);
  const receipts = all.map((build) => build.change('install', 'claude-code'));
  undo(receipts[2]);
  undo(receipts[1]);
  expect(all[2].codes('claude-code')).toEqual(['runtime-missing']);
});

test('runtimes and backups are offered for clearing only after the last host', () => {
  const { place, all, kept } = builds(1);
  const { installer, change } = all[0];
  const project = snapshot(writeFiles(place.project, { 'paper.md': 'mine' }));
  for (const host of ['codex', 'claude-code']) change('install', host);
  change('remove', 'codex');
  expect(findRemains(installer)).toBeUndefined();
  change('remove', 'claude-code');
  const shown = findRemains(installer)!;

  change('install', 'codex');
  clearRemains(installer, shown);
  expect(kept()).toEqual([true]);

  change('remove', 'codex');
  clearRemains(installer, findRemains(installer)!);
  expect(['runtime', 'backups'].flatMap((name) => fs.readdirSync(path.join(place.data, name)))).toEqual([]);
  expect(snapshot(place.project)).toEqual(project);
});

test('a damaged runtime cannot vouch for itself', () => {
  const { installer, change, codes } = installing();
  change('install', 'claude-code');
  const fromRuntime = { ...installer, executable: findCurrentRuntime(installer) };
  fs.writeFileSync(fromRuntime.executable, fs.readFileSync(fromRuntime.executable).fill(35));
  const repair = planHostChange(fromRuntime, 'repair', 'claude-code');
  expect(refusalOf(() => applyHostChange(fromRuntime, repair)).code).toBe('repair-needs-original');
  change('repair', 'claude-code');
  expect(fs.readFileSync(fromRuntime.executable)).toEqual(fs.readFileSync(installer.executable));
  expect(codes('claude-code')).toEqual([]);
});
