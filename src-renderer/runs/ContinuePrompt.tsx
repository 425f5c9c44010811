import type { ReactNode } from 'react';
import { Copyable } from '../shared/design/controls.tsx';
import { messages } from '../shared/language/messages.ts';
import type { RunView } from './vocabulary.tsx';

const useText = messages({
  prompt: (runId: string, project: string) => [
    `Use Qiongli to continue ${runId} in the project “${project}”.`,
    `请用 Qiongli 继续项目“${project}”中的 ${runId}。`,
  ],
});

export function ContinuePrompt({ run }: { run: RunView }): ReactNode {
  return <Copyable text={useText().prompt(run.runId, run.project.name)} />;
}
