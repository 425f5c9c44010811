import { z } from 'zod';
import { HostId, Role } from './run.ts';
import { Digest, Time, Version } from './stored.ts';
import { TaskId } from './task.ts';

/** A passage that one of Qiongli's read tools showed to a model. Nothing else mints these. */
export const Evidence = z.strictObject({
  version: Version,
  id: z.string(),
  runId: z.string(),
  taskId: TaskId,
  role: Role,
  host: HostId.optional(),
  at: Time,
  tool: z.enum(['read', 'search']),
  origin: z.enum(['file', 'brief', 'draft']),
  path: z.string(),
  fileDigest: Digest,
  page: z.int().optional(),
  start: z.int(),
  end: z.int(),
  citationKey: z.string().optional(),
  /** The passage is all there is of its source. */
  whole: z.boolean(),
  /** The digest of the passage in the draft store. */
  text: Digest,
});
export type Evidence = z.infer<typeof Evidence>;
