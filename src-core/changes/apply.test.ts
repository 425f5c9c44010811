import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { purposeFor } from '../../e2e/rig/purposes.ts';
import { scratch, snapshot, writeFiles } from '../../e2e/rig/scratch.ts';
import { readLog } from '../log.ts';
import { applyPlan, recoverChanges } from './apply.ts';
import { deleteBackups, HOST_BACKUPS_KEPT, previewBackupDeletion, HOST_SETTINGS_KEPT_DAYS } from './backups.ts';
import { Planner } from './plan.ts';
import { previewPlan, previewReceipt } from './preview.ts';
import type { Subject } from './purpose.ts';
import { locateBackup, findReceipt, listReceipts, listUnfinishedChanges } from './receipts.ts';
import { planUndo } from './undo.ts';

const HOST = { kind: 'host', id: 'codex' } as const;
const PROJECT = { kind: 'project', id: 'p-0123456789ab' } as const;
const fault = (code: string) => expect.objectContaining({ code });
const modeOf = (file: string) => fs.statSync(file).mode & 0o777;
const full = () => Object.assign(new Error('no space'), { code: 'ENOSPC' });

afterEach(() => vi.restoreAllMocks());

function engine(files: Record<string, string> = {}, subject: Subject = HOST) {
  const place = scratch();
  const store = place.open();
  const root = writeFiles(place.project, files);
  store.db.run('INSERT INTO projects (id, root, listed) VALUES (?, ?, 1)', PROJECT.id, root);
  const at = (name: string) => path.join(root, name);
  function plan(want: (planner: Planner) => void, whose = subject) {
    const planner = new Planner();
    want(planner);
    return planner.plan(purposeFor(whose));
  }
  const apply = (want: (planner: Planner) => void, whose = subject) => applyPlan(store, plan(want, whose));
  /** The disk fills up as the nth file is put in place, and stays full, so that the rollback fails and the journal is left. */
  function cutShort(nth: number, want: (planner: Planner) => void) {
    let renames = 0;
    const spies = (['renameSync', 'unlinkSync'] as const).map((name) => {
      const real = fs[name] as (...args: unknown[]) => void;
      return vi.spyOn(fs, name).mockImplementation((...args) => {
        if (name === 'renameSync' && String(args[0]).endsWith('.tmp')) renames++;
        if (renames >= nth) throw full();
        real(...args);
      });
    });
    expect(() => apply(want)).toThrow(fault('disk-full'));
    for (const spy of spies) spy.mockRestore();
    expect(listUnfinishedChanges(store)).toHaveLength(1);
  }
  const undo = (id: string) => applyPlan(store, planUndo(store, id));
  const read = (name: string) => fs.readFileSync(at(name), 'utf8');
  const backups = () => fs.readdirSync(path.join(store.folder, 'backups'));
  return { place, store, root, at, plan, apply, cutShort, undo, read, backups };
}

test('a folder made since the preview is used, and an undo leaves it', () => {
  const { store, at, plan, undo } = engine();
  const planned = plan((p) => p.file(at('shared/deeper/ours'), ''));
  fs.mkdirSync(at('shared'));
  undo(applyPlan(store, planned).id);
  expect(fs.readdirSync(at('shared'))).toEqual([]);
});

describe('planning', () => {
  test('writes nothing, and leaves out what is already so', () => {
    const { root, at, plan } = engine({ same: 'a', other: 'b' });
    const before = snapshot(root);
    const planned = plan((p) => ['same', 'other', 'new/file'].forEach((name) => p.file(at(name), 'a')));
    expect(previewPlan(planned).map(({ path: file, effect }) => [file, effect])).toEqual([
      [at('other'), 'change'],
      [at('new/file'), 'create'],
    ]);
    expect(snapshot(root)).toEqual(before);
  });

  test('refuses a folder where a file belongs, and the other way round', () => {
    const { at, plan } = engine({ 'folder/file': '' });
    expect(() => plan((p) => p.file(at('folder'), ''))).toThrow(fault('not-a-file'));
    expect(() => plan((p) => p.file(at('folder/file/deeper'), ''))).toThrow(fault('not-a-folder'));
  });

  test('keeps a folder that an earlier step puts a file in', () => {
    const { at, plan } = engine({ 'folder/old': '' });
    const planned = plan((p) => {
      p.remove(at('folder/old'));
      p.file(at('folder/new'), '');
      p.removeIfEmpty(at('folder'));
    });
    expect(planned.changes.map((change) => change.path)).toEqual([at('folder/old'), at('folder/new')]);
  });
});

