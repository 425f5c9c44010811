// The SDK's transport closes on a message over its limit, and the host then waits for an answer that never comes.
import { Transform } from 'node:stream';
import type { RequestId } from '@modelcontextprotocol/sdk/types.js';
import { MB } from '../text/formats.ts';

export const REQUEST_MB = 10;
/** Enough of either end of a message for all of its members but `params`. */
const EDGE_BYTES = 1000;
const LINE_FEED = 10;

export interface OversizedRequest {
  id: RequestId;
  method?: string;
}

/** Only `params` holds an object, so the other members stand before its first brace or after its last. */
function identifyRequest(head: Buffer, tail: Buffer): OversizedRequest | undefined {
  const members = `${head.toString().split('{')[1]}${tail.toString().split('}').at(-2)}`;
  const [, text, number] = /"id"\s*:\s*(?:"([^"\\]*)"|(-?\d+))/.exec(members) ?? [];
  const id = number ? Number(number) : text;
  return id === undefined ? undefined : { id, method: /"method"\s*:\s*"([^"]*)"/.exec(members)?.[1] };
}

/** Passes on whole lines. One over the limit is dropped as it arrives, and reported if it is a request. */
export function limitRequests(onOversized: (request: OversizedRequest) => void): Transform {
  let pieces: Buffer[] = [];
  let bytes = 0;
  let head: Buffer | undefined;
  function collect(piece: Buffer): void {
    pieces.push(piece);
    bytes += piece.length;
    if (bytes <= REQUEST_MB * MB) return;
    head ??= Buffer.concat(pieces, EDGE_BYTES);
    pieces = [Buffer.concat(pieces).subarray(-EDGE_BYTES)];
  }
  function endLine(output: Transform): void {
    const request = head && identifyRequest(head, Buffer.concat(pieces));
    if (request) onOversized(request);
    if (!head) output.push(Buffer.concat(pieces));
    pieces = [];
    bytes = 0;
    head = undefined;
  }
  return new Transform({
    // Keeps lines apart, so that two together never pass the transport's own limit.
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0, end; start < chunk.length; start = end) {
        end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
        collect(chunk.subarray(start, end));
        if (chunk[end - 1] === LINE_FEED) endLine(this);
      }
      done();
    },
  });
}
