import type { ElicitRequestFormParams, ElicitResult, Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { QiongliError } from '../../src-core/errors.ts';
import { limits } from '../contract/limits.ts';
import type { Session } from './session.ts';

/** What a tool may ask of the host during one call. */
export interface Caller {
  progress(done: number, total: number): void;
  /** Undefined when the host has no forms, nobody answered, or the form was withdrawn. */
  ask(form: ElicitRequestFormParams, withdrawn: AbortSignal): Promise<ElicitResult | undefined>;
}

/** `png`, in base64, goes to the host as an image beside the rest. */
export type ResultWithPicture = { png?: string } & Record<string, unknown>;

export interface Tool {
  listing: Listing;
  call(given: unknown, session: Session, host: Caller): Promise<object>;
}

interface ToolDefinition<Input> {
  name: string;
  description: string;
  /** `reads` changes nothing of the user's, and `asks` also reaches an outside service. `records` advances a run, and loses nothing by it. `writes` can replace their text. */
  effect: 'reads' | 'asks' | 'records' | 'writes';
  input: z.ZodType<Input>;
  run: (input: Input, session: Session, host: Caller) => object | Promise<object>;
  /** May add to the refusal of arguments that do not fit `input`. If it fails, the refusal stands. */
  amendRefusal?: (given: unknown, session: Session, refusal: QiongliError) => Promise<QiongliError>;
}

interface ListedSchema {
  properties?: Record<string, ListedSchema>;
  items?: ListedSchema;
}

export const Id = z.string().max(64);
/** Some models send an empty string for every argument that they do not need. */
export const ProjectId = Id.transform((id) => id || undefined)
  .optional()
  .describe('Default: the folder the host was started in');

const MAX_ISSUES = 5;

function nameField(path: PropertyKey[]): string {
  return z.core.toDotPath(path).slice(0, 200) || 'arguments';
}

/** The fields of the object at `path` in a JSON Schema. */
function listFields(schema: ListedSchema | undefined, [step, ...rest]: PropertyKey[]): string {
  if (step === undefined) return Object.keys(schema?.properties ?? {}).join(', ');
  return listFields(typeof step === 'number' ? schema?.items : schema?.properties?.[String(step)], rest);
}

/** Names the exact fields, since hosts pass a model's arguments on unchecked. */
function explainIssues(issues: z.core.$ZodIssue[], { name, inputSchema }: Listing): QiongliError {
  const strays = issues.filter((issue) => issue.code === 'unrecognized_keys');
  if (strays[0]) {
    const unknown = strays.flatMap(({ path, keys }) => keys.map((key) => nameField([...path, key])));
    const { path } = strays[0];
    return new QiongliError(
      'unknown-field',
      `${name} has no field ${unknown.slice(0, MAX_ISSUES).join(', ')}.`,
      `Remove or rename it. ${path.length > 0 ? nameField(path) : name} takes: ${listFields(inputSchema, path)}.`,
    );
  }
  const large = issues.find((issue) => issue.code === 'too_big');
  if (large) {
    const unit = { string: ' characters', array: ' items' }[large.origin as string] ?? '';
    return new QiongliError(
      'value-too-large',
      `${nameField(large.path)} is over its limit of ${large.maximum}${unit}.`,
      'Send less.',
    );
  }
  const causes = issues.slice(0, MAX_ISSUES).map(({ path, message }) => `${nameField(path)}: ${message}`);
  return new QiongliError(
    'invalid-argument',
    `${causes.join('; ')}.`,
    'Correct that and call again. Send lists and objects as JSON values, not as strings.',
  );
}

/** Every session pays for the listing, so it leaves out bounds that no sensible call comes near. They still hold. */
function omitPlainBounds({ jsonSchema: schema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (schema.minLength === 1) delete schema.minLength;
  if (schema.pattern === '\\S') delete schema.pattern;
  if ((schema.maximum ?? 0) >= 1e6) delete schema.maximum;
  if (schema.maxLength === Id.maxLength || schema.maxLength === limits.pathCharacters) delete schema.maxLength;
}

export function defineTool<Input>({
  name,
  description,
  effect,
  input,
  run,
  amendRefusal,
}: ToolDefinition<Input>): Tool {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: 'input', override: omitPlainBounds });
  const annotations =
    effect === 'reads' || effect === 'asks'
      ? { readOnlyHint: true }
      : { readOnlyHint: false, destructiveHint: effect === 'writes' };
  const listing = {
    name,
    description,
    inputSchema: schema as Listing['inputSchema'],
    annotations: { ...annotations, openWorldHint: effect === 'asks' },
  };
  return {
    listing,
    async call(given, session, host) {
      const parsed = input.safeParse(given ?? {});
      if (parsed.success) return run(parsed.data, session, host);
      const refusal = explainIssues(parsed.error.issues, listing);
      throw (await amendRefusal?.(given, session, refusal).catch(() => refusal)) ?? refusal;
    },
  };
}
