import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { version } from '../../src-core/assets.ts';
import { faults, type QiongliError } from '../../src-core/errors.ts';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;
const PING_EVERY_MS = 30_000;
const REQUEST_OPTIONS = { timeout: 20_000 };

const supervisorFault = faults({
  'app-sidecar-stopped': () => ({
    en: [
      'The app’s copy of the Qiongli service stopped unexpectedly.',
      'Nothing is lost, and your hosts run their own copies. The app starts it again by itself; if this keeps happening, run the diagnosis under Support.',
    ],
    zh: [
      '应用内的穷理服务意外停止了。',
      '没有任何内容丢失，宿主运行的是各自的副本。应用会自动重启它；若反复出现，请在“支持”中运行诊断。',
    ],
  }),
  'app-sidecar-failed': (cause: string) => ({
    en: [
      `The app’s copy of the Qiongli service could not start: ${cause}`,
      'Security software may be blocking it. Allow it there, or install the Qiongli app again.',
    ],
    zh: [`应用内的穷理服务无法启动：${cause}`, '可能是安全软件拦截了它。请在安全软件中放行，或重新安装穷理应用。'],
  }),
});

export type SidecarHealth =
  | { state: 'starting' }
  /** `interruptedAt` is when it last stopped by itself, until the person has seen that. */
  | { state: 'running'; pid: number | null; interruptedAt?: string }
  | { state: 'stopped'; problem: QiongliError; at: string };

/** Keeps the bundled sidecar running, to show that it can run here. As a probe, it never counts as a host. */
export class Supervisor {
  health: SidecarHealth = { state: 'starting' };
  readonly #executable: string;
  readonly #changed: () => void;
  #client: Client | undefined;
  #timer: NodeJS.Timeout | undefined;
  #failures = 0;
  #ended = false;

  constructor(executable: string, changed: () => void) {
    this.#executable = executable;
    this.#changed = changed;
  }

  async start(): Promise<void> {
    const [{ Client }, { StdioClientTransport }] = await Promise.all([
      import('@modelcontextprotocol/sdk/client/index.js'),
      import('@modelcontextprotocol/sdk/client/stdio.js'),
    ]);
    if (this.#client || this.#ended) return;
    clearTimeout(this.#timer);
    const client = (this.#client = new Client({ name: 'qiongli-app', version }));
    const transport = new StdioClientTransport({
      command: this.#executable,
      args: ['mcp'],
      env: { QIONGLI_PROBE: '1' },
      stderr: 'ignore',
    });
    try {
      await client.connect(transport, REQUEST_OPTIONS);
      await client.listTools({}, REQUEST_OPTIONS);
      client.onclose = () => this.#lost(client, supervisorFault('app-sidecar-stopped'));
      const interruptedAt = this.health.state === 'stopped' ? this.health.at : undefined;
      this.#report({ state: 'running', pid: transport.pid, interruptedAt });
      this.#pingLater(client);
    } catch (error) {
      const cause = (error as Error).message;
      this.#lost(client, supervisorFault('app-sidecar-failed', cause));
    }
  }

  /** The person has read about a stop, and need not wait for the next try. */
  async acknowledge(): Promise<void> {
    await this.start();
    if (this.health.state === 'running') this.#report({ state: 'running', pid: this.health.pid });
  }

  async end(): Promise<void> {
    this.#ended = true;
    clearTimeout(this.#timer);
    await this.#client?.close();
  }

  #pingLater(client: Client): void {
    this.#timer = setTimeout(() => {
      client.ping(REQUEST_OPTIONS).then(
        () => {
          this.#failures = 0;
          this.#pingLater(client);
        },
        () => this.#lost(client, supervisorFault('app-sidecar-stopped')),
      );
    }, PING_EVERY_MS);
  }

  #lost(client: Client, problem: QiongliError): void {
    if (this.#ended || client !== this.#client) return;
    this.#client = undefined;
    void client.close();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => void this.start(),
      Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS),
    );
    this.#report({ state: 'stopped', problem, at: new Date().toISOString() });
  }

  #report(health: SidecarHealth): void {
    this.health = health;
    this.#changed();
  }
}
