import { createHash } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import fs from 'node:fs';
import type { Claim } from '../contract/candidate.ts';
import { resolveReadable } from '../projects/paths.ts';
import type { Project } from '../projects/projects.ts';

async function hashFile(project: Project, path: string): Promise<string | undefined> {
  try {
    const hash = createHash('sha256');
    await pipeline(fs.createReadStream(resolveReadable(project, path)), hash);
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}

/** The claims whose file has changed, gone or ceased to be readable since it was quoted. */
export async function findClaimsOnChangedSources(project: Project, claims: Claim[]): Promise<Claim[]> {
  const fromFiles = claims.filter(({ basis }) => basis === 'source' || basis === 'generated');
  const digests = new Map<string, string | undefined>();
  for (const { path } of fromFiles) if (!digests.has(path)) digests.set(path, await hashFile(project, path));
  return fromFiles.filter(({ path, fileDigest }) => digests.get(path) !== fileDigest);
}
