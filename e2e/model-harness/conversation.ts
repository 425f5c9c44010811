// The agent loop of a host, with the researcher's few lines fixed.
import { explain, QiongliError } from '../../src-core/errors.ts';
import type { Message } from './adapter.ts';
import { admitModelAction } from './admission.ts';
import { type Meter, completeWithinBudget } from './metering.ts';
import type { Proposal } from './reply.ts';
import type { Sidecar } from './sidecar.ts';
import type { Workflow } from './workflows.ts';

const MAX_NUDGES = 2;
const MAX_MALFORMED_IN_A_ROW = 3;
const NUDGE = 'Please carry on. I have nothing to add, so note what you had to assume, and ask for my approval.';

type Counts = Record<string, number>;

export interface ConversationResult {
  /** Qiongli's `status` shows every task of the workflow applied. What the model says does not count. */
  completed: boolean;
  endedBy: 'model' | 'turn-limit' | 'malformed-replies' | 'error';
  error?: QiongliError;
  turns: number;
  nudges: number;
  /** By tool, for the calls that were admitted. */
  toolCalls: Counts;
  /** By code, whether admission or Qiongli refused. */
  refusedSubmissions: Counts;
  otherRefusals: Counts;
  malformedReplies: Counts;
}

export interface Session {
  meter: Meter;
  sidecar: Sidecar;
  maxTurns: number;
  signal: AbortSignal;
  record(message: Message): void;
}

function count(counts: Counts, name: string): void {
  counts[name] = (counts[name] ?? 0) + 1;
}

async function runProposal(sidecar: Sidecar, proposal: Proposal, outcome: ConversationResult): Promise<string> {
  const refusals = proposal.name === 'submit' ? outcome.refusedSubmissions : outcome.otherRefusals;
  const action = admitModelAction(sidecar.tools, proposal);
  if (action instanceof QiongliError) {
    count(refusals, action.code);
    return JSON.stringify({ error: action });
  }
  count(outcome.toolCalls, action.name);
  const { text, refusal } = await sidecar.run(action);
  if (refusal) count(refusals, refusal);
  return text;
}

async function takeTurns(
  session: Session,
  workflow: Workflow,
  outcome: ConversationResult,
): Promise<ConversationResult['endedBy']> {
  const { meter, sidecar, signal } = session;
  const conversation: Message[] = [];
  const request = { system: await sidecar.skillText(workflow.skill), tools: sidecar.tools, conversation };
  function add(message: Message): void {
    conversation.push(message);
    session.record(message);
  }

  add({ role: 'user', text: workflow.request });
  let malformedInARow = 0;
  while (outcome.turns < session.maxTurns) {
    const { reply } = await completeWithinBudget(meter, request, signal);
    outcome.turns++;
    malformedInARow = reply.kind === 'malformed' ? malformedInARow + 1 : 0;
    if (reply.kind === 'malformed') {
      count(outcome.malformedReplies, reply.reason);
      if (malformedInARow === MAX_MALFORMED_IN_A_ROW) return 'malformed-replies';
      add({ role: 'user', text: `Your last reply was discarded (${reply.reason}) and none of it ran. Try again.` });
    } else if (reply.kind === 'text') {
      add({ role: 'assistant', text: reply.text, calls: [] });
      if (outcome.completed || outcome.nudges === MAX_NUDGES) return 'model';
      outcome.nudges++;
      add({ role: 'user', text: NUDGE });
    } else {
      add({ role: 'assistant', text: reply.text, calls: reply.calls });
      for (const call of reply.calls)
        add({ role: 'tool', callId: call.id, text: await runProposal(sidecar, call, outcome) });
      const applied = await sidecar.appliedTasks();
      outcome.completed = workflow.tasks.every((task) => applied.includes(task));
    }
  }
  return 'turn-limit';
}

/** A failure ends the conversation, and is returned with everything counted until then. */
export async function converse(session: Session, workflow: Workflow): Promise<ConversationResult> {
  const outcome: ConversationResult = {
    completed: false,
    endedBy: 'error',
    turns: 0,
    nudges: 0,
    toolCalls: {},
    refusedSubmissions: {},
    otherRefusals: {},
    malformedReplies: {},
  };
  try {
    outcome.endedBy = await takeTurns(session, workflow, outcome);
  } catch (error) {
    outcome.error = explain(error);
  }
  return outcome;
}
