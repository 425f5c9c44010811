import { createHash } from 'node:crypto';

/** Numbers from 0 up to 1, the same for the same seed on every machine. */
export function createSeededRandom(seed: string): () => number {
  let block = Buffer.alloc(0);
  let at = 0;
  let round = 0;
  return () => {
    if (at === block.length)
      [block, at] = [createHash('shake128', { outputLength: 4096 }).update(`${seed} ${round++}`).digest(), 0];
    return block.readUInt32LE((at += 4) - 4) / 2 ** 32;
  };
}
