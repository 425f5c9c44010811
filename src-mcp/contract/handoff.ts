import { z } from 'zod';
import { HostId, Role } from './run.ts';
import { Digest, Version } from './stored.ts';
import { TaskId } from './task.ts';

/** What a sidecar knows about the host that started it. It labels work and grants nothing. */
export const HostRuntime = z.strictObject({
  host: HostId.optional(),
  installId: z.string().max(100).optional(),
  /** Qiongli's own health check, which never counts as a host. */
  probe: z.boolean(),
});
export type HostRuntime = z.infer<typeof HostRuntime>;

/** The versions of how skills drive the loop and of the tool surface. Neither names a host. */
export const protocols = { adapter: 1, mcp: 1 };

/** One assignment, bound to the state it was issued in. Its RFC 8785 SHA-256 is the model's token. */
export const Handoff = z.strictObject({
  version: Version,
  protocols: z.strictObject({ adapter: z.int(), mcp: z.int() }),
  runId: z.string(),
  projectId: z.string(),
  revision: z.int(),
  taskId: TaskId,
  step: z.string(),
  role: Role,
  worker: z.string().optional(),
  attempt: z.int(),
  checkpoint: z.strictObject({ generation: z.int(), digest: Digest }),
  digests: z.strictObject({ workflow: Digest, profile: Digest, packet: Digest }),
  instructions: z.string().max(12_000),
  candidateKind: z.enum(['files', 'verdict']),
  inputs: z.array(z.string()),
  outputs: z.array(z.string()),
  allowedTools: z.array(z.string()),
  evidence: z.strictObject({ minClaims: z.int(), minQuoteCharacters: z.int() }),
  limits: z.strictObject({ lastAttempt: z.int(), claims: z.int(), files: z.int(), fileCharacters: z.int() }),
});
export type Handoff = z.infer<typeof Handoff>;
