import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { describe, expect, test, vi } from 'vitest';
import { qiongli } from '../rig/executable.ts';
import { keyring } from '../rig/keyring.ts';
import { scratch, snapshot } from '../rig/scratch.ts';
import { inTerminal } from '../rig/terminal.ts';
import {
  LITERATURE_REFERENCE,
  MODEL_REFERENCE,
  SERVICE,
  SETTINGS,
  settings,
  usersOwn,
  writeEarlierVersions,
} from './earlier-versions.ts';

function oldHome() {
  const place = scratch();
  writeEarlierVersions(place.home);
  return {
    place,
    before: snapshot(place.home),
    read: (name: string) => fs.readFileSync(path.join(place.home, name), 'utf8'),
  };
}

describe('leftovers', () => {
  test('a clean home has none, and no model backend', async () => {
    const place = scratch();
    expect((await qiongli(place, ['legacy', '--json'])).json).toEqual({ leftovers: [] });
    expect(await qiongli(place, ['legacy', 'clean', '--json'])).toMatchObject({ code: 0, json: { receipts: [] } });
    expect((await qiongli(place, ['legacy', 'remove-credential', '--json'])).json.error.code).toBe('credential-none');
    expect(fs.existsSync(place.data)).toBe(false);
  });

  test("those that a host still loads are among that host's problems", async () => {
    const { place } = oldHome();
    await qiongli(place, ['install', 'codex', 'claude-code', '--yes']);
    const { hosts } = (await qiongli(place, ['status', '--json'])).json;
    const codes = (id: string) =>
      hosts
        .find((host: any) => host.id === id)
        .problems.map(({ code }: any) => code)
        .filter((code: string) => code.startsWith('legacy'));
    expect(codes('codex').sort()).toEqual(['legacy-plugin', 'legacy-server', 'legacy-skill', 'legacy-skill']);
    expect(codes('claude-code').sort()).toEqual([
      'legacy-plugin-recorded',
      'legacy-server',
      'legacy-skill',
      'legacy-skill',
    ]);
  });

  test("clean-up is previewed, spares what is the user's, shows no secret, and can be undone", async () => {
    const { place, before, read } = oldHome();
    const shown: string[] = [];
    async function run(...args: string[]) {
      const result = await qiongli(place, args);
      shown.push(result.stdout, result.stderr);
      return result;
    }
    await run('legacy');
    await run('legacy', 'clean', '--dry-run', '--json');
    expect((await run('legacy', 'clean', '--dry-run')).stdout).toContain('.claude/skills/qiongli-workflow');
    expect((await run('legacy', 'clean', '--json')).json.error.code).toBe('confirmation-required');
    expect(snapshot(place.home)).toEqual(before);

    const [{ id }] = (await run('legacy', 'clean', '--yes', '--json')).json.receipts;
    const files = Object.entries(snapshot(place.home)).filter(([, entry]) => !entry.endsWith('folder'));
    const shared = ['.agents/plugins/marketplace.json', '.claude.json', '.codex/config.toml'];
    const spared = [...Object.keys(usersOwn), 'dotfiles/skill/SKILL.md', '.claude/plugins/installed_plugins.json'];
    expect(Object.fromEntries(files.filter(([name]) => !shared.includes(name)))).toEqual(
      Object.fromEntries(spared.map((name) => [name, before[name]])),
    );
    expect(parse(read('.codex/config.toml'))).toEqual({
      model: 'x',
      desktop: { token: 'CANARY-config' },
      plugins: { 'other@personal': { enabled: true } },
    });
    expect(read('.codex/config.toml')).not.toContain('QIONGLI');
    expect(JSON.parse(read('.claude.json'))).toEqual({
      token: 'CANARY-state',
      mcpServers: { other: { command: 'x' } },
    });
    expect(JSON.parse(read(shared[0]!)).plugins).toMatchObject([{ name: 'other' }]);
    expect((await run('legacy', '--json')).json.leftovers).toMatchObject([
      { byHand: 'claude plugin uninstall qiongli-economics@skillsplace' },
    ]);

    await run('receipts', id);
    await run('undo', id, '--dry-run');
    const [undone] = (await run('undo', id, '--yes', '--json')).json.receipts;
    await run('receipts', undone.id);
    expect(snapshot(place.home)).toEqual(before);
    expect(shown.join()).not.toMatch(/CANARY|qsr1_/);
  });
});