describe('applying', () => {
  test('refuses a plan gone stale, and logs the code alone', () => {
    const { place, store, root, at, plan } = engine({ a: 'old', b: 'old' });
    const planned = plan((p) => ['a', 'b'].forEach((name) => p.file(at(name), 'new')));
    writeFiles(root, { b: 'edited' });
    const before = snapshot(root);
    expect(() => applyPlan(store, planned)).toThrow(fault('plan-stale'));
    expect(snapshot(root)).toEqual(before);
    expect(readLog(place.machine)).toMatchObject([{ event: 'change-refused', code: 'plan-stale', host: 'codex' }]);
  });

  test('keeps what another program writes half-way through, and takes the rest back', () => {
    const { store, root, at, apply, read, backups } = engine({ a: 'old', b: 'old' });
    const rename = fs.renameSync;
    vi.spyOn(fs, 'renameSync').mockImplementationOnce((from, to) => {
      rename(from, to);
      writeFiles(root, { b: 'theirs' });
    });
    expect(() => apply((p) => ['a', 'b'].forEach((name) => p.file(at(name), 'new')))).toThrow(fault('plan-stale'));
    expect([read('a'), read('b'), fs.readdirSync(root)]).toEqual(['old', 'theirs', ['a', 'b']]);
    expect([listReceipts(store), backups()]).toEqual([[], []]);
  });

  test('takes the files back when the commit throws', () => {
    const { store, root, at, plan } = engine({ a: 'old' });
    const before = snapshot(root);
    const planned = plan((p) => ['a', 'new/b'].forEach((name) => p.file(at(name), 'new')));
    const commit = () => {
      store.db.run(`INSERT INTO settings VALUES ('theme', '"dark"')`);
      throw new Error('no');
    };
    expect(() => applyPlan(store, planned, commit)).toThrow(fault('unexpected'));
    expect([snapshot(root), store.db.all('SELECT * FROM settings'), listReceipts(store)]).toEqual([before, [], []]);
  });

  test('keeps a mode that the user set after the preview, also through undo', () => {
    const { store, at, plan, undo } = engine({ a: 'old' });
    const planned = plan((p) => p.file(at('a'), 'new'));
    fs.chmodSync(at('a'), 0o600);
    const receipt = applyPlan(store, planned);
    expect(modeOf(at('a'))).toBe(0o600);
    undo(receipt.id);
    expect(modeOf(at('a'))).toBe(0o600);
  });

  test('works on a drive that keeps no modes', () => {
    const { at, apply, read } = engine();
    vi.spyOn(fs, 'chmodSync').mockImplementation(() => {
      throw Object.assign(new Error(), { code: 'ENOTSUP' });
    });
    apply((p) => p.file(at('a'), 'new'));
    expect(read('a')).toBe('new');
  });

  test('works although the lock file is damaged', () => {
    const { store, at, apply, read } = engine();
    writeFiles(store.folder, { 'changes.lock': 'not a database'.repeat(100) });
    apply((p) => p.file(at('a'), 'new'));
    expect(read('a')).toBe('new');
  });

  test("keeps a project's paths relative and its backups private", () => {
    const { store, at, apply } = engine({ 'paper/main.tex': 'old' }, PROJECT);
    const receipt = apply((p) => p.file(at('paper/main.tex'), 'new'));
    expect(receipt.changes[0]!.path).toBe('paper/main.tex');
    const kept = Object.values(snapshot(locateBackup(store, receipt.id)));
    expect(kept.map((entry) => entry.split(' ')[0])).toEqual(['100600', '100600', '100600']);
    expect(previewReceipt(store, receipt)).toMatchObject([{ before: 'old', after: 'new' }]);
  });
});

