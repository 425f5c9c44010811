import fs from 'node:fs';
import path from 'node:path';

const repository = path.join(import.meta.dirname, '..');

/** The folder of the npm package that a bundled file came from. */
function packageOf(input: string): string[] {
  const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input.replace(/^\(disabled\):/, ''))?.[0];
  return folder ? [path.resolve(repository, folder)] : [];
}

function renderNotice(folder: string): string {
  const { name, version, license, author } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => fs.readFileSync(path.join(folder, entry.name), 'utf8').trim());
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be shipped.`);
  const credit = `By ${author?.name ?? author ?? `the authors of ${name}`}. The package has no licence file; the standard ${license} terms apply.`;
  return [`${name} ${version} (${license ?? 'licence below'})`, ...(texts.length > 0 ? texts : [credit])].join('\n\n');
}

/** Our licence, Node's, those inside PDFium, and that of every package that `inputs` (paths with forward slashes) belong to. */
export function renderNotices(inputs: Iterable<string>): string {
  const own = (file: string): string => fs.readFileSync(path.join(repository, file), 'utf8').trim();
  const sections = [
    `Qiongli\n\n${own('LICENSE')}\n\nQiongli contains the following software.`,
    ...[...new Set([...new Set([...inputs].flatMap(packageOf))].map(renderNotice))].sort(),
    own('assets/licenses/pdfium-libraries.txt'),
    `Node.js ${process.versions.node}\n\n${own('assets/licenses/node.txt')}`,
  ];
  return `${sections.join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
