import { ipcMain } from 'electron';
import { z } from 'zod';
import { explain, QiongliError, type Language } from '../../src-core/errors.ts';
import { contract, type Channel, type Handlers } from './contract.ts';
import { PAGE } from './page.ts';

const Name = z.enum(Object.keys(contract) as Channel[]);

/** Plain data, with every error in it worded for the reader. */
function worded(reply: object, language: Language): unknown {
  return JSON.parse(
    JSON.stringify(reply, function (this: Record<string, unknown>, key, value) {
      const original = this[key];
      return original instanceof QiongliError ? original.in(language) : value;
    }),
  );
}

/** The window's only way into the main process. A failure goes back as data. */
export function answerRequests(handlers: Handlers, language: () => Language): void {
  ipcMain.handle('ask', async ({ sender, senderFrame }, name: unknown, input: unknown) => {
    if (senderFrame !== sender.mainFrame || senderFrame.url.split('#')[0] !== PAGE) {
      throw new Error('Only the Qiongli window may ask.');
    }
    try {
      const channel = Name.parse(name);
      const value = await handlers[channel](contract[channel].takes.parse(input) as never);
      return worded({ value: value ?? null }, language());
    } catch (error) {
      return worded({ error: explain(error) }, language());
    }
  });
}