describe('recovery', () => {
  const both = (at: (name: string) => string) => (p: Planner) => ['a', 'b'].forEach((name) => p.file(at(name), 'new'));

  test('a rollback that fails reports the first error, says so, and keeps the journal for next time', () => {
    const { store, root, at, apply, backups } = engine({ a: 'old', b: 'old' });
    const before = snapshot(root);
    const rename = fs.renameSync;
    vi.spyOn(fs, 'renameSync')
      .mockImplementationOnce(rename)
      .mockImplementationOnce(rename)
      .mockThrowOnce(full())
      .mockThrowOnce(Object.assign(new Error(), { code: 'EACCES' }));
    expect(() => apply(both(at))).toThrow(
      expect.objectContaining({ code: 'disk-full', fix: expect.stringContaining('still be in place') }),
    );
    expect(listUnfinishedChanges(store)).toHaveLength(1);
    recoverChanges(store);
    expect([snapshot(root), listUnfinishedChanges(store), backups()]).toEqual([before, [], []]);
  });

  test('leaves a file edited after the crash, and keeps what it held under a receipt', () => {
    const { store, root, at, cutShort, read } = engine({ first: 'old', a: 'original', b: 'old' }, PROJECT);
    cutShort(3, (p) => ['first', 'a', 'b'].forEach((name) => p.file(at(name), 'new')));
    writeFiles(root, { a: 'new, and edited' });
    recoverChanges(store);
    expect([read('first'), read('a'), read('b')]).toEqual(['old', 'new, and edited', 'old']);
    const [receipt] = listReceipts(store);
    expect(receipt!.action).toBe('interrupted');
    expect(previewReceipt(store, receipt!)).toMatchObject([{ path: 'a', before: 'original' }]);
  });

  test('refuses a plan that was made over a half-done change', () => {
    const { store, at, plan, cutShort, read } = engine({ a: 'old', b: 'old' });
    cutShort(2, both(at));
    expect(() => applyPlan(store, plan(both(at)))).toThrow(fault('plan-stale'));
    expect([read('a'), read('b')]).toEqual(['old', 'old']);
  });

  test('waits for a project whose drive is away, and holds up nothing else', () => {
    const { place, store, root, at, apply, cutShort, read } = engine({ a: 'old', b: 'old' }, PROJECT);
    cutShort(2, both(at));
    fs.renameSync(root, `${root}.away`);
    apply((p) => p.file(path.join(place.home, 'plugin'), 'x'), HOST);
    expect(() => apply((p) => p.file(at('c'), 'x'))).toThrow(fault('recovery-failed'));
    fs.renameSync(`${root}.away`, root);
    recoverChanges(store);
    expect([read('a'), listUnfinishedChanges(store)]).toEqual(['old', []]);
  });

  test('is not stuck for ever when its backups are gone', () => {
    const { store, at, cutShort, read } = engine({ a: 'old', b: 'old' });
    cutShort(2, both(at));
    fs.rmSync(path.join(store.folder, 'backups'), { recursive: true });
    recoverChanges(store);
    expect([read('a'), listUnfinishedChanges(store)]).toEqual(['new', []]);
    expect(listReceipts(store)).toMatchObject([{ action: 'interrupted' }]);
  });

  test('deletes nothing behind a link that was about to be replaced by a folder', () => {
    const { store, root, at, cutShort } = engine({ a: 'old', 'dotfiles/sub/skill': 'same' });
    fs.symlinkSync('dotfiles', at('plugin'));
    const before = snapshot(root);
    cutShort(1, (p) => {
      p.file(at('a'), 'new');
      p.remove(at('plugin'));
      p.file(at('plugin/sub/skill'), 'same');
    });
    recoverChanges(store);
    expect([snapshot(root), listReceipts(store)]).toEqual([before, []]);
  });
});

