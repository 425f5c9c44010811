import fs from 'node:fs';
import { Command, Option } from 'commander';
import { z } from 'zod';
import { workflows } from './workflows.ts';

const numberIn = (range: z.ZodNumber): z.ZodType<number> => z.string().trim().min(1).transform(Number).pipe(range);

const Options = z.object({
  baseUrl: z.string(),
  model: z.string().min(1),
  price: numberIn(z.number().min(0).max(1e6)),
  keyEnv: z.string().regex(/^[A-Z_][A-Z\d_]*$/, 'expected the upper-case name of a variable, not the key itself'),
  workflow: z.array(z.string()),
  maxTokens: numberIn(z.int().positive()),
  maxMinutes: numberIn(z.number().positive()),
  maxCost: numberIn(z.number().min(0)),
  maxTurns: numberIn(z.int().positive()),
  maxOutputTokens: numberIn(z.int().positive().max(1e6)),
  outputLimitField: z.enum(['max_tokens', 'max_completion_tokens']),
  // Node's fetch waits no longer than this for a response.
  timeout: numberIn(z.number().positive().max(300)),
  retry: z.boolean(),
  out: z
    .string()
    .min(1)
    .refine((out) => !fs.existsSync(out) || fs.statSync(out).isDirectory(), 'expected a folder, not a file')
    .optional(),
  json: z.boolean().default(false),
});
export type Options = z.infer<typeof Options>;

/** Prints the help or the mistake and exits, unless the arguments are good. */
export function readOptions(args: string[]): Options {
  const names = workflows.map(({ name }) => name);
  const command: Command = new Command('npm run eval --')
    .description('Has a model work through the fixture workflows against dist/bin/qiongli.')
    .requiredOption('--base-url <url>', 'the address before /chat/completions')
    .requiredOption('--model <name>', 'the model, as the server names it')
    .option('--price <amount>', 'for a million tokens: the higher of the input and output prices', '0')
    .option('--key-env <name>', 'the variable that holds the key', 'QIONGLI_EVAL_KEY')
    .addOption(new Option('--workflow <names...>', 'what to run').choices(names).default(names, 'all'))
    .option('--max-tokens <count>', 'token budget', '2000000')
    .option('--max-minutes <minutes>', 'budget of time spent waiting for the model', '60')
    .option('--max-cost <amount>', 'cost budget, in the currency of --price', '10')
    .option('--max-turns <count>', 'replies in one workflow', '80')
    .option('--max-output-tokens <count>', 'tokens in one reply', '8192')
    .option('--output-limit-field <name>', 'max_tokens or max_completion_tokens, as the server wants', 'max_tokens')
    .option('--timeout <seconds>', 'deadline of one attempt, at most 300', '180')
    .option('--no-retry', 'reserve and make one attempt a call')
    .option('--out <folder>', 'for the ledger and results; using it again continues its budget (default: a new one)')
    .option('--json', 'print the report as one JSON document')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
  const { data, error } = Options.safeParse(command.parse(args, { from: 'user' }).opts());
  if (data) return data;
  const flagOf = (key: unknown): string | undefined =>
    command.options.find((option) => option.attributeName() === key)?.long;
  command.error(error.issues.map(({ path, message }) => `error: ${flagOf(path[0])}: ${message}`).join('\n'));
}