describe("the old model backend's credential", () => {
  test('is deleted from a real keyring without being read, and the literature key stays', async () => {
    const { place, read } = oldHome();
    const { bus, keytar, watch } = await keyring(place);
    Object.assign(place.env, bus);
    keytar(`await keytar.setPassword('${SERVICE}', '${MODEL_REFERENCE}', 'CANARY-model');
      await keytar.setPassword('${SERVICE}', '${LITERATURE_REFERENCE}', 'CANARY-literature')`);
    const stored = () => JSON.parse(keytar(`console.log(JSON.stringify(await keytar.findCredentials('${SERVICE}')))`));
    const status = async () => (await qiongli(place, ['legacy', '--json'])).json.backend;

    expect(await status()).toEqual({ state: 'disabled', credential: 'referenced' });
    expect((await inTerminal(place, ['legacy', 'remove-credential'], () => 'n')).code).toBe(1);
    expect(stored()).toHaveLength(2);

    const calls = await watch();
    const { code, shown } = await inTerminal(place, ['legacy', 'remove-credential'], () => 'y');
    expect({ code, shown }).toEqual({ code: 0, shown: expect.stringContaining('Deleted the key') });
    await vi.waitFor(() => expect(calls.text).toContain('member=Delete'), 30_000);
    expect(calls.text).not.toContain('GetSecret');
    expect(stored()).toEqual([{ account: LITERATURE_REFERENCE, password: 'CANARY-literature' }]);
    expect(JSON.parse(read(SETTINGS))).toEqual({
      ...settings,
      revision: 5,
      agent_backends: { openai: { enabled: false, api_key_ref: null } },
    });
    expect(snapshot(path.join(place.home, path.dirname(SETTINGS)))).toEqual({
      'settings.json': expect.stringMatching(/^100600/),
    });
    expect(await status()).toEqual({ state: 'disabled', credential: 'none' });

    const [{ id }] = (await qiongli(place, ['receipts', '--json'])).json.receipts;
    expect((await qiongli(place, ['undo', id, '--yes', '--json'])).json.error.code).toBe('undo-impossible');
    const kept = fs.readdirSync(place.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const texts = kept.map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name), 'latin1'));
    expect([shown, ...texts].join()).not.toMatch(/CANARY|qsr1_/);
  });

  test('that the keyring does not hold is reported as such', async () => {
    const { place } = oldHome();
    const { bus, keytar } = await keyring(place);
    const { json } = await qiongli(place, ['legacy', 'remove-credential', '--yes', '--json'], bus);
    expect(json).toMatchObject({ deleted: false, receipts: [{ action: 'remove-credential' }] });
    expect(keytar(`console.log(await keytar.findCredentials('qiongli'))`)).toBe('[]\n');
  });

  test('stays named in the settings while the keyring is locked', async () => {
    const { place, before } = oldHome();
    const { bus, keytar, lock } = await keyring(place);
    keytar(`await keytar.setPassword('${SERVICE}', '${MODEL_REFERENCE}', 'CANARY-model')`);
    lock();
    const { code, json } = await qiongli(place, ['legacy', 'remove-credential', '--yes', '--json'], bus);
    expect([code, json.error?.code]).toEqual([1, 'keychain-unavailable']);
    expect(snapshot(place.home)).toEqual(before);
  });

  test('stays, with the settings, when no keychain can be reached', async () => {
    const { place, before } = oldHome();
    const noBus = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${place.root}/no-bus` };
    const { code, json } = await qiongli(place, ['legacy', 'remove-credential', '--yes', '--json'], noBus);
    expect([code, json.error.code]).toEqual([1, 'keychain-unavailable']);
    expect(snapshot(place.home)).toEqual(before);
  });
});
