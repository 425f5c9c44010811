import { claudeCode } from './claude-code.ts';
import { claudeDesktop } from './claude-desktop.ts';
import { codex } from './codex.ts';
import { hostFault } from './faults.ts';
import type { Host } from './host.ts';

export const hosts: Host[] = [codex, claudeCode, claudeDesktop];

export function findHost(id: string): Host {
  const host = hosts.find((known) => known.id === id);
  if (!host) throw hostFault('host-unknown', id, hosts.map((known) => known.id).join(', '));
  return host;
}
