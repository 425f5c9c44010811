import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import type { Conversation, Dialect, HostOptions, Model, StreamEvent } from './dialect.ts';

interface Turn {
  id: string;
  body: string;
  response: http.ServerResponse;
}

function stream({ response }: Turn, events: StreamEvent[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

/** A model server whose answers come from a script. `play` takes the next conversation that the host opens. */
export function scriptedModel(dialect: Dialect, options: HostOptions) {
  const turns = new EventEmitter();
  const requests: string[] = [];
  async function receive(request: http.IncomingMessage, response: http.ServerResponse) {
    if (request.method !== 'POST') return void response.writeHead(404).end();
    const turn = { id: dialect.conversationId(request.headers), body: await text(request), response };
    requests.push(turn.body);
    if (!turns.emit(turn.id, turn) && !turns.emit('opened', turn)) stream(turn, dialect.finish());
  }
  const server = http.createServer((request, response) => void receive(request, response));

  async function play<T>(script: (model: Model) => Promise<T>): Promise<T> {
    let [turn] = (await once(turns, 'opened')) as [Turn];
    const chat: Conversation = {
      request: JSON.parse(turn.body),
      async reply(events) {
        stream(turn, events);
        [turn] = await once(turns, turn.id);
        return (chat.request = JSON.parse(turn.body));
      },
    };
    // A conversation has one turn at a time, so steps that a script starts together take turns.
    let last: Promise<unknown> = Promise.resolve();
    function inTurn<R>(step: () => Promise<R>): Promise<R> {
      const result = last.then(step);
      last = result.catch(() => {});
      return result;
    }
    const result = await script({
      firstRequest: turn.body,
      call: (tool, args = {}) => inTurn(() => dialect.call(chat, tool, args, options)),
      loadSkill: (name) => inTurn(() => dialect.loadSkill(chat, name, options)),
      subagent: (agent, child, prompt = `Act as the ${agent}.`) =>
        inTurn(async () => (await Promise.all([play(child), dialect.subagent(chat, agent, prompt, options)]))[0]),
    });
    stream(turn, dialect.finish());
    return result;
  }
  return { server, requests, play };
}
