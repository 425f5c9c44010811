import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { limitRequests, REQUEST_MB } from './request-limit.ts';

test('an oversized request is known by its own id, wherever that stands, and its neighbours pass', async () => {
  const params = { id: 1, method: 'inner', text: '}"id":2{'.repeat(REQUEST_MB * 2 ** 17), last: { id: 3 } };
  const messages = [
    { id: 7 },
    { jsonrpc: '2.0', id: 'first', method: 'tools/call', params },
    { method: 'notifications/message', params },
    { method: 'ping', params, jsonrpc: '2.0', id: 0 },
    { id: 8 },
  ];
  const bytes = Buffer.from(messages.map((message) => `${JSON.stringify(message)}\r\n`).join(''));
  const chunks = Array.from({ length: Math.ceil(bytes.length / 65_536) }, (_, at) =>
    bytes.subarray(at * 65_536, (at + 1) * 65_536),
  );
  const refused: object[] = [];
  const passed = await Readable.from(chunks)
    .pipe(limitRequests((request) => refused.push(request)))
    .toArray();
  expect(passed.map(String)).toEqual(['{"id":7}\r\n', '{"id":8}\r\n']);
  expect(refused).toEqual([
    { id: 'first', method: 'tools/call' },
    { id: 0, method: 'ping' },
  ]);
});
