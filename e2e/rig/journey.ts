// What the two journeys share: an installed host, and a model that reads as the skills tell it to.
import { expect } from 'vitest';
import { qiongli } from './executable.ts';
import { hostPath, type Model, type RealHost } from './hosts.ts';
import { scratch } from './scratch.ts';

export async function installedIn(host: RealHost) {
  const place = scratch();
  const { code } = await qiongli(place, ['install', host, '--yes', '--activate'], { PATH: hostPath(place) });
  expect(code).toBe(0);
  return place;
}

export async function accepted(model: Model, tool: string, args: object = {}) {
  const result = await model.call(tool, args);
  expect(result.error, `${tool} was refused`).toBeUndefined();
  return result;
}

/** The open assignment of a role or a named worker. */
export async function assignment(model: Model, runId: string, who: string) {
  const { handoffs } = await accepted(model, 'next', { runId });
  const handoff = handoffs.find(({ role, worker }: any) => (worker ?? role) === who);
  expect(handoff, `a handoff for the ${who}`).toBeDefined();
  const { handoffSha256, role } = handoff;

  /** The whole of a file, with a claim on the first words that match `pattern`. */
  async function read(path: string, pattern = /\S.{20,60}/u) {
    const parts = [await accepted(model, 'read', { handoffSha256, path })];
    while (parts.at(-1).next) parts.push(await accepted(model, 'read', { handoffSha256, path, ...parts.at(-1).next }));
    const part = parts.find(({ text }) => pattern.test(text));
    const quote: string | undefined = part && pattern.exec(part.text)![0];
    const text: string = parts.map((one) => one.text).join('');
    return { text, key: part?.citationKey, claim: { text: quote, evidenceId: part?.evidenceId, quote } };
  }
  const offer = (work: object) => model.call('submit', { handoffSha256, role, summary: `The ${who}'s work.`, ...work });
  async function submit(work: object) {
    const { state, error } = await offer(work);
    expect(error).toBeUndefined();
    return state;
  }
  return { ...handoff, read, offer, submit };
}
