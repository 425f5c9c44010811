import { z } from 'zod';
import { QiongliError } from '../../src-core/errors.ts';
import type { Tool } from './adapter.ts';
import type { Proposal } from './reply.ts';

declare const admitted: unique symbol;

/** Only `admitModelAction` makes one, and the sidecar's client runs nothing else. */
export interface Action {
  readonly [admitted]: true;
  name: string;
  arguments: Record<string, unknown>;
}

/** Admits a call to one of the tools that the sidecar listed, with arguments that fit the schema it published. */
export function admitModelAction(tools: readonly Tool[], proposal: Proposal): Action | QiongliError {
  const tool = tools.find(({ name }) => name === proposal.name);
  if (!tool) {
    const names = tools.map(({ name }) => name).join(', ');
    return new QiongliError('tool-not-admitted', `There is no tool "${proposal.name}".`, `Use one of: ${names}.`);
  }
  const { error } = z.fromJSONSchema(tool.inputSchema).safeParse(proposal.arguments);
  if (error) {
    const problems = error.issues
      .slice(0, 10)
      .map(({ path, message }) => `${z.core.toDotPath(path) || 'arguments'}: ${message}`);
    return new QiongliError('arguments-not-admitted', problems.join('; '), `Correct this and call ${tool.name} again.`);
  }
  // The arguments as proposed: filling in defaults is the sidecar's job.
  return { name: tool.name, arguments: proposal.arguments } as Action;
}
