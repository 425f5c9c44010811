// Runs inside the namespace: leads a loopback port to the scripted model's Unix socket, then starts the host.
import { spawn } from 'node:child_process';
import net from 'node:net';
import { pipeline } from 'node:stream';

const [port, socket, command, ...args] = process.argv.slice(2) as [string, string, string, ...string[]];
net
  .createServer((client) => pipeline(client, net.connect(socket), client, () => {}))
  .listen(Number(port), '127.0.0.1', () => {
    spawn(command, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
  });
