import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { claudeCode } from './hosts/claude-code.ts';
import { codex } from './hosts/codex.ts';
import { type HostOptions, type Model, MODEL_PORT } from './hosts/dialect.ts';
import { scriptedModel } from './hosts/scripted-model.ts';
import type { Scratch } from './scratch.ts';

export type { Model };
export const realHosts = ['codex', 'claude-code'] as const;
export type RealHost = (typeof realHosts)[number];

const dialects = { codex, 'claude-code': claudeCode };
const isolate = path.join(import.meta.dirname, 'hosts/isolate.sh');
/** Windows has no network namespaces, so a host starts directly there. Under Wine, all of Wine is inside one. */
const isWindows = process.platform === 'win32';

/** A folder to use as PATH. It holds only `codex` and `claude`, each cut off from the network. */
export function hostPath(place: Scratch) {
  if (isWindows) return realHosts.map((host) => path.dirname(dialects[host].executable)).join(path.delimiter);
  const folder = path.join(place.root, 'host-bin');
  if (fs.mkdirSync(folder, { recursive: true })) {
    for (const [name, { executable }] of Object.entries({ codex, claude: claudeCode })) {
      fs.writeFileSync(path.join(folder, name), `#!/bin/sh\nexec '${isolate}' '${executable}' "$@"\n`, { mode: 0o755 });
    }
  }
  return folder;
}

/** The host never sees QIONGLI_HOME: only a projection may lead the sidecar to the data folder. */
function startIsolated(place: Scratch, host: RealHost, command: string[], options: HostOptions) {
  const { QIONGLI_HOME: _, ...home } = place.env;
  const env = { ...home, PATH: hostPath(place), XDG_RUNTIME_DIR: home.TMPDIR, ...dialects[host].env, ...options.env };
  const [program, ...args] = isWindows ? command : [isolate, ...command];
  const child = spawn(program!, args, { cwd: options.cwd ?? place.project, env, detached: !isWindows });
  function stop() {
    if (isWindows) return void child.kill();
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
  }
  onTestFinished(stop);
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]);
  return { child, stop, ended: ended.then(([[code], stderr]) => ({ code: code as number | null, stderr })) };
}

/** Runs a command of the host's own, such as `plugin list --json`, with no model. */
export async function hostCommand(place: Scratch, host: RealHost, args: string[], options: HostOptions = {}) {
  const { child, ended } = startIsolated(place, host, [dialects[host].executable, ...args], options);
  child.stdin.end();
  return { stdout: await text(child.stdout), ...(await ended) };
}

/** Runs one headless session of a real host, with `script` as its model. Rejects if the script or the host fails. */
export async function runHost<T>(
  place: Scratch,
  host: RealHost,
  prompt: string,
  script: (model: Model) => Promise<T>,
  options: HostOptions = {},
) {
  const dialect = dialects[host];
  const { server, requests, play } = scriptedModel(dialect, options);
  const socket = path.join(place.root, `${randomUUID().slice(0, 8)}.sock`);
  await once(server.listen(isWindows ? { host: '127.0.0.1', port: MODEL_PORT } : { path: socket }), 'listening');
  const gateway = isWindows
    ? []
    : [process.execPath, path.join(import.meta.dirname, 'hosts/gateway.ts'), `${MODEL_PORT}`, socket];
  const command = [...(options.wrap ?? []), dialect.executable, ...dialect.args(prompt, options)];
  const { child, stop, ended } = startIsolated(place, host, [...gateway, ...command, ...(options.args ?? [])], options);

  const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const answerForm = host === 'claude-code' ? options.onElicitation : undefined;
  if (answerForm) send({ type: 'user', message: { role: 'user', content: prompt } });
  else child.stdin.end();

  const events: any[] = [];
  let played: { result: T } | undefined;
  async function follow() {
    for await (const line of createInterface({ input: child.stdout })) {
      const event = JSON.parse(line);
      events.push(event);
      if (event.type === 'result') child.stdin.end();
      if (answerForm && event.request?.subtype === 'elicitation') {
        const response = await answerForm(event.request);
        send({ type: 'control_response', response: { subtype: 'success', request_id: event.request_id, response } });
      }
    }
    const { code, stderr } = await ended;
    if (code !== 0 || !played) {
      const when = played ? 'after' : 'before';
      throw new Error(`${host} exited ${code} ${when} the script ended.\n${stderr}\n${JSON.stringify(events.at(-1))}`);
    }
    return { result: played.result, events, requests, stderr };
  }
  try {
    return (await Promise.all([follow(), play(script).then((result) => (played = { result }))]))[0];
  } finally {
    stop();
    server.close().closeAllConnections();
  }
}