describe('undo', () => {
  test('refuses to lose a later edit', () => {
    const { root, at, apply, undo, read } = engine({ a: 'old', b: 'old' });
    const receipt = apply((p) => ['a', 'b'].forEach((name) => p.file(at(name), 'new')));
    writeFiles(root, { a: 'edited' });
    expect(() => undo(receipt.id)).toThrow(fault('undo-conflict'));
    expect([read('a'), read('b')]).toEqual(['edited', 'new']);
  });

  test('keeps a folder that it made once the user has put something in it', () => {
    const { root, at, apply, undo } = engine();
    const receipt = apply((p) => p.file(at('new/ours'), ''));
    writeFiles(root, { 'new/theirs': '' });
    undo(receipt.id);
    expect(Object.keys(snapshot(root))).toEqual(['new', 'new/theirs']);
  });

  test('of an undo brings the change back, and every receipt says so', () => {
    const { store, at, apply, undo, read } = engine({ a: 'old' });
    const first = apply((p) => p.file(at('a'), 'new'));
    const second = undo(first.id);
    expect(() => undo(first.id)).toThrow(fault('already-undone'));
    const third = undo(second.id);
    expect([read('a'), findReceipt(store, first.id).undoneBy]).toEqual(['new', undefined]);
    const fourth = undo(third.id);
    expect(read('a')).toBe('old');
    expect(listReceipts(store).map(({ undoneBy }) => undoneBy)).toEqual([undefined, fourth.id, undefined, second.id]);
  });

  test('refuses a damaged backup, and an unknown receipt', () => {
    const { store, at, apply, undo } = engine({ a: 'old' });
    const receipt = apply((p) => p.file(at('a'), 'new'));
    writeFiles(locateBackup(store, receipt.id), { [(receipt.changes[0]!.before as any).digest]: 'rot' });
    expect(() => undo(receipt.id)).toThrow(fault('backup-missing'));
    expect(() => undo('rc-nothing')).toThrow(fault('receipt-unknown'));
  });

  test('restores any mixture of files, links, modes and folders exactly, and so does its own undo', async () => {
    const name = fc.constantFrom('a', 'd', 'd/a', 'd/e', 'd/e/a', 'linked', 'linked/a', 'linked/e/a', 'n/e/w');
    const step = fc.tuple(fc.constantFrom('file', 'program', 'link', 'folder', 'remove', 'removeIfEmpty'), name);
    await fc.assert(
      fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
        const { root, at, apply, undo } = engine({ a: 'a', 'd/a': 'x', 'd/e/a': 'b', 'real/e/a': 'x' });
        fs.symlinkSync('real', at('linked'));
        fs.chmodSync(at('d/e'), 0o700);
        const before = snapshot(root);
        const receipt = apply((p) => {
          for (const [kind, file] of steps) {
            try {
              if (kind === 'file' || kind === 'program') p.file(at(file), 'x', kind === 'file' ? undefined : 0o755);
              else if (kind === 'link') p.link(at(file), 'nowhere');
              else p[kind](at(file));
            } catch (error: any) {
              expect(error.code).toMatch(/^not-a-/);
            }
          }
        });
        const after = snapshot(root);
        const undone = undo(receipt.id);
        expect(snapshot(root)).toEqual(before);
        undo(undone.id);
        expect(snapshot(root)).toEqual(after);
      }),
      { seed: 5, numRuns: 160 },
    );
  });
});

describe('backups', () => {
  test("of a host are pruned, a copy of its settings only after a long time, and an edit or a project's never", () => {
    const { place, store, root, at, apply, backups } = engine({ 'config.toml': 'theirs = 1\n' });
    const research = apply((p) => p.file(at('paper'), 'text'), PROJECT).id;
    const settings = apply((p) => p.keys(at('config.toml'), 'toml', [[['ours'], { on: true }]])).id;
    const upgrades: string[] = [];
    function upgrade(daysFromNow = 0) {
      store.machine = { ...place.machine, now: () => new Date(Date.now() + daysFromNow * 86_400_000) };
      upgrades.push(apply((p) => p.file(at('skill'), `version ${upgrades.length}`)).id);
      return backups().filter((id) => !upgrades.slice(-HOST_BACKUPS_KEPT).includes(id));
    }
    upgrade();
    writeFiles(root, { skill: 'my edit' });
    for (let count = 0; count < HOST_BACKUPS_KEPT + 2; count++) upgrade();
    const forGood = [research, upgrades[1]].sort();
    const forLong = [...forGood, settings].sort();
    expect(upgrade().sort()).toEqual(forLong);
    expect(upgrade(3650).sort(), 'with the clock far ahead').toEqual(forLong);
    expect(upgrade(HOST_SETTINGS_KEPT_DAYS + 1).sort()).toEqual(forLong);
    expect(upgrade(2 * HOST_SETTINGS_KEPT_DAYS + 2).sort()).toEqual(forGood);
    expect(backups()).toHaveLength(forGood.length + HOST_BACKUPS_KEPT);
  });

  test('are deleted only as previewed', () => {
    const { store, at, apply, backups } = engine();
    const host = apply((p) => p.file(at('skill'), 'x'));
    const first = apply((p) => p.file(at('paper'), 'one'), PROJECT);
    const preview = previewBackupDeletion(store, { project: PROJECT.id });
    expect(preview.receipts).toEqual([first.id]);
    expect(previewBackupDeletion(store, 'hosts').receipts).toEqual([host.id]);
    const since = apply((p) => p.file(at('paper'), 'two'), PROJECT);
    deleteBackups(store, preview);
    expect(backups().sort()).toEqual([host.id, since.id].sort());
  });
});
