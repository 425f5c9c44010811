// What a step's refusals said, so that the person can be told what the model then dropped.
import path from 'node:path';
import fs from 'node:fs';
import { z } from 'zod';
import type { Store } from '../../src-core/store/store.ts';
import type { Handoff } from '../contract/handoff.ts';
import { locateDrafts, writeDurably } from './drafts.ts';

const Refusals = z.object({
  /** The latest refusal in full. */
  latest: z.string(),
  /** Each refused sentence, with the works that it cited and its numbers. */
  sentences: z.array(z.object({ text: z.string(), works: z.array(z.string()), numbers: z.array(z.string()) })),
});
export type Refusals = z.infer<typeof Refusals>;

function locateRefusals(store: Store, runId: string, taskId: string, step: string): string {
  return path.join(locateDrafts(store, runId), `refusals-${taskId}-${step}.json`);
}

export function readRefusals(store: Store, runId: string, taskId: string, step: string): Refusals {
  const file = locateRefusals(store, runId, taskId, step);
  return fs.existsSync(file)
    ? Refusals.parse(JSON.parse(fs.readFileSync(file, 'utf8')))
    : { latest: '', sentences: [] };
}

export function addRefusal(store: Store, { runId, taskId, step }: Handoff, refusal: Refusals): void {
  const all = [...readRefusals(store, runId, taskId, step).sentences, ...refusal.sentences];
  const sentences = [...new Map(all.map((sentence) => [sentence.text, sentence])).values()];
  writeDurably(locateRefusals(store, runId, taskId, step), JSON.stringify({ latest: refusal.latest, sentences }));
}
