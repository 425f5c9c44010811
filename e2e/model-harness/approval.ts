import { existsSync, lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

interface ScratchProject {
  projectId: string;
  /** A real path, with no link in it. */
  folder: string;
}

const ApprovalForm = z.object({
  _meta: z.object({ 'qiongli/approval': z.object({ projectId: z.string(), files: z.array(z.string()).min(1) }) }),
});

/** The fixture project has no links, so a path through one is refused wherever it leads. */
function isInside(folder: string, name: string): boolean {
  let place = path.resolve(folder, name);
  if (!place.startsWith(folder + path.sep)) return false;
  while (!lstatSync(place, { throwIfNoEntry: false })) place = path.dirname(place);
  return existsSync(place) && realpathSync(place) === place;
}

/** Stands in for the researcher: accepts Qiongli's approval form only if all it writes is in the scratch project. */
export function answerForm({ projectId, folder }: ScratchProject, form: ElicitRequestParams): ElicitResult {
  const write = ApprovalForm.safeParse(form).data?._meta['qiongli/approval'];
  const isOurs = write?.projectId === projectId && write.files.every((file) => isInside(folder, file));
  return isOurs ? { action: 'accept', content: { approve: true } } : { action: 'decline' };
}
