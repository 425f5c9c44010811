import { faults, type QiongliError } from '../../src-core/errors.ts';
import type { ParsedDocument } from '../text/manuscript.ts';

export const manuscriptFault = faults({
  'markup-unpaired': (path: string, line: number, sign: string) => ({
    en: [
      `${path} does not parse at line ${line}: ${sign} has no partner, so the text there may not have been checked.`,
      'Add what is missing, or remove what is left over.',
    ],
    zh: [
      `${path} 第 ${line} 行无法解析：${sign} 不成对，该处的文本可能未被核查。`,
      '请补上缺少的一半，或删除多余的一半。',
    ],
  }),
  'paragraph-unparsed': (path: string, line: number) => ({
    en: [
      `The paragraph at line ${line} of ${path} does not parse, and was not checked.`,
      'Look for braces or brackets that are nested very deeply.',
    ],
    zh: [`${path} 第 ${line} 行的段落无法解析，未被核查。`, '请检查是否有嵌套过深的括号。'],
  }),
  'front-matter-invalid': (path: string, line: number) => ({
    en: [
      `The front matter of ${path} is not valid YAML at line ${line}, so its settings may not have been read.`,
      'Correct that line. A value with a colon in it needs quotation marks.',
    ],
    zh: [`${path} 文首的 YAML 在第 ${line} 行无效，其中的设置可能未被读取。`, '请更正该行。含冒号的值需要加引号。'],
  }),
  'macro-not-followed': (path: string, line: number, name: string) => ({
    en: [
      `Qiongli cannot expand \\${name} at line ${line} of ${path}, so what it cites was not checked.`,
      'Define it with \\newcommand and no conditions, or write the citation out.',
    ],
    zh: [
      `穷理无法展开 ${path} 第 ${line} 行的 \\${name}，其中的引用未被核查。`,
      '请用不含条件判断的 \\newcommand 定义它，或直接写出引用。',
    ],
  }),
  'bibliography-missing': (name: string) => ({
    en: [
      `The manuscript loads the bibliography ${name}, which is not in the project.`,
      'Correct its name, or add the folder that holds it as a source folder.',
    ],
    zh: [`稿件所用的参考文献库 ${name} 不在项目中。`, '请更正其名称，或把它所在的文件夹添加为资料文件夹。'],
  }),
});

export function explainParseProblem(
  path: string,
  { cause, line, name = '' }: ParsedDocument['problems'][number],
): QiongliError {
  if (cause === 'syntax') return manuscriptFault('paragraph-unparsed', path, line);
  if (cause === 'front-matter') return manuscriptFault('front-matter-invalid', path, line);
  if (cause === 'macro') return manuscriptFault('macro-not-followed', path, line, name);
  return manuscriptFault('markup-unpaired', path, line, name);
}
