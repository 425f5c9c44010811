import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { installedPaths, installing } from '../../e2e/rig/installer.ts';
import { snapshot, writeFiles } from '../../e2e/rig/scratch.ts';
import { previewUndo, undoReceipt } from '../support/undo.ts';
import type { HostChange } from './change.ts';
import { findRemains } from './retention.ts';

const warningsOf = ({ preview }: HostChange) =>
  preview.warnings.map(({ code }) => code).filter((code) => code !== 'desktop-quit-first');

describe.each([
  ['codex', 'auth.json'],
  ['claude-code', '.credentials.json'],
  ['claude-desktop', 'config.json'],
])('%s', (host, itsOwnFile) => {
  test('that is absent is named in the preview, and is not found just because Qiongli made its folder', () => {
    const { plan, change, status } = installing();
    expect(warningsOf(plan('install', host))).toEqual(['host-not-found']);
    change('install', host);
    expect(status(host).states.detected.value).toBe('unknown');
    writeFiles(status(host).folder, { [itsOwnFile]: '{}' });
    expect(status(host).states.detected.value).toBe('yes');
    expect(warningsOf(plan('repair', host))).toEqual([]);
  });

  test('is not taken to live in a picked folder that holds none of its files', () => {
    const { home, installer, plan, change, status } = installing();
    installer.folder = writeFiles(path.join(home, 'Documents'), { 'thesis.docx': '', 'projects/a.txt': '' });
    expect(warningsOf(plan('install', host))).toEqual(['host-folder-doubtful']);
    change('install', host);
    expect(status(host).states.detected.value).toBe('unknown');
    writeFiles(installer.folder, { [itsOwnFile]: '{}' });
    expect(warningsOf(plan('repair', host))).toEqual([]);
  });

  test('that was uninstalled needs no repair, and removal does not bring its folder back', () => {
    const { installer, change, status } = installing();
    const folder = writeFiles(status(host).folder, { 'config.toml': '', 'claude_desktop_config.json': '' });
    change('install', host);
    fs.rmSync(folder, { recursive: true });
    expect(status(host)).toMatchObject({
      summary: 'not-detected',
      problems: [],
      notices: [{ code: 'host-gone' }],
      canRemove: true,
      states: { installed: { value: 'no' } },
    });
    change('remove', host);
    expect(fs.existsSync(folder)).toBe(false);
    expect(status(host)).toMatchObject({ notices: [], canRemove: false });
    expect(findRemains(installer)!.runtimes).toHaveLength(1);
  });
});

test.each([
  ['claude-code', '.claude/settings.json', '{"model":"x",}', 'file-unparsable', 'blocked'],
  ['claude-code', '.claude.json', '{"a', 'file-unparsable', 'blocked'],
  ['claude-code', '.claude/settings.json', '{"enabledPlugins":{"a@b":"yes"}}', 'host-config-invalid', 'blocked'],
  ['codex', '.codex/config.toml', 'features.plugins = "no"', 'host-config-invalid', 'blocked'],
  ['codex', '.codex/config.toml', 'mcp_servers.qiongli.command = "x"', 'server-shadowed', 'not-installed'],
  ['codex', '.codex/config.toml', 'features.plugins = false', 'plugins-switched-off', 'not-installed'],
])('before an install in %s, the status and the preview name %s holding %s', (host, file, text, code, summary) => {
  const { home, plan, status } = installing();
  writeFiles(home, { '.claude/history.jsonl': '', [file]: text });
  const named = [{ code, location: { file: path.join(home, file) } }];
  const found = status(host);
  expect([...found.problems, ...found.notices]).toMatchObject(named);
  expect(found.summary).toBe(summary);
  expect(plan('install', host).preview.warnings).toMatchObject(named);
});

test("undoing a Codex install deletes Codex's copy, and keeps an edit of it; undoing a repair leaves the copy", () => {
  const { place, open, change } = installing();
  const store = open();
  const undo = (id: string) => undoReceipt(store, id, previewUndo(store, id).digest).id;
  const install = change('install', 'codex')!;
  const { plugin, cache } = installedPaths(place, 'codex');
  fs.cpSync(plugin, cache, { recursive: true });
  const copied = snapshot(writeFiles(cache, { 'skills/mine/SKILL.md': 'mine' }));
  undo(change('repair', 'codex')!.id);
  expect(snapshot(cache)).toEqual(copied);

  expect(previewUndo(store, install.id).files).toContainEqual(expect.objectContaining({ before: 'mine' }));
  const undone = undo(install.id);
  expect(fs.existsSync(path.join(cache, '../..'))).toBe(false);
  undo(undone);
  expect(snapshot(cache)).toEqual(copied);
});
