import path from 'node:path';
import fs from 'node:fs';
import { faults } from '../../src-core/errors.ts';
import { readHead } from '../projects/read-text.ts';
import { REPORT_SIGNATURE } from './html-report.ts';

const reportFault = faults({
  'report-place-taken': (file: string) => ({
    en: [`${file} exists and is not an earlier report, so it was not replaced.`, 'Choose another name for the report.'],
    zh: [`${file} 已存在，且不是之前的报告，因此未被替换。`, '请为报告另选一个文件名。'],
  }),
});

/** Only an earlier report is replaced. */
export function requireReportPlace(file: string): void {
  const stat = fs.statSync(file, { throwIfNoEntry: false });
  const isTaken = stat && !(stat.isFile() && (stat.size === 0 || readHead({ place: file }).includes(REPORT_SIGNATURE)));
  if (isTaken) throw reportFault('report-place-taken', file);
}

export function saveHtmlReport(file: string, html: string): void {
  requireReportPlace(file);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, html);
}
