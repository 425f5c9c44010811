import type { ConversationResult } from './conversation.ts';
import type { Amount, Totals } from './ledger.ts';

export interface WorkflowResult extends ConversationResult {
  workflow: string;
  usage: Totals;
  /** Holds the transcript and the scratch project. */
  folder: string;
}

export interface Report {
  version: 1;
  model: string;
  price: number;
  workflows: WorkflowResult[];
  notRun: string[];
}

function formatCounts(counts: Record<string, number>): string {
  return (
    Object.entries(counts)
      .map(([name, times]) => `${name} ${times}`)
      .join(', ') || 'none'
  );
}

function formatAmount({ tokens, ms, microCost }: Amount): string {
  return `${tokens} tokens, ${(ms / 1000).toFixed(1)} s, cost ${(microCost / 1e6).toFixed(6)}`;
}

export function describeResult(result: WorkflowResult): string {
  const { error, usage } = result;
  const rows = {
    'ended by': error ? `${error.code}: ${error.message} ${error.fix}` : result.endedBy,
    turns: `${result.turns} (${result.nudges} nudged)`,
    'tool calls': formatCounts(result.toolCalls),
    'refused submissions': formatCounts(result.refusedSubmissions),
    'other refusals': formatCounts(result.otherRefusals),
    'malformed replies': formatCounts(result.malformedReplies),
    used: formatAmount(usage.settled),
    'held, usage unknown': formatAmount(usage.held),
    folder: result.folder,
  };
  const lines = Object.entries(rows).map(([label, value]) => `  ${label.padEnd(21)}${value}`);
  return [`${result.workflow}: ${result.completed ? 'completed' : 'not completed'}`, ...lines].join('\n');
}

export function summarise({ model, workflows, notRun }: Report): string {
  const completed = workflows.filter((result) => result.completed).length;
  const skipped = notRun.length > 0 ? ` Not run: ${notRun.join(', ')}.` : '';
  const inAll = (state: keyof Totals): string => {
    const sum = (unit: keyof Amount): number => workflows.reduce((total, { usage }) => total + usage[state][unit], 0);
    return formatAmount({ tokens: sum('tokens'), ms: sum('ms'), microCost: sum('microCost') });
  };
  return [
    `${model} completed ${completed} of ${workflows.length + notRun.length} workflows.${skipped}`,
    `Used ${inAll('settled')}. Held ${inAll('held')}.`,
  ].join('\n');
}
