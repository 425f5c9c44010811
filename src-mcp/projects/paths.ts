import fs from 'node:fs';
import path from 'node:path';
import { followLinks } from '../../src-core/changes/disk.ts';
import { errnoOf, explain, QiongliError } from '../../src-core/errors.ts';
import { sourceFault } from './faults.ts';
import { isWithin, listSourceNames, resolveRealPath, type Project } from './projects.ts';
import { readZoteroLink } from './zotero-links.ts';

const MAX_PATH_LENGTH = 1024;
// Hidden names cover .env, .git, .ssh and the hosts' own folders.
const SECRET_NAME =
  /^\.|^id_(rsa|dsa|ecdsa|ed25519)|^(auth|token|credentials?|secrets?|client_secret.*|service[-_]account.*|claude_desktop_config)\.(json|ya?ml|toml)$|^credentials$|\.(env|pem|key|ppk|p12|pfx|kdbx|keystore)$/i;

/** What Windows reserves, forbids or silently drops, and the marks that make a name read as another. */
const UNPORTABLE_NAME =
  /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)|[<>:"|?*\p{Bidi_Control}]|[ .]$/iu;

export function isSecret(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** The one spelling of a path: forward slashes and no `.` or `..` steps. The project folder itself is `.`. */
export function normalisePath(given: string): string {
  if (given.length > MAX_PATH_LENGTH || /\p{Cc}/u.test(given)) throw sourceFault('path-invalid');
  if (/^([\\/]|~[\\/]|[a-z]:|file:)/i.test(given)) throw sourceFault('path-absolute');
  const normal = path.posix.normalize(given.replaceAll('\\', '/')).replace(/\/$/, '');
  if (normal.split('/')[0] === '..') throw sourceFault('path-outside');
  return normal;
}

/** A failure to use a file, named by its project path where the system would give the absolute one. */
export function explainAt(name: string, error: unknown): QiongliError {
  if (error instanceof QiongliError) return error;
  const errno = errnoOf(error);
  if (errno === 'ENOENT' || errno === 'ENOTDIR') return sourceFault('file-missing', name);
  if (errno === 'ENAMETOOLONG') return sourceFault('path-invalid');
  return explain(errno ? Object.assign(new Error(`${errno} at ${name}`), { code: errno }) : error, name);
}

function resolveLinks(name: string, place: string): string {
  try {
    return fs.existsSync(place) ? resolveRealPath(place) : followLinks(place);
  } catch (error) {
    throw error instanceof QiongliError ? sourceFault('file-expected', name) : explainAt(name, error);
  }
}

/** A shared library can name any file as an attachment, so only a PDF is followed out of the source folders. */
function resolveAttachment(name: string, place: string): string {
  const real = resolveLinks(name, place);
  if (!/\.pdf$/i.test(real)) throw sourceFault('link-outside', name);
  return real;
}

function locatePath(project: Project, given: string): { name: string; real: string; isSource: boolean } {
  const name = normalisePath(given);
  const steps = name === '.' ? [] : name.split('/');
  const granted = project.sourceFolders.find((folder) => listSourceNames(folder).some((one) => `@${one}` === steps[0]));
  if (steps.some(isSecret)) throw sourceFault('path-secret', name);
  const attached = granted && /^[^/]+\/\w+\.pdf$/.test(name) && readZoteroLink(granted)?.attachments[steps[1]!];
  if (attached) return { name, real: resolveAttachment(name, attached), isSource: true };
  const real = resolveLinks(name, path.join(granted?.root ?? project.root, ...steps.slice(granted ? 1 : 0)));
  const [innermost] = [project, ...project.sourceFolders]
    .filter(({ root }) => isWithin(root, real))
    .sort((one, other) => other.root.length - one.root.length);
  if (!innermost) throw sourceFault('link-outside', name);
  if (path.relative(innermost.root, real).split(path.sep).some(isSecret)) throw sourceFault('path-secret', name);
  return { name, real, isSource: granted !== undefined || innermost !== project };
}

/** The real place of a path in the project or a source folder. Nothing need be there. */
export function resolveReadable(project: Project, given: string): string {
  return locatePath(project, given).real;
}

/** The real place of a project file, which need not exist yet. */
export function resolveWritable(project: Project, given: string): string {
  const { name, real, isSource } = locatePath(project, given);
  if (isSource) throw sourceFault('source-read-only', name);
  if (fs.existsSync(real) && !fs.statSync(real).isFile()) throw sourceFault('file-expected', name);
  return real;
}

export function mayWrite(project: Project, file: string): boolean {
  try {
    return !!resolveWritable(project, file);
  } catch {
    return false;
  }
}

/** A co-author may use another system. A file or folder that exists already keeps whatever name it has. */
export function requirePortableName(project: Project, given: string): void {
  const steps = normalisePath(given).split('/');
  const isNew = (depth: number): boolean => !fs.existsSync(path.join(project.root, ...steps.slice(0, depth + 1)));
  const unportable = steps.find((step, depth) => UNPORTABLE_NAME.test(step) && isNew(depth));
  if (unportable) throw sourceFault('name-unportable', unportable.replace(/\p{Bidi_Control}/gu, '\uFFFD'));
}
