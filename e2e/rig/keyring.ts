import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { writeFiles, type Scratch } from './scratch.ts';

/** A private session bus with a real gnome-keyring on it, both of which end with the test. */
export async function keyring(place: Scratch) {
  const home = writeFiles(path.join(place.root, 'keyring'), {});
  const script =
    'printf pw | gnome-keyring-daemon --unlock --components=secrets >/dev/null; echo $DBUS_SESSION_BUS_ADDRESS; read _';
  const base = { PATH: '/usr/bin:/bin', HOME: home, XDG_RUNTIME_DIR: home };
  const session = spawn('dbus-run-session', ['--', 'sh', '-c', script], {
    env: base,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const bus = { DBUS_SESSION_BUS_ADDRESS: String((await once(session.stdout, 'data'))[0]).trim() };
  onTestFinished(async () => {
    session.stdin.end();
    await once(session, 'exit');
  });
  const env = { ...base, ...bus };
  const keytar = (calls: string) =>
    execFileSync(process.execPath, ['-e', `const keytar = require('keytar'); (async () => { ${calls} })()`], {
      env,
      encoding: 'utf8',
    });
  async function watch() {
    const monitor = spawn('dbus-monitor', ['--session', 'type=method_call'], { env });
    onTestFinished(() => void monitor.kill());
    const calls = { text: '' };
    monitor.stdout.on('data', (chunk) => (calls.text += chunk));
    await once(monitor.stdout, 'data');
    return calls;
  }
  const lock = () =>
    execFileSync(
      'dbus-send',
      [
        '--session',
        '--print-reply',
        '--dest=org.freedesktop.secrets',
        '/org/freedesktop/secrets',
        'org.freedesktop.Secret.Service.Lock',
        'array:objpath:/org/freedesktop/secrets/collection/login',
      ],
      { env },
    );
  return { bus, keytar, watch, lock };
}
