// Starts the projected command as the barest host would, and asks for its tools.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { version } from '../../src-core/assets.ts';
import { errnoOf, type QiongliError } from '../../src-core/errors.ts';
import type { Machine } from '../../src-core/machine.ts';
import type { ServerEntry } from '../hosts/host.ts';
import { installFault } from './faults.ts';

const PROBE_TIMEOUT_MS = 15_000;
/** Windows reports a refusal by AppLocker or a group policy as UNKNOWN. */
const REFUSALS = ['EACCES', 'EPERM', 'UNKNOWN'];

const Message = z.object({ jsonrpc: z.literal('2.0'), id: z.unknown().optional(), result: z.unknown().optional() });
const Tools = z.object({ tools: z.array(z.object({ name: z.string() })) });

function parseMessage(line: string): z.infer<typeof Message> | undefined {
  try {
    return Message.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function requestTools(child: ChildProcessWithoutNullStreams, command: string): Promise<QiongliError | undefined> {
  const send = (message: object): boolean => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    // A sidecar that has closed its input is reported when it ends.
    child.stdin.on('error', () => {});
    child.stderr.resume();
    child.on('close', (code, signal) =>
      // Gatekeeper and endpoint protection end a program this way.
      resolve(
        signal === 'SIGKILL'
          ? installFault('sidecar-blocked', command)
          : installFault('sidecar-failed', command, String(code ?? signal)),
      ),
    );
    createInterface(child.stdout).on('line', (line) => {
      const message = parseMessage(line);
      if (!message) return resolve(installFault('sidecar-noisy', command));
      if (message.id === 'start') {
        send({ method: 'notifications/initialized' });
        send({ id: 'tools', method: 'tools/list' });
      } else if (message.id === 'tools') {
        const isReady = Tools.safeParse(message.result).data?.tools.some(({ name }) => name === 'status');
        resolve(isReady ? undefined : installFault('sidecar-without-tools', command));
      }
    });
    const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'qiongli', version } };
    send({ id: 'start', method: 'initialize', params });
  });
}

/** What went wrong, or nothing when the sidecar listed its tools. */
export async function probeSidecar(
  machine: Machine,
  { command, args, env }: ServerEntry,
  timeoutMs = PROBE_TIMEOUT_MS,
): Promise<QiongliError | undefined> {
  let child: ChildProcessWithoutNullStreams | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    child = spawn(command, args, {
      cwd: path.dirname(command),
      env: { PATH: '', HOME: machine.home, SystemRoot: machine.env.SystemRoot, ...env, QIONGLI_PROBE: '1' },
      windowsHide: true,
    });
    const late = new Promise<QiongliError>((resolve) => {
      timer = setTimeout(() => resolve(installFault('sidecar-hangs', command, timeoutMs / 1000)), timeoutMs);
    });
    return await Promise.race([requestTools(child, command), late]);
  } catch (error) {
    const errno = errnoOf(error) ?? 'UNKNOWN';
    return REFUSALS.includes(errno)
      ? installFault('sidecar-blocked', command)
      : installFault('sidecar-failed', command, errno);
  } finally {
    clearTimeout(timer);
    child?.kill('SIGKILL');
  }
}
