import { createRequire } from 'node:module';

/** `qiongli parse`: runs main.ts from the executable's assets, which keeps it out of every other command's start. */
export function runEmbeddedParser(): void {
  const source = process.getBuiltinModule('node:sea').getAsset('parser.cjs', 'utf8');
  process.getBuiltinModule('node:vm').compileFunction(source, ['require'])(createRequire(process.execPath));
}
