export { ContinuePrompt } from './ContinuePrompt.tsx';
export { Run } from './Run.tsx';
export { RunList } from './RunList.tsx';
export { useChannelNames } from './Timeline.tsx';
export { LOOKS, openTask, StateBadge, stateOf, useVocabulary } from './vocabulary.tsx';
export { BringBack } from './WaysForward.tsx';
